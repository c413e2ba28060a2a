// Package lucky7 is the game of Lucky 7.
//
// The house deals two decks onto one pile at a steady pace, and two to eight players slap.
// The first slap on a card scores every combination that the top three cards make, doubled
// on the jackpot card; a slap on a card that makes none costs two points. A player wins
// with 77 points, with three 7s in a row, or with seven of the eight 7s. Otherwise the
// highest score wins when the cards run out.
//
// Where cards fall, a slap has a point, and counts only if the card was there.
//
// The host starts and may stop the dealer. A player who resigns or leaves is out, and the
// game goes on while two are in. So is one who has gone away when the cards run out. The host
// is the first person who is still in.
package lucky7

import (
	"slices"
	"time"

	"slapjack/game"
	"slapjack/game/cards"
	"slapjack/game/phrase"
	"slapjack/game/race"
)

// The host's moves.
const (
	Start           = game.Start
	Stop  game.Verb = "stop"
)

// What a player needs to win before the cards run out.
const (
	WinningScore  = 77
	WinningSevens = 7
)

const (
	shoeSize = 2 * cards.DeckSize
	// countdownFrom is the number of seconds from Start to the first card.
	countdownFrom = 3
)

var speed = game.Choice{
	Name: "speed", Label: "Dealer's speed", Default: "medium",
	Values: []game.Value{{Name: "gentle", Label: "Gentle"}, {Name: "slow", Label: "Slow"}, {Name: "medium", Label: "Medium"}, {Name: "fast", Label: "Fast"}},
}

var intervalsBySpeed = map[string]time.Duration{
	"gentle": 2500 * time.Millisecond, "slow": 1500 * time.Millisecond, "medium": 1100 * time.Millisecond, "fast": 700 * time.Millisecond,
}

// countsOnceBegun is the version from which a game that ends before the first card has no result.
const countsOnceBegun = 2

// Rules describes Lucky 7 to the tables.
var Rules = &game.Rules{
	ID:         "lucky7",
	Name:       "Lucky 7",
	Version:    2,
	Oldest:     1,
	Opponents:  []game.Opponent{game.Here, game.Computer, game.Online},
	Seats:      4,
	MostSeats:  game.MostSeats,
	Choices:    []game.Choice{speed, dealing, game.BotLevel},
	Verbs:      game.Grammar{Start: game.Bare, Stop: game.Bare, race.Verb: slapSyntax, game.Away: game.Bare, game.Back: game.Bare},
	Patience:   race.Patience,
	RealTime:   true,
	HeadStarts: true,
	Friendly:   []game.Verb{Stop},
	Figures:    figures,
	Daily:      &game.Daily{Choices: map[string]string{game.BotLevel.Name: string(game.Easy)}, Rival: game.Easy, Figure: game.Figure{Label: "Points", Measure: finalScore, Summary: game.Highest}},
	New:        deal,
	Bot:        bot,
}

type player struct {
	score, sevens      int
	jackpots, badSlaps int
	threeSevens        int
	reactions          []time.Duration
	goodSlaps          int
	out                bool
	// went numbers those who are out, in the order of their going.
	went      int
	away      bool
	awaySince time.Duration
	// barredUntil is set while the seat waits after a miss.
	barredUntil time.Duration
}

// laidCard is a card on the pile, with its own race.
type laidCard struct {
	race.Card
	combinations []Combination
	race         race.Race
	paid         bool
	charged      [game.MostSeats + 1]bool // by seat
}

func (c *laidCard) good() bool { return len(c.combinations) > 0 }

type state struct {
	game.Story
	options  game.Options
	interval time.Duration
	shoe     []cards.Card // in the order of dealing; pile[i] is shoe[i]
	paths    []Path       // one for each card, if they fall
	jackpot  cards.Card
	pile     []laidCard
	players  [game.MostSeats + 1]player // by seat
	awards   []Award

	started   bool
	countdown int
	// firstCard is when the first card is laid. Every later time is counted from it, so
	// the dealer cannot drift.
	firstCard time.Duration
}

func deal(o game.Options, seed game.Seed) game.State {
	s := &state{options: o, interval: intervalsBySpeed[o.Choices[speed.Name]], shoe: cards.Decks(2)}
	shuffler := cards.NewShuffler(seed)
	// Drawn before the shuffle, it says nothing about the order of the shoe.
	s.jackpot = s.shoe[shuffler.Below(cards.DeckSize)]
	shuffler.Shuffle(s.shoe)
	if Falls(o) {
		for range s.shoe {
			s.paths = append(s.paths, drawPath(shuffler))
		}
	}
	return s
}

// seatsIn lists the players who have not resigned or left. There is always one.
func (s *state) seatsIn() []game.Seat {
	var seats []game.Seat
	for seat := game.Seat(1); int(seat) <= s.options.Seats(); seat++ {
		if !s.players[seat].out {
			seats = append(seats, seat)
		}
	}
	return seats
}

func (s *state) isPerson(seat game.Seat) bool { return s.options.Device(seat) != game.BotDevice }

