// Package blackjack is a sitting of blackjack: one player against the house, for play chips.
//
// The player bets and gets two cards; so does the dealer, one of them face down. With an ace
// up insurance is offered, and with an ace or a ten up the dealer peeks. The player may hit,
// stand, double any two cards, split a pair once, and at one table surrender. A hand of 21
// and a split ace stand by themselves. Then the dealer draws to 17. The sitting ends when the
// player cashes out or cannot cover a bet. Walking away stands on every hand.
package blackjack

import (
	"slices"
	"time"

	"slapjack/game"
	"slapjack/game/blackjack/solver"
	"slapjack/game/cards"
	"slapjack/game/phrase"
)

// Verbs besides the plays, which are the solver's.
const (
	Bet     game.Verb = "bet"
	Insure  game.Verb = "insure"
	CashOut game.Verb = "cashout"
	// ShowCount turns the display of the count on or off.
	ShowCount game.Verb = "count"
)

// Chips. Bets go in tens, so every payout is a whole number.
const (
	StartingChips = 1000
	MinBet        = 10
	MaxBet        = 500
)

const (
	// drawTime is the pause before each card that the dealer draws.
	drawTime = 600 * time.Millisecond
	// lastLook is how long the round that took the last chips stays on the table.
	lastLook = 2500 * time.Millisecond
)

var verbs = game.Grammar{
	Bet: game.Numbers(1, 1), Insure: game.OneOf("yes", "no"), CashOut: game.Bare, ShowCount: game.OneOf("on", "off"),
	game.Verb(solver.Hit): game.Bare, game.Verb(solver.Stand): game.Bare, game.Verb(solver.Double): game.Bare,
	game.Verb(solver.Split): game.Bare, game.Verb(solver.Surrender): game.Bare,
}

// countsOnceBegun is the version from which a game that ends before the first bet has no result.
const countsOnceBegun = 2

// ranksAccuracy is the version from which a result has the measures of play without hints.
const ranksAccuracy = 3

// Rules describes Blackjack to the tables.
var Rules = &game.Rules{
	ID:        "blackjack",
	Name:      "Blackjack",
	Version:   3,
	Oldest:    1,
	Opponents: []game.Opponent{game.Solo},
	Seats:     1,
	Choices: []game.Choice{tableChoice(), {
		Name: "count", Label: "Hi-Lo count", Default: "off",
		Values: []game.Value{{Name: "off", Label: "Hidden"}, {Name: "on", Label: "Shown"}},
	}},
	Verbs: verbs,
	Decisions: []game.Verb{
		Bet, Insure, CashOut,
		game.Verb(solver.Hit), game.Verb(solver.Stand), game.Verb(solver.Double), game.Verb(solver.Split), game.Verb(solver.Surrender),
	},
	Figures: []game.Figure{
		{Label: "Rounds played", Measure: roundsPlayed},
		{Label: "Net chips", Measure: netChips},
		{Label: "Best sitting, in chips", Measure: netChips, Summary: game.Highest, Ranked: true},
		{Label: "Best plays", Measure: bestPlays, Summary: game.Share, Of: decisionsMade},
		{Label: "Accuracy without hints", Measure: unaidedBestPlays, Summary: game.Share, Of: unaidedDecisions, Ranked: true, Least: 100},
	},
	New: sitDown,
}

// Stage is what the table is waiting for.
type Stage int

// The stages. While Betting, the last round stays on the table.
const (
	Betting Stage = iota
	Insuring
	Deciding
	DealerDrawing
	Broke
	Ended
)

type state struct {
	game.Story
	options   game.Options
	table     Table
	shoe      *shoe
	coach     coach
	hint      Advice
	showCount bool

	// chips leaves out what is staked on the round.
	chips  int
	rounds int
	round
	stage Stage
	due   time.Duration
}

// round is what lies on the table.
type round struct {
	bet       int
	insurance int
	hands     []Hand
	active    int
	dealer    []cards.Card // the hole card second
	holeShown bool
}

func sitDown(o game.Options, seed game.Seed) game.State {
	table, _ := FindTable(o.Level()) // Configure allows no other level
	return &state{
		options: o, table: table, shoe: newShoe(table.Decks, seed), coach: coach{table: table},
		showCount: o.Choices["count"] == "on", chips: StartingChips,
		Story: game.Story{Beat: 1, News: phrase.Say("blackjack.opening", phrase.Number("Least", MinBet), phrase.Number("Most", MaxBet))},
	}
}

func (s *state) Apply(m game.Move, now time.Duration) error {
	err := s.apply(m, now)
	if err == nil {
		s.prepareHint()
	}
	return err
}

