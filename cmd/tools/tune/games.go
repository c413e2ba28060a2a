package main

import (
	"context"
	"fmt"
	"io"
	"time"

	"slapjack/cmd/tools/tune/stopwatch"
	"slapjack/game/checkers/board"
	"slapjack/game/checkers/engine"
	"slapjack/game/checkers/pdn"
)

// budget is what one move may cost. A time of zero is no limit.
type budget struct {
	nodes int
	time  time.Duration
}

// choice is a move, and whatever its player says about it.
type choice struct {
	move   board.Move
	remark string
}

// contender is one side of a match.
type contender struct {
	name string
	move func(context.Context, board.Run, budget) (choice, error)
	// asked counts its moves, but for the forced ones.
	asked int
}

func (c *contender) perMove(total time.Duration) time.Duration {
	return (total / time.Duration(max(1, c.asked))).Round(10 * time.Microsecond)
}

func ownMove(ctx context.Context, run board.Run, b budget) (choice, error) {
	thinking := ctx
	if b.time > 0 {
		var cancel context.CancelFunc
		thinking, cancel = stopwatch.WithLimit(ctx, b.time)
		defer cancel()
	}
	a := engine.Search(thinking, run, engine.Limits{Nodes: b.nodes})
	best, _ := a.Best()
	return choice{best, fmt.Sprintf("score %d depth %d nodes %d", a.Score, a.Depth, a.Nodes)}, ctx.Err()
}

// match is the terms on which two contenders meet.
type match struct {
	openings []board.Position
	budget   budget
	// record is sent each game as it ends.
	record io.Writer
}

// blackHalfPoints is what each result is worth to Black.
var blackHalfPoints = map[pdn.Result]int{pdn.WhiteWon: 0, pdn.Drawn: 1, pdn.BlackWon: 2}

func (m match) play(ctx context.Context, us, them *contender) (t tally, err error) {
	for _, start := range m.openings {
		first, err := m.playGame(ctx, start, [2]*contender{us, them})
		if err != nil {
			return t, err
		}
		second, err := m.playGame(ctx, start, [2]*contender{them, us})
		if err != nil {
			return t, err
		}
		t.add(blackHalfPoints[first], 2-blackHalfPoints[second])
	}
	return t, nil
}

// playGame plays to the end under the full rules.
func (m match) playGame(ctx context.Context, start board.Position, sides [2]*contender) (pdn.Result, error) {
	g, remarks := board.NewGame(start), map[int]string{}
	for g.Run().Verdict() == board.InPlay {
		moves := g.Position().Moves()
		if len(moves) == 1 {
			g.Play(moves[0])
			continue
		}
		side := sides[g.Position().Turn]
		chosen, err := side.move(ctx, g.Run(), m.budget)
		if err != nil {
			return pdn.Unfinished, err
		}
		side.asked++
		g.Play(chosen.move)
		remarks[g.Plies()] = chosen.remark
	}
	played := pdn.Game{
		Tags:     []pdn.Tag{{Name: "Black", Value: sides[board.Black].name}, {Name: "White", Value: sides[board.White].name}},
		Start:    start,
		Moves:    g.Moves(),
		Result:   resultAt(g.Position()),
		Comments: remarks,
	}
	_, err := fmt.Fprintln(m.record, played.String())
	return played.Result, err
}

func resultAt(end board.Position) pdn.Result {
	switch {
	case !end.Stuck():
		return pdn.Drawn
	case end.Turn == board.White:
		return pdn.BlackWon
	default:
		return pdn.WhiteWon
	}
}
