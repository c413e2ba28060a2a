package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"slapjack/cmd/tools/tune/stopwatch"
	"slapjack/game/checkers/engine"
)

type matchCommand struct {
	Rival    []string      `arg:"" help:"The commit whose engine is the rival; run this at the top of the repository. With --program, a command and its arguments."`
	Program  bool          `help:"The rival is a program that speaks the protocol in docs/engine.md."`
	Openings int           `default:"100" help:"How many openings to play, once with each colour."`
	Plies    int           `default:"5" help:"The length of each opening."`
	Seed     uint64        `default:"1" help:"Chooses the openings."`
	Time     time.Duration `default:"10ms" help:"Processor time for each move."`
	Nodes    int           `help:"Nodes for each move, instead of a time. The result is then the same on any machine."`
	Endings  int           `default:"4" help:"Pieces in the largest solved endings. Another commit's engine has none."`
	Record   string        `placeholder:"FILE" help:"Write the games to this file as PDN, with each side's remarks on its moves."`
	Patience time.Duration `default:"10m" help:"How long to wait for a silent rival."`
}

func (c *matchCommand) Run(ctx context.Context, out io.Writer) error {
	m := match{budget: budget{nodes: c.Nodes}, record: io.Discard}
	if c.Nodes == 0 {
		m.budget = budget{int(c.Time.Seconds() * 1000 * engine.NodesPerMillisecond), c.Time}
	}
	if m.budget.nodes <= 0 {
		return errors.New("a match needs some time or nodes")
	}
	if c.Plies < 0 || c.Plies > mostOpeningPlies {
		return fmt.Errorf("an opening has from 0 to %d plies", mostOpeningPlies)
	}
	openings := matchOpenings(c.Plies, c.Seed)
	if c.Openings < 1 || c.Openings > len(openings) {
		return fmt.Errorf("a match needs from 1 to %d openings of %d plies", len(openings), c.Plies)
	}
	m.openings = openings[:c.Openings]
	if c.Record != "" {
		file, err := os.Create(c.Record)
		if err != nil {
			return err
		}
		defer file.Close()
		m.record = file
	}
	if c.Program {
		return c.playAgainst(ctx, c.Rival, m, out)
	}
	if len(c.Rival) > 1 {
		return errors.New("the rival is one commit, unless --program makes it a command")
	}
	dir, err := os.MkdirTemp("", "slapjack-tune")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	program, err := buildPlayer(ctx, c.Rival[0], dir)
	if err != nil {
		return err
	}
	return c.playAgainst(ctx, []string{program}, m, out)
}

func (c *matchCommand) playAgainst(ctx context.Context, command []string, m match, out io.Writer) error {
	// Ending the context kills a rival that has gone wrong.
	ctx, kill := context.WithCancel(ctx)
	defer kill()
	r, err := startRival(ctx, command, c.Patience)
	if err != nil {
		return err
	}
	us, them := &contender{name: "SlapJack", move: ownMove}, &contender{name: "Rival", move: r.move}
	err = useEndings(ctx, c.Endings)
	began := stopwatch.Used()
	var result tally
	if err == nil {
		result, err = m.play(ctx, us, them)
	}
	if err != nil {
		kill()
		_, _ = r.close() // it can only say that it was killed
		return err
	}
	ours := stopwatch.Used() - began
	theirs, err := r.close()
	fmt.Fprintf(out, "%v; %v a move against the rival's %v\n", result, us.perMove(ours), them.perMove(theirs))
	return err
}
