package handlers

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"slapjack/game/table"
	"slapjack/public"
	"slapjack/store"
)

func TestAKeyPressGoesThereAndBack(t *testing.T) {
	seed := jackAt(t, 1)
	onFakeClock(t, func(s *testSite) {
		v := s.visitor()
		s.nextSeed(seed)
		path := v.sit("game", " SlapJack ")
		pushes := v.watch(path)
		pushes.latest().wantAttr("#table", "data-phase", "playing").wantAttr("#table", "data-turn", "1").wantCount("[data-card]", 0)

		a := v.play(path, "2 play").wantStatus(http.StatusOK).wantText("#message", "It is Player 1's turn")
		if strings.Contains(a.body, "<html") {
			t.Error("htmx got a whole page")
		}
		v.play(path, "2 play", "1 PLAY", "1 play").wantAttr("#pile", "data-laid", "1").wantAttr("#pile", "data-from", "1").
			wantAttr(`[data-seat="1"]`, "data-cards", "25").wantCount(`#pile [data-card^="J"]`, 1)
		wait(250 * time.Millisecond)
		v.play(path, "2 slap 1 240", "1 slap 1 245").wantAttr("#table", "data-phase", "paused").wantText("#message", "Player 2 slapped a Jack! 240 ms")
		wait(time.Second)
		pushes.latest().wantAttr("#table", "data-phase", "playing").wantAttr(`[data-seat="2"]`, "data-cards", "27").wantAttr("#pile", "data-laid", "0")

		wait(heartbeat)
		if pushes.pings.Load() != 1 {
			t.Errorf("%d pings", pushes.pings.Load())
		}
		wait(table.IdleLimit)
		if !pushes.ended.Load() {
			t.Error("the stream outlives its table")
		}
		v.get(path).wantStatus(http.StatusNotFound).wantText("#problem", "30 minutes")
	})
}

func TestAPlainFormPlaysAndRefreshes(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		v := s.visitor()
		path := v.sit()
		if a := v.get(v.post(path+"/moves", "move", "2 play").location()).wantText("#message", "Not yet"); strings.Contains(a.body, "http-equiv") {
			t.Error("the page refreshes with nothing pending")
		}
		if a := v.get(v.post(path+"/moves", "move", "1 play", "move", "1 slap").location()); !strings.Contains(a.body, `<noscript><meta http-equiv="refresh" content="1">`) {
			t.Error("the page does not refresh during a pause")
		}
	})
}

func TestWinsAndGamesSurviveARestart(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		v := s.visitor()
		path := v.sit()
		v.play(path, "1 play", "1 resign").wantAttr("#table", "data-winner", "2").wantAttr(`[data-seat="2"]`, "data-wins", "1")
		wait(10 * time.Second)
		version := v.play(path, "1 play").number("#table", "data-version")
		s.restart()
		v.get("/").wantAttr(".resume a", "href", path)
		if v.get(path).wantAttr("#pile", "data-count", "1").number("#table", "data-version") <= version {
			t.Error("the version fell")
		}
		v.get(v.sit()).wantAttr(`[data-seat="1"]`, "data-wins", "0").wantAttr(`[data-seat="2"]`, "data-wins", "1")
		v.get("/history").wantCount("[data-result]", 1).wantCount(`[data-result=loss]`, 1)
		s.visitor().get("/history").wantCount("[data-result]", 0).wantText(".empty", "No games yet")
	})
}

