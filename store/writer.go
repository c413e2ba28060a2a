package store

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"
)

// priority decides who writes next.
type priority int

const (
	results priority = iota
	ordinary
)

// longestWait is how long an ordinary job waits for its turn. Jobs are short, so it runs out
// only when something else has locked the database.
const longestWait = 4 * time.Second

var errBusy = errors.New("the database is busy")

// turnstile lets one job at a time use the connection that writes, results first.
type turnstile struct {
	mu      sync.Mutex
	busy    bool
	waiting [ordinary + 1][]chan struct{}
}

func (t *turnstile) enter(ctx context.Context, p priority) error {
	turn := t.queue(p)
	if turn == nil {
		return nil
	}
	if p == ordinary {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, longestWait, errBusy)
		defer cancel()
	}
	select {
	case <-turn:
		return nil
	case <-ctx.Done():
		if !t.giveUp(p, turn) {
			t.exit()
		}
		return context.Cause(ctx)
	}
}

// queue returns what closes when it is the caller's turn, or nil if it is now.
func (t *turnstile) queue(p priority) chan struct{} {
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.busy {
		t.busy = true
		return nil
	}
	turn := make(chan struct{})
	t.waiting[p] = append(t.waiting[p], turn)
	return turn
}

// giveUp reports false if the turn has come meanwhile.
func (t *turnstile) giveUp(p priority, turn chan struct{}) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	i := slices.Index(t.waiting[p], turn)
	if i >= 0 {
		t.waiting[p] = slices.Delete(t.waiting[p], i, i+1)
	}
	return i >= 0
}

func (t *turnstile) exit() {
	t.mu.Lock()
	defer t.mu.Unlock()
	for p, queue := range t.waiting {
		if len(queue) > 0 {
			close(queue[0])
			t.waiting[p] = queue[1:]
			return
		}
	}
	t.busy = false
}
