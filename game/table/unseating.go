package table

import (
	"slices"

	"slapjack/game/phrase"
	"slapjack/game/table/seats"
)

// unseating is why a browser lost its seat without leaving.
type unseating struct {
	browser Browser
	why     phrase.Message
}

// unseatingsKept is enough for every seat of a table, twice over.
const unseatingsKept = 16

// Unseat frees some seats, and keeps the reason for those of their people who did not leave by themselves.
func (g *Game) Unseat(which func(*seats.Seat) bool, why phrase.Message) {
	for _, s := range g.All(which) {
		if s.Playing() {
			g.unseatings = append(g.unseatings[max(0, len(g.unseatings)-unseatingsKept+1):], unseating{s.Browser, why})
		}
	}
	g.Free(which)
}

// WhyUnseated is the reason that a browser has lost its seat, if it has.
func (t *Table) WhyUnseated(browser Browser) (why phrase.Message) {
	t.Inspect(func(g *Game, _ bool) {
		for _, u := range slices.Backward(g.unseatings) {
			if u.browser == browser && !g.Seated(browser) {
				why = u.why
				return
			}
		}
	})
	return why
}
