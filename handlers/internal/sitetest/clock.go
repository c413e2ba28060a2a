package sitetest

import (
	"strings"
	"sync"
	"testing"
	"time"

	"slapjack/game/table"
)

// Clock is the tables' time, for tests with a real browser, which cannot be on the fake clock.
// It runs until it is frozen.
type Clock struct {
	mu     sync.Mutex
	ahead  time.Duration
	frozen time.Time
}

func (c *Clock) now() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.frozen.IsZero() {
		return time.Now().Add(c.ahead)
	}
	return c.frozen.Add(c.ahead)
}

// Freeze stops the clock.
func (c *Clock) Freeze() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.frozen = time.Now()
}

// Thaw lets it run on from where it stands.
func (c *Clock) Thaw() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.ahead, c.frozen = c.ahead-time.Since(c.frozen), time.Time{}
}

// Jump moves the clock on at a stroke, as a process that was stopped finds it.
func (c *Clock) Jump(d time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.ahead += d
}

// Pass lets time go by at a table, in steps too short to be taken for a stop.
func (s *Site) Pass(path string, d time.Duration) {
	s.Helper()
	t, found := s.Lobby.Find(table.ParseCode(path[strings.LastIndex(path, "/")+1:]))
	if !found {
		s.Fatalf("there is no table at %s", path)
	}
	for ; d > 0; d -= time.Second / 2 {
		s.Clock.Jump(min(d, time.Second/2))
		_, err := t.Look("")
		s.Must(err)
	}
}

// Eventually waits for something that a real browser or process brings about.
func Eventually(t *testing.T, what string, condition func() bool) {
	t.Helper()
	for start := time.Now(); !condition(); time.Sleep(10 * time.Millisecond) {
		if time.Since(start) > time.Minute {
			t.Fatalf("never true: %s", what)
		}
	}
}
