// Package queue decides whose turn it is at something scarce: the processor's cores, or the
// database's one writer.
package queue

import (
	"context"
	"errors"
	"math"
	"slices"
	"sync"
)

// Priority decides who goes next. Equals go in the order that they came.
type Priority int

// The priorities, highest first.
const (
	// ForPlay is work that a live table waits for, such as a bot's move or a result.
	ForPlay Priority = iota
	// ForPage is work that a request waits for.
	ForPage
	// ForLater is done only when nothing else waits.
	ForLater
)

// playsInARow is how many turns for play go ahead of a waiting page. Many games would otherwise shut out every page.
const playsInARow = 4

// ErrBusy means that the queue is too long to join.
var ErrBusy = errors.New("too much heavy work is waiting")

// Queue lets a fixed number of callers in at a time.
type Queue struct {
	mu   sync.Mutex
	free int
	// waiting has a channel for each caller, which is closed when its turn comes.
	waiting [ForLater + 1][]chan struct{}
	// overtaken counts the turns for play that have gone ahead of the first waiting page.
	overtaken int
}

// New returns a queue for so many places.
func New(places int) *Queue { return &Queue{free: places} }

// Enter waits for a place. Unless ctx ends first, the caller must Leave.
func (q *Queue) Enter(ctx context.Context, p Priority) error {
	return q.EnterIfShort(ctx, p, math.MaxInt)
}

// EnterIfShort is Enter, but returns ErrBusy if mostWaiting callers of this priority wait already.
func (q *Queue) EnterIfShort(ctx context.Context, p Priority, mostWaiting int) error {
	turn, err := q.join(p, mostWaiting)
	if turn == nil {
		return err
	}
	select {
	case <-turn:
		return nil
	case <-ctx.Done():
		if !q.giveUp(p, turn) {
			q.Leave()
		}
		return context.Cause(ctx)
	}
}

// join returns no channel if the caller has a place at once, or is refused.
func (q *Queue) join(p Priority, mostWaiting int) (chan struct{}, error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.free > 0 {
		q.free--
		return nil, nil
	}
	if len(q.waiting[p]) >= mostWaiting {
		return nil, ErrBusy
	}
	turn := make(chan struct{})
	q.waiting[p] = append(q.waiting[p], turn)
	return turn, nil
}

// giveUp reports false if the turn has come meanwhile.
func (q *Queue) giveUp(p Priority, turn chan struct{}) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	i := slices.Index(q.waiting[p], turn)
	if i < 0 {
		return false
	}
	q.waiting[p] = slices.Delete(q.waiting[p], i, i+1)
	return true
}

// Leave gives the caller's place to whoever is next.
func (q *Queue) Leave() {
	q.mu.Lock()
	defer q.mu.Unlock()
	next := Priority(slices.IndexFunc(q.waiting[:], func(line []chan struct{}) bool { return len(line) > 0 }))
	if next < 0 {
		q.free++
		return
	}
	if next == ForPlay && len(q.waiting[ForPage]) > 0 {
		q.overtaken++
		if q.overtaken > playsInARow {
			next = ForPage
		}
	}
	if next == ForPage {
		q.overtaken = 0
	}
	close(q.waiting[next][0])
	q.waiting[next] = q.waiting[next][1:]
}

// Waiting counts the callers that wait with this priority or a higher one.
func (q *Queue) Waiting(p Priority) int {
	q.mu.Lock()
	defer q.mu.Unlock()
	count := 0
	for _, line := range q.waiting[:p+1] {
		count += len(line)
	}
	return count
}
