// Package solver works out the exact value of every play in blackjack. The tables, the coach,
// the charts and the lessons all take their rules and their numbers from it.
//
// Values are the expected gain for each chip of the first bet, from a full shoe less the cards
// named, once the dealer has peeked and found no natural. Any two cards may be doubled, also
// after a split. A pair is split once, and split aces get one card each.
package solver

import (
	"fmt"

	"slapjack/game/cards"
	"slapjack/game/phrase"
)

// MaxDecks is the size of the largest shoe.
const MaxDecks = 8

// Rules is everything that differs from one table to another.
type Rules struct {
	Decks      int
	HitsSoft17 bool
	// Surrender allows giving up half the bet after the peek, as the first decision.
	Surrender bool
	Natural   Payout
}

// Payout is the odds that a natural is paid.
type Payout struct{ Win, Stake int }

// The usual payouts.
var (
	ThreeToTwo = Payout{3, 2}
	SixToFive  = Payout{6, 5}
)

// Standard is the rules that hold wherever none are chosen.
var Standard = Rules{Decks: 6, Natural: ThreeToTwo}

// On is what a natural wins on a bet.
func (p Payout) On(bet int) int { return bet * p.Win / p.Stake }

func (p Payout) String() string { return fmt.Sprintf("%d:%d", p.Win, p.Stake) }

func (p Payout) ratio() float64 { return float64(p.Win) / float64(p.Stake) }

// DealerDraws tells whether the dealer must take another card.
func (r Rules) DealerDraws(t Total) bool {
	return t.Points() < 17 || r.HitsSoft17 && t.Points() == 17 && t.Soft()
}

// Soft17 is what the dealer does on soft 17: "hits" or "stands on".
func (r Rules) Soft17() string {
	if r.HitsSoft17 {
		return "hits"
	}
	return "stands on"
}

// Said lists the rules.
func (r Rules) Said() phrase.Message {
	var soft17, surrender phrase.Key = "dealer stands on soft 17", "no surrender"
	if r.HitsSoft17 {
		soft17 = "dealer hits soft 17"
	}
	if r.Surrender {
		surrender = "late surrender"
	}
	return phrase.Series(phrase.Of("{Count} deck || {Count} decks", r.Decks), phrase.Of(soft17), phrase.Of(surrender), phrase.Of("a natural pays {Odds}", r.Natural))
}

// Play is a decision about a hand. Its value is also the verb of the move.
type Play string

// The plays.
const (
	Hit       Play = "hit"
	Stand     Play = "stand"
	Double    Play = "double"
	Split     Play = "split"
	Surrender Play = "surrender"
)

var playWords = map[Play]struct{ name, doing phrase.Key }{
	Hit:       {"hit", "hitting"},
	Stand:     {"stand", "standing"},
	Double:    {"double", "doubling"},
	Split:     {"split", "splitting"},
	Surrender: {"surrender", "surrendering"},
}

// Said is the play's name: "hit".
func (p Play) Said() phrase.Key { return playWords[p].name }

// Act is the making of the play: "hitting".
func (p Play) Act() phrase.Key { return playWords[p].doing }

// Situation is a hand that faces the dealer's up-card.
type Situation struct {
	Hand Hand
	Up   cards.Rank
	// AfterSplit says that the hand's first card was one of a pair.
	AfterSplit bool
}

// Natural is true for an ace and a ten-valued card as the first two cards.
func (s Situation) Natural() bool {
	return len(s.Hand) == 2 && !s.AfterSplit && s.Hand.Total().Points() == 21
}

// Said is String as part of a message.
func (s Situation) Said() phrase.Message {
	hand := s.Hand.Total().Said()
	if s.Hand.Pair() && !s.AfterSplit {
		hand = phrase.Of("a pair of {Ranks}", plural(Value(s.Hand[0])))
	}
	return phrase.Of("{Hand} against {Up}", hand, ACard(Value(s.Up)))
}

// Plays lists what the rules allow.
func (r Rules) Plays(s Situation) []Play {
	if s.AfterSplit && s.Hand[0] == cards.Ace {
		return []Play{Stand}
	}
	plays := append(make([]Play, 0, len(playWords)), Hit, Stand)
	if len(s.Hand) > 2 {
		return plays
	}
	plays = append(plays, Double)
	if s.Hand.Pair() && !s.AfterSplit {
		plays = append(plays, Split)
	}
	if r.Surrender && !s.AfterSplit {
		plays = append(plays, Surrender)
	}
	return plays
}
