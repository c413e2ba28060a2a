// Package memory is the game of Memory.
//
// The cards lie face down, and a player turns two. Two of one rank are a pair: they stay
// up, score ten, and earn another turn. Any others show for a second and turn back, and the
// turn passes. When all are paired the highest score wins; alone, the aim is the fewest
// tries. Seat 1 always starts. The smaller boards hold one pair each of 6 or 12 ranks.
package memory

import (
	"slices"
	"strconv"
	"time"

	"slapjack/game"
	"slapjack/game/cards"
	"slapjack/game/phrase"
)

// Flip is the move that turns a card: "flip 12". Slots are counted from 0.
const Flip game.Verb = "flip"

// PairPoints is what a pair scores.
const PairPoints = 10

// MostSeats is the size of the largest table.
const MostSeats = 6

// missShown is how long two cards that are no pair stay up.
const missShown = time.Second

var boardSize = game.Choice{
	Name: "size", Label: "Cards", Default: "52",
	Values: []game.Value{{Name: "12", Label: "12"}, {Name: "24", Label: "24"}, {Name: "52", Label: "52"}},
}

// countsOnceBegun is the version from which a game that ends before a card is turned has no result.
const countsOnceBegun = 2

// Rules describes Memory to the tables.
var Rules = &game.Rules{
	ID:        "memory",
	Name:      "Memory",
	Version:   2,
	Oldest:    1,
	Opponents: []game.Opponent{game.Here, game.Computer, game.Online, game.Solo},
	Seats:     2,
	MostSeats: MostSeats,
	Choices:   []game.Choice{deckChoice, boardSize, game.BotLevel},
	Verbs:     game.Grammar{Flip: game.Numbers(1, 1)},
	Figures:   figures(),
	Daily:     &game.Daily{Choices: map[string]string{boardSize.Name: "24"}, OwnDeal: true, Figure: game.Figure{Label: "Tries", Measure: soloTries("24"), Summary: game.Lowest}},
	New:       deal,
	Bot:       bot,
}

type slot struct {
	card cards.Card
	// owner is who paired the card.
	owner game.Seat
	// shownAt is the try, counted from 1, in which the card was last turned; 0 is never.
	shownAt int
}

// Player is a seat's standing.
type Player struct{ Pairs, Tries int }

// Score is the player's points.
func (p Player) Score() int { return p.Pairs * PairPoints }

type state struct {
	game.Story
	options game.Options
	slots   []slot
	players [MostSeats + 1]Player // by seat
	// gone lists those who have given up a game that goes on without them, in order.
	gone []game.Seat
	turn game.Seat
	// up holds the slots that are turned and not paired: one in mid-try, two during a miss.
	up []int
	// firstFlip and lastFlip time the game, and lastFlip times a miss.
	firstFlip, lastFlip time.Duration
}

func deal(o game.Options, seed game.Seed) game.State {
	size, _ := strconv.Atoi(o.Choices[boardSize.Name]) // Configure allows only numbers
	s := &state{options: o, turn: 1, Story: game.Story{Beat: 1}}
	for _, c := range layOut(size, cards.NewShuffler(seed)) {
		s.slots = append(s.slots, slot{card: c})
	}
	return s
}

// layOut returns the whole deck shuffled, or for a smaller board, pairs of different ranks.
func layOut(size int, shuffler *cards.Shuffler) []cards.Card {
	deck := cards.Decks(1)
	shuffler.Shuffle(deck)
	if size == cards.DeckSize {
		return deck
	}
	var board []cards.Card
	var byRank [cards.King + 1][]cards.Card
	for _, c := range deck {
		byRank[c.Rank()] = append(byRank[c.Rank()], c)
		pair := byRank[c.Rank()]
		if len(pair) == 2 && len(board) < size {
			board = append(board, pair...)
		}
	}
	shuffler.Shuffle(board)
	return board
}

