// Package slapjack is the game of SlapJack.
//
// Two to eight players take turns to lay cards on one pile. The first to slap a Jack, a double
// or a sandwich takes the pile; any other slap forfeits a card. A player with no cards is out,
// and only a Jack brings them back in. While one player alone has cards they are the dealer, and
// win by slapping a Jack. House has what a table can change.
package slapjack

import (
	"time"

	"slapjack/game"
	"slapjack/game/cards"
	"slapjack/game/phrase"
	"slapjack/game/race"
)

// Play is the move that lays a card.
const Play game.Verb = "play"

const (
	pauseLength = time.Second
	// layWithin is how long a player has to lay a card, with three or more or on the clock.
	layWithin = 5 * time.Second
	// At the patient pace, a card shows for patientShow before it can be covered, and bots take patientDelay longer.
	patientShow  = 2 * time.Second
	patientDelay = time.Second
)

// countsOnceBegun is the version from which a game that ends before the first card has no result.
const countsOnceBegun = 2

// breaksDown is the version from which a result has measures for each pattern.
const breaksDown = 3

// Rules describes SlapJack to the tables.
var Rules = &game.Rules{
	ID:        "slapjack",
	Name:      "SlapJack",
	Version:   3,
	Oldest:    1,
	Opponents: []game.Opponent{game.Here, game.Computer, game.Online},
	Seats:     2,
	MostSeats: game.MostSeats,
	Choices: []game.Choice{game.BotLevel, {
		Name: "pile", Label: "Pile shows", Default: "three",
		Values: []game.Value{{Name: "three", Label: "Top three"}, {Name: "top", Label: "Top card only"}},
	}, paceChoice, slapsChoice, penaltyChoice, facesChoice, minutesChoice},
	Presets:    presets,
	Check:      checkHouse,
	Unrated:    unrated,
	RealTime:   true,
	HeadStarts: true,
	Hurry:      onShortClock,
	Verbs:      game.Grammar{Play: game.Bare, race.Verb: race.Syntax},
	Figures: []game.Figure{
		{Label: "Piles won", Measure: pilesWon},
		{Label: "Bad slaps", Measure: badSlaps},
	},
	Daily: &game.Daily{
		Choices: map[string]string{minutesChoice.Name: "2"}, Rival: game.Medium, OwnDeal: true,
		Figure: game.Figure{Label: "Cards", Measure: cardsHeld, Summary: game.Highest},
	},
	Patience:     race.Patience,
	Intermission: 10 * time.Second,
	New:          deal,
	Bot:          bot,
}

type player struct {
	hand []cards.Card // top card first
	// went is 0 while the player is in the game, and then rises with the order of going.
	went int
	// barred lasts until a good card after barredAt has gone. No card up to barredAt can be slapped.
	barred   bool
	barredAt int

	piles, chances      int
	goodSlaps, badSlaps int
	reactions           []time.Duration
	// byCombo counts every chance as missed, even one that was won. measureCombos corrects that.
	// It is indexed by combo, since the map of a Breakdown takes more memory.
	byCombo []Tally
}

// seatSet has a bit for each seat.
type seatSet uint16

func (set seatSet) has(seat game.Seat) bool { return set&(1<<seat) != 0 }

// laidCard is a card on the pile, with how a slap on it is judged. Piles are much of a busy
// server's memory, so it holds no pointer for the garbage collector to follow.
type laidCard struct {
	race.Card
	face  cards.Card
	combo Combo
	// out has those for whom it counts only if it is a saving card.
	out  seatSet
	from game.Seat
	// dealer is set if the final stage's rules apply to this card.
	dealer game.Seat
}

type state struct {
	game.Story
	options  game.Options
	house    House
	shuffler *cards.Shuffler
	players  []player // by seat
	pile     []laidCard
	// under has the cards beneath the pile, which count for no pattern.
	under []cards.Card
	laid  int // cards laid so far
	// held is true while the patient pace keeps the top card from being covered.
	held bool
	// next is where the search for whose turn it is begins.
	next game.Seat
	// dealer is the one player with cards, or the last who was.
	dealer    game.Seat
	challenge Challenge
	goings    int

	race    race.Race
	pause   *pause
	resumed time.Duration
	// began is when the game's clock started, and waitingSince is when the table last changed.
	began, waitingSince time.Duration
}

func deal(o game.Options, seed game.Seed) game.State {
	s := &state{options: o, house: HouseOf(o), shuffler: cards.NewShuffler(seed), players: make([]player, o.Seats()+1), next: 1, Story: game.Story{Beat: 1}}
	deck := cards.Decks(1)
	for range 3 {
		s.shuffler.Shuffle(deck)
	}
	s.shareOut(deck)
	return s
}

