package sitetest

import (
	"context"

	"slapjack/game/table"
)

// HoldCores makes all heavy work wait until release is called.
func (s *Site) HoldCores() (release func()) {
	impatient, cancel := context.WithCancel(context.Background())
	cancel()
	var held []*table.Core
	for {
		core, err := s.Lobby.Thinker.Enter(impatient, table.ForPlay)
		if err != nil {
			break
		}
		held = append(held, core)
	}
	return func() {
		for _, core := range held {
			core.Release()
		}
	}
}
