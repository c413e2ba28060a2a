package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"time"

	"slapjack/game/checkers/board"
	"slapjack/game/checkers/engine"
)

type matchCommand struct {
	Commit   string        `arg:"" help:"The commit whose engine is the rival. Run this at the top of the repository."`
	Openings int           `default:"100" help:"How many openings to play, once with each colour."`
	Time     time.Duration `default:"10ms" help:"Time for each move."`
	Nodes    int           `help:"Nodes for each move, instead of a time. The result is then the same on any machine."`
	Seed     uint64        `default:"1" help:"Chooses the openings."`
	Endings  int           `default:"4" help:"Pieces in the largest solved endings. The rival has none."`
}

// budget is what one move may cost. A time of zero is no limit.
type budget struct {
	nodes int
	time  time.Duration
}

// contender is one side of a match, and the time that it has really taken.
type contender struct {
	move  func(context.Context, board.Run, budget) (board.Move, error)
	moves int
	spent time.Duration
}

func (c *contender) pace() time.Duration {
	return (c.spent / time.Duration(max(1, c.moves))).Round(10 * time.Microsecond)
}

func ownMove(ctx context.Context, run board.Run, b budget) (board.Move, error) {
	thinking := ctx
	if b.time > 0 {
		var cancel context.CancelFunc
		thinking, cancel = context.WithTimeout(ctx, b.time)
		defer cancel()
	}
	a := engine.Search(thinking, run, engine.Limits{Nodes: b.nodes})
	best, _ := a.Best()
	return best, ctx.Err()
}

func (c *matchCommand) Run(ctx context.Context, out io.Writer) (err error) {
	b := budget{nodes: c.Nodes}
	if c.Nodes == 0 {
		b = budget{int(c.Time.Seconds() * 1000 * engine.NodesPerMillisecond), c.Time}
	}
	if b.nodes <= 0 || c.Openings < 1 || c.Openings > mostOpenings {
		return fmt.Errorf("a match needs some time or nodes, and from 1 to %d openings", mostOpenings)
	}
	dir, err := os.MkdirTemp("", "slapjack-tune")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	program, err := buildPlayer(ctx, c.Commit, dir)
	if err != nil {
		return err
	}
	if err := useEndings(ctx, c.Endings); err != nil {
		return err
	}
	r, err := startRival(ctx, program)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, r.close()) }()

	us, them := &contender{move: ownMove}, &contender{move: r.move}
	result, err := playMatch(ctx, matchOpenings(c.Openings, c.Seed), us, them, b)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(out, "%v; %v a move against the rival's %v\n", result, us.pace(), them.pace())
	return err
}

// mostOpenings is fewer than the positions that matchOpenings can find.
const mostOpenings = 1000

// matchOpenings returns different positions five random plies into a game, with no capture to
// make. No engine has a say in them, so a seed means the same openings at every commit.
func matchOpenings(n int, seed uint64) (openings []board.Position) {
	rng, seen := rand.New(rand.NewPCG(seed, 1)), map[board.Position]bool{}
	for len(openings) < n {
		p := randomGame(rng, 5).Position()
		if !seen[p] && p.Jumpers() == 0 && p.Black.Len() == p.White.Len() {
			seen[p], openings = true, append(openings, p)
		}
	}
	return openings
}

func playMatch(ctx context.Context, openings []board.Position, us, them *contender, b budget) (t tally, err error) {
	for _, start := range openings {
		first, err := playGame(ctx, start, [2]*contender{us, them}, b)
		if err != nil {
			return t, err
		}
		second, err := playGame(ctx, start, [2]*contender{them, us}, b)
		if err != nil {
			return t, err
		}
		t.add(first, 2-second)
	}
	return t, nil
}

// playGame plays to the end under the full rules, and returns Black's half points.
func playGame(ctx context.Context, start board.Position, sides [2]*contender, b budget) (int, error) {
	g := board.NewGame(start)
	for g.Run().Verdict() == board.InPlay {
		moves := g.Position().Moves()
		if len(moves) == 1 {
			g.Play(moves[0])
			continue
		}
		side, began := sides[g.Position().Turn], time.Now()
		m, err := side.move(ctx, g.Run(), b)
		if err != nil {
			return 0, err
		}
		side.moves, side.spent = side.moves+1, side.spent+time.Since(began)
		g.Play(m)
	}
	p := g.Position()
	switch {
	case !p.Stuck():
		return 1, nil
	case p.Turn == board.White:
		return 2, nil
	default:
		return 0, nil
	}
}
