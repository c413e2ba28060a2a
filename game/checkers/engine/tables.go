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
	// startSolving is set by EnableEndings. Only its first call does anything.
	startSolving atomic.Pointer[func()]
)

// EnableEndings lets the first search near an ending start solving them all, on one goroutine
// that stops if ctx ends. Searches go on without the endings until they are ready.
func EnableEndings(ctx context.Context) { enableEndings(ctx, endings.MostPieces) }

func enableEndings(ctx context.Context, pieces int) {
	start := sync.OnceFunc(func() {
		go func() {
			if tables, err := endings.Build(ctx, pieces); err == nil {
				UseEndings(tables)
			}
		}()
	})
	startSolving.Store(&start)
}

// UseEndings gives later searches some endings that are solved already, or none for nil.
func UseEndings(tables *endings.Tables) { solved.Store(tables) }

// endingsFor returns the endings for one whole search from a position, or nil.
func endingsFor(p board.Position) *endings.Tables {
	tables := solved.Load()
	if start := startSolving.Load(); tables == nil && start != nil && (p.Black|p.White).Len() <= nearEnding {
		(*start)()
	}
	return tables
}
