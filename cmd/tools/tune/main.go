// Command tune trains the Checkers engine's evaluation on its own games, and measures
// the engine against that of another commit or another program. It uses one core.
package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"

	"github.com/alecthomas/kong"

	"slapjack/game/checkers/endings"
	"slapjack/game/checkers/engine"
)

type commands struct {
	Play  playCommand  `cmd:"" help:"Print games of the engine against itself, to fit weights to."`
	Fit   fitCommand   `cmd:"" help:"Fit the evaluation's weights to games."`
	Match matchCommand `cmd:"" help:"Play the engine against that of another commit, or against another program."`
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Args[1:], os.Stdout)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "tune:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, out io.Writer) error {
	parser := kong.Must(&commands{}, kong.Name("tune"),
		kong.BindTo(ctx, (*context.Context)(nil)), kong.BindTo(out, (*io.Writer)(nil)))
	command, err := parser.Parse(args)
	if err != nil {
		return err
	}
	return command.Run()
}

// useEndings waits for the endings, so that no game depends on when they became ready.
func useEndings(ctx context.Context, pieces int) error {
	tables, err := endings.Build(ctx, pieces)
	engine.UseEndings(tables)
	return err
}
