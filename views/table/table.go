// Package table is the page of a live table, with its menu and its invitation. It is not for
// use outside this module.
package table

import (
	_ "embed"
	"fmt"
	"slices"

	"slapjack/game"
	"slapjack/public"
	"slapjack/store"
	"slapjack/views/ui"
	"slapjack/views/ui/felt"
)

//go:embed table.css
var css []byte

//go:embed media.css
var mediaCSS []byte

var styles = public.Styles("table", slices.Concat(css, mediaCSS))

// chairsOf has the chair that each of the reader's seats is played from.
func chairsOf(site *ui.Site, t felt.Table) []store.Chair {
	chairs := make([]store.Chair, len(t.Mine))
	for i, n := range t.Mine {
		s := t.Seats[n-1]
		own := site.Chairs.Of(s.Player.ID)
		switch {
		case len(t.Mine) > 1 && !t.Terms.ForPoints:
			chairs[i] = store.Chair(s.Chair)
		case own != store.NoChair:
			chairs[i] = own
		default:
			chairs[i] = site.Chairs.Lead()
		}
	}
	return chairs
}

// atTable is the site with the keys and the sound of whoever has the seats. Each of two players
// brings their own keys for their side, unless those clash with the other side's.
func atTable(site ui.Site, t felt.Table) *ui.Site {
	chairs := chairsOf(&site, t)
	for _, chair := range chairs {
		site.Settings = site.Settings.WithAidsOf(site.Personal[chair])
	}
	if len(chairs) == 1 {
		own := site.Personal[chairs[0]]
		site.Settings.Keys, site.Settings.Muted = own.Keys, own.Muted
		return &site
	}
	for side, chair := range chairs[:min(2, len(chairs))] {
		site.Settings.Muted = site.Settings.Muted || site.Personal[chair].Muted
		site.Settings.Keys, _ = ui.WithSideOf(site.Settings.Keys, game.Seat(side+1), site.Personal[chair].Keys)
	}
	return &site
}

// mutePath is where the Mute button saves its chair's setting. Between two people with names
// the speaker is neither's, and there is none.
func mutePath(site *ui.Site, t felt.Table) string {
	owner := site.Chairs.Lead()
	chairs := chairsOf(site, t)
	if len(chairs) == 1 {
		owner = chairs[0]
	} else if len(t.Mine) > 0 && site.Chairs[1-owner].Name != "" {
		return ""
	}
	return fmt.Sprint("/settings/sound?seat=", owner+1)
}