func TestBadInputChangesNothing(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		v := s.visitor()
		path := v.sit()
		version := v.get(path).attr("#table", "data-version")
		for _, c := range []struct {
			got    answer
			status int
			says   string
		}{
			{v.post("/tables", "game", "poker"), 400, "slapjack"},
			{v.post("/tables", "opponent", "none"), 400, "here, bot, online"},
			{v.post("/tables", "level", "brutal"), 400, "easy, medium, hard"},
			{v.get("/t/AAAAAAAA"), 404, "mistyped"},
			{v.get("/join?code="), 404, "mistyped"},
			{v.post("/t/AAAAAAAA/moves", "move", "1 play"), 404, "mistyped"},
			{v.get("/rules/poker"), 404, "slapjack"},
			{v.get("/games/none"), 404, "finished games"},
			{v.get("/nowhere"), 404, "mistyped"},
			{v.get("/static/site.css"), 404, "mistyped"},
			{v.post(path + "/moves"), 400, "at least one"},
			{v.post(path+"/moves", "move", "1 play", "move", "1 <b>juggle"), 400, `"1 <b>juggle" is not a move`},
			{v.post(path+"/moves", "move", "1 play", "move", "3 play"), 403, "took a seat"},
			{s.visitor().post(path+"/moves", "move", "1 play"), 403, "took a seat"},
			{v.get("/history?game=memory;result=win"), 400, "%3B"},
			{v.post("/signout", "seat", "3"), 400, "1 or 2"},
			{v.request("POST", "/tables", `{"game":"memory"}`, "Content-Type", "application/json"), 415, "urlencoded"},
			{v.request("POST", path+"/moves", "move=%zz"), 400, "could not be read"},
			{v.request("POST", path+"/moves", url.Values{"move": slices.Repeat([]string{"1 play"}, maxBatch+1)}.Encode()), 400, "at most 100"},
			{v.post(path+"/moves", "move", strings.Repeat("x", maxBody)), 413, "64 KB"},
			{v.request("POST", path+"/moves", "move=1+play", "Sec-Fetch-Site", "cross-site"), 403, "own pages"},
			{v.request("POST", path+"/moves", "move=1+play", "Origin", "http://elsewhere.test"), 403, "own pages"},
		} {
			c.got.wantStatus(c.status).wantText("#problem", c.says).wantCount(`main a[href="/"]`, 1)
		}
		v.get(path).wantAttr("#table", "data-version", version).wantAttr("#pile", "data-count", "0")
		v.request("POST", path+"/moves", "move=1+play", "Origin", testOrigin).location()
		v.request("POST", path+"/moves", "move=2+play", "Content-Type", "Application/X-WWW-Form-URLEncoded ; charset=UTF-8").location()
		v.get(path).wantAttr("#pile", "data-count", "2")
	})
}

func TestInvitingAFriend(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		ada, ben, cy := s.visitor(), s.visitor(), s.visitor()
		path := ada.sit("opponent", "online")
		code := ada.get(path).wantAttr("#invite-url", "value", testOrigin+path).wantCount(".qr path", 1).text(".code")
		pushes := ada.watch(path)
		ada.play(path, "1 play").wantAttr("#table", "data-phase", "waiting").wantText("#message", "Waiting for another player")

		for _, typed := range []string{strings.ToLower(code), testOrigin + path, " " + strings.ReplaceAll(code, " ", "-")} {
			ben.get(ben.get("/join?"+form("code", typed)).location()).wantCount("#join-button", 1)
		}
		pushes.latest().wantAttr("#table", "data-phase", "waiting")
		ben.get(ben.post(path+"/join").location()).wantAttr("#table", "data-mine", "2").wantCount(".pad", 2)
		pushes.latest().wantAttr("#table", "data-phase", "playing").wantText(`[data-seat="2"]`, "online")

		cy.post(path + "/join").wantStatus(http.StatusConflict)
		ada.play(path, "1 play")
		cy.watch(path).latest().wantCount("[data-card]", 1).wantCount("button", 0)

		wait(3 * time.Minute)
		pushes.latest().wantText(`[data-seat="2"]`, "away").wantCount("#claim", 1)
		ada.play(path, "1 claim").wantText("#message", "Player 1 wins! Player 2 left").wantText(".running", "Player 1: 1 · Player 2: 0")
		ada.post(path + "/leave").location()
		ada.get("/").wantCount(".resume a", 0)
	})
}

func TestAnInvitationFromTheServersOwnKeyboard(t *testing.T) {
	for _, hosts := range [][]string{nil, {"192.0.2.5:8080"}} {
		onFakeClock(t, func(s *testSite) {
			path := s.visitor().sit("opponent", "online")
			w := httptest.NewRecorder()
			s.ServeHTTP(w, httptest.NewRequest(http.MethodGet, "http://localhost:8080"+path, nil))
			if page := s.parse(w.Body.String()); hosts == nil {
				page.wantText("#invite .note", "--addr :8080")
			} else {
				page.wantAttr("#invite-url", "value", "http://192.0.2.5:8080"+path).wantCount("#invite .note", 0)
			}
		}, func(c *Config) { c.NetworkHosts = hosts })
	}
}

func TestVisitingStoresNothing(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		path := s.visitor().sit("opponent", "online")
		wait(time.Second)
		size := func() int64 {
			info, err := os.Stat(filepath.Join(s.dir, store.FileName+"-wal"))
			s.must(err)
			return info.Size()
		}
		before, v := size(), s.visitor()
		paths := []string{path}
		for _, r := range s.echo.Routes() {
			if r.Method == http.MethodGet && !strings.ContainsAny(r.Path, ":*") {
				paths = append(paths, r.Path)
			}
		}
		for _, p := range paths {
			a := v.get(p)
			if a.status >= 500 || a.header.Get("Set-Cookie") != "" || !strings.HasPrefix(a.header.Get("Content-Security-Policy"), "default-src 'self'") {
				t.Errorf("%s: %d %v", p, a.status, a.header)
			}
		}
		v.watch(path)
		if wait(time.Second); size() != before {
			t.Error("the database grew")
		}
	})
}

