package tables_test

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"slapjack/game/table"
	"slapjack/handlers/internal/sitetest"
	"slapjack/handlers/internal/web"
)

func TestAKeyPressGoesThereAndBack(t *testing.T) {
	t.Parallel()
	seed := sitetest.JackAt(t, 1)
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		s.NextSeed(seed)
		path := v.Sit("game", " SlapJack ")
		pushes := v.Watch(path)
		pushes.Latest().WantAttr("#table", "data-phase", "playing").WantAttr("#table", "data-turn", "1").WantCount("[data-card]", 0)

		a := v.Play(path, "2 play").WantStatus(http.StatusOK).WantText("#message", "It is Player 1's turn")
		if strings.Contains(a.Body, "<html") {
			t.Error("htmx got a whole page")
		}
		v.Play(path, "2 play", "1 PLAY", "1 play").WantAttr("#pile", "data-laid", "1").WantAttr("#pile", "data-from", "1").
			WantAttr(`[data-seat="1"]`, "data-cards", "25").WantCount(`#pile [data-card^="J"]`, 1)
		sitetest.Wait(250 * time.Millisecond)
		v.Play(path, "2 slap 1 240", "1 slap 1 245").WantAttr("#table", "data-phase", "paused").WantText("#message", "Player 2 slapped a Jack! Player 2 by 5 ms (240 against 245)")
		sitetest.Wait(time.Second)
		pushes.Latest().WantAttr("#table", "data-phase", "playing").WantAttr(`[data-seat="2"]`, "data-cards", "27").WantAttr("#pile", "data-laid", "0")

		sitetest.Wait(15 * time.Second)
		if pushes.Pings.Load() != 1 {
			t.Errorf("%d pings", pushes.Pings.Load())
		}
		sitetest.Wait(table.IdleLimit)
		if !pushes.Ended.Load() {
			t.Error("the stream outlives its table")
		}
		v.Get(path).WantStatus(http.StatusNotFound).WantText("#problem", "30 minutes")
	})
}

func TestAPlainFormPlaysAndRefreshes(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		path := v.Sit()
		if a := v.Get(v.Post(path+"/moves", "move", "2 play").Location()).WantText("#message", "Not yet"); strings.Contains(a.Body, "http-equiv") {
			t.Error("the page refreshes with nothing pending")
		}
		if a := v.Get(v.Post(path+"/moves", "move", "1 play", "move", "1 slap").Location()); !strings.Contains(a.Body, `<noscript><meta http-equiv="refresh" content="1">`) {
			t.Error("the page does not refresh during a pause")
		}
	})
}

func TestWinsAndGamesSurviveARestart(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		path := v.Sit()
		v.Play(path, "1 play", "1 resign").WantAttr("#table", "data-winner", "2").WantAttr(`[data-seat="2"]`, "data-wins", "1")
		sitetest.Wait(10 * time.Second)
		version := v.Play(path, "1 play").Number("#table", "data-version")
		s.Restart()
		v.Get("/").WantAttr(".resume a", "href", path)
		if v.Get(path).WantAttr("#pile", "data-count", "1").Number("#table", "data-version") <= version {
			t.Error("the version fell")
		}
		v.Get(v.Sit()).WantAttr(`[data-seat="1"]`, "data-wins", "0").WantAttr(`[data-seat="2"]`, "data-wins", "1")
		v.Get("/history").WantCount("[data-result]", 1).WantCount(`[data-result=loss]`, 1)
		s.Visitor().Get("/history").WantCount("[data-result]", 0).WantText(".empty", "No games yet")
	})
}

