package slapjack

import (
	"slices"
	"time"

	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/game/race"
)

// pause is the second in which a judged slap is shown, before its cards move.
type pause struct {
	ends    time.Duration
	slapper game.Seat
	good    bool
	card    laidCard
	finish  race.Finish
}

// judgeTop decides what a slap on the top card is worth from now on.
func (s *state) judgeTop() {
	top := &s.pile[len(s.pile)-1]
	top.combo = comboOn(s.pile, s.house.Slaps)
	top.out = 0
	top.dealer = game.Nobody
	for seat := game.Seat(1); int(seat) < len(s.players); seat++ {
		if s.isOut(seat) {
			top.out |= 1 << seat
		}
	}
	if !s.house.Faces {
		top.dealer = s.dealer
	}
	if top.dealer != game.Nobody && !s.house.saves(top.combo) {
		top.combo = NoCombo
	}
	top.Trap = top.Trap && top.combo == NoCombo
}

// rejudgeTop follows a change in who is out. The card that put its own player out stays an ordinary one for them.
func (s *state) rejudgeTop() {
	if len(s.pile) == 0 {
		return
	}
	top := &s.pile[len(s.pile)-1]
	spared := !top.out.has(top.from) && s.isOut(top.from) && s.dealer == game.Nobody
	s.judgeTop()
	if spared {
		top.out &^= 1 << top.from
	}
}

func (s *state) goodFor(seat game.Seat, card laidCard) bool {
	return card.combo != NoCombo && (!card.out.has(seat) || s.house.saves(card.combo))
}

// onPile finds a card by its number.
func (s *state) onPile(number int) (laidCard, bool) {
	i := len(s.pile) - 1 - (s.laid - number)
	if i < 0 || i >= len(s.pile) {
		return laidCard{}, false
	}
	return s.pile[i], true
}

// lastGood is the last card up to a number that may be slapped.
func (s *state) lastGood(number int) race.Card {
	for _, card := range slices.Backward(s.pile) {
		if card.Number <= number && card.combo != NoCombo {
			return card.Card
		}
	}
	return race.Card{}
}

func (s *state) maySlap(seat game.Seat) bool { return s.inGame(seat) && !s.players[seat].barred }

func (s *state) raceDecided() time.Duration { return s.race.Decided(s.options, s.maySlap) }

func (s *state) Aim(m game.Move, seen, made time.Duration) game.Move {
	return race.Aim(m, s.pile, seen, made)
}

func (s *state) slap(m game.Move, now time.Duration) error {
	number := race.Target(m, s.laid)
	switch {
	case len(s.pile) == 0 || number == 0:
		return s.refuse(phrase.Say("slapjack.nothing-to-slap"))
	case number > s.laid:
		return s.refuse(phrase.Say("slapjack.not-played"))
	case !s.maySlap(m.Seat):
		return s.refuse(phrase.Say("slapjack.barred", game.Who(m.Seat)))
	}
	card, present := s.onPile(number)
	slap, inTime := card.Time(m, now, s.resumed, s.options.HeadStart(m.Seat), s.lastGood(number))
	if !present || !inTime || slap.Card <= s.players[m.Seat].barredAt {
		return s.refuse(phrase.Say("too-late", game.Who(m.Seat)))
	}
	if !s.race.Join(slap) {
		return game.Ignored
	}
	if now >= s.raceDecided() {
		s.judgeRace(now)
	}
	return nil
}

// judgeRace judges the earliest slap, as things stood when its card was on top.
func (s *state) judgeRace(now time.Duration) {
	finish := s.race.Finish()
	card, _ := s.onPile(finish.First.Card)
	seat := finish.First.Seat
	p, good := &s.players[seat], s.goodFor(seat, card)
	s.pause = &pause{ends: now + pauseLength, slapper: seat, good: good, card: card, finish: finish}
	if !good {
		p.badSlaps++
		p.tally(s.mistakenFor(card), Tally{Bad: 1})
		s.judgeBadSlap(seat, card)
		return
	}
	p.tally(card.combo, GoodSlap(finish.First.Reaction))
	p.goodSlaps++
	if finish.First.Reacted() {
		p.reactions = append(p.reactions, finish.First.Reaction)
	}
	if card.dealer != seat {
		s.Report(game.SoundGood, phrase.Join(card.combo.slappedBy(seat), finish.Times()))
		return
	}
	why := phrase.Join(card.combo.slappedBy(seat), phrase.Say("slapjack.everyone-was-out"))
	if s.options.Seats() == 2 && card.combo == Jack {
		why = phrase.Say("slapjack.dealer-slapped-jack", game.Who(seat), game.Rival(seat.Rival()))
	}
	s.win(seat, dealerSlappedJack, why)
	s.News = phrase.Join(s.News, finish.Times())
}

