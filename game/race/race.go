// Package race decides who slapped first, by reaction time rather than by order of arrival.
//
// A slap names the card on the slapper's screen and claims how long the card had been
// there. The claim is believed only within MaxLag of what the server saw.
package race

import (
	"cmp"
	"slices"
	"time"

	"slapjack/game"
	"slapjack/game/phrase"
)

// MaxLag is the most network delay that is forgiven, and so the most that a false claim gains.
const MaxLag = 300 * time.Millisecond

// Patience is how long the slap games wait for someone who has gone.
const Patience = 30 * time.Second

// Verb is the move "slap [card [ms]]". Without a card it means the top one.
const Verb = game.Slap

// Syntax is the syntax of Verb.
var Syntax = game.Numbers(0, 2)

// Card is what a race needs to know of a card on the pile.
type Card struct {
	// Number counts the cards laid in a game from 1, and never repeats.
	Number int
	Laid   time.Duration
	// CoveredAt is when the next card was laid, if Covered.
	CoveredAt time.Duration
	Covered   bool
	// Trap marks a bad card that covers a good one.
	Trap bool
}

// Cover notes that another card was laid on this one.
func (c *Card) Cover(now time.Duration) { c.Covered, c.CoveredAt = true, now }

// Slap is a slap whose time has been settled.
type Slap struct {
	Seat     game.Seat
	Card     int
	Reaction time.Duration
	// Moment is when the slap counts as made: the card's laying plus the reaction, less any head start.
	Moment time.Duration
}

// Target is the number of the card that a slap move names.
func Target(m game.Move, top int) int {
	if number, named := m.Number(0); named {
		return number
	}
	return top
}

// Time times a slap move on this card that arrives now. It reports false for a slap that
// is too late, which is free. resumed is when the latest pause ended.
//
// good is the last good card up to this one, if there is any. A page names the card on its screen,
// so within the head start of that card's being covered, the Slap is one on it.
func (c Card) Time(m game.Move, now, resumed, headStart time.Duration, good Card) (Slap, bool) {
	elapsed := now - c.Laid
	reaction := elapsed
	if millis, claimed := m.Number(1); claimed {
		reaction = min(max(time.Duration(millis)*time.Millisecond, elapsed-MaxLag), elapsed)
	}
	s := Slap{Seat: m.Seat, Card: c.Number, Reaction: reaction, Moment: c.Laid + reaction - headStart}
	afterPause := c.Laid+reaction >= resumed
	if headStart > 0 && good.Covered && good.Number < c.Number {
		hidden := c.Laid + reaction - good.CoveredAt
		if hidden < headStart+MaxLag {
			s.Card, s.Reaction = good.Number, reaction+c.Laid-good.Laid
			return s, afterPause && hidden < headStart
		}
	}

	longCovered := c.Covered && now-c.CoveredAt > MaxLag+headStart
	handWasMoving := c.Trap && reaction < MaxLag
	return s, afterPause && !longCovered && !handWasMoving
}

// Aim names the card and the reaction of a slap that was made at one time, by someone who saw the
// pile as it was at another. With no card there yet, it names none.
func Aim[C interface{ Timing() Card }](m game.Move, pile []C, seen, made time.Duration) game.Move {
	if m.Verb != Verb || len(m.Args) > 0 {
		return m
	}
	for _, laid := range slices.Backward(pile) {
		c := laid.Timing()
		if c.Laid <= seen {
			return game.NewMove(m.Seat, Verb, c.Number, int((made - c.Laid).Milliseconds()))
		}
	}
	return game.NewMove(m.Seat, Verb, 0)
}

// Timing lets Aim take any type that embeds Card.
func (c Card) Timing() Card { return c }

// Race gathers the slaps that compete for one prize. The zero Race has not opened.
type Race struct {
	slaps []Slap // one a seat, earliest first
}

// Open tells whether anyone has slapped.
func (r *Race) Open() bool { return len(r.slaps) > 0 }

// Join adds a slap, and reports false if its seat already has one as early.
func (r *Race) Join(s Slap) bool {
	i := slices.IndexFunc(r.slaps, func(o Slap) bool { return o.Seat == s.Seat })
	if i >= 0 {
		if r.slaps[i].Moment <= s.Moment {
			return false
		}
		r.slaps = slices.Delete(r.slaps, i, i+1)
	}
	r.slaps = append(r.slaps, s)
	slices.SortFunc(r.slaps, func(a, b Slap) int {
		return cmp.Or(cmp.Compare(a.Moment, b.Moment), cmp.Compare(a.tieBreak(), b.tieBreak()))
	})
	return true
}

// tieBreak gives a dead heat to the lower seat on an odd card, and the higher on an even one.
// Going by arrival would be worth a few games in a hundred to whoever is nearer the server.
func (s Slap) tieBreak() game.Seat {
	if s.Card%2 == 0 {
		return -s.Seat
	}
	return s.Seat
}

// Withdraw takes back a seat's slap, if it has one.
func (r *Race) Withdraw(seat game.Seat) {
	r.slaps = slices.DeleteFunc(r.slaps, func(s Slap) bool { return s.Seat == seat })
}

// Has tells whether a seat has slapped.
func (r *Race) Has(seat game.Seat) bool {
	return slices.ContainsFunc(r.slaps, func(s Slap) bool { return s.Seat == seat })
}

// Decided is the time after which no seat that may slap can beat the leader of an open race.
// A bot, or a seat whose device has been heard from, has no slap still on its way.
func (r *Race) Decided(o game.Options, maySlap func(game.Seat) bool) time.Duration {
	var wait time.Duration
	for i, device := range o.Devices {
		seat, lag := game.Seat(i+1), MaxLag
		if device == game.BotDevice || slices.ContainsFunc(r.slaps, func(s Slap) bool { return o.Device(s.Seat) == device }) {
			lag = 0
		}
		if maySlap(seat) && !r.Has(seat) {
			wait = max(wait, lag+o.HeadStart(seat))
		}
	}
	return r.slaps[0].Moment + wait
}

// LongestHeadStart is the most that any seat has.
func LongestHeadStart(o game.Options) time.Duration {
	return time.Duration(slices.Max(append([]int{0}, o.HeadStarts...))) * time.Millisecond
}

// Finish is how a race came out. Second has no seat if only one player slapped.
type Finish struct{ First, Second Slap }

// Finish closes an open race.
func (r *Race) Finish() Finish {
	f := Finish{First: r.slaps[0]}
	if len(r.slaps) > 1 {
		f.Second = r.slaps[1]
	}
	r.slaps = nil
	return f
}

// Margin is how far the second slap was behind the first, if there was one.
func (f Finish) Margin() time.Duration { return f.Second.Moment - f.First.Moment }

// Times gives both reactions and the margin, or the one reaction if it was a real one.
func (f Finish) Times() phrase.Message {
	millis := func(d time.Duration) int { return int(d.Milliseconds()) }
	switch {
	case f.Second.Seat != game.Nobody:
		return phrase.Say("race-won", game.Who(f.First.Seat), phrase.Number("Margin", millis(f.Margin())),
			phrase.Number("First", millis(f.First.Reaction)), phrase.Number("Second", millis(f.Second.Reaction)))
	case f.First.Reacted():
		return phrase.Say("reaction", phrase.Number("Millis", millis(f.First.Reaction)))
	default:
		return phrase.Message{}
	}
}

// Reacted tells whether the slap belongs in a player's record of reactions. Under 100 ms
// it was a guess, and over three seconds it was no race.
func (s Slap) Reacted() bool {
	return s.Reaction >= 100*time.Millisecond && s.Reaction <= 3*time.Second
}
