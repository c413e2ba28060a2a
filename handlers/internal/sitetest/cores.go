package sitetest

import (
	"context"

	"slapjack/game/queue"
)

// HoldCores makes all heavy work wait until release is called.
func (s *Site) HoldCores() (release func()) {
	impatient, cancel := context.WithCancel(context.Background())
	cancel()
	held := 0
	for s.cores.Enter(impatient, queue.ForPlay) == nil {
		held++
	}
	return func() {
		for range held {
			s.cores.Leave()
		}
	}
}
