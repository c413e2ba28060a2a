package tables_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/PuerkitoBio/goquery"

	"slapjack/handlers/internal/sitetest"
)

func wantSeats(a sitetest.Answer, want string) sitetest.Answer {
	a.Helper()
	names := a.Find("[data-seat] > b").Map(func(_ int, b *goquery.Selection) string { return strings.TrimSpace(b.Text()) })
	if got := strings.Join(names, ", "); got != want {
		a.Fatalf("the seats are %q, want %q: %s", got, want, a.TextOf("#message, #notice"))
	}
	return a
}

func TestTheHostArrangesAnyMixAndStarts(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		for game, first := range map[string]string{"slapjack": "1 play", "memory": "1 flip 0", "lucky7": "1 slap"} {
			host, pair, late := s.Visitor(), s.Visitor(), s.Visitor()
			path := host.Sit("game", game, "opponent", "online", "seats", "5", "bots", "1")
			pair.Post(path+"/join", "name", "Mia "+strings.ToUpper(game), "emblem", "cat").Location()
			pair.Post(path+"/join", "name", "Tom "+strings.ToUpper(game), "another", "on").Location()
			late.Post(path + "/join").Location()
			s.Visitor().Post(path + "/join").WantStatus(http.StatusConflict)
			pair.Play(path, "2 addbot hard").WantText("#message", "Only Player 1").WantAttr("#table", "data-mine", "23").WantAttr(`[data-seat="2"] u`, "data-emblem", "cat")
			pair.Play(path, "2 start").WantAttr("#table", "data-phase", "waiting")

			emblem := host.Get(path).AttrOf(`[data-seat="4"] u`, "data-emblem")
			host.Play(path, "1 free 4 "+emblem, "1 free 4 "+emblem, "1 addbot medium", "1 addbot easy", first).WantAttr("#table", "data-phase", "waiting")
			late.Get(path).WantAttr("#table", "data-mine", "")
			s.Restart()
			wantSeats(host.Play(path, "1 start"), fmt.Sprintf("Player 1, Mia %s, Tom %[1]s, Medium bot, Medium bot 2, Easy bot", strings.ToUpper(game))).WantAttr("#table", "data-phase", "playing")
			host.Play(path, "1 free 4").WantText("#message", "only before a game")
			s.Restart()
			host.Get(path).WantAttr("#table", "data-phase", "playing").WantCount("#seats", 0)
		}
	})
}

func TestEightPlayToTheWhistleAndEveryoneHasAPlace(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		ada := s.Visitor().SignUpAs("Ada")
		path := ada.Sit("opponent", "online", "seats", "8", "bots", "5", "minutes", "1", "slaps", "run", "slaps", "Double", "penalty", "burn")
		for _, name := range []string{"Ben", "Cy"} {
			v := s.Visitor().SignUpAs(name)
			v.Post(path + "/join").Location()
			v.Watch(path)
		}
		ada.Watch(path)
		sitetest.Wait(time.Minute)
		ada.Get(path).WantText("#rail", "Double", "Run", "burn").WantNoText("#rail", "Jack").WantText("#help", "after 1 minute").WantNoText("#help", "sandwich")
		ada.Play(path, "1 start").WantText("#clock", "1:00")
		sitetest.Wait(5 * time.Second)
		ada.Get(path).WantAttr("#pile", "data-laid", "1")
		ada.Play(path, "1 resign")
		sitetest.Wait(57 * time.Second)

		over := ada.Get(path).WantCount("#result .standings li", 8).WantText(".standings li:last-child", "8th", "Ada", "0 bad")
		ada.Get(over.AttrOf("#replay-link", "href")+"?step=9999").WantCount("[data-seat]", 8).WantCount(".standings li", 8).WantText(".replay > p", "double, run", "1 min")
		ada.Get("/history").WantText("[data-result=loss]", "8th of 8", "Medium bot 5", "burns a card").WantText(`#rivals tr:contains("Ben")`, "010").WantNoText("main", "Rating")
		if csv := ada.Get("/history.csv").Body; !strings.Contains(csv, `,8,8,"What may be slapped: double, run; A bad slap: burns a card; Length: 1 min"`) {
			t.Error(csv)
		}
	})
}

func TestFourShareADeviceAndEachKeepsTheirOwnResult(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		for range 2 {
			path := v.Sit("game", "memory", "seats", "4", "size", "12")
			v.Post("/names", "name1", "Ada", "name2", "Ben")
			v.Post(path+"/join", "seat", "4", "name", "ada").WantStatus(http.StatusUnprocessableEntity).WantText("#notice", "already has")
			v.Post(path+"/join", "seat", "4", "name", "Di").Location()
			v.Post(path+"/join", "another", "on").WantStatus(http.StatusConflict)
			wantSeats(v.Play(path, "1 start", "1 flip 0", "1 resign", "2 resign", "3 resign"), "Ada, Ben, Player 3, Di").WantAttr("#table", "data-winner", "4")
		}
		v.Get(v.Sit("seats", "3")).WantCount(".pads", 3)
		path := v.Sit("game", "memory", "seats", "3")
		v.Get(v.Post(path+"/join", "seat", "3", "name", "Di").Location()).WantAttr(`[data-seat="3"]`, "data-wins", "2")
	})
}

