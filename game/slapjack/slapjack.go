// Package slapjack is the game of SlapJack.
//
// Two players take turns to lay cards on one pile. The first to slap a Jack, a double or
// a sandwich takes the pile; any other slap forfeits a card. While a player has no cards
// they are out and the other deals. Then only a Jack counts: it brings the player who is
// out back in, or wins the game for the dealer. A bad slap while out loses the game.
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

const pauseLength = time.Second

// countsOnceBegun is the version from which a game that ends before the first card has no result.
const countsOnceBegun = 2

// Rules describes SlapJack to the tables.
var Rules = &game.Rules{
	ID:        "slapjack",
	Name:      "SlapJack",
	Version:   2,
	Oldest:    1,
	Opponents: []game.Opponent{game.Here, game.Computer, game.Online},
	Seats:     2,
	Choices: []game.Choice{game.BotLevel, {
		Name: "pile", Label: "Pile shows", Default: "three",
		Values: []game.Value{{Name: "three", Label: "Top three"}, {Name: "top", Label: "Top card only"}},
	}},
	Verbs: game.Grammar{Play: game.Bare, race.Verb: race.Syntax},
	Figures: []game.Figure{
		{Label: "Piles won", Measure: pilesWon},
		{Label: "Bad slaps", Measure: badSlaps},
	},
	Patience:     race.Patience,
	Intermission: 10 * time.Second,
	New:          deal,
	Bot:          bot,
}

type player struct {
	hand      []cards.Card // top card first
	piles     int
	badSlaps  int
	reactions []time.Duration
}

// laidCard is a card on the pile, with how a slap on it is judged. Piles are much of a busy
// server's memory, so it holds no pointer for the garbage collector to follow.
type laidCard struct {
	race.Card
	face  cards.Card
	combo Combo
	from  game.Seat
	// dealer is set if the final stage's rules apply to this card.
	dealer game.Seat
}

// pause is the second in which a judged slap is shown, before its cards move.
type pause struct {
	ends    time.Duration
	slapper game.Seat
	good    bool
	card    laidCard
}

type state struct {
	game.Story
	options  game.Options
	shuffler *cards.Shuffler
	players  [3]player // by seat
	pile     []laidCard
	laid     int // cards laid so far
	lastLaid game.Seat
	out      game.Seat

	race    race.Race
	pause   *pause
	resumed time.Duration
}

func deal(o game.Options, seed game.Seed) game.State {
	s := &state{options: o, shuffler: cards.NewShuffler(seed), lastLaid: 2, Story: game.Story{Beat: 1}}
	deck := cards.Decks(1)
	for range 3 {
		s.shuffler.Shuffle(deck)
	}
	const half = cards.DeckSize / 2
	s.players[1].hand, s.players[2].hand = deck[:half:half], deck[half:]
	return s
}

func (s *state) turn() game.Seat {
	if s.out != game.Nobody {
		return s.out.Rival()
	}
	return s.lastLaid.Rival()
}

func (s *state) Apply(m game.Move, now time.Duration) error {
	switch {
	case s.Over():
		return game.Ignored
	case m.Verb == game.Resign || m.Verb == game.Leave:
		s.finish(game.Concede(s.options, m, s.laid > 0 || s.options.Predates(countsOnceBegun)))
		return nil
	case m.Verb != Play && m.Verb != race.Verb:
		return game.NotInThisGame
	case s.pause != nil:
		return game.Ignored
	case m.Verb == Play:
		return s.play(m.Seat, now)
	default:
		return s.slap(m, now)
	}
}

func (s *state) play(seat game.Seat, now time.Duration) error {
	switch {
	case s.race.Open():
		return game.Ignored
	case seat != s.turn():
		return s.refuse(phrase.Say("not-yet", game.Who(seat)))
	case len(s.players[seat].hand) == 0:
		s.takePile(seat)
		s.Report(game.SoundDeal, phrase.Say("slapjack.reshuffles", game.Who(seat)))
	default:
		s.lay(seat, now)
	}
	return nil
}

func (s *state) lay(seat game.Seat, now time.Duration) {
	p := &s.players[seat]
	s.laid++
	card := laidCard{Card: race.Card{Number: s.laid, Laid: now}, face: p.hand[0], from: seat}
	p.hand = p.hand[1:]
	s.lastLaid = seat

	finalStage := s.out != game.Nobody
	if !finalStage && len(p.hand) == 0 {
		// The card that puts a player out is judged by the normal rules, unless it is a Jack.
		s.out = seat
		finalStage = card.face.Rank() == cards.Jack
	}
	s.pile = append(s.pile, card)
	s.judgeTop(finalStage)
	if n := len(s.pile); n > 1 {
		top, under := &s.pile[n-1], &s.pile[n-2]
		under.Cover(now)
		top.Trap = top.combo == NoCombo && under.combo != NoCombo
	}
	s.Report(game.SoundDeal, phrase.Say("card-laid", phrase.Part("Card", card.face.Said())))
}

// takePile shuffles the pile into a hand.
func (s *state) takePile(seat game.Seat) {
	p := &s.players[seat]
	for _, c := range s.pile {
		p.hand = append(p.hand, c.face)
	}
	s.pile = s.pile[:0]
	s.shuffler.Shuffle(p.hand)
}

func (s *state) Deadline() (time.Duration, bool) {
	switch {
	case s.Over():
		return 0, false
	case s.pause != nil:
		return s.pause.ends, true
	case s.race.Open():
		return s.race.Closes(), true
	default:
		return 0, false
	}
}

func (s *state) Advance(now time.Duration) {
	if s.pause != nil {
		s.endPause(now)
	} else {
		s.judgeRace(now)
	}
}

func (s *state) Moves(seat game.Seat) []game.Move {
	if s.Over() || s.pause != nil {
		return nil
	}
	var moves []game.Move
	if seat == s.turn() && !s.race.Open() {
		moves = append(moves, game.NewMove(seat, Play))
	}
	// A slap on a trap is refused or not according to its timing.
	if n := len(s.pile); n > 0 && !s.pile[n-1].Trap && !s.race.Has(seat) {
		moves = append(moves, game.NewMove(seat, race.Verb, s.pile[n-1].Number))
	}
	return moves
}
