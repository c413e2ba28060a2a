package solver

import (
	"cmp"
	"slices"

	"slapjack/game/cards"
	"slapjack/game/phrase"
)

// Option is a play and its expected gain for each chip of the first bet.
type Option struct {
	Play  Play
	Value float64
}

// Options is some plays, the best first.
type Options []Option

// Best is the play with the highest value.
func (o Options) Best() Play { return o[0].Play }

// Value returns the value of a play, if it is among the options.
func (o Options) Value(p Play) (float64, bool) {
	i := slices.IndexFunc(o, func(o Option) bool { return o.Play == p })
	if i < 0 {
		return 0, false
	}
	return o[i].Value, true
}

func (o Options) ranked() Options {
	slices.SortStableFunc(o, func(a, b Option) int { return cmp.Compare(b.Value, a.Value) })
	return o
}

// Rank values some of the legal plays of a situation that Check accepts.
func (r Rules) Rank(s Situation, plays []Play) Options {
	return r.sheet(s.Up).values(r, s, plays).ranked()
}

// Check tells, in the player's words, why the cards cannot be on a table. It accepts a
// situation that is only incomplete.
func (r Rules) Check(s Situation) error {
	seen := slices.Clone(s.Hand)
	if s.Up != 0 {
		seen = append(seen, s.Up)
	}
	if s.AfterSplit && len(s.Hand) > 0 {
		seen = append(seen, s.Hand[0])
	}
	var used [cards.Ten + 1]int
	for _, c := range seen {
		used[Value(c)]++
	}
	full := fullShoe(r.Decks)
	for _, v := range Values {
		has := int(full.left[v])
		if used[v] > has {
			return phrase.Error("that takes {Used} {Ranks}, and there are only {Has} in {Decks}", used[v], plural(v), has, phrase.Of("{Count} deck || {Count} decks", r.Decks))
		}
	}
	t := s.Hand.Total()
	if t.Bust() {
		return phrase.Error("that hand is bust: it adds up to {Points}, so there is nothing left to decide", t.Points())
	}
	if s.AfterSplit && len(s.Hand) > 2 && s.Hand[0] == cards.Ace {
		return phrase.Error("a split ace gets only one more card")
	}
	return nil
}

// Incomplete tells what the situation still lacks, if anything.
func (s Situation) Incomplete() error {
	switch {
	case len(s.Hand) < 2:
		return phrase.Error("a hand needs at least two cards, as in hand=T,6")
	case s.Up == 0:
		return phrase.Error("the dealer's up-card is missing, as in up=T")
	default:
		return nil
	}
}

// Analysis is all that the solver can say about a situation. Chances allow for the peek.
type Analysis struct {
	Situation
	Rules   Rules
	Options Options
	// Dealer is the chance of each total from 17 to 21, if the player takes no more cards.
	Dealer     [5]float64
	DealerBust float64
	// Bust is the chance that one more card busts the hand.
	Bust float64
}

// Analyse solves a situation, or tells why it cannot be.
func (r Rules) Analyse(s Situation) (Analysis, error) {
	if err := cmp.Or(r.Check(s), s.Incomplete()); err != nil {
		return Analysis{}, err
	}
	a := Analysis{Situation: s, Rules: r, Options: r.Rank(s, r.Plays(s))}
	sh := r.sheet(s.Up)
	unseen := sh.shoe.without(s.Hand...)
	if s.AfterSplit {
		unseen = unseen.without(s.Hand[0])
	}
	a.Dealer, a.DealerBust = sh.dealerEnds(unseen)
	for _, v := range Values {
		if unseen.left[v] > 0 && s.Hand.Total().With(v).Bust() {
			after := unseen.without(v)
			a.Bust += unseen.chance(v) * after.noNatural(sh.up) / unseen.noNatural(sh.up)
		}
	}
	return a, nil
}

func (sh *sheet) dealerEnds(unseen shoe) (totals [5]float64, bust float64) {
	sh.mu.Lock()
	defer sh.mu.Unlock()
	totals, bust = sh.dealer.chances(&unseen, 17), 1
	for i := range totals {
		totals[i] /= unseen.noNatural(sh.up)
		bust -= totals[i]
	}
	return totals, bust
}

// DealerBust is the chance that the dealer busts with an up-card, whatever the player holds.
func (r Rules) DealerBust(up cards.Rank) float64 {
	sh := r.sheet(up)
	_, bust := sh.dealerEnds(sh.shoe)
	return bust
}

// Standing returns the chances of winning and of losing without another card.
func (a Analysis) Standing() (win, lose float64) {
	if a.Natural() {
		return 1, 0
	}
	win = a.DealerBust
	for i, chance := range a.Dealer {
		switch cmp.Compare(a.Hand.Total().Points(), 17+i) {
		case 1:
			win += chance
		case -1:
			lose += chance
		}
	}
	return win, lose
}

// Insurance returns the chance of a ten under the dealer's ace, and the value of insuring
// for each chip of the first bet: half of it is staked, at 2:1.
func (r Rules) Insurance(h Hand) (ten, value float64) {
	unseen := fullShoe(r.Decks).without(cards.Ace).without(h...)
	ten = unseen.chance(cards.Ten)
	return ten, ten - (1-ten)/2
}