func TestTheCookieLasts400DaysFromItsLastUse(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		v := s.visitor()
		created := v.post("/tables")
		cookie, err := http.ParseSetCookie(created.header.Get("Set-Cookie"))
		s.must(err)
		if days := cookie.MaxAge / 86400; days != 400 || !cookie.HttpOnly || cookie.SameSite != http.SameSiteLaxMode || cookie.Secure {
			t.Errorf("cookie %v", cookie)
		}
		v.play(created.location(), "2 resign")
		if v.get("/").header.Get("Set-Cookie") != "" {
			t.Error("a fresh session was written again")
		}
		for days, rows := range []int{1, 1, 0} {
			s.stop()
			wait(time.Duration(398+days*3/2) * 24 * time.Hour)
			s.start()
			v.get("/history").wantCount("[data-result]", rows)
		}
	})
}

func TestUnderASubPath(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		v := s.visitor()
		created := v.post("/games/tables")
		if cookie := created.header.Get("Set-Cookie"); !strings.Contains(cookie, "Path=/games/") || !strings.Contains(cookie, "Secure") {
			t.Errorf("cookie %s", cookie)
		}
		cookie, _, _ := strings.Cut(created.header.Get("Set-Cookie"), ";")
		v.request("POST", created.location()+"/moves", "move=1+resign", "Cookie", cookie).location()
		wait(time.Second)
		replay := v.get("/games/history", "Cookie", cookie).attr("[data-result] a", "href")

		paths := []string{"/games", created.location(), replay, strings.TrimPrefix(replay, "/games"), "/games/history", "/games/settings", "/games/signin", "/games/leaderboard"}
		for _, g := range games {
			paths = append(paths, "/games/rules/"+string(g.Rules.ID), v.post("/games/tables", "game", string(g.Rules.ID)).location())
			for _, l := range g.Links {
				paths = append(paths, "/games"+l.Path)
			}
		}
		for _, path := range paths {
			page := v.get(path, "Cookie", cookie).wantStatus(http.StatusOK)
			for _, node := range page.Find("*").Nodes {
				for _, a := range node.Attr {
					if a.Key != "value" && strings.HasPrefix(a.Val, "/") && !strings.HasPrefix(a.Val, "/games/") {
						t.Errorf("%s has %s=%q", path, a.Key, a.Val)
					}
				}
			}
		}
	}, func(c *Config) { c.BaseURL = &url.URL{Scheme: "https", Host: "example.test", Path: "/games"} })
}

func TestWeight(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		v := s.visitor()
		path := v.sit("opponent", "here")
		v.post("/name", "name", strings.Repeat("a", 24))
		v.post("/name", "name", strings.Repeat("b", 24), "seat", "2")
		largest := 0
		for range 26 {
			largest = max(largest, len(v.play(path, "1 play", "2 play").body))
		}
		largest = max(largest, len(v.play(path, "2 slap").body))
		t.Logf("the largest SlapJack update is %d bytes", largest)
		if largest > 1500 {
			t.Error("over 1.5 KB")
		}
		for _, path := range []string{path, "/"} {
			page := v.get(path)
			script, all := 0, len(page.body)+len(public.Deck.Gzip())+len(v.get("/manifest.webmanifest").body)
			for _, node := range page.Find("script, link[rel=stylesheet], link[rel=icon]").EachIter() {
				a := v.get(node.AttrOr("src", node.AttrOr("href", "")), "Accept-Encoding", "gzip").wantStatus(http.StatusOK)
				if a.header.Get("Content-Encoding") != "gzip" || !strings.Contains(a.header.Get("Cache-Control"), "immutable") {
					t.Errorf("a static file is served with %v", a.header)
				}
				if all += len(a.body); node.Is("script") {
					script += len(a.body)
				}
			}
			t.Logf("%s: %d bytes of script, %d in all", path, script, all)
			if script > 22_000 || all > 80_000 {
				t.Error("too heavy")
			}
		}
	})
}

func TestMetrics(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		v := s.visitor()
		path := v.sit()
		v.watch(path)
		v.play(path, "1 play", "2 play")
		v.get("/metrics").wantStatus(http.StatusNotFound)
		var page strings.Builder
		s.metrics.set.WritePrometheus(&page)
		for name, value := range map[string]int{"tables": 1, "streams": 1, "moves_total": 2, "failed_saves_total": 0, "move_seconds_count": 1} {
			if !strings.Contains(page.String(), fmt.Sprintf("slapjack_%s %d\n", name, value)) {
				t.Errorf("%s is not %d in:\n%s", name, value, &page)
			}
		}
	})
}