func TestOnlyClassicForTwoWithoutAHeadStartIsRated(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		ada, ben := s.Visitor().SignUpAs("Ada"), s.Visitor().SignUpAs("Ben")
		finish := func(path string) sitetest.Answer {
			ada.Play(path, "1 play")
			ben.Play(path, "2 play")
			return ada.Play(path, "1 resign")
		}
		finish(ada.Pair(ben, "preset", "little")).WantNoText("#result", "Rating")
		path := ada.Pair(ben)
		ada.Play(path, "1 headstart 2 3001").WantText("#message", "at most 3,000")
		ada.Play(path, "1 headstart 2 750").WantText(`[data-seat="2"]`, "+0.75 s")
		finish(path).WantNoText("#result", "Rating")
		finish(ada.Pair(ben, "preset", "classic", "pile", "top")).WantText("#result [data-won]", "Ben", "Rating +162")
	})
}

func TestAResultCardTellsOfAPersonalBest(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v, seed := s.Visitor(), sitetest.JackAt(t, 1)
		for i, millis := range []int{400, 450, 350} {
			s.NextSeed(seed)
			path := v.Sit()
			v.Play(path, "1 play")
			sitetest.Wait(time.Duration(millis) * time.Millisecond)
			v.Play(path, "2 slap", "1 resign").WantText("#result [data-won]", fmt.Sprintf("1 good, 0 bad, 0 missed · best %d ms", millis)).
				WantText(`#result [data-place="2"]`, "1 missed").WantCount("#result em", i/2).WantCount("#again", 1)
		}
	})
}

func TestASetUpThatMakesNoGameIsKeptAndAGoodOneRemembered(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		for field, pairs := range map[string][]string{
			"slaps": {"slaps", "", "slaps", "jack", "faces", "on"}, "seats": {"seats", "6"},
		} {
			v.Post("/tables", append(pairs, "penalty", "burn")...).WantStatus(http.StatusBadRequest).
				WantCount(`:has([name=`+field+`]) + #problem`, 1).WantCount("details[open] [value=burn][checked]", 1)
		}
		v.Post("/tables", "slaps", "").WantText("#problem", "at least one").WantCount("[name=slaps][checked]", 0)
		v.Post("/tables", "game", "memory", "opponent", "online", "seats", "7").WantText("#problem", "at most 6")

		v.Sit("remember", "on", "preset", "own", "slaps", "tens", "slaps", "run", "seats", "5", "opponent", "bot")
		v.Get("/rules/slapjack").WantCount("[value=own][checked], [value=tens][checked], [value=run][checked], [name=seats][value='5'][checked]", 4).WantCount("[value=jack][checked]", 0)
		v.Get(v.Submit(v.Get("/"), ".ways form:first-child", "opponent", "here").Location()).WantCount("[data-seat]", 2).WantCount("#rail[data-few] [data-pattern]", 3)
	})
}

func TestJoiningOffersTheLastNameAndEmblem(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		host, mia := s.Visitor().SignUpAs("Ada"), s.Visitor()
		path := host.Sit("opponent", "online")
		mia.Get(path).WantAttr(`[property="og:title"]`, "content", "Join Ada for SlapJack").WantAttr(`[property="og:url"]`, "content", sitetest.Origin+path)
		mia.Post(path+"/join", "name", "easy bot", "emblem", "fish").WantStatus(http.StatusUnprocessableEntity).
			WantText("#joining .error", "uses that name").WantAttr("#join-name", "value", "easy bot").WantCount("[value=fish][checked]", 1)
		mia.Post(path+"/join", "name", " Mia ", "emblem", "fish").Location()
		mia.Play(path, "2 emblem star").WantText("#message", "Another seat")
		mia.Play(path, "2 emblem boat")
		next := host.Sit("opponent", "online")
		page := mia.Get(next).WantText("#joining [aria-current]", "Mia").WantCount("#joining [data-emblem=boat]", 1)
		mia.Get(mia.Submit(page, "#join-as", "player", page.AttrOf("#joining .face-tile", "value")).Location()).WantText(`[data-seat="2"] b`, "Mia")

		namesake, third := s.Visitor(), host.Sit("opponent", "online")
		namesake.Get(namesake.Post(third+"/join", "name", "ada").Location()).WantText(`[data-seat="2"] b`, "ada 2")
	})
}
