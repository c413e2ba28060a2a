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

// shortestThought is the least time that a search gets, however long the queue.
const shortestThought = 5 * time.Millisecond

// Thinker is the one queue for heavy work. It leaves a core for moves.
type Thinker struct {
	cores int

	mu      sync.Mutex
	working int
	waiting [ForLater + 1][]chan struct{}
}

// NewThinker returns a Thinker for this machine.
func NewThinker() *Thinker { return &Thinker{cores: max(1, runtime.GOMAXPROCS(0)-1)} }

// Enter waits for a core. Unless it fails, Exit must follow.
func (th *Thinker) Enter(ctx context.Context, u Urgency) error {
	turn, err := th.queue(u)
	if turn == nil {
		return err
	}
	select {
	case <-turn:
		return nil
	case <-ctx.Done():
		if !th.giveUp(u, turn) {
			th.Exit()
		}
		return ctx.Err()
	}
}

// queue returns what closes when it is the caller's turn, or nil if it is now.
func (th *Thinker) queue(u Urgency) (chan struct{}, error) {
	th.mu.Lock()
	defer th.mu.Unlock()
	switch {
	case th.working < th.cores:
		th.working++
		return nil, nil
	case u == ForPage && len(th.waiting[u]) >= MostWaiting:
		return nil, ErrBusy
	}
	turn := make(chan struct{})
	th.waiting[u] = append(th.waiting[u], turn)
	return turn, nil
}

// giveUp reports false if the turn has come meanwhile.
func (th *Thinker) giveUp(u Urgency, turn chan struct{}) bool {
	th.mu.Lock()
	defer th.mu.Unlock()
	i := slices.Index(th.waiting[u], turn)
	if i >= 0 {
		th.waiting[u] = slices.Delete(th.waiting[u], i, i+1)
	}
	return i >= 0
}

// Exit gives the core to whoever is next.
func (th *Thinker) Exit() {
	th.mu.Lock()
	defer th.mu.Unlock()
	for u, queue := range th.waiting {
		if len(queue) > 0 {
			close(queue[0])
			th.waiting[u] = queue[1:]
			return
		}
	}
	th.working--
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
	if th.Enter(ctx, ForPlay) != nil {
		return false
	}
	defer th.Exit()
	ctx, cancel := context.WithTimeout(ctx, min(onArrival, th.Share(ForPlay, most)))
	defer cancel()
	think(ctx)
	return true
}

// Later does a short piece of work when nothing else wants a core, or at once if ctx ends.
func (th *Thinker) Later(ctx context.Context, work func()) {
	if th.Enter(ctx, ForLater) == nil {
		defer th.Exit()
	}
	work()
}
