package puzzle

import (
	"context"
	"slices"
	"testing"

	"slapjack/game/checkers/board"
	"slapjack/game/checkers/engine"
)

func search(run board.Run, nodes int) engine.Analysis {
	return engine.Search(context.Background(), run, engine.Limits{Nodes: nodes})
}

func TestEveryPuzzleOfTheSetGivesAPieceToWinMore(t *testing.T) {
	ids := map[string]bool{}
	for _, p := range Set() {
		end := p.After(len(p.Line)).Position()
		if ids[p.ID()] || len(p.Line)%2 == 0 || p.Line[0].Taken != 0 || p.Line[1].Taken == 0 || lead(end, p.Start.Turn) <= 0 && !end.Stuck() {
			t.Errorf("%s", p)
		}
		ids[p.ID()] = true
	}
	if len(ids) < 300 {
		t.Errorf("there are %d", len(ids))
	}
}

func TestASampleOfTheSetHasOneWinningLine(t *testing.T) {
	for i := 0; i < len(Set()); i += len(Set()) / 5 {
		if found, ok := Solve(Set()[i].Start, search, CheckNodes); !ok || !slices.Equal(found.Line, Set()[i].Line) {
			t.Errorf("%s is solved by %s", Set()[i], found)
		}
	}
}

func TestOnlyAShotIsAPuzzle(t *testing.T) {
	first := Set()[0]
	for p, want := range map[board.Position]bool{first.Start: true, first.After(2).Position(): false, board.Start(): false} {
		if shot, found := Find(p, search); found != want {
			t.Errorf("%s: %v", p.FEN(), shot)
		}
	}
}
