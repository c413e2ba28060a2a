package blackjack

import (
	"fmt"
	"slices"
	"time"

	"slapjack/game"
	"slapjack/game/blackjack/solver"
	"slapjack/game/cards"
)

// Fate is how a hand ended. It is empty until that is known.
type Fate string

// The fates.
const (
	Natural     Fate = "Blackjack"
	Won         Fate = "Win"
	Pushed      Fate = "Push"
	Lost        Fate = "Loss"
	Busted      Fate = "Bust"
	Surrendered Fate = "Surrender"
)

// Hand is one of the player's hands.
type Hand struct {
	Cards []cards.Card
	Stake int
	Fate  Fate
	// Net is the chips won or lost, once the hand has a fate.
	Net int
}

// Total adds the hand up.
func (h Hand) Total() solver.Total { return Total(h.Cards) }

// Total adds up some cards.
func Total(held []cards.Card) solver.Total { return solver.HandOf(held).Total() }

func aCard(c cards.Card) string { return solver.WithArticle(c.Rank()) }

func (s *state) deal(bet int, now time.Duration) {
	first, up, second, hole := s.shoe.faceUp(), s.shoe.faceUp(), s.shoe.faceUp(), s.shoe.faceDown()
	s.round = round{bet: bet, hands: []Hand{{Cards: []cards.Card{first, second}, Stake: bet}}, dealer: []cards.Card{up, hole}}
	s.chips -= bet
	s.rounds++
	s.report("You have %s and %s, %s, against %s.", aCard(first), aCard(second), s.hands[0].Total(), aCard(up))
	if up.Rank() == cards.Ace && s.chips >= bet/2 {
		s.stage = Insuring
		s.say("Insurance, for %d?", bet/2)
		return
	}
	s.peek(now)
}

func (s *state) answerInsurance(yes bool, now time.Duration) error {
	if s.stage != Insuring {
		return game.Refusal("Insurance is not on offer.")
	}
	s.coach.note(decision{Situation: s.situation(), round: s.rounds, bet: s.bet, insured: yes})
	if yes {
		s.insurance = s.bet / 2
		s.chips -= s.insurance
	}
	switch {
	case s.dealerHasNatural() && yes:
		s.chips += 3 * s.insurance
		s.report("Insurance pays %d.", 2*s.insurance)
	case s.dealerHasNatural():
		s.report("No insurance.")
	case yes:
		s.report("The dealer has no natural, so the insurance is lost.")
	default:
		s.report("The dealer has no natural.")
	}
	s.peek(now)
	if s.stage == Deciding {
		s.say("You have %s.", s.hands[0].Total())
	}
	return nil
}

func (s *state) dealerHasNatural() bool { return Total(s.dealer[:2]).Points() == 21 }

// peek ends the round at once if either side has a natural.
func (s *state) peek(now time.Duration) {
	h := &s.hands[0]
	switch natural := h.Total().Points() == 21; {
	case s.dealerHasNatural() && natural:
		s.say("You both have a natural.")
		s.pay(h, Pushed, 0)
	case s.dealerHasNatural():
		s.say("The dealer has a natural.")
		s.pay(h, Lost, -h.Stake)
	case natural:
		s.say("Blackjack!")
		s.pay(h, Natural, s.table.Natural.On(h.Stake))
	default:
		s.stage = Deciding
		return
	}
	s.endRound(now)
}

func (s *state) pay(h *Hand, fate Fate, net int) {
	h.Fate, h.Net = fate, net
	s.chips += h.Stake + net
}

func (s *state) decide(p solver.Play, now time.Duration) error {
	if s.stage != Deciding {
		return s.outOfTurn()
	}
	plays := s.plays()
	if !slices.Contains(plays, p) {
		return s.whyNot(p)
	}
	s.coach.note(decision{Situation: s.situation(), round: s.rounds, bet: s.bet, offered: plays, chosen: p})
	h := &s.hands[s.active]
	switch p {
	case solver.Stand:
		s.report("You stand on %d.", h.Total().Points())
	case solver.Surrender:
		s.report("You surrender.")
		s.pay(h, Surrendered, -h.Stake/2)
	case solver.Double:
		s.chips -= s.bet
		h.Stake += s.bet
		s.take(h, "You double and draw")
	case solver.Hit:
		if s.take(h, "You draw"); h.Total().Points() < 21 {
			return nil
		}
	case solver.Split:
		s.chips -= s.bet
		s.hands = []Hand{{Cards: []cards.Card{h.Cards[0]}, Stake: s.bet}, {Cards: []cards.Card{h.Cards[1]}, Stake: s.bet}}
		s.report("You split.")
		s.startSplitHand(now)
		return nil
	}
	s.nextHand(now)
	return nil
}

