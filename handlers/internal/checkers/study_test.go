package checkers_test

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"

	"slapjack/game/checkers/board"
	"slapjack/game/checkers/endings"
	"slapjack/game/checkers/engine"
	"slapjack/game/checkers/puzzle"
	"slapjack/game/checkers/review"
	"slapjack/handlers/browsertest"
	"slapjack/handlers/internal/sitetest"
	"slapjack/store"
)

// missedShot is a game in which White leaves a two-for-one, and Black misses it.
const missedShot = "12-16 23-19 16x23 26x19 8-12 21-17 3-8"

// playOut plays written moves at one keyboard, has the side to move resign, and returns the replay's path.
func playOut(v *sitetest.Visitor, moves string) string {
	var lines []string
	for i, m := range strings.Fields(moves) {
		lines = append(lines, fmt.Sprint(i%2+1, " move ", m))
	}
	return v.Play(v.Sit("game", "checkers"), append(lines, "1 resign")...).AttrOf("#replay-link", "href")
}

func reviewAt(v *sitetest.Visitor, path string) []review.Ply {
	v.Get(path, "Accept", "application/json")
	synctest.Wait()
	return sitetest.JSON[struct{ Plies []review.Ply }](v.Get(path, "Accept", "application/json").WantStatus(http.StatusOK)).Plies
}

func TestAReviewWaitsForLiveWorkMarksAMissedShotAndIsKept(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Member("Ada")
		path := playOut(v, missedShot) + "/review"
		release := s.HoldCores()
		v.Get(path, "Accept", "application/json").WantStatus(http.StatusAccepted)
		synctest.Wait()
		v.Get(path).WantStatus(http.StatusAccepted).WantAttr("progress", "value", "0")
		release()

		plies := reviewAt(v, path)
		first, missed := plies[0], plies[len(plies)-1]
		if len(plies) != len(strings.Fields(missedShot)) || first.Mark != "" || missed.Mark == "" || missed.Best == missed.Move || missed.Shot == "" {
			t.Fatalf("%+v", plies)
		}
		s.Restart()
		page := v.Get(path).WantStatus(http.StatusOK).WantText("#black", "Better was "+missed.Best).WantCount("#plies a", len(plies))
		v.Get("/checkers/puzzles").WantCount("#own a", 1)
		s.Member("Bo").Get("/checkers/puzzles").WantCount("#own a", 0)
		v.Post("/account/export", "password", sitetest.Password).WantText("body", `"review":[{"move"`)

		fen := page.AttrOf("#black [name=fen]", "value")
		again := v.Post("/checkers/practise", "fen", fen, "level", "easy").Location()
		v.Get(again).WantAttr("[data-fen]", "data-fen", fen).WantAttr("#table", "data-turn", "1")
		v.Play(again, "1 move "+missed.Best, "1 resign").WantAttr("#table", "data-phase", "over")
		v.Play(again, "1 again").WantAttr("[data-fen]", "data-fen", fen).WantAttr("#table", "data-turn", "1")
		v.Get("/history").WantCount("[data-result]", 1)

		imported := v.Post("/checkers/import", "pdn", missedShot+" *").Location()
		if got := reviewAt(v, imported+"/review"); len(got) != len(plies) || got[len(got)-1].Best != missed.Best {
			t.Errorf("imported: %+v", got)
		}
	})
}

func TestAnalysisIsNotOfferedDuringARatedGame(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		ada, bo := s.Member("Ada"), s.Member("Bo")
		path := ada.Pair(bo, "game", "checkers")
		ada.Play(path, "1 move 11-15")
		bo.Get(path).WantCount("[href^='/checkers/analysis']", 0)
		bo.Get("/checkers/analysis?ms=1").WantStatus(http.StatusForbidden)
		bo.Play(path, "2 resign")
		bo.Get("/checkers/analysis?ms=1").WantStatus(http.StatusOK)
	})
}

func wrongMove(p puzzle.Puzzle) string {
	moves := p.Start.Moves()
	if moves[0] == p.Line[0] {
		return moves[1].String()
	}
	return moves[0].String()
}

func solve(v *sitetest.Visitor, page sitetest.Answer, p puzzle.Puzzle) sitetest.Answer {
	for ply := 0; ply < len(p.Line); ply += 2 {
		page = v.Submit(page, "#puzzle", "move", p.Line[ply].String())
	}
	return page
}

