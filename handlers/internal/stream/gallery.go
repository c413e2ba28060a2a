package stream

import (
	"sync"
	"time"
)

const (
	// PlayersLead lets the pushes to a table's players go out before those to its onlookers begin.
	PlayersLead = time.Millisecond
	// longestTurn is how long one onlooker's slow line may hold up the others.
	longestTurn = 5 * time.Millisecond
)

// gallery runs the pushes to onlookers one after another, so that a crowd never gets ahead of a player.
type gallery struct {
	mu       sync.Mutex
	waiting  []func()
	draining bool
}

func (g *gallery) run(job func()) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.waiting = append(g.waiting, job)
	if !g.draining {
		g.draining = true
		time.AfterFunc(PlayersLead, g.drain)
	}
}

// drain leaves the rest to another goroutine if a job takes too long.
func (g *gallery) drain() {
	for job := g.next(); job != nil; job = g.next() {
		relief := time.AfterFunc(longestTurn, g.drain)
		job()
		if !relief.Stop() {
			return
		}
	}
}

func (g *gallery) next() (job func()) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.draining = len(g.waiting) > 0
	if g.draining {
		job, g.waiting = g.waiting[0], g.waiting[1:]
	}
	return job
}
