package table

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"
	"time"
)

// Urgency decides which heavy work goes next.
type Urgency int

// The urgencies, highest first.
const (
	// ForPlay is a bot at a live table. It is never refused.
	ForPlay Urgency = iota
	// ForPage has someone waiting for it.
	ForPage
	// ForLater is done in short turns, when nothing else wants a core. It is never refused.
	ForLater
)

// MostWaiting is how many pages may wait for a core: a class, twice over.
const MostWaiting = 100

// ErrBusy is returned when that many wait already.
var ErrBusy = errors.New("too much heavy work is waiting")

// botsInARow is how many bots go ahead of a waiting page. Many games would otherwise shut out every page.
const botsInARow = 4

// shortestThought is the least time that a search gets, however long the queue.
const shortestThought = 5 * time.Millisecond

type queues [ForLater + 1][]chan *Core

// Thinker is the one queue for heavy work. It leaves a core for moves.
type Thinker struct {
	cores int

	mu      sync.Mutex
	working int
	// overtaken counts the bots that have gone ahead of the first waiting page.
	overtaken int
	// waiting is a pointer so that a Thinker stays comparable, as it was released.
	waiting *queues
}

// NewThinker returns a Thinker for this machine.
func NewThinker() *Thinker { return newThinker(max(1, runtime.GOMAXPROCS(0)-1)) }

func newThinker(cores int) *Thinker { return &Thinker{cores: cores, waiting: &queues{}} }

// Enter waits for a core, which the caller must release.
func (th *Thinker) Enter(ctx context.Context, u Urgency) (*Core, error) {
	return th.enter(ctx, u, u == ForPage)
}

// Resume is Enter for a page that gave up its core half-way. It is never refused.
func (th *Thinker) Resume(ctx context.Context) (*Core, error) { return th.enter(ctx, ForPage, false) }

func (th *Thinker) enter(ctx context.Context, u Urgency, bounded bool) (*Core, error) {
	turn, err := th.queue(u, bounded)
	if err != nil {
		return nil, err
	}
	if turn == nil {
		return &Core{thinker: th}, nil
	}
	select {
	case core := <-turn:
		return core, nil
	case <-ctx.Done():
		if !th.giveUp(u, turn) {
			(<-turn).Release()
		}
		return nil, ctx.Err()
	}
}

// queue returns where the caller's core will come from, or nil if one is free now.
func (th *Thinker) queue(u Urgency, bounded bool) (chan *Core, error) {
	th.mu.Lock()
	defer th.mu.Unlock()
	switch {
	case th.working < th.cores:
		th.working++
		return nil, nil
	case bounded && len(th.waiting[u]) >= MostWaiting:
		return nil, ErrBusy
	}
	turn := make(chan *Core, 1)
	th.waiting[u] = append(th.waiting[u], turn)
	return turn, nil
}

// giveUp reports false if the turn has come meanwhile.
func (th *Thinker) giveUp(u Urgency, turn chan *Core) bool {
	th.mu.Lock()
	defer th.mu.Unlock()
	i := slices.Index(th.waiting[u], turn)
	if i >= 0 {
		th.waiting[u] = slices.Delete(th.waiting[u], i, i+1)
	}
	return i >= 0
}

// passOn gives a core to whoever is next, and reports false if nobody waits.
func (th *Thinker) passOn(core *Core) bool {
	th.mu.Lock()
	defer th.mu.Unlock()
	next := Urgency(slices.IndexFunc(th.waiting[:], func(queue []chan *Core) bool { return len(queue) > 0 }))
	if next < 0 {
		th.working--
		return false
	}
	if next == ForPlay && len(th.waiting[ForPage]) > 0 {
		if th.overtaken++; th.overtaken > botsInARow {
			next = ForPage
		}
	}
	if next == ForPage {
		th.overtaken = 0
	}
	th.waiting[next][0] <- core
	th.waiting[next] = th.waiting[next][1:]
	return true
}

// ForAPage does work on a core, unless too many pages wait for one or ctx ends.
func (th *Thinker) ForAPage(ctx context.Context, work func()) error {
	core, err := th.Enter(ctx, ForPage)
	if err == nil {
		defer core.Release()
		core.Run(work)
	}
	return err
}

// Share is how long a search that has a core may take: at most the given time, and less as more
// wait that are at least as urgent, so that they all take about that long together.
func (th *Thinker) Share(u Urgency, most time.Duration) time.Duration {
	th.mu.Lock()
	defer th.mu.Unlock()
	demand := th.cores
	for _, queue := range th.waiting[:u+1] {
		demand += len(queue)
	}
	return min(most, max(most*time.Duration(th.cores)/time.Duration(demand), shortestThought))
}

// Think is for a bot. It waits for a core, and calls think with a context that ends after its Share.
// If ctx ends first, think is not called and Think reports false.
func (th *Thinker) Think(ctx context.Context, most time.Duration, think func(context.Context)) bool {
	onArrival := th.Share(ForPlay, most)
	core, err := th.Enter(ctx, ForPlay)
	if err != nil {
		return false
	}
	defer core.Release()
	ctx, cancel := context.WithTimeout(ctx, min(onArrival, th.Share(ForPlay, most)))
	defer cancel()
	core.Run(func() { think(ctx) })
	return true
}

// Later does a short piece of work when nothing else wants a core, or at once if ctx ends.
func (th *Thinker) Later(ctx context.Context, work func()) {
	core, err := th.Enter(ctx, ForLater)
	if err != nil {
		work()
		return
	}
	defer core.Release()
	core.Run(work)
}