func (s *state) host() game.Seat {
	in := s.seatsIn()
	return in[max(0, slices.IndexFunc(in, s.isPerson))]
}

func (s *state) Apply(m game.Move, now time.Duration) error {
	if s.Over() {
		return game.Ignored
	}
	if s.players[m.Seat].out {
		return game.Refuse(phrase.Say("you-are-out"))
	}
	switch m.Verb {
	case race.Verb:
		return s.slap(m, now)
	case Start:
		return s.start(m.Seat, now)
	case Stop:
		return s.stop(m.Seat)
	case game.Resign, game.Leave:
		return s.giveUp(m, now)
	case game.Away, game.Back:
		return s.notePresence(m, now)
	default:
		return game.NotInThisGame
	}
}

func (s *state) notePresence(m game.Move, now time.Duration) error {
	p, away := &s.players[m.Seat], m.Verb == game.Away
	if p.away == away {
		return game.Ignored
	}
	p.away, p.awaySince = away, now
	return nil
}

func (s *state) start(seat game.Seat, now time.Duration) error {
	switch {
	case s.started:
		return game.Ignored
	case seat != s.host():
		return game.Refuse(s.waitingForHost())
	}
	s.started = true
	s.countdown = countdownFrom
	s.firstCard = now + countdownFrom*time.Second
	s.Report(game.SoundDeal, phrase.Say("lucky7.get-ready", phrase.Number("Seconds", s.countdown)))
	return nil
}

// nextBeat is when the dealer next counts, lays a card or ends the game.
func (s *state) nextBeat() time.Duration {
	if s.countdown > 0 {
		return s.firstCard - time.Duration(s.countdown-1)*time.Second
	}
	due := s.firstCard + time.Duration(len(s.pile))*s.interval
	if len(s.pile) == shoeSize {
		due += race.MaxLag + race.LongestHeadStart(s.options) // slaps on the last card may still be on their way
	}
	return due
}

func (s *state) Deadline() (time.Duration, bool) {
	if !s.started || s.Over() {
		return 0, false
	}
	due := s.nextBeat()
	card := s.oldestRace()
	if card != nil {
		due = min(due, s.decided(card))
	}
	seat := s.nextFreed()
	if seat != game.Nobody {
		due = min(due, s.players[seat].barredUntil)
	}
	return due, true
}

func (s *state) Advance(now time.Duration) {
	// One thing at a time, so that a replay shows an award that falls due with the next card.
	if s.settleRaces(now) {
		return
	}
	freed := s.nextFreed()
	switch {
	case freed != game.Nobody && s.players[freed].barredUntil <= now:
		s.players[freed].barredUntil = 0
	case s.countdown > 1:
		s.countdown--
		s.Report(game.SoundDeal, phrase.Say("lucky7.countdown", phrase.Number("Seconds", s.countdown)))
	case len(s.pile) < shoeSize:
		s.countdown = 0
		s.lay(now)
	default:
		s.endWith(func() game.Result { return s.cardsRanOut(now) })
	}
}

func (s *state) lay(now time.Duration) {
	n := len(s.pile)
	card := laidCard{Card: race.Card{Number: n + 1, Laid: now}, combinations: combinations(s.shoe[:n+1])}
	if n > 0 {
		under := &s.pile[n-1]
		under.Cover(now)
		card.Trap = under.good() && !card.good()
	}
	s.pile = append(s.pile, card)
	s.Report(game.SoundDeal, announce(s.shoe[n], s.shoe[n] == s.jackpot, len(s.pile) == shoeSize))
}

func announce(c cards.Card, jackpot, last bool) phrase.Message {
	switch {
	case jackpot && last:
		return phrase.Say("lucky7.last-jackpot-card", phrase.Part("Card", c.Said()))
	case jackpot:
		return phrase.Say("lucky7.jackpot-card", phrase.Part("Card", c.Said()))
	case last:
		return phrase.Say("lucky7.last-card", phrase.Part("Card", c.Said()))
	default:
		return phrase.Say("card-laid", phrase.Part("Card", c.Said()))
	}
}

// Moves leaves out Stop, which gives the game up.
func (s *state) Moves(seat game.Seat) []game.Move {
	switch {
	case s.Over() || s.players[seat].out:
		return nil
	case !s.started && seat == s.host():
		return []game.Move{game.NewMove(seat, Start)}
	case len(s.pile) == 0 || s.players[seat].barredUntil > 0:
		return nil
	}
	// A slap on a trap, or with a head start on any bad card, is refused or not according to its timing.
	top := &s.pile[len(s.pile)-1]
	if top.Trap || !top.good() && s.options.HeadStart(seat) > 0 || top.paid || top.charged[seat] || top.race.Has(seat) {
		return nil
	}
	if s.paths != nil {
		return []game.Move{slapAt(seat, top.Number, s.interval/2, s.paths[top.Number-1].At(s.interval/2, s.interval))}
	}
	return []game.Move{game.NewMove(seat, race.Verb, top.Number)}
}