// total is all seats' pairs and tries.
func (s *state) total() (sum Player) {
	for _, p := range s.players {
		sum.Pairs, sum.Tries = sum.Pairs+p.Pairs, sum.Tries+p.Tries
	}
	return sum
}

func (s *state) missShowing() bool { return len(s.up) == 2 }

func (s *state) faceDown(i int) bool {
	return s.slots[i].owner == game.Nobody && !slices.Contains(s.up, i)
}

func (s *state) Apply(m game.Move, now time.Duration) error {
	switch {
	case s.Over():
		return game.Ignored
	case slices.Contains(s.gone, m.Seat):
		return game.Refuse(phrase.Say("you-are-out"))
	case m.Verb == game.Resign || m.Verb == game.Leave:
		s.giveUp(m)
		return nil
	case m.Verb != Flip:
		return game.NotInThisGame
	}
	i, named := m.Number(0)
	switch {
	case !named || i >= len(s.slots):
		return game.Refuse(phrase.Say("memory.no-such-card", phrase.Number("Last", len(s.slots)-1)))
	case s.missShowing() || !s.faceDown(i):
		return game.Ignored
	case m.Seat != s.turn:
		return game.Refuse(phrase.Join(phrase.Say("not-yet", game.Who(m.Seat)), s.whoseTurn()))
	}
	s.flip(i, now)
	return nil
}

func (s *state) flip(i int, now time.Duration) {
	if !s.begun() {
		s.firstFlip = now
	}
	s.lastFlip = now
	s.slots[i].shownAt = s.total().Tries + 1
	s.up = append(s.up, i)
	card := Said(s.options, s.slots[i].card)
	if len(s.up) == 1 {
		s.Report(game.SoundDeal, phrase.Say("memory.turned", phrase.Number("Place", i+1), phrase.Part("Card", card)))
		return
	}

	p := &s.players[s.turn]
	first := &s.slots[s.up[0]]
	second := &s.slots[i]
	p.Tries++
	if first.card.Rank() != second.card.Rank() {
		s.Report(game.SoundBad, phrase.Say("memory.no-pair", phrase.Number("Place", i+1), phrase.Part("Card", card)))
		return
	}
	p.Pairs++
	first.owner = s.turn
	second.owner = s.turn
	s.up = nil
	pair := phrase.Say("memory.pair", phrase.Number("Place", i+1), phrase.Part("Card", card))
	switch {
	case s.cleared():
		s.finish(s.clearedResult())
	case s.solo():
		s.Report(game.SoundGood, pair)
	default:
		s.Report(game.SoundGood, phrase.Join(pair, phrase.Say("memory.goes-again", game.Who(s.turn))))
	}
}

func (s *state) begun() bool {
	return slices.ContainsFunc(s.slots, func(place slot) bool { return place.shownAt > 0 })
}

func (s *state) solo() bool { return s.options.Seats() == 1 }

func (s *state) cleared() bool { return 2*s.total().Pairs == len(s.slots) }

func (s *state) whoseTurn() phrase.Message {
	if s.solo() {
		return phrase.Say("memory.turn-two")
	}
	return phrase.Say("turn", game.Who(s.turn))
}

func (s *state) Deadline() (time.Duration, bool) {
	return s.lastFlip + missShown, s.missShowing() && !s.Over()
}

func (s *state) Advance(time.Duration) {
	s.passTurn()
	s.Report("", s.whoseTurn())
}

func (s *state) passTurn() {
	s.up, s.turn = nil, s.turn.Next(s.options.Seats())
	for slices.Contains(s.gone, s.turn) {
		s.turn = s.turn.Next(s.options.Seats())
	}
}

func (s *state) Moves(seat game.Seat) []game.Move {
	if s.Over() || s.missShowing() || seat != s.turn {
		return nil
	}
	var moves []game.Move
	for i := range s.slots {
		if s.faceDown(i) {
			moves = append(moves, game.NewMove(seat, Flip, i))
		}
	}
	return moves
}