// prepareHint solves the decision that the player now faces, so that View need not.
func (s *state) prepareHint() {
	switch {
	case s.table.Help < BeforeDecisions:
	case s.stage == Insuring:
		s.hint = s.coach.advise(s.situation(), nil)
	case s.stage == Deciding:
		s.hint = s.coach.advise(s.situation(), s.plays())
	default:
		s.hint = Advice{}
	}
}

func (s *state) apply(m game.Move, now time.Duration) error {
	_, ours := verbs[m.Verb]
	switch {
	case s.Over():
		return game.Ignored
	case m.Verb == game.Leave || m.Verb == game.Resign:
		s.walkAway(now)
		return nil
	case !ours:
		return game.NotInThisGame
	case m.Verb == ShowCount:
		s.showCount = m.Args[0] == "on"
		return nil
	case m.Verb == CashOut:
		return s.cashOut(now)
	case m.Verb == Bet:
		amount, _ := m.Number(0)
		return s.placeBet(amount, now)
	case m.Verb == Insure:
		return s.answerInsurance(m.Args[0] == "yes", now)
	default:
		return s.decide(solver.Play(m.Verb), now)
	}
}

// outOfTurn refuses a move that does not belong to this stage.
func (s *state) outOfTurn() error {
	return game.Refuse(outOfTurn[s.stage])
}

var outOfTurn = map[Stage]phrase.Message{
	Betting:       phrase.Say("blackjack.bet-first"),
	Insuring:      phrase.Say("blackjack.insure-first"),
	Deciding:      phrase.Say("blackjack.finish-first"),
	DealerDrawing: phrase.Say("blackjack.dealer-drawing"),
	Broke:         phrase.Say("blackjack.cannot-cover"),
}

// placeBet and cashOut need not wait for the dealer's pauses, which are only for show.
func (s *state) placeBet(amount int, now time.Duration) error {
	switch {
	case s.stage != Betting && (s.stage != DealerDrawing || amount > s.chips):
		return s.outOfTurn()
	case amount < MinBet || amount > MaxBet || amount%MinBet != 0:
		return game.Refuse(phrase.Say("blackjack.bet-range", phrase.Number("Least", MinBet), phrase.Number("Most", MaxBet)))
	case amount > s.chips:
		return game.Refuse(phrase.Say("blackjack.too-few-chips", phrase.Count(s.chips)))
	}
	s.hurryDealer(now)
	s.deal(amount, now)
	return nil
}

func (s *state) cashOut(now time.Duration) error {
	if s.stage == Insuring || s.stage == Deciding {
		return s.outOfTurn()
	}
	s.hurryDealer(now)
	s.finish(cashedOut)
	return nil
}

func (s *state) walkAway(now time.Duration) {
	if s.stage == Insuring {
		s.peek(now)
	}
	for s.stage == Deciding {
		s.nextHand(now)
	}
	s.hurryDealer(now)
	s.finish(game.Left)
}

func (s *state) hurryDealer(now time.Duration) {
	for s.stage == DealerDrawing {
		s.dealerDraws(now)
	}
}

// report starts a message, to which more sentences may be added.
func (s *state) report(news phrase.Message) { s.Report(game.SoundDeal, news) }

func (s *state) Deadline() (time.Duration, bool) {
	return s.due, s.stage == DealerDrawing || s.stage == Broke
}

func (s *state) Advance(now time.Duration) {
	if s.stage == Broke {
		s.finish(outOfChips)
	} else {
		s.dealerDraws(now)
	}
}

func (s *state) Moves(seat game.Seat) []game.Move {
	var moves []game.Move
	switch s.stage {
	case Betting:
		for amount := MinBet; amount <= min(MaxBet, s.chips); amount += MinBet {
			moves = append(moves, game.NewMove(seat, Bet, amount))
		}
		moves = append(moves, game.NewMove(seat, CashOut))
	case Insuring:
		for _, answer := range []string{"yes", "no"} {
			moves = append(moves, game.Move{Seat: seat, Verb: Insure, Args: []string{answer}})
		}
	case Deciding:
		for _, p := range s.plays() {
			moves = append(moves, game.NewMove(seat, game.Verb(p)))
		}
	}
	return moves
}

// plays lists what the rules allow for the active hand and the player can pay for.
func (s *state) plays() []solver.Play {
	return slices.DeleteFunc(s.table.Plays(s.situation()), func(p solver.Play) bool {
		return (p == solver.Double || p == solver.Split) && s.chips < s.bet
	})
}

func (s *state) situation() solver.Situation {
	return solver.Situation{Hand: solver.HandOf(s.hands[s.active].Cards), Up: s.dealer[0].Rank(), AfterSplit: len(s.hands) > 1}
}
