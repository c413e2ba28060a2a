package checkers_test

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"slapjack/game"
	"slapjack/game/checkers/board"
	"slapjack/game/checkers/pdn"
	"slapjack/handlers"
	"slapjack/handlers/internal/sitetest"
)

// linesOf writes a game's moves for a table at which seat 1 is Black.
func linesOf(moves ...board.Move) []string {
	lines := make([]string, len(moves))
	for ply, m := range moves {
		lines[ply] = fmt.Sprint(game.Seat(1+ply%2), " move ", m)
	}
	return lines
}

func TestOffersOnlyWhatCanBePlayed(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		table := v.Sit("game", "checkers")
		v.Get(table).WantAttr("#table", "data-turn", "1").WantCount("[data-pick]", 4).WantCount(".ck-target", 0).
			WantCount(".ck .ck-board [data-piece]", 24).WantAttr("#square9", "aria-label", "9, black man").WantCount("#ck-hint", 0)
		v.Get(table+"?pick=11").WantCount(".ck-target", 2).WantAttr("#square15", "value", "1 move 11-15")
		for _, stale := range []string{"1", "22", "11-15", "99", "<b>", "11-11-11"} {
			v.Get(table+"?pick="+url.QueryEscape(stale)).WantStatus(http.StatusOK).WantCount(".ck-target, .ck-picked", 0)
		}
		s.Visitor().Get(table+"?pick=11").WantCount("[data-pick], .ck-target, .ck-controls", 0)

		v.Play(table, "1 move 11-15", "2 move 22-18", "1 move 9-13").
			WantText("#message", "Black must capture: 15x22").WantCount("[data-pick]", 1).
			WantAttr(".ck-forced", "aria-label", "15, black man, must capture").WantCount(".ck-trail", 2)
		v.Play(table, "1 move 15x22").WantAttr(`[data-seat="1"]`, "data-score", "1").WantCount("#square18 .ck-fallen", 1).
			WantText("#ck-moves", "11-15 22-18", "15x22")
		v.Play(table, "2 move up").WantStatus(http.StatusBadRequest)
	})
}

func TestJumpsGoHopByHopOnEitherRoute(t *testing.T) {
	t.Parallel()
	for _, circuit := range []bool{false, true} {
		g, routes := fork(t, circuit)
		takeEitherRoute(t, g, routes)
	}
}

func takeEitherRoute(t *testing.T, g *board.Game, routes [2]board.Move) {
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		for _, route := range routes {
			table := v.Sit("game", "checkers")
			page := v.Play(table, linesOf(g.Moves()...)...)
			path := route.Path()
			for _, square := range path[:len(path)-1] {
				page = v.Get(page.AttrOf(squareAt(square), "href"))
			}
			page.WantCount(".ck-jumped", len(path)-2)
			v.Play(table, page.AttrOf(squareAt(route.To()), "value")).
				WantAttr(".ck", "data-fen", g.Position().Play(route).FEN()).WantCount(".ck-hop", len(path)-1)
		}
	})
}

func TestPlayersSeeTheirOwnSideAtTheBottom(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		host, guest := s.Visitor(), s.Visitor()
		table := host.Sit("game", "checkers", "opponent", "online")
		host.Get(table).WantCount("[data-pick]", 0)
		guest.Post(table + "/join").Location()
		wantBottom := func(v *sitetest.Visitor, firstSquare, seat string) {
			v.Helper()
			v.Get(table).WantAttr(".ck [data-square]", "data-square", firstSquare).WantAttr(".ck-own .seat", "data-seat", seat)
		}
		wantBottom(host, "32", "1")
		wantBottom(guest, "1", "2")
		wantBottom(s.Visitor(), "32", "1")

		host.Play(table, "1 move 9-13", "1 draw").WantCount("#ck-draw[disabled]", 1)
		guest.Get(table).WantAttr("#ck-accept", "value", "2 draw")
		guest.Play(table, "2 draw", "2 again").WantAttr("#table", "data-phase", "over")
		host.Play(table, "1 again").WantAttr("#table", "data-turn", "2")
		wantBottom(host, "1", "1")
		wantBottom(guest, "32", "2")
	})
}

func TestAgainstABotSurvivesARestart(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		table := v.Sit("game", "checkers", "opponent", "bot", "level", "medium")
		v.Play(table, "1 move 12-16").WantAttr("#table", "data-turn", "2")
		s.Restart()
		v.Get(table).WantText("#ck-moves", "12-16")
		sitetest.Wait(time.Second)
		fen := v.Get(table).WantAttr("#table", "data-turn", "1").AttrOf(".ck", "data-fen")

		v.Play(table, "2 suggest 11-15").WantStatus(http.StatusForbidden)
		v.Play(table, "1 hint")
		sitetest.Wait(time.Millisecond)
		s.Restart()
		v.Get(table).WantAttr(".ck", "data-fen", fen).WantText("#message", "Hint: ").WantCount(".ck path", 1)

		v.Play(table, "1 takeback").WantAttr(".ck", "data-fen", board.Start().FEN())
		replay := v.Play(table, "1 resign").AttrOf("#replay-link", "href")
		if file := v.Get(replay + "/pdn").Body; !strings.Contains(file, "{Played with hints or take-backs.}") || !strings.Contains(file, `[White "Medium bot"]`) {
			t.Fatal(file)
		}
	})
}

