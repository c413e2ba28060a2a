package slapjack

import (
	"time"

	"slapjack/game"
	"slapjack/game/cards"
	"slapjack/game/phrase"
	"slapjack/game/race"
)

// Combo is the reason that a slap is good.
type Combo uint8

// The combos.
const (
	NoCombo Combo = iota
	Jack
	Double
	Sandwich
)

// depths has the cards that make each combo, counted from 1 at the top of the pile.
var depths = map[Combo][]int{Jack: {1}, Double: {1, 2}, Sandwich: {1, 3}}

func (c Combo) slappedBy(seat game.Seat) phrase.Message {
	switch c {
	case Jack:
		return phrase.Say("slapjack.slapped-jack", game.Who(seat))
	case Double:
		return phrase.Say("slapjack.slapped-double", game.Who(seat))
	default:
		return phrase.Say("slapjack.slapped-sandwich", game.Who(seat))
	}
}

// judgeTop decides what a slap on the top card is worth from now on.
func (s *state) judgeTop(finalStage bool) {
	n := len(s.pile)
	if n == 0 {
		return
	}
	top := &s.pile[n-1]
	matches := func(depth int) bool { return n > depth && s.pile[n-1-depth].face.Rank() == top.face.Rank() }

	top.combo, top.dealer = NoCombo, game.Nobody
	if finalStage {
		top.dealer = s.out.Rival()
	}
	switch {
	case top.face.Rank() == cards.Jack:
		top.combo = Jack
	case !finalStage && matches(1):
		top.combo = Double
	case !finalStage && matches(2):
		top.combo = Sandwich
	}
	top.Trap = top.Trap && top.combo == NoCombo
}

// onPile finds a card by its number.
func (s *state) onPile(number int) (laidCard, bool) {
	i := len(s.pile) - 1 - (s.laid - number)
	if i < 0 || i >= len(s.pile) {
		return laidCard{}, false
	}
	return s.pile[i], true
}

func (s *state) slap(m game.Move, now time.Duration) error {
	number := race.Target(m, s.laid)
	if len(s.pile) == 0 || number == 0 {
		return s.refuse(phrase.Say("slapjack.nothing-to-slap"))
	}
	if number > s.laid {
		return s.refuse(phrase.Say("slapjack.not-played"))
	}
	card, present := s.onPile(number)
	slap, inTime := card.Slap(m, now, s.resumed)
	if !present || !inTime {
		return s.refuse(phrase.Say("too-late", game.Who(m.Seat)))
	}
	if !s.race.Join(slap) {
		return game.Ignored
	}
	if s.race.Settled(s.options.Devices, now) {
		s.judgeRace(now)
	}
	return nil
}

// judgeRace judges the earliest slap, as things stood when its card was on top.
func (s *state) judgeRace(now time.Duration) {
	finish := s.race.Finish()
	card, _ := s.onPile(finish.First.Card)
	seat := finish.First.Seat
	p := &s.players[seat]

	good := card.combo != NoCombo
	if !good {
		p.badSlaps++
	} else if finish.First.Reacted() {
		p.reactions = append(p.reactions, finish.First.Reaction)
	}

	switch {
	case good && card.dealer == seat:
		s.finish(game.Victory(2, seat, dealerSlappedJack, phrase.Say("slapjack.dealer-slapped-jack", game.Who(seat), game.Rival(seat.Rival()))))
		s.News += finish.Times()
		return
	case !good && card.dealer == seat.Rival():
		s.finish(game.Victory(2, seat.Rival(), badSlapWhileOut, phrase.Say("slapjack.bad-slap-while-out", game.Who(seat))))
		return
	case good:
		s.Report(game.SoundGood, card.combo.slappedBy(seat)+finish.Times())
	case seat == s.out:
		s.Report(game.SoundBad, phrase.Say("slapjack.forfeits-nothing", game.Who(seat)))
	default:
		s.Report(game.SoundBad, phrase.Say("slapjack.forfeits", game.Who(seat), game.Rival(seat.Rival())))
	}
	s.pause = &pause{ends: now + pauseLength, slapper: seat, good: good, card: card}
}

func (s *state) endPause(now time.Duration) {
	slapper, good, wasOut := s.pause.slapper, s.pause.good, s.out
	s.pause, s.resumed = nil, now

	var news phrase.Message
	switch {
	case good:
		s.players[slapper].piles++
		s.takePile(slapper)
		news = phrase.Say("slapjack.takes-pile", game.Who(slapper))
	case slapper == wasOut:
		s.Report("", "")
		return
	default:
		s.forfeit(slapper)
	}

	s.out = game.Nobody
	for seat := game.Seat(1); seat <= 2; seat++ {
		if len(s.players[seat].hand) == 0 {
			s.out = seat
		}
	}
	s.judgeTop(s.out != game.Nobody)
	if wasOut != game.Nobody && wasOut != s.out {
		news = phrase.Say("slapjack.back-in", game.Who(wasOut))
	}
	s.Report("", news)
}

// forfeit puts a seat's top card under the rival's hand.
func (s *state) forfeit(seat game.Seat) {
	p, rival := &s.players[seat], &s.players[seat.Rival()]
	if len(p.hand) == 0 {
		s.takePile(seat)
	}
	rival.hand = append(rival.hand, p.hand[0])
	p.hand = p.hand[1:]
}
