package stream_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"time"

	"slapjack/game/checkers/board"
	"slapjack/handlers/internal/sitetest"
)

var run, piece = regexp.MustCompile(`<\d+\+\d+>`), regexp.MustCompile(`<[^<]*`)

// unpatch does what docs/http.md says.
func unpatch(s *sitetest.Site, last, patch string) string {
	pieces := piece.FindAllString(last, -1)
	return run.ReplaceAllStringFunc(patch, func(run string) string {
		var from, count int
		_, err := fmt.Sscanf(run, "<%d+%d>", &from, &count)
		s.Must(err)
		return strings.Join(pieces[from:from+count], "")
	})
}

// randomMove is for the seat whose turn it is.
func randomMove(view sitetest.Answer, rng *rand.Rand) string {
	switch view.AttrOf("#table", "data-game") {
	case "checkers":
		p, _ := board.ParseFEN(view.AttrOf("[data-fen]", "data-fen"))
		return "move " + p.Moves()[rng.IntN(len(p.Moves()))].String()
	case "memory":
		return fmt.Sprint("flip ", rng.IntN(52))
	}
	if rng.IntN(12) == 0 {
		return "slap"
	}
	return "play"
}

func TestPatchesAddUpToTheWholeViewAndAreLight(t *testing.T) {
	t.Parallel()
	for game, most := range map[string]int{"slapjack": 600, "checkers": 2000, "memory": 1500} {
		sitetest.OnFakeClock(t, func(s *sitetest.Site) {
			rng := rand.New(rand.NewPCG(1, 2))
			// A name is text, however much it looks like a run.
			players := []*sitetest.Visitor{s.Member("Ada"), s.Visitor()}
			players[1].Post("/name", "name", "<0+1>").Location()
			path := players[0].Pair(players[1], "game", game)
			whole, patches := players[1].Watch(path), players[1].Subscribe(path+"/events?patch=on")
			var view string
			var read, patched, sent int
			for range 200 {
				for _, patch := range patches.Events()[read:] {
					view = unpatch(s, view, patch)
					read, patched, sent = read+1, patched+len(patch), sent+len(view)
				}
				if all := whole.Events(); view != all[len(all)-1] {
					t.Fatalf("%s: the patches give\n%s\nand the view is\n%s", game, view, all[len(all)-1])
				}
				shown := whole.Latest()
				if shown.AttrOf("#table", "data-phase") == "over" {
					players[0].Play(path, "1 again")
					players[1].Play(path, "2 again")
				} else if shown.AttrOf("#table", "data-phase") == "playing" {
					seat := shown.Number("#table", "data-turn")
					players[seat-1].Play(path, fmt.Sprint(seat, " ", randomMove(shown, rng)))
				}
				sitetest.Wait(time.Duration(rng.IntN(1500)) * time.Millisecond)
			}
			t.Logf("%s: %d pushes of %d bytes, where whole views are %d", game, read, patched/read, sent/read)
			if read < 100 || patched/read > most {
				t.Errorf("%s: the aim is %d bytes", game, most)
			}
		})
	}
}
