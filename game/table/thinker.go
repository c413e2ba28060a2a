package table

import (
	"context"
	"runtime"
	"sync/atomic"
	"time"
)

// shortestThought is the least time that a search gets, however long the queue.
const shortestThought = 5 * time.Millisecond

// Thinker bounds the searches of bots and of the Checkers pages, and leaves one core for play.
type Thinker struct {
	cores  chan struct{}
	demand atomic.Int64 // thinking or waiting to
}

// NewThinker returns a Thinker for this machine.
func NewThinker() *Thinker {
	return &Thinker{cores: make(chan struct{}, max(1, runtime.GOMAXPROCS(0)-1))}
}

// Think waits for a core and calls think with a context that ends after at most the given
// time. The longer the queue, the shorter the time, so that the whole queue takes about
// that long. If ctx ends first, think is not called and Think reports false.
func (th *Thinker) Think(ctx context.Context, most time.Duration, think func(context.Context)) bool {
	onArrival := th.demand.Add(1)
	defer th.demand.Add(-1)
	select {
	case th.cores <- struct{}{}:
		defer func() { <-th.cores }()
	case <-ctx.Done():
		return false
	}
	share := most * time.Duration(cap(th.cores)) / time.Duration(max(onArrival, th.demand.Load()))
	ctx, cancel := context.WithTimeout(ctx, min(most, max(share, shortestThought)))
	defer cancel()
	think(ctx)
	return true
}
