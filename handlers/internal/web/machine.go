package web

import (
	"net/url"

	"slapjack/game"
	"slapjack/store"
)

// Machine is the computer that the site runs on.
type Machine interface {
	// Follow makes the server go by some settings. It cuts off the connections that they no longer
	// allow, except the one from asker, which is waiting for its answer.
	Follow(settings *store.SiteSettings, asker string) error
	// Origins lists where other devices can reach the server just now, the likeliest first.
	Origins() []Origin
	// InContainer tells whether those are only a container's addresses, which other devices cannot use.
	InContainer() bool
	// Restore replaces the database with a copy. Every request that begins after it returns is served from that copy.
	Restore(file string, host game.PlayerID)
	// RestoreFailure is why the last Restore left the database as it was, if it did.
	RestoreFailure() error
}

// Origin is the server's address on one network interface.
type Origin struct {
	Interface string
	URL       url.URL
}

// Machine is the computer that the site runs on.
func (s *Site) Machine() Machine { return s.config.Machine }