// shareOut gives shuffled cards to those in the game. The first seats get any that are over.
func (s *state) shareOut(deck []cards.Card) {
	in := s.seatsWhere(s.inGame)
	for i, seat := range in {
		n := (len(deck) + len(in) - i - 1) / (len(in) - i)
		s.players[seat].hand, deck = deck[:n:n], deck[n:]
	}
}

func (s *state) inGame(seat game.Seat) bool   { return s.players[seat].went == 0 }
func (s *state) hasCards(seat game.Seat) bool { return len(s.players[seat].hand) > 0 }

func (s *state) isOut(seat game.Seat) bool {
	return s.inGame(seat) && !s.hasCards(seat) && seat != s.dealer
}

func (s *state) seatsWhere(test func(game.Seat) bool) (seats []game.Seat) {
	for seat := game.Seat(1); int(seat) < len(s.players); seat++ {
		if test(seat) {
			seats = append(seats, seat)
		}
	}
	return seats
}

// firstFrom goes round the table to the first seat that passes a test, or returns Nobody.
func (s *state) firstFrom(seat game.Seat, test func(game.Seat) bool) game.Seat {
	for range s.options.Seats() {
		if test(seat) {
			return seat
		}
		seat = seat.Next(s.options.Seats())
	}
	return game.Nobody
}

func (s *state) Apply(m game.Move, now time.Duration) error {
	switch {
	case s.Over():
		return game.Ignored
	case !s.inGame(m.Seat):
		return s.refuse(phrase.Say("you-are-out"))
	case m.Verb == game.Resign || m.Verb == game.Leave:
		s.giveUp(m, now)
		return nil
	case m.Verb != Play && m.Verb != race.Verb:
		return game.NotInThisGame
	case s.pause != nil:
		return s.comeSecond(m, now)
	case m.Verb == Play:
		return s.play(m.Seat, now)
	default:
		return s.slap(m, now)
	}
}

// running is true once time counts. The host starts a game for three or more; two start with a card.
func (s *state) running() bool { return s.laid > 0 || s.options.Seats() > 2 }

// whistle is when a game on the clock ends, or 0.
func (s *state) whistle() time.Duration {
	if s.house.Length == 0 || !s.running() {
		return 0
	}
	return s.began + s.house.Length
}

// nextStep returns what the game will next do unasked, and when.
func (s *state) nextStep() (step func(now time.Duration), at time.Duration) {
	step, at = s.nextStepOfPlay()
	if !s.held || s.Over() {
		return step, at
	}
	shown := s.pile[len(s.pile)-1].Laid + patientShow
	if step == nil || shown <= at {
		return s.release, shown
	}
	return step, at
}

// release makes no report, so a bot that is about to slap keeps its plan.
func (s *state) release(time.Duration) { s.held = false }

func (s *state) nextStepOfPlay() (step func(now time.Duration), at time.Duration) {
	switch {
	case s.Over():
		return nil, 0
	case s.pause != nil:
		return s.endPause, s.pause.ends
	case s.race.Open():
		return s.judgeRace, s.raceDecided()
	case s.house.ClassicForTwo:
		return nil, 0
	case s.turn() == game.Nobody:
		step, at = s.settleFaces, s.waitingSince+s.topCardsTime()
	case s.running() && (s.options.Seats() > 2 || s.house.Length > 0):
		step, at = s.takeTurn, s.waitingSince+layWithin
	}
	whistle := s.whistle()
	if whistle > 0 && whistle <= at {
		return s.blowWhistle, max(whistle, s.waitingSince)
	}
	return step, at
}

func (s *state) Deadline() (time.Duration, bool) {
	step, at := s.nextStep()
	return at, step != nil
}

func (s *state) Advance(now time.Duration) {
	step, _ := s.nextStep()
	step(now)
}

func (s *state) Moves(seat game.Seat) []game.Move {
	if s.Over() || s.pause != nil {
		return nil
	}
	var moves []game.Move
	if seat == s.turn() && !s.race.Open() && !s.held {
		moves = append(moves, game.NewMove(seat, Play))
	}
	if len(s.pile) == 0 || s.race.Has(seat) || !s.maySlap(seat) || s.laid <= s.players[seat].barredAt {
		return moves
	}
	// A slap on a trap, or with a head start on any bad card, is refused or not according to its timing.
	top := s.pile[len(s.pile)-1]
	if top.combo != NoCombo || !top.Trap && s.options.HeadStart(seat) == 0 {
		moves = append(moves, game.NewMove(seat, race.Verb, top.Number))
	}
	return moves
}