// comeSecond takes one timed slap on a card that has just been won, only to tell how close it was.
// Everything else is ignored during a pause.
func (s *state) comeSecond(m game.Move, now time.Duration) error {
	p := s.pause
	_, timed := m.Number(1)
	unopposed := p.good && p.finish.Second.Seat == game.Nobody
	if !timed || !unopposed || m.Seat == p.slapper || !s.maySlap(m.Seat) || race.Target(m, 0) != p.card.Number {
		return game.Ignored
	}
	slap, _ := p.card.Time(m, now, s.resumed, s.options.HeadStart(m.Seat), race.Card{})
	if slap.Moment < p.finish.First.Moment {
		return game.Ignored
	}
	p.finish.Second = slap
	s.News = phrase.Join(p.card.combo.slappedBy(p.slapper), p.finish.Times())
	return nil
}

func (s *state) judgeBadSlap(seat game.Seat, card laidCard) {
	p := &s.players[seat]
	if !s.house.ClassicForTwo {
		p.barred, p.barredAt = true, card.Number
	}
	switch {
	case card.out.has(seat) && s.house.Length == 0:
		why := phrase.Say("slapjack.bad-slap-while-out", game.Who(seat))
		if !s.house.JacksSave() {
			why = phrase.Say("slapjack.wasted-chance", game.Who(seat))
		}
		s.Report(game.SoundBad, phrase.Join(why, s.knockOut(seat)))
		s.endIfDecided(badSlapWhileOut, why)
	case s.house.Penalty == NoCard:
		s.Report(game.SoundBad, phrase.Say("slapjack.sits-out", game.Who(seat)))
	case !s.canPay(seat):
		s.Report(game.SoundBad, phrase.Say("slapjack.forfeits-nothing", game.Who(seat)))
	case s.house.Penalty == Burn:
		s.Report(game.SoundBad, phrase.Say("slapjack.burns", game.Who(seat)))
	default:
		s.Report(game.SoundBad, phrase.Say("slapjack.forfeits", game.Who(seat), game.Rival(s.owedBy(seat))))
	}
}

// canPay is true of a dealer with no cards too, who takes the pile back to pay a forfeit.
func (s *state) canPay(seat game.Seat) bool {
	return s.house.Penalty != NoCard && s.hasCards(seat) || s.house.Penalty == Forfeit && seat == s.dealer && !s.house.Faces
}

// owedBy is who gets a seat's forfeit.
func (s *state) owedBy(slapper game.Seat) game.Seat {
	return s.firstFrom(s.pile[len(s.pile)-1].from, func(seat game.Seat) bool { return seat != slapper && s.inGame(seat) })
}

func (s *state) endPause(now time.Duration) {
	slapper := s.pause.slapper
	good := s.pause.good
	card := s.pause.card
	wasOut := s.seatsWhere(s.isOut)
	s.pause = nil
	s.resumed = now
	s.waitingSince = now

	var news, knockedOut phrase.Message
	switch {
	case !s.inGame(slapper), !good && !s.canPay(slapper):
		s.Report("", phrase.Message{})
		return
	case good:
		s.players[slapper].piles++
		s.takePile(slapper)
		news = phrase.Say("slapjack.takes-pile", game.Who(slapper))
		if s.house.saves(card.combo) && s.house.Length == 0 {
			knockedOut = s.knockOut(s.seatsWhere(func(seat game.Seat) bool { return card.out.has(seat) && s.isOut(seat) })...)
		}
	default:
		s.pay(slapper)
	}
	s.findDealer()
	if !slices.Equal(wasOut, s.seatsWhere(s.isOut)) {
		s.rejudgeTop()
	}
	for _, seat := range wasOut {
		if s.hasCards(seat) {
			news = phrase.Say("slapjack.back-in", game.Who(seat))
		}
	}
	s.Report("", phrase.Join(news, knockedOut))
	s.endIfDecided(lastIn, knockedOut)
}

// pay puts a seat's top card under a rival's hand, or under the pile.
func (s *state) pay(seat game.Seat) {
	p, to := &s.players[seat], &s.under
	if s.house.Penalty == Forfeit {
		to = &s.players[s.owedBy(seat)].hand
	}
	if len(p.hand) == 0 {
		s.takePile(seat)
	}
	*to, p.hand = append(*to, p.hand[0]), p.hand[1:]
}
