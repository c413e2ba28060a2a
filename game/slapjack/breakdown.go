package slapjack

import (
	"time"

	"slapjack/game"
	"slapjack/game/race"
)

// Tally is how a player has done at one combo.
type Tally struct {
	Good   int `json:"good,omitempty"`
	Missed int `json:"missed,omitempty"`
	// Bad counts slaps on what only looked like the combo.
	Bad int `json:"bad,omitempty"`
	// Timed counts the good slaps that were reactions, and Millis is their sum.
	Timed  int `json:"timed,omitempty"`
	Millis int `json:"millis,omitempty"`
}

// GoodSlap is the tally of one good slap. A guess is not timed.
func GoodSlap(reaction time.Duration) Tally {
	if !(race.Slap{Reaction: reaction}).Reacted() {
		return Tally{Good: 1}
	}
	return Tally{Good: 1, Timed: 1, Millis: int(reaction.Milliseconds())}
}

// Plus is the sum of two tallies.
func (t Tally) Plus(u Tally) Tally {
	return Tally{t.Good + u.Good, t.Missed + u.Missed, t.Bad + u.Bad, t.Timed + u.Timed, t.Millis + u.Millis}
}

// Reaction is the mean in milliseconds, or 0 if no slap was timed.
func (t Tally) Reaction() int { return (t.Millis + t.Timed/2) / max(1, t.Timed) }

// Breakdown has a tally for each combo that has come up. NoCombo has the bad slaps that were near none.
type Breakdown map[Combo]Tally

// Add adds to one combo's tally.
func (b *Breakdown) Add(c Combo, t Tally) {
	if *b == nil {
		*b = Breakdown{}
	}
	(*b)[c] = (*b)[c].Plus(t)
}

// Merge adds all of another breakdown.
func (b *Breakdown) Merge(other Breakdown) {
	for c, t := range other {
		b.Add(c, t)
	}
}

// Total is the tally of all combos together.
func (b Breakdown) Total() (sum Tally) {
	for _, t := range b {
		sum = sum.Plus(t)
	}
	return sum
}

// measures names the numbers of a combo's tally as they are stored: "sandwich missed".
func (t *Tally) measures(c Combo) map[game.Measure]*int {
	name := game.Measure(c.Name())
	return map[game.Measure]*int{
		name + " good": &t.Good, name + " missed": &t.Missed, name + " bad": &t.Bad, name + " timed": &t.Timed, name + " ms": &t.Millis,
	}
}

// tally adds to what a player has done at a combo.
func (p *player) tally(c Combo, t Tally) {
	missing := int(c) + 1 - len(p.byCombo)
	if missing > 0 {
		p.byCombo = append(p.byCombo, make([]Tally, missing)...)
	}
	p.byCombo[c] = p.byCombo[c].Plus(t)
}

// measureCombos leaves out zeros, since each measure is a row to write.
func (p player) measureCombos(into map[game.Measure]int) {
	for c, t := range p.byCombo {
		t.Missed = max(0, t.Missed-t.Good)
		for measure, n := range t.measures(Combo(c)) {
			if *n > 0 {
				into[measure] = *n
			}
		}
	}
}

// BreakdownOf reads a breakdown from the measures of one game, or from their totals over many.
func BreakdownOf(measures map[game.Measure]int) (b Breakdown) {
	for c := range Combo(len(patterns)) {
		var t Tally
		for measure, n := range t.measures(c) {
			*n = measures[measure]
		}
		if t != (Tally{}) {
			b.Add(c, t)
		}
	}
	return b
}
