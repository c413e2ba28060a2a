package queue

import (
	"context"
	"runtime"
	"time"
)

// MostWaiting is how many pages may wait for a core: a class, twice over.
const MostWaiting = 100

// shortestThought is the least time that a search gets, however long the queue.
const shortestThought = 5 * time.Millisecond

// Cores is the queue for heavy work: searches, long pages and password hashes. A server has one.
type Cores struct {
	*Queue
	count int
}

// NewCores has a place for each of the machine's cores but one, which is left for moves.
func NewCores() *Cores { return newCores(max(1, runtime.GOMAXPROCS(0)-1)) }

func newCores(count int) *Cores { return &Cores{New(count), count} }

// ForAPage does work on a core, unless too many pages wait for one or ctx ends.
func (c *Cores) ForAPage(ctx context.Context, work func()) error {
	if err := c.EnterIfShort(ctx, ForPage, MostWaiting); err != nil {
		return err
	}
	defer c.Leave()
	work()
	return nil
}

// Share is how long a search that has a core may take: at most the given time, and less as more
// wait that are at least as urgent, so that they all take about that long together.
func (c *Cores) Share(p Priority, most time.Duration) time.Duration {
	share := most * time.Duration(c.count) / time.Duration(c.count+c.Waiting(p))
	return min(most, max(share, shortestThought))
}

// Think is for a bot. It waits for a core, and calls think with a context that ends after its Share.
// If ctx ends first, think is not called and Think reports false.
func (c *Cores) Think(ctx context.Context, most time.Duration, think func(context.Context)) bool {
	onArrival := c.Share(ForPlay, most)
	if c.Enter(ctx, ForPlay) != nil {
		return false
	}
	defer c.Leave()
	ctx, cancel := context.WithTimeout(ctx, min(onArrival, c.Share(ForPlay, most)))
	defer cancel()
	think(ctx)
	return true
}

// Later does a short piece of work when nothing else wants a core, or at once if ctx ends.
func (c *Cores) Later(ctx context.Context, work func()) {
	if c.Enter(ctx, ForLater) == nil {
		defer c.Leave()
	}
	work()
}