func TestAPuzzleCountsOnlyWithoutASlip(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v, first := s.Visitor(), puzzle.Set()[0]
		path := v.Get("/checkers/puzzles").AttrOf("#next", "href")
		slipped := v.Submit(v.Get(path), "#puzzle", "move", wrongMove(first)).WantText("#verdict", "does not win")
		solve(v, slipped, first).WantText("#verdict", "That is the shot")
		v.Get("/checkers/puzzles").WantText("#solved", "solved 0").WantAttr("#next", "href", "/checkers/puzzles/"+puzzle.Set()[1].ID())
		solve(v, v.Get(path), first).WantText("#verdict", "Solved")
		v.Get("/checkers/puzzles").WantText("#solved", "solved 1")
	})
}

func TestTheDailyPuzzleHasOneTry(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		ada, bo := s.Member("Ada"), s.Member("Bo")
		ada.Get("/checkers/daily").Location()
		page := ada.Post("/checkers/daily")
		seed, err := s.Store.DailySeed(context.Background(), store.Today(), "checkers")
		s.Must(err)
		p := puzzle.Pick(seed)
		// The first move is sent twice.
		ada.Submit(page, "#puzzle", "move", p.Line[0].String())
		solve(ada, page, p).WantText("#verdict", "Solved")

		page = bo.Post("/checkers/daily").WantAttr("#puzzle", "data-fen", p.Start.FEN())
		bo.Submit(page, "#puzzle", "move", wrongMove(p))
		solve(bo, page, p).WantNoText("#verdict", "Solved")
		bo.Get("/daily").WantCount("#checkers tbody tr", 1).WantText("#checkers", "Ada", "did not earn")
	})
}

func pressSquares(p *browsertest.Page, path board.Path) {
	for _, square := range path {
		p.Click(fmt.Sprint("#square", square))
	}
}

func TestBrowserStudiesCheckers(t *testing.T) {
	t.Parallel()
	s := sitetest.New(t)
	site, p := s.Listen(), browsertest.Open(t)
	shows := func(moves string) {
		t.Helper()
		g, err := board.PlayAll(board.Start(), strings.Fields(moves))
		s.Must(err)
		p.Wait(fmt.Sprintf(`[data-fen="%s"]`, g.Position().FEN()))
	}
	p.Go(site + "/checkers/analysis?ms=1")
	pressSquares(p, board.Path{11, 15, 22, 18, 15, 22})
	shows("11-15 22-18 15x22")
	p.Run("document.activeElement.blur()")
	p.Press("ArrowLeft", "ArrowLeft")
	shows("11-15")
	p.Press("ArrowRight")
	shows("11-15 22-18")
	p.Click("#back")
	shows("11-15")
	p.Type("#move", "23-19")
	p.Click("#typed button")
	shows("11-15 23-19")
	p.Click("#flip")
	p.Wait(`[aria-label="Board, White at the bottom"]`)
	p.Go(p.URL())
	shows("11-15 23-19")
	p.Audit("analysis")

	p.Follow("#set-up")
	p.Click("#clear")
	p.WaitText(".error", "empty")
	pressSquares(p, board.Path{9})
	p.Click("#tool-white-king")
	pressSquares(p, board.Path{14})
	p.Wait(`#square14 [data-piece="white king"]`)
	p.Audit("set-up")
	p.Follow("#analyse")
	p.WaitText("#best", "9x18")

	p.Go(site + "/checkers/import")
	p.Type("#pdn-text", missedShot+" *")
	p.Follow("main .primary")
	p.Follow(`[href$="/review"]`)
	p.Wait("#graph")
	p.Audit("review")
	p.Follow("#black [data-practise]")
	p.Wait(`#table[data-turn="1"]`)

	p.Go(site + "/checkers/puzzles")
	p.Audit("puzzles")
	p.Follow("#next")
	for ply, m := range puzzle.Set()[0].Line {
		if ply%2 == 0 {
			pressSquares(p, m.Path())
		}
	}
	p.WaitText("#verdict", "Solved")
	p.Audit("puzzle")
}

// Not parallel: the solved endings are the whole program's.
func TestAnalysisStatesASolvedEndingAsAFact(t *testing.T) {
	solved, err := endings.Build(t.Context(), 3)
	s := sitetest.New(t)
	s.Must(err)
	engine.UseEndings(solved)
	defer engine.UseEndings(nil)
	for fen, want := range map[string]string{"B:WK32:BK1,K2": "win", "W:WK32:BK1,K2": "loss", "B:WK32:BK1": "draw", board.Start().FEN(): ""} {
		answer := s.Visitor().Get("/checkers/analysis?ms=1&fen="+fen, "Accept", "application/json")
		if got := sitetest.JSON[struct{ Exact string }](answer).Exact; got != want {
			t.Errorf("%s is %q", fen, got)
		}
	}
}
