package blackjack

import (
	"slices"

	"slapjack/game"
	"slapjack/game/blackjack/solver"
	"slapjack/game/cards"
)

// View is what anyone at the table can see. Of the coach's words it has only those that the
// table allows so far.
type View struct {
	game.Status
	Table Table
	Stage Stage
	// Chips leaves out what is staked. Bet is the first bet of the round on the table.
	Chips, Bet, Insurance int
	Round                 int

	// Dealer has only the up-card until the hole card is turned.
	Dealer []cards.Card
	Hands  []Hand
	// Active is the hand being played, and Plays is what it may do, while Deciding.
	Active int
	Plays  []solver.Play
	// Count is zero unless the player has asked for it.
	Count Count

	// Hint has no Why, and Mistake no Round, if there is none.
	Hint    Advice
	Mistake Mistake
	// Review is filled in when the sitting has ended.
	Review Review
}

func (s *state) View(game.Seat) game.View {
	v := View{
		Status: s.Status(game.Playing, 1, s.News), Hint: s.hint,
		Table: s.table, Stage: s.stage, Chips: s.chips, Bet: s.bet, Insurance: s.insurance, Round: s.rounds, Active: s.active,
	}
	for _, h := range s.hands {
		h.Cards = slices.Clone(h.Cards)
		v.Hands = append(v.Hands, h)
	}
	if s.holeShown {
		v.Dealer = slices.Clone(s.dealer)
	} else if s.rounds > 0 {
		v.Dealer = []cards.Card{s.dealer[0]}
	}
	if s.showCount {
		v.Count = s.shoe.count
	}
	switch s.stage {
	case Deciding:
		v.Plays = s.plays()
	case DealerDrawing, Broke:
		v.Phase, v.Turn = game.Paused, game.Nobody
	case Ended:
		v.Review = s.coach.review
	}
	if s.table.Help >= AfterMistakes && s.coach.latest.Round == s.rounds {
		v.Mistake = s.coach.latest
	}
	return v
}

// MostBet is the largest bet that the chips cover.
func (v View) MostBet() int { return min(MaxBet, v.Chips-v.Chips%MinBet) }
