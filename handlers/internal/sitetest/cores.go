package sitetest

import (
	"context"

	"slapjack/game/table"
)

// HoldCores makes all heavy work wait until release is called.
func (s *Site) HoldCores() (release func()) {
	impatient, cancel := context.WithCancel(context.Background())
	cancel()
	held := 0
	for s.Lobby.Thinker.Enter(impatient, table.ForPlay) == nil {
		held++
	}
	return func() {
		for range held {
			s.Lobby.Thinker.Exit()
		}
	}
}
