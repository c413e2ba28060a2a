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
	"github.com/inconshreveable/mousetrap"
	"github.com/mattn/go-colorable"
	"golang.org/x/crypto/acme"

	"slapjack/handlers"
)

type commandLine struct {
	Data string `placeholder:"DIR" help:"Directory that holds slapjack.db. By default it is ./slapjack-data if that exists, and otherwise ${userData}."`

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
	// atDesktop says that a person has started the program in a window.
	atDesktop bool
}

func (t terminal) printf(format string, args ...any) { _, _ = fmt.Fprintf(t.out, format, args...) }

func main() {
	ctx, stop := untilSignal()
	// Windows has to be asked for colours, which the QR code needs.
	status := run(ctx, os.Args[1:], terminal{in: os.Stdin, out: colorable.NewColorableStdout(), errors: os.Stderr, atDesktop: atDesktop()})
	if status != 0 && mousetrap.StartedByExplorer() {
		holdWindow(os.Stdin, os.Stderr)
	}
	stop()
	os.Exit(status)
}

// run is the whole program, and returns its exit status.
func run(ctx context.Context, args []string, t terminal) int {
	var cli commandLine
	helped := false
	parser := kong.Must(&cli,
		kong.Name("slapjack"),
		kong.Description("A self-hosted card room: SlapJack, Lucky 7, Checkers, Memory and Blackjack."),
		kong.DefaultEnvars("SLAPJACK"),
		kong.Writers(t.out, t.errors),
		kong.Help(helpWithServeFlags),
		kong.Vars{"maxTables": strconv.Itoa(handlers.MaxTables), "userData": userDataDir(), "letsEncrypt": acme.LetsEncryptURL},
		kong.Exit(func(int) { helped = true }),
		kong.BindTo(ctx, (*context.Context)(nil)),
	)
	command, err := parser.Parse(args)
	if helped {
		return 0
	}
	if err != nil {
		_, _ = fmt.Fprintf(t.errors, "slapjack: %v; see slapjack --help\n", err)
		return 2
	}
	t.data = chooseDataDir(cli.Data)
	err = command.Run(t)
	if err := errors.Join(err, returnToOwner(t.data)); err != nil {
		_, _ = fmt.Fprintf(t.errors, "slapjack: %v\n", err)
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
