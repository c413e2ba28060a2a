package handlers

import (
	"encoding/json"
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
)

// checkersLines writes a game's moves for a table at which seat 1 is Black.
func checkersLines(moves ...board.Move) []string {
	lines := make([]string, len(moves))
	for ply, m := range moves {
		lines[ply] = fmt.Sprint(game.Seat(1+ply%2), " move ", m)
	}
	return lines
}

func checkersJSON[T any](a answer) (value T) {
	a.Helper()
	if err := json.Unmarshal([]byte(a.body), &value); err != nil {
		a.Fatalf("%v: %.200s", err, a.body)
	}
	return value
}

func TestCheckersOffersOnlyWhatCanBePlayed(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		v := s.visitor()
		table := v.sit("game", "checkers")
		v.get(table).wantAttr("#table", "data-turn", "1").wantCount("[data-pick]", 4).wantCount(".ck-target", 0).
			wantCount(".ck .ck-board [data-piece]", 24).wantAttr("#square9", "aria-label", "9, black man").wantCount("#ck-hint", 0)
		v.get(table+"?pick=11").wantCount(".ck-target", 2).wantAttr("#square15", "value", "1 move 11-15")
		for _, stale := range []string{"1", "22", "11-15", "99", "<b>", "11-11-11"} {
			v.get(table+"?pick="+url.QueryEscape(stale)).wantStatus(http.StatusOK).wantCount(".ck-target, .ck-picked", 0)
		}
		s.visitor().get(table+"?pick=11").wantCount("[data-pick], .ck-target, .ck-controls", 0)

		v.play(table, "1 move 11-15", "2 move 22-18", "1 move 9-13").
			wantText("#message", "Black must capture: 15x22").wantCount("[data-pick]", 1).
			wantAttr(".ck-forced", "aria-label", "15, black man, must capture").wantCount(".ck-trail", 2)
		v.play(table, "1 move 15x22").wantAttr(`[data-seat="1"]`, "data-score", "1").wantCount("#square18 .ck-fallen", 1).
			wantText("#ck-moves", "11-15 22-18", "15x22")
		v.play(table, "2 move up").wantStatus(http.StatusBadRequest)
	})
}

func TestCheckersJumpsGoHopByHopOnEitherRoute(t *testing.T) {
	for _, circuit := range []bool{false, true} {
		g, routes := checkersFork(t, circuit)
		checkersTakeEitherRoute(t, g, routes)
	}
}

func checkersTakeEitherRoute(t *testing.T, g *board.Game, routes [2]board.Move) {
	onFakeClock(t, func(s *testSite) {
		v := s.visitor()
		for _, route := range routes {
			table := v.sit("game", "checkers")
			page := v.play(table, checkersLines(g.Moves()...)...)
			path := route.Path()
			for _, square := range path[:len(path)-1] {
				page = v.get(page.attr(checkersSquare(square), "href"))
			}
			page.wantCount(".ck-jumped", len(path)-2)
			v.play(table, page.attr(checkersSquare(route.To()), "value")).
				wantAttr(".ck", "data-fen", g.Position().Play(route).FEN()).wantCount(".ck-hop", len(path)-1)
		}
	})
}

func TestCheckersPlayersSeeTheirOwnSideAtTheBottom(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		host, guest := s.visitor(), s.visitor()
		table := host.sit("game", "checkers", "opponent", "online")
		host.get(table).wantCount("[data-pick]", 0)
		guest.post(table + "/join").location()
		wantBottom := func(v *visitor, firstSquare, seat string) {
			v.Helper()
			v.get(table).wantAttr(".ck [data-square]", "data-square", firstSquare).wantAttr(".ck-own .seat", "data-seat", seat)
		}
		wantBottom(host, "32", "1")
		wantBottom(guest, "1", "2")
		wantBottom(s.visitor(), "32", "1")

		host.play(table, "1 draw").wantCount("#ck-draw[disabled]", 1)
		guest.get(table).wantAttr("#ck-draw.primary", "value", "2 draw")
		guest.play(table, "2 draw", "2 again").wantAttr("#table", "data-phase", "over")
		host.play(table, "1 again").wantAttr("#table", "data-turn", "2")
		wantBottom(host, "1", "1")
		wantBottom(guest, "32", "2")
	})
}

func TestCheckersAgainstABotSurvivesARestart(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		v := s.visitor()
		table := v.sit("game", "checkers", "opponent", "bot", "level", "medium")
		v.play(table, "1 move 12-16").wantAttr("#table", "data-turn", "2")
		s.restart()
		v.get(table).wantText("#ck-moves", "12-16")
		wait(time.Second)
		fen := v.get(table).wantAttr("#table", "data-turn", "1").attr(".ck", "data-fen")

		v.play(table, "2 suggest 11-15").wantStatus(http.StatusForbidden)
		v.play(table, "1 hint")
		wait(time.Millisecond)
		s.restart()
		v.get(table).wantAttr(".ck", "data-fen", fen).wantText("#message", "Hint: ").wantCount(".ck path", 1)

		v.play(table, "1 takeback").wantAttr(".ck", "data-fen", board.Start().FEN())
		replay := v.play(table, "1 resign").attr("#replay-link", "href")
		if file := v.get(replay + "/pdn").body; !strings.Contains(file, "{Played with hints or take-backs.}") || !strings.Contains(file, `[White "Medium bot"]`) {
			t.Fatal(file)
		}
	})
}

