package slapjack

import (
	"time"

	"slapjack/game"
	"slapjack/game/cards"
	"slapjack/game/phrase"
	"slapjack/game/race"
)

// turn is Nobody only where face cards challenge, while the top card has its second.
func (s *state) turn() game.Seat {
	switch {
	case s.challenge.By != game.Nobody && s.challenge.Owed > 0:
		return s.firstFrom(s.next, func(seat game.Seat) bool { return s.hasCards(seat) && seat != s.challenge.By })
	case s.challenge.By != game.Nobody, s.house.Faces && s.dealer != game.Nobody:
		return game.Nobody
	case s.dealer != game.Nobody:
		return s.dealer
	default:
		return s.firstFrom(s.next, s.hasCards)
	}
}

func (s *state) play(seat game.Seat, now time.Duration) error {
	switch {
	case s.race.Open():
		return game.Ignored
	case seat != s.turn(), s.held:
		return s.refuse(phrase.Say("not-yet", game.Who(seat)))
	}
	s.takeTurn(now)
	return nil
}

func (s *state) takeTurn(now time.Duration) {
	if !s.running() {
		s.began = now
	}
	s.waitingSince = now
	seat := s.turn()
	if s.hasCards(seat) {
		s.lay(seat, now)
	} else {
		s.takePile(seat)
		s.Report(game.SoundDeal, phrase.Say("slapjack.reshuffles", game.Who(seat)))
	}
}

func (s *state) lay(seat game.Seat, now time.Duration) {
	s.topCardGoes()
	s.laid++
	s.held = s.house.Patient
	p := &s.players[seat]
	s.pile = append(s.pile, laidCard{Card: race.Card{Number: s.laid, Laid: now}, face: p.hand[0], from: seat})
	top := &s.pile[len(s.pile)-1]

	// The card that puts a player out is judged as things stood before, unless it could save them.
	s.judgeTop()
	p.hand = p.hand[1:]
	if len(p.hand) == 0 {
		s.findDealer()
		if s.house.saves(top.combo) {
			s.judgeTop()
		}
	}
	n := len(s.pile)
	if n > 1 {
		under := &s.pile[n-2]
		under.Cover(now)
		top.Trap = top.combo == NoCombo && under.combo != NoCombo
	}
	s.next = seat.Next(s.options.Seats())
	if s.house.Faces {
		s.answerChallenge(seat, top.face.Rank())
	}
	s.Report(game.SoundDeal, phrase.Say("card-laid", phrase.Part("Card", top.face.Said())))
}

// findDealer follows a change in who has cards. A dealer stays one after laying their own last card.
func (s *state) findDealer() {
	holders := s.seatsWhere(s.hasCards)
	switch len(holders) {
	case 0:
	case 1:
		s.dealer = holders[0]
	default:
		s.dealer = game.Nobody
	}
}

// topCardGoes is for just before it is covered or taken. A good card's going lifts the bars.
func (s *state) topCardGoes() {
	if len(s.pile) == 0 || s.pile[len(s.pile)-1].combo == NoCombo {
		return
	}
	card := s.pile[len(s.pile)-1]
	for seat := range s.players {
		p := &s.players[seat]
		if s.inGame(game.Seat(seat)) && s.goodFor(game.Seat(seat), card) {
			p.chances++
			p.tally(card.combo, Tally{Missed: 1})
		}
		if p.barred && p.barredAt < card.Number {
			p.barred, p.barredAt = false, card.Number
		}
	}
}

func (s *state) gatherPile() []cards.Card {
	s.topCardGoes()
	all := s.under
	for _, c := range s.pile {
		all = append(all, c.face)
	}
	s.pile = s.pile[:0]
	s.under = nil
	s.held = false
	s.challenge = Challenge{}
	return all
}

// takePile shuffles the pile into a hand.
func (s *state) takePile(seat game.Seat) {
	p := &s.players[seat]
	p.hand = append(p.hand, s.gatherPile()...)
	s.shuffler.Shuffle(p.hand)
	if s.house.Faces {
		s.next = seat
	}
}
