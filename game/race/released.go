package race

import (
	"strings"
	"time"

	"slapjack/game"
	"slapjack/game/phrase"
)

// Timing is Times in English. Unless empty, it starts with a space.
//
// Deprecated: Use Times.
func (f Finish) Timing() game.Text {
	return game.Text(strings.TrimSuffix(" "+phrase.English.Word(f.Times()), " "))
}

// Slap is Time without a head start.
//
// Deprecated: Use Time.
func (c Card) Slap(m game.Move, now, resumed time.Duration) (Slap, bool) {
	return c.Time(m, now, resumed, 0, Card{})
}

// Closes is the time after which no slap without a head start can beat the leader.
//
// Deprecated: Use Decided.
func (r *Race) Closes() time.Duration { return r.slaps[0].Moment + MaxLag }

// Settled tells whether an open race without head starts can be judged.
//
// Deprecated: Use Decided.
func (r *Race) Settled(devices []game.Device, now time.Duration) bool {
	return now >= r.Closes() || r.Decided(game.Options{Devices: devices}, func(game.Seat) bool { return true }) < r.Closes()
}