func (s *state) whyNot(p solver.Play) game.Refusal {
	switch {
	case slices.Contains(s.table.Plays(s.situation()), p):
		return game.Refusal(fmt.Sprintf("You need %d chips to %s, and have %d.", s.bet, p, s.chips))
	case p == solver.Double:
		return "Only a hand of two cards can be doubled."
	case p == solver.Split && len(s.hands) > 1:
		return "A pair can be split only once."
	case p == solver.Split:
		return "Only two cards of one value can be split."
	case s.table.Surrender:
		return "You can surrender only as your first decision."
	default:
		return "This table does not allow surrender."
	}
}

func (s *state) take(h *Hand, words string) {
	c := s.shoe.faceUp()
	h.Cards = append(h.Cards, c)
	if h.Total().Bust() {
		s.report("%s %s and bust with %d.", words, aCard(c), h.Total().Points())
		s.pay(h, Busted, -h.Stake)
	} else {
		s.report("%s %s: %s.", words, aCard(c), h.Total())
	}
}

// startSplitHand gives the active hand its second card.
func (s *state) startSplitHand(now time.Duration) {
	h := &s.hands[s.active]
	h.Cards = append(h.Cards, s.shoe.faceUp())
	s.say("Hand %d: %s.", s.active+1, h.Total())
	if h.Cards[0].Rank() == cards.Ace || h.Total().Points() == 21 {
		s.nextHand(now)
	}
}

// nextHand follows a hand that is finished.
func (s *state) nextHand(now time.Duration) {
	switch {
	case s.active+1 < len(s.hands):
		s.active++
		s.startSplitHand(now)
	case slices.ContainsFunc(s.hands, func(h Hand) bool { return h.Fate == "" }):
		s.showHole()
		s.say("The dealer has %s.", Total(s.dealer))
		s.awaitDealer(now)
	default:
		s.endRound(now)
	}
}

func (s *state) showHole() {
	if !s.holeShown {
		s.holeShown = true
		s.shoe.count.See(s.dealer[1])
	}
}

func (s *state) dealerDraws(now time.Duration) {
	c := s.shoe.faceUp()
	s.dealer = append(s.dealer, c)
	if total := Total(s.dealer); total.Bust() {
		s.report("The dealer draws %s and busts with %d.", aCard(c), total.Points())
	} else {
		s.report("The dealer draws %s: %s.", aCard(c), total)
	}
	s.awaitDealer(now)
}

// awaitDealer waits for the dealer's next card, or compares the hands if there is none.
func (s *state) awaitDealer(now time.Duration) {
	dealer := Total(s.dealer)
	if s.table.DealerDraws(dealer) {
		s.stage, s.due = DealerDrawing, now+drawTime
		return
	}
	for i := range s.hands {
		h := &s.hands[i]
		switch points := h.Total().Points(); {
		case h.Fate != "":
		case dealer.Bust() || points > dealer.Points():
			s.pay(h, Won, h.Stake)
		case points == dealer.Points():
			s.pay(h, Pushed, 0)
		default:
			s.pay(h, Lost, -h.Stake)
		}
	}
	s.endRound(now)
}

func (s *state) endRound(now time.Duration) {
	s.showHole()
	net := -s.insurance
	if s.dealerHasNatural() {
		net = 2 * s.insurance
	}
	for _, h := range s.hands {
		net += h.Net
	}
	switch {
	case net > 0:
		s.say("You win %d.", net)
		s.sound = game.SoundGood
	case net < 0:
		s.say("You lose %d.", -net)
		s.sound = game.SoundBad
	default:
		s.say("You break even.")
	}
	s.stage = Betting
	if s.chips < MinBet {
		s.stage, s.due = Broke, now+lastLook
	} else if s.shoe.spent() {
		// Shuffling now, not at the next deal, lets a player who counts know before betting.
		s.shoe.shuffle()
		s.say("The shoe is shuffled.")
	}
}
