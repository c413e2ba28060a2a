package blackjack

import (
	"slices"
	"time"

	"slapjack/game"
	"slapjack/game/blackjack/solver"
	"slapjack/game/cards"
	"slapjack/game/phrase"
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

func aCard(c cards.Card) phrase.Message { return solver.ACard(c.Rank()) }

func (s *state) deal(bet int, now time.Duration) {
	first := s.shoe.faceUp()
	up := s.shoe.faceUp()
	second := s.shoe.faceUp()
	hole := s.shoe.faceDown()
	s.round = round{bet: bet, hands: []Hand{{Cards: []cards.Card{first, second}, Stake: bet}}, dealer: []cards.Card{up, hole}}
	s.chips -= bet
	s.rounds++
	s.report(phrase.Say("blackjack.dealt", phrase.Part("First", aCard(first)), phrase.Part("Second", aCard(second)),
		phrase.Part("Total", s.hands[0].Total().Said()), phrase.Part("Up", aCard(up))))
	if up.Rank() == cards.Ace && s.chips >= bet/2 {
		s.stage = Insuring
		s.News = phrase.Join(s.News, phrase.Say("blackjack.insurance-offered", phrase.Count(bet/2)))
		return
	}
	s.peek(now)
}

func (s *state) answerInsurance(yes bool, now time.Duration) error {
	if s.stage != Insuring {
		return game.Refuse(phrase.Say("blackjack.no-insurance-offered"))
	}
	s.coach.judge(decision{Situation: s.situation(), round: s.rounds, bet: s.bet, insured: yes})
	if yes {
		s.insurance = s.bet / 2
		s.chips -= s.insurance
	}
	switch {
	case s.dealerHasNatural() && yes:
		s.chips += 3 * s.insurance
		s.report(phrase.Say("blackjack.insurance-pays", phrase.Count(2*s.insurance)))
	case s.dealerHasNatural():
		s.report(phrase.Say("blackjack.uninsured"))
	case yes:
		s.report(phrase.Say("blackjack.insurance-lost"))
	default:
		s.report(phrase.Say("blackjack.no-natural"))
	}
	s.peek(now)
	if s.stage == Deciding {
		s.News = phrase.Join(s.News, phrase.Say("blackjack.you-have", phrase.Part("Total", s.hands[0].Total().Said())))
	}
	return nil
}

func (s *state) dealerHasNatural() bool { return Total(s.dealer[:2]).Points() == 21 }

// peek ends the round at once if either side has a natural.
func (s *state) peek(now time.Duration) {
	h := &s.hands[0]
	natural := h.Total().Points() == 21
	switch {
	case s.dealerHasNatural() && natural:
		s.News = phrase.Join(s.News, phrase.Say("blackjack.two-naturals"))
		s.pay(h, Pushed, 0)
	case s.dealerHasNatural():
		s.News = phrase.Join(s.News, phrase.Say("blackjack.dealer-natural"))
		s.pay(h, Lost, -h.Stake)
	case natural:
		s.News = phrase.Join(s.News, phrase.Say("blackjack.natural"))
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
		return game.Refuse(s.whyNot(p))
	}
	s.coach.judge(decision{Situation: s.situation(), round: s.rounds, bet: s.bet, offered: plays, chosen: p})
	h := &s.hands[s.active]
	switch p {
	case solver.Stand:
		s.report(phrase.Say("blackjack.stand", phrase.Number("Points", h.Total().Points())))
	case solver.Surrender:
		s.report(phrase.Say("blackjack.surrender"))
		s.pay(h, Surrendered, -h.Stake/2)
	case solver.Double:
		s.chips -= s.bet
		h.Stake += s.bet
		s.take(h, p)
	case solver.Hit:
		s.take(h, p)
		if h.Total().Points() < 21 {
			return nil
		}
	case solver.Split:
		s.chips -= s.bet
		s.hands = []Hand{{Cards: []cards.Card{h.Cards[0]}, Stake: s.bet}, {Cards: []cards.Card{h.Cards[1]}, Stake: s.bet}}
		s.report(phrase.Say("blackjack.split"))
		s.startSplitHand(now)
		return nil
	}
	s.nextHand(now)
	return nil
}

func (s *state) whyNot(p solver.Play) phrase.Message {
	allowed := slices.Contains(s.table.Plays(s.situation()), p)
	switch {
	case allowed && p == solver.Double:
		return phrase.Say("blackjack.too-few-to-double", phrase.Count(s.bet), phrase.Number("Chips", s.chips))
	case allowed:
		return phrase.Say("blackjack.too-few-to-split", phrase.Count(s.bet), phrase.Number("Chips", s.chips))
	case p == solver.Double:
		return phrase.Say("blackjack.double-two-cards")
	case p == solver.Split && len(s.hands) > 1:
		return phrase.Say("blackjack.split-once")
	case p == solver.Split:
		return phrase.Say("blackjack.split-pairs")
	case s.table.Surrender:
		return phrase.Say("blackjack.surrender-first")
	default:
		return phrase.Say("blackjack.no-surrender")
	}
}

// take gives a hand one more card, for a hit or a double.
func (s *state) take(h *Hand, p solver.Play) {
	c := s.shoe.faceUp()
	h.Cards = append(h.Cards, c)
	total := h.Total()
	switch {
	case total.Bust() && p == solver.Double:
		s.report(phrase.Say("blackjack.double-bust", phrase.Part("Card", aCard(c)), phrase.Number("Points", total.Points())))
	case total.Bust():
		s.report(phrase.Say("blackjack.draw-bust", phrase.Part("Card", aCard(c)), phrase.Number("Points", total.Points())))
	case p == solver.Double:
		s.report(phrase.Say("blackjack.double", phrase.Part("Card", aCard(c)), phrase.Part("Total", total.Said())))
	default:
		s.report(phrase.Say("blackjack.draw", phrase.Part("Card", aCard(c)), phrase.Part("Total", total.Said())))
	}
	if total.Bust() {
		s.pay(h, Busted, -h.Stake)
	}
}

// startSplitHand gives the active hand its second card.
func (s *state) startSplitHand(now time.Duration) {
	h := &s.hands[s.active]
	h.Cards = append(h.Cards, s.shoe.faceUp())
	s.News = phrase.Join(s.News, phrase.Say("blackjack.hand", phrase.Number("Hand", s.active+1), phrase.Part("Total", h.Total().Said())))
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
		s.News = phrase.Join(s.News, phrase.Say("blackjack.dealer-has", phrase.Part("Total", Total(s.dealer).Said())))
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
	total := Total(s.dealer)
	if total.Bust() {
		s.report(phrase.Say("blackjack.dealer-busts", phrase.Part("Card", aCard(c)), phrase.Number("Points", total.Points())))
	} else {
		s.report(phrase.Say("blackjack.dealer-draws", phrase.Part("Card", aCard(c)), phrase.Part("Total", total.Said())))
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
		points := h.Total().Points()
		switch {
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
		s.News = phrase.Join(s.News, phrase.Say("blackjack.win", phrase.Count(net)))
		s.Sound = game.SoundGood
	case net < 0:
		s.News = phrase.Join(s.News, phrase.Say("blackjack.lose", phrase.Count(-net)))
		s.Sound = game.SoundBad
	default:
		s.News = phrase.Join(s.News, phrase.Say("blackjack.even"))
	}
	s.stage = Betting
	if s.chips < MinBet {
		s.stage, s.due = Broke, now+lastLook
	} else if s.shoe.spent() {
		// Shuffling now, not at the next deal, lets a player who counts know before betting.
		s.shoe.shuffle()
		s.News = phrase.Join(s.News, phrase.Say("blackjack.shuffled"))
	}
}
