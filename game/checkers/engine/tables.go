package engine

import (
	"context"
	"sync"
	"sync/atomic"

	"slapjack/game/checkers/board"
	"slapjack/game/checkers/endings"
)

// nearEnding is the number of pieces at which the endings are first needed.
const nearEnding = 8

var (
	solved atomic.Pointer[endings.Tables]
	// solving is set by EnableEndings. Its first call starts the work, and each returns what closes at its end.
	solving atomic.Pointer[func() <-chan struct{}]
)

// EnableEndings lets the first search near an ending start solving them all, in stages that turn
// runs, until ctx ends. Searches go on without the endings until they are ready.
func EnableEndings(ctx context.Context, turn func(stage func())) {
	enableEndings(ctx, endings.MostPieces, turn)
}

func enableEndings(ctx context.Context, pieces int, turn func(stage func())) {
	start := sync.OnceValue(func() <-chan struct{} {
		done := make(chan struct{})
		go func() {
			defer close(done)
			if tables, err := endings.BuildInTurns(ctx, pieces, turn); err == nil {
				UseEndings(tables)
			}
		}()
		return done
	})
	solving.Store(&start)
}

// AwaitEndings waits, until ctx ends, for the endings that a search of a position would start solving.
func AwaitEndings(ctx context.Context, p board.Position) {
	done := solveNear(p)
	if done != nil {
		select {
		case <-done:
		case <-ctx.Done():
		}
	}
}

func solveNear(p board.Position) <-chan struct{} {
	start := solving.Load()
	if start != nil && (p.Black|p.White).Len() <= nearEnding {
		return (*start)()
	}
	return nil
}

// UseEndings gives later searches some endings that are solved already, or none for nil.
func UseEndings(tables *endings.Tables) { solved.Store(tables) }

// endingsFor returns the endings for one whole search from a position, or nil.
func endingsFor(p board.Position) *endings.Tables {
	tables := solved.Load()
	solveNear(p)
	return tables
}
