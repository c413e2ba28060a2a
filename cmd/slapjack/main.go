// Command slapjack is a self-hosted card room.
package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"
)

type commandLine struct {
	Data string `default:"slapjack-data" placeholder:"DIR" help:"Directory that holds slapjack.db (default: ${default})."`

	Serve serveCommand `cmd:"" default:"withargs" help:"Serve the card room. This is what slapjack alone does."`
}

// terminal is what every command runs with.
type terminal struct {
	data   string
	in     io.Reader
	out    io.Writer
	errors io.Writer
}

func (t terminal) printf(format string, args ...any) { _, _ = fmt.Fprintf(t.out, format, args...) }

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	status := run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr)
	stop()
	os.Exit(status)
}

// run is the whole program, and returns its exit status.
func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	var cli commandLine
	helped := false
	parser := kong.Must(&cli,
		kong.Name("slapjack"),
		kong.Description("A self-hosted card room: SlapJack, Lucky 7, Checkers, Memory and Blackjack."),
		kong.DefaultEnvars("SLAPJACK"),
		kong.Writers(stdout, stderr),
		kong.Exit(func(int) { helped = true }),
		kong.BindTo(ctx, (*context.Context)(nil)),
	)
	command, err := parser.Parse(args)
	if helped {
		return 0
	}
	if err != nil {
		_, _ = fmt.Fprintf(stderr, "slapjack: %v; see slapjack --help\n", err)
		return 2
	}
	if err := command.Run(terminal{data: cli.Data, in: stdin, out: stdout, errors: stderr}); err != nil {
		_, _ = fmt.Fprintf(stderr, "slapjack: %v\n", err)
		return 1
	}
	return 0
}
