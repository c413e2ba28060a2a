package lucky7

import (
	"slices"
	"time"

	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/game/race"
)

func (s *state) Aim(m game.Move, seen, made time.Duration) game.Move {
	return race.Aim(m, s.pile, seen, made)
}

func (s *state) slap(m game.Move, now time.Duration) error {
	number := race.Target(m, len(s.pile))
	_, aimed := pointOf(m)
	switch {
	case !s.started:
		return game.Refuse(phrase.Join(phrase.Say("lucky7.nothing-to-slap"), s.waitingMessage(m.Seat)))
	case number == 0:
		return game.Refuse(phrase.Say("lucky7.nothing-to-slap"))
	case number > len(s.pile):
		return game.Refuse(phrase.Say("lucky7.not-dealt"))
	case s.paths != nil && !aimed:
		return game.Refuse(phrase.Say("lucky7.needs-a-point"))
	}
	slap, inTime := s.pile[number-1].Time(m, now, 0, s.options.HeadStart(m.Seat), s.lastGood(number))
	card := &s.pile[slap.Card-1]
	switch {
	case card.paid || card.charged[m.Seat] || s.players[m.Seat].barredUntil > 0:
		return game.Ignored // a reason would take the award's place in the message
	case !inTime:
		return game.Refuse(phrase.Say("too-late", game.Who(m.Seat)))
	case s.misses(m, slap):
		s.miss(m.Seat, now)
	case !card.good():
		card.charged[m.Seat] = true
		s.players[m.Seat].badSlaps++
		s.Report(game.SoundBad, s.award(m.Seat, card).sentence())
	case !card.race.Join(slap):
		return game.Ignored
	default:
		s.settleRaces(now)
	}
	return nil
}

// lastGood is the last card up to a number that scores.
func (s *state) lastGood(number int) race.Card {
	for _, card := range slices.Backward(s.pile[:number]) {
		if card.good() {
			return card.Card
		}
	}
	return race.Card{}
}

// oldestRace returns the first card whose race is open, or nil.
func (s *state) oldestRace() *laidCard {
	for i := range s.pile {
		if s.pile[i].race.Open() {
			return &s.pile[i]
		}
	}
	return nil
}

func (s *state) decided(card *laidCard) time.Duration {
	return card.race.Decided(s.options, func(seat game.Seat) bool { return !s.players[seat].out })
}

// settleRaces pays, in card order, the races that can be judged, and tells whether any could.
func (s *state) settleRaces(now time.Duration) (paid bool) {
	for !s.Over() {
		card := s.oldestRace()
		if card == nil || now < s.decided(card) {
			break
		}
		s.pay(card)
		paid = true
	}
	return paid
}

func (s *state) pay(card *laidCard) {
	finish := card.race.Finish()
	seat := finish.First.Seat
	card.paid = true
	award, p := s.award(seat, card), &s.players[seat]
	p.goodSlaps++
	if finish.First.Reacted() {
		p.reactions = append(p.reactions, finish.First.Reaction)
	}
	if award.Jackpot {
		p.jackpots++
	}
	if slices.Contains(award.Combinations, Seven) {
		p.sevens++
	}
	if slices.Contains(award.Combinations, ThreeSevens) {
		p.threeSevens++
	}
	s.Report(game.SoundGood, phrase.Join(award.sentence(), finish.Times()))
	s.finishIfWon(seat)
}

// award scores a seat's slap on a card.
func (s *state) award(seat game.Seat, card *laidCard) Award {
	face := s.shoe[card.Number-1]
	a := Award{
		Serial: len(s.awards) + 1, Seat: seat, Card: card.Number, Face: face,
		Combinations: card.combinations, Jackpot: card.good() && face == s.jackpot,
	}
	s.awards = append(s.awards, a)
	s.players[seat].score += a.Points()
	return a
}

func (a Award) sentence() phrase.Message {
	return phrase.Say("lucky7.award", game.Who(a.Seat), phrase.Part("Working", a.Working()))
}