func TestBadInputChangesNothing(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		path := v.Sit()
		version := v.Get(path).AttrOf("#table", "data-version")
		for _, c := range []struct {
			got    sitetest.Answer
			status int
			says   string
		}{
			{v.Post("/tables", "game", "poker"), 400, "slapjack"},
			{v.Post("/tables", "opponent", "none"), 400, "here, bot, online"},
			{v.Post("/tables", "level", "brutal"), 400, "easy, medium, hard"},
			{v.Get("/t/AAAAAAAA"), 404, "mistyped"},
			{v.Get("/join?code="), 404, "mistyped"},
			{v.Post("/t/AAAAAAAA/moves", "move", "1 play"), 404, "mistyped"},
			{v.Get("/rules/poker"), 404, "slapjack"},
			{v.Get("/games/none"), 404, "finished games"},
			{v.Get("/nowhere"), 404, "mistyped"},
			{v.Get("/static/site.css"), 404, "mistyped"},
			{v.Post(path + "/moves"), 400, "at least one"},
			{v.Post(path+"/moves", "move", "1 play", "move", "1 <b>juggle"), 400, `"1 <b>juggle" is not a move`},
			{v.Post(path+"/moves", "move", "1 play", "seen", "soon"), 400, "is no situation"},
			{v.Post(path+"/moves", "move", "1 play", "move", "1 flip two"), 400, "is not a move"},
			{v.Post("/tables", "game", "checkers", "opponent", "online", "seats", "3"), 400, "at most 2"},
			{v.Post("/tables", "game", "lucky7", "opponent", "online", "seats", "9"), 400, "at most 8"},
			{v.Post("/tables", "game", "lucky7", "opponent", "online", "seats", "3", "bots", "3"), 400, "from 0 to 2"},
			{v.Get("/history?game=memory;result=win"), 400, "%3B"},
			{v.Post("/signout", "seat", "5"), 400, "1 to 4"},
			{v.Request("POST", "/tables", `{"game":"memory"}`, "Content-Type", "application/json"), 415, "urlencoded"},
			{v.Request("POST", path+"/moves", "move=%zz"), 400, "could not be read"},
			{v.Request("POST", path+"/moves", url.Values{"move": slices.Repeat([]string{"1 play"}, 100+1)}.Encode()), 400, "at most 100"},
			{v.Post(path+"/moves", "move", strings.Repeat("x", web.MaxBody)), 413, "64 KB"},
			{v.Request("POST", path+"/moves", "move=1+play", "Sec-Fetch-Site", "cross-site"), 403, "own pages"},
			{v.Request("POST", path+"/moves", "move=1+play", "Origin", "http://elsewhere.test"), 403, "own pages"},
		} {
			c.got.WantStatus(c.status).WantText("#problem", c.says).WantCount(`.bar a[href="/"]`, 1)
		}
		v.Post(path+"/moves", "move", "1 play", "move", "3 play").WantStatus(http.StatusForbidden).WantText("#notice", "took a seat")
		s.Visitor().Play(path, "1 play").WantStatus(http.StatusForbidden).WantText("body", "without their cookie")
		v.Get(path).WantAttr("#table", "data-version", version).WantAttr("#pile", "data-count", "0")
		v.Request("POST", path+"/moves", "move=1+play", "Origin", sitetest.Origin).Location()
		v.Request("POST", path+"/moves", "move=2+play", "Content-Type", "Application/X-WWW-Form-URLEncoded ; charset=UTF-8").Location()
		v.Get(path).WantAttr("#pile", "data-count", "2")
	})
}

func TestInvitingAFriend(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		ada, ben, cy := s.Visitor(), s.Visitor(), s.Visitor()
		path := ada.Sit("opponent", "online")
		code := ada.Get(path).WantAttr("#invite-url", "value", sitetest.Origin+path).WantCount(".qr path", 1).TextOf(".code")
		pushes := ada.Watch(path)
		ada.Play(path, "1 play").WantAttr("#table", "data-phase", "waiting").WantText("#message", "Waiting for another player")

		for _, typed := range []string{strings.ToLower(code), sitetest.Origin + path, " " + strings.ReplaceAll(code, " ", "-")} {
			ben.Get(ben.Get("/join?"+sitetest.Form("code", typed)).Location()).WantCount("#join-button", 1)
		}
		pushes.Latest().WantAttr("#table", "data-phase", "waiting")
		ben.Get(ben.Post(path+"/join").Location()).WantAttr("#table", "data-mine", "2").WantCount(".pad", 2)
		pushes.Latest().WantAttr("#table", "data-phase", "playing").WantText(`[data-seat="2"]`, "online")

		cy.Post(path + "/join").WantStatus(http.StatusConflict)
		ada.Play(path, "1 play")
		cy.Watch(path).Latest().WantCount("[data-card]", 1).WantCount("button", 0)

		sitetest.Wait(3 * time.Minute)
		pushes.Latest().WantText(`[data-seat="2"]`, "away").WantCount("#claim", 1)
		ada.Play(path, "1 claim").WantText("#message", "Player 1 wins! Player 2 left").WantText(".running", "Player 1: 1 · Player 2: 0")
		ada.Post(path + "/leave").Location()
		ada.Get("/").WantCount(".resume a", 0)
	})
}
