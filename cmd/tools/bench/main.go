// Command bench starts the server and loads it on loopback with real games of
// SlapJack, then loads a bare Echo handler in the same way for comparison.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"time"

	"github.com/alecthomas/kong"
)

const (
	mostTables = 9000 // two streams each must fit in 20,000 open files
	longestRun = 5 * time.Minute
)

type options struct {
	Measure  string        `default:"tables" enum:"tables,arenas,quiet" help:"What to measure: many tables, small and large arenas, or a quiet table beside crowds."`
	Tables   []int         `default:"500,5000" help:"Numbers of tables to try, each at one move a second."`
	Duration time.Duration `default:"20s" help:"How long each load lasts."`
	Server   string        `placeholder:"FILE" help:"The slapjack binary. By default it is built from this source."`
	Against  string        `placeholder:"FILE" help:"Another slapjack binary. The two are loaded by turns, and their CPU, latency and memory are compared."`
	Races    int           `default:"500" help:"How many slap races are run beside each crowd."`
	Crowds   []string      `default:"charts,replays,sign-ins,imports,watchers" enum:"charts,replays,sign-ins,imports,watchers" help:"The crowds to put beside the quiet table."`
	Quick    bool          `help:"Skip closing the tables and the shutdown, which take a while."`

	Bare  bareCommand  `cmd:"" hidden:""`
	Crowd crowdCommand `cmd:"" hidden:""`
	Load  struct{}     `cmd:"" default:"1" hidden:""`
}

func main() {
	var o options
	command := kong.Parse(&o, kong.Description("Load a slapjack server on loopback, and report what each move costs."))
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	switch command.Command() {
	case "bare":
		command.FatalIfErrorf(o.Bare.serve())
	case "crowd":
		command.FatalIfErrorf(o.Crowd.run(ctx))
	default:
		command.FatalIfErrorf(run(ctx, o, os.Stdout))
	}
}

func run(ctx context.Context, o options, out io.Writer) error {
	for _, n := range o.Tables {
		if min(n, o.Races) < 1 || max(n, o.Races) > mostTables || o.Duration < time.Second || o.Duration > longestRun {
			return fmt.Errorf("--tables and --races must be from 1 to %d, and --duration from 1s to %v", mostTables, longestRun)
		}
		if o.Against != "" && n > mostTables/2 {
			return fmt.Errorf("with --against, --tables can be at most %d", mostTables/2)
		}
	}
	dir, err := os.MkdirTemp("", "slapjack-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if o.Server == "" {
		o.Server = filepath.Join(dir, "slapjack.exe") // Windows needs the ending, and others ignore it
		if text, err := exec.CommandContext(ctx, "go", "build", "-o", o.Server, "slapjack/cmd/slapjack").CombinedOutput(); err != nil {
			return fmt.Errorf("building the server: %w: %s", err, text)
		}
	}
	_, _ = fmt.Fprintf(out, "%s/%s, %d cores shared by server and load, %s\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version())
	b := &bench{options: o, data: filepath.Join(dir, "data"), out: out}
	switch o.Measure {
	case "arenas":
		return b.arenas(ctx)
	case "quiet":
		return b.quiet(ctx)
	}
	for i, n := range o.Tables {
		_, _ = fmt.Fprintf(out, "\n%d tables, %v\n", n, o.Duration)
		b := bench{options: o, tables: n, data: filepath.Join(dir, fmt.Sprint(i)), out: out}
		load := b.run
		if o.Against != "" {
			load = b.versus
		}
		if err := load(ctx); err != nil {
			return err
		}
	}
	return nil
}

// bench is one run at one number of tables.
type bench struct {
	options
	tables int
	data   string
	out    io.Writer
}

func (b *bench) report(label, format string, args ...any) {
	_, _ = fmt.Fprintf(b.out, "  %-24s %s\n", label, fmt.Sprintf(format, args...))
}

func (b *bench) run(ctx context.Context) error {
	server, err := start(ctx, b.Server, "--data", b.data, "--rate-limit", "off")
	if err != nil {
		return err
	}
	defer server.kill()
	b.report("cold start", "%.0f ms", millis(server.startTime))
	empty, err := server.usage()
	if err != nil {
		return err
	}
	room := newRoom(server.addr, b.tables)
	defer room.hangUp()
	if err := room.open(); err != nil {
		return err
	}
	full, err := measure(ctx, server, room, b.Duration, room.move)
	if err != nil {
		return err
	}
	b.report("moves", "%d (%.0f a second), %d games finished", full.moves, float64(full.moves)/b.Duration.Seconds(), room.finished.Load())
	b.report("move to rival", "median %.2f ms, p99 %.2f ms", millis(full.percentile(50)), millis(full.percentile(99)))
	b.report("push", "mean %d bytes, largest %d", full.bytes/full.moves, full.largest)
	b.report("memory", "%.1f KB a table (%.0f MB empty, %.0f MB full)", (full.memory-empty.memory)/1000/float64(b.tables), empty.memory/1e6, full.memory/1e6)

	bare, err := b.measureBare(ctx, room, room.tables[0].view.size)
	if err != nil {
		return err
	}
	b.report("bare round trip", "median %.2f ms, p99 %.2f ms", millis(bare.percentile(50)), millis(bare.percentile(99)))
	b.report("CPU per move", "%.0f µs; bare handler %.0f µs; ratio %.2f", full.microsPerMove(), bare.microsPerMove(), full.microsPerMove()/bare.microsPerMove())
	if b.Quick {
		return nil
	}
	return b.windDown(ctx, server, room)
}

// measureBare sends the same requests, at the same rate, to a handler that only answers.
func (b *bench) measureBare(ctx context.Context, room *room, size int) (sample, error) {
	self, err := os.Executable()
	if err != nil {
		return sample{}, err
	}
	bare, err := start(ctx, self, "bare", "--size", fmt.Sprint(size))
	if err != nil {
		return sample{}, err
	}
	defer bare.kill()
	pool := newPool(bare.addr)
	defer pool.hangUp()
	return measure(ctx, bare, room, b.Duration, func(t *table) (time.Duration, int, error) {
		sent := time.Now()
		answer, err := pool.post(&t.seats[0], t.path+"/moves", "move=1+play")
		return time.Since(sent), answer.view.size, err
	})
}

func (b *bench) windDown(ctx context.Context, server *process, room *room) error {
	room.pool.hangUp() // after a long run the server has closed these as idle
	if err := room.leave(); err != nil {
		return err
	}
	// A deserted table stays for 15 seconds, and the server looks for spare memory every 5.
	if !sleep(ctx, 25*time.Second) {
		return ctx.Err()
	}
	after, err := server.usage()
	b.report("after the tables close", "%.0f MB, %.0f tables", after.memory/1e6, after.tables)
	if err = errors.Join(err, room.open()); err != nil {
		return err
	}
	took, err := server.terminate()
	b.report("SIGTERM", "%.0f ms with %d streams open", millis(took), 2*b.tables)
	if err != nil {
		return err
	}
	again, err := start(ctx, b.Server, "--data", b.data)
	if err != nil {
		return err
	}
	defer again.kill()
	b.report("restart", "%.0f ms with %d games in progress", millis(again.startTime), b.tables)
	return nil
}

func millis(d time.Duration) float64 { return d.Seconds() * 1000 }

func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
