package trainer

import (
	"crypto/sha256"
	"slices"
	"time"

	"slapjack/game/cards"
	"slapjack/game/slapjack"
)

// longestPile keeps good cards coming: a minute at the steady pace has about 13.
const longestPile = 6

// Card is one card of a round.
type Card struct {
	Face cards.Card
	// Shown is how long it is on top. That says nothing of whether it is good.
	Shown time.Duration
	// Good is the pattern that it makes. If it makes none, Near is any that it looks like.
	Good, Near slapjack.Combo
}

// Cards deals as many cards as fit into the round.
func (r Round) Cards() []Card {
	d := dealer{Round: r, chance: cards.NewShuffler(sha256.Sum256(r.Seed))}
	var dealt []Card
	for left := Length; ; left -= Gap {
		for _, card := range d.pileEndingIn(d.pattern()) {
			card.Shown = d.showing()
			if card.Shown > left {
				return dealt
			}
			dealt, left = append(dealt, card), left-card.Shown
		}
	}
}

type dealer struct {
	Round
	chance *cards.Shuffler
}

// showing is within a fifth of the beat, so that a slap cannot be timed by rhythm.
func (d dealer) showing() time.Duration {
	beat := int(beats[d.Pace].Milliseconds())
	return time.Duration(beat*4/5+d.chance.Below(beat*2/5+1)) * time.Millisecond
}

// pattern draws one of the round's patterns by weight.
func (d dealer) pattern() slapjack.Combo {
	n := d.chance.Below(d.Weights.sum())
	for _, c := range d.Patterns {
		n -= d.Weights[c]
		if n < 0 {
			return c
		}
	}
	return d.Patterns[0]
}

// pileEndingIn deals piles until one can be finished. Chance, not a recipe, then decides what
// leads up to each pattern.
func (d dealer) pileEndingIn(wanted slapjack.Combo) []Card {
	for {
		var pile []Card
		for range d.chance.Below(longestPile) {
			pile = append(pile, d.filler(pile))
		}
		next := d.nextCards(pile)
		i := slices.IndexFunc(next, func(c Card) bool { return c.Good == wanted })
		if i >= 0 {
			return append(pile, next[i])
		}
	}
}

// filler is a card that makes no pattern. One time in three it is a decoy, if the pile allows one.
func (d dealer) filler(pile []Card) Card {
	harmless := slices.DeleteFunc(d.nextCards(pile), func(c Card) bool { return c.Good != slapjack.NoCombo })
	if d.chance.Below(3) == 0 {
		imitated := d.pattern()
		i := slices.IndexFunc(harmless, func(c Card) bool { return c.Near == imitated })
		if i >= 0 {
			return harmless[i]
		}
	}
	return harmless[0]
}

// nextCards is the rest of a deck, shuffled, with what each card would make of the pile.
func (d dealer) nextCards(pile []Card) []Card {
	faces := make([]cards.Card, len(pile), len(pile)+1)
	for i, c := range pile {
		faces[i] = c.Face
	}
	deck := slices.DeleteFunc(cards.Decks(1), func(c cards.Card) bool { return slices.Contains(faces, c) })
	d.chance.Shuffle(deck)
	next := make([]Card, len(deck))
	for i, face := range deck {
		next[i] = Card{Face: face, Good: slapjack.ComboOn(append(faces, face), d.Patterns)}
		if next[i].Good == slapjack.NoCombo {
			next[i].Near = slapjack.NearMiss(append(faces, face), d.Patterns)
		}
	}
	return next
}