func TestGamesReplayAndDownload(t *testing.T) {
	t.Parallel()
	g := gameWhere(t, 36, func(p board.Position) bool { return p.Stuck() && p.Turn == board.White })
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		table := v.Sit("game", "checkers")
		replay := v.Play(table, linesOf(g.Moves()...)...).WantAttr("#table", "data-winner", "1").AttrOf("#replay-link", "href")
		v.Get("/history").WantText("[data-result]", "Checkers", "Black, ")

		stranger := s.Visitor()
		step := stranger.Get(replay+"?step=7").WantAttr(".ck", "data-fen", g.Before(7).FEN()).WantCount("[data-pick], [name=move]", 0)
		stranger.Get(step.AttrOf(".steps a[href*=analysis]", "href")+"&ms=1").WantAttr("#fen", "value", g.Before(7).FEN())

		file := stranger.Get(step.AttrOf(".steps a[href$=pdn]", "href")).WantStatus(http.StatusOK)
		games, err := pdn.Read(file.Body)
		if err != nil || !slices.Equal(games[0].Moves, g.Moves()) || games[0].Result != pdn.BlackWon || games[0].Tag("Black") != "Player 1" ||
			!strings.HasPrefix(file.Header.Get("Content-Disposition"), `attachment; filename="checkers-2000-01-01-`) {
			t.Fatalf("%v, %v: %s", err, file.Header, file.Body)
		}

		// In the rematch seat 1 is White, and still wins.
		replay = v.Play(table, "1 again", "2 move 9-13", "2 resign").AttrOf("#replay-link", "href")
		if file := v.Get(replay + "/pdn").Body; !strings.Contains(file, `[Black "Player 2"]`) || !strings.HasSuffix(file, "1. 9-13 {Player 2 resigned.} 0-1\n") {
			t.Fatal(file)
		}

		table = v.Sit("game", "slapjack", "opponent", "bot")
		v.Get(v.Play(table, "1 play", "1 resign").AttrOf("#replay-link", "href") + "/pdn").WantStatus(http.StatusNotFound)
		v.Get("/games/nothing/pdn").WantStatus(http.StatusNotFound)
	})
}

func TestAnalysis(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		ask := func(query string) sitetest.Answer {
			return v.Get("/checkers/analysis?"+query, "Accept", "application/json")
		}

		got := sitetest.JSON[opinion](ask("ms=5&fen=B:W15,24,32,14:B10,K1"))
		if !slices.Equal(got.Moves, []string{"10x17", "10x19x28"}) || got.Best != "10x19x28" || got.Line[0] != got.Best || got.FEN != "B:W14,15,24,32:BK1,10" {
			t.Errorf("%+v", got)
		}
		if body := ask("fen=W:W:B15").Body; !strings.Contains(body, `"moves":[],"best":""`) {
			t.Error(body)
		}
		if fault := sitetest.JSON[map[string]string](ask("fen=B:W21:B21").WantStatus(http.StatusBadRequest)); !strings.Contains(fault["error"], "square 21 has two pieces") {
			t.Error(fault)
		}
		ask("ms=soon").WantStatus(http.StatusBadRequest)
		ask("ms=-1").WantStatus(http.StatusBadRequest)

		v.Get("/checkers/analysis?ms=99999999999999999999&fen=B:W15:B10").WantAttr("[name=ms][checked]", "value", "1000").
			WantText("#score", "Black wins in 1 move").WantText("#best", "10x19")
		page := v.Get("/checkers/analysis?ms=1").WantCount("#legal a", 7)
		v.Get(page.AttrOf("#legal a", "href")).WantText(".eyebrow", "White to move")
		v.Get("/checkers/analysis?fen="+url.QueryEscape(`"><b id=x>`)).WantStatus(http.StatusBadRequest).
			WantAttr("#fen", "value", `"><b id=x>`).WantCount("#x", 0)
	})
}

func TestCalculationsAreRateLimited(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		for range 200 {
			v.Get("/checkers/analysis?ms=1&fen=W:W:B15", "Accept", "application/json").WantStatus(http.StatusOK)
		}
		v.Get("/checkers/analysis").WantStatus(http.StatusTooManyRequests)
		v.Post("/checkers/import", "pdn", "9-13").WantStatus(http.StatusTooManyRequests)
	}, func(c *handlers.Config) { c.RateLimits = true })
}

type opinion struct {
	FEN, Best   string
	Moves, Line []string
}
