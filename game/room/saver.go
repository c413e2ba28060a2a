package room

import (
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"slapjack/game/table/journal"
)

// saver stores the rooms one after another, so that however many there are, they take only one
// place in the queue for the database. It has a goroutine while any are waiting.
type saver struct {
	log     *slog.Logger
	ctx     context.Context //nolint:containedctx // ends only when a stopping server gives up on the database
	giveUp  context.CancelFunc
	failing atomic.Bool

	mu    sync.Mutex
	queue []*Room
	// drained closes when the goroutine ends. It is nil while there is none.
	drained chan struct{}
}

func (s *saver) enqueue(r *Room) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.queue = append(s.queue, r)
	if s.drained == nil {
		s.drained = make(chan struct{})
		go s.run()
	}
}

func (s *saver) run() {
	for r := s.next(); r != nil; r = s.next() {
		err := r.save(s.ctx)
		wasFailing := s.failing.Swap(err != nil)
		if err != nil && !wasFailing {
			s.log.Error("a room cannot be saved; its new games wait, and saving is tried again", "error", err)
		}
	}
}

func (s *saver) next() *Room {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.queue) == 0 {
		close(s.drained)
		s.drained = nil
		return nil
	}
	r := s.queue[0]
	s.queue = s.queue[1:]
	return r
}

// finish waits for the rooms that are queued, and gives up on a database that is slow.
func (s *saver) finish() {
	s.mu.Lock()
	drained := s.drained
	s.mu.Unlock()
	if drained == nil {
		return
	}
	timer := time.AfterFunc(journal.Patience, s.giveUp)
	defer timer.Stop()
	<-drained
}
