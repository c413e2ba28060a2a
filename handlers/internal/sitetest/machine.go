package sitetest

import (
	"errors"
	"sync/atomic"

	"slapjack/game"
	"slapjack/handlers"
	"slapjack/store"
)

// Machine is a computer with the addresses that a test gives it. Sockets and restoring are tested on the real binary.
type Machine struct {
	Addresses []handlers.Origin
	Container bool
	open      atomic.Bool
}

// Follow implements handlers.Machine.
func (m *Machine) Follow(settings *store.SiteSettings, _ string) error {
	m.open.Store(settings.Reach == store.Network)
	return nil
}

// Origins implements handlers.Machine.
func (m *Machine) Origins() []handlers.Origin {
	if !m.open.Load() {
		return nil
	}
	return m.Addresses
}

// InContainer implements handlers.Machine.
func (m *Machine) InContainer() bool { return m.Container }

// Restore implements handlers.Machine.
func (*Machine) Restore(string, game.PlayerID) {}

// RestoreFailure implements handlers.Machine.
func (*Machine) RestoreFailure() error { return errors.ErrUnsupported }