func TestCheckersGamesReplayAndDownload(t *testing.T) {
	g := checkersGameWhere(t, 36, func(p board.Position) bool { return p.Stuck() && p.Turn == board.White })
	onFakeClock(t, func(s *testSite) {
		v := s.visitor()
		table := v.sit("game", "checkers")
		replay := v.play(table, checkersLines(g.Moves()...)...).wantAttr("#table", "data-winner", "1").attr("#replay-link", "href")
		v.get("/history").wantText("[data-result]", "Checkers", "Black, ")

		stranger := s.visitor()
		step := stranger.get(replay+"?step=7").wantAttr(".ck", "data-fen", g.Before(7).FEN()).wantCount("[data-pick], [name=move]", 0)
		stranger.get(step.attr(".steps a[href*=analysis]", "href")+"&ms=1").wantAttr("#fen", "value", g.Before(7).FEN())

		file := stranger.get(step.attr(".steps a[href$=pdn]", "href")).wantStatus(http.StatusOK)
		games, err := pdn.Read(file.body)
		if err != nil || !slices.Equal(games[0].Moves, g.Moves()) || games[0].Result != pdn.BlackWon || games[0].Tag("Black") != "Player 1" ||
			!strings.HasPrefix(file.header.Get("Content-Disposition"), `attachment; filename="checkers-2000-01-01-`) {
			t.Fatalf("%v, %v: %s", err, file.header, file.body)
		}

		// In the rematch seat 1 is White, and still wins.
		replay = v.play(table, "1 again", "2 move 9-13", "2 resign").attr("#replay-link", "href")
		if file := v.get(replay + "/pdn").body; !strings.Contains(file, `[Black "Player 2"]`) || !strings.HasSuffix(file, "1. 9-13 {Player 2 resigned.} 0-1\n") {
			t.Fatal(file)
		}

		table = v.sit("game", "slapjack", "opponent", "bot")
		v.get(v.play(table, "1 play", "1 resign").attr("#replay-link", "href") + "/pdn").wantStatus(http.StatusNotFound)
		v.get("/games/nothing/pdn").wantStatus(http.StatusNotFound)
	})
}

func TestCheckersAnalysis(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		v := s.visitor()
		ask := func(query string) answer { return v.get("/checkers/analysis?"+query, "Accept", "application/json") }

		got := checkersJSON[checkersOpinion](ask("ms=5&fen=B:W15,24,32,14:B10,K1"))
		if !slices.Equal(got.Moves, []string{"10x17", "10x19x28"}) || got.Best != "10x19x28" || got.Line[0] != got.Best || got.FEN != "B:W14,15,24,32:BK1,10" {
			t.Errorf("%+v", got)
		}
		if body := ask("fen=W:W:B15").body; !strings.Contains(body, `"moves":[],"best":""`) {
			t.Error(body)
		}
		if fault := checkersJSON[map[string]string](ask("fen=B:W21:B21").wantStatus(http.StatusBadRequest)); !strings.Contains(fault["error"], "square 21 has two pieces") {
			t.Error(fault)
		}
		ask("ms=soon").wantStatus(http.StatusBadRequest)
		ask("ms=-1").wantStatus(http.StatusBadRequest)

		v.get("/checkers/analysis?ms=99999999999999999999&fen=B:W15:B10").wantAttr("[name=ms][checked]", "value", "1000").
			wantText("#score", "Black wins in 1 move").wantText("#best", "10x19")
		page := v.get("/checkers/analysis?ms=1").wantCount("#legal a", 7)
		v.get(page.attr("#legal a", "href")).wantText(".eyebrow", "White to move")
		v.get("/checkers/analysis?fen="+url.QueryEscape(`"><b id=x>`)).wantStatus(http.StatusBadRequest).
			wantAttr("#fen", "value", `"><b id=x>`).wantCount("#x", 0)
	})
}

func TestCheckersCalculationsAreRateLimited(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		v := s.visitor()
		for range calculations.burst {
			v.get("/checkers/analysis?ms=1&fen=W:W:B15", "Accept", "application/json").wantStatus(http.StatusOK)
		}
		v.get("/checkers/analysis").wantStatus(http.StatusTooManyRequests)
		v.post("/checkers/import", "pdn", "9-13").wantStatus(http.StatusTooManyRequests)
	}, func(c *Config) { c.RateLimits = true })
}
