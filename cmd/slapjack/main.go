// Command slapjack is a self-hosted card room.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	_ "time/tzdata" // Windows and containers have no time zones of their own

	"github.com/alecthomas/kong"

	"slapjack/handlers"
)

type commandLine struct {
	Data string `default:"slapjack-data" placeholder:"DIR" help:"Directory that holds slapjack.db (default: ${default})."`

	Serve       serveCommand       `cmd:"" default:"withargs" help:"Serve the card room. This is what slapjack alone does."`
	User        userCommand        `cmd:"" help:"Manage players. Works while the server runs."`
	Backup      backupCommand      `cmd:"" help:"Copy the database to a new file. Works while the server runs."`
	Restore     restoreCommand     `cmd:"" help:"Replace the database with a backup. Stop the server first."`
	Healthcheck healthcheckCommand `cmd:"" help:"Ask the running server whether it is well, and fail if it is not."`
	Version     versionCommand     `cmd:"" help:"Print the commit that this program was built from."`
	Licences    licencesCommand    `cmd:"" aliases:"licenses" help:"Print the licences of the third-party code in this program."`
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
	ctx, stop := untilSignal()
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
		kong.Help(helpWithServeFlags),
		kong.Vars{"maxTables": strconv.Itoa(handlers.MaxTables)},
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
	err = command.Run(terminal{data: cli.Data, in: stdin, out: stdout, errors: stderr})
	if err := errors.Join(err, returnToOwner(cli.Data)); err != nil {
		_, _ = fmt.Fprintf(stderr, "slapjack: %v\n", err)
		return 1
	}
	return 0
}

// helpWithServeFlags follows the list of commands with the flags of serve, which slapjack
// alone takes too.
func helpWithServeFlags(options kong.HelpOptions, ctx *kong.Context) error {
	if err := kong.DefaultHelpPrinter(options, ctx); err != nil || ctx.Selected() != nil {
		return err
	}
	serve, err := kong.Trace(ctx.Kong, []string{"serve"})
	if err != nil {
		return err
	}
	_, _ = fmt.Fprintln(ctx.Stdout)
	return kong.DefaultHelpPrinter(options, serve)
}
