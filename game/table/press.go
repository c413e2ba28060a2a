package table

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/game/table/seats"
)

// Sender is where a batch of moves or a watch comes from. Only Browser is required.
type Sender struct {
	Browser Browser
	// Tab tells apart a browser's pages. A tab that sends moves is not signalled about
	// them, since it gets the table as their answer.
	Tab string
	// Batch is the same when the same moves are sent again.
	Batch string
	// Arrived is when the server had the whole request, by the lobby's clock.
	Arrived time.Time
}

// Situation is a moment at a table: a game, counted from 1, and a beat of it.
type Situation struct{ Game, Beat int }

func (s Situation) String() string { return strconv.Itoa(s.Game) + "." + strconv.Itoa(s.Beat) }

// ParseSituation reads what String writes.
func ParseSituation(text string) (Situation, error) {
	first, second, _ := strings.Cut(text, ".")
	number, numberErr := strconv.Atoi(first)
	beat, beatErr := strconv.Atoi(second)
	if numberErr != nil || beatErr != nil || number < 1 {
		return Situation{}, phrase.Error("{Text} is no situation: copy the table's own \"seen\" field", fmt.Sprintf("%.20q", text))
	}
	return Situation{number, beat}, nil
}

// Press is a move, and what was on the screen when it was made, if that is known.
type Press struct {
	game.Move
	Seen Situation
	// At is when a pad was pressed, by the lobby's clock, if its player watches a shared screen.
	At time.Time

	arrived time.Time
}

// Press applies a browser's moves in order. It applies none unless all are for its own
// seats, or if it has applied this batch already.
func (t *Table) Press(from Sender, presses []Press) error {
	return t.Do(func(g *Game) error {
		if slices.ContainsFunc(presses, func(p Press) bool { return !g.Holds(from.Browser, p.Seat) }) {
			return ErrNotYourSeat
		}
		if !g.See(from.Browser) || !g.firstTime(from) {
			return nil
		}
		t.heardFrom(from)
		g.pressAll(from, presses)
		t.lobby.moves.Add(int64(len(presses)))
		t.publish(from)
		return nil
	})
}

// firstTime remembers a batch, and reports false if it has been sent before.
func (g *Game) firstTime(from Sender) bool {
	if from.Batch == "" {
		return true
	}
	g.owed.progress = true
	return g.device(from.Browser).remember(hashOf(from.Batch))
}

func (g *Game) pressAll(from Sender, presses []Press) {
	g.LastUsed = g.Now
	sender := g.device(from.Browser)
	for i, p := range presses {
		if i == 0 { // the others follow what it does
			p.arrived = from.Arrived
		}
		g.Paused = false
		g.catchUp()
		// An earlier move of the batch may have given up the seat.
		if g.closing || !g.Holds(from.Browser, p.Seat) {
			break
		}
		g.playFrom(g.At(p.Seat), from.Browser)
		refusal := g.press(p)
		if !refusal.IsZero() {
			sender.notice = refusal
		}
	}
	g.See(from.Browser) // the answer shows any new deal
}

// playFrom follows a player who carries on at another device. Seats at one keyboard stay its own.
func (g *Game) playFrom(s *seats.Seat, browser Browser) {
	if s.Browser != browser && g.PlayedAt(s.Browser) == 1 {
		s.Browser, s.Next = browser, nil
		g.Reseated()
	}
}

// press applies one move of a person, or says why not.
func (g *Game) press(p Press) (refusal phrase.Message) {
	g.runUntilNow()
	if p.Seen.Game != 0 && p.Seen.Game != g.Tape.Options.Round+1 {
		return refusal
	}
	s := g.At(p.Seat)
	switch p.Verb {
	case game.Resume: // any move does that
	case game.React:
		// One too many is dropped without a word, since a message would hide what the game is saying.
		if s.Reactions.Send(p.Args[0], g.Version, g.Now) {
			g.Changed()
		}
	case game.Emblem:
		return g.chooseEmblem(s, p.Args[0])
	case game.Claim:
		return g.claim(s)
	case game.Leave:
		g.walkOut(s)
	case game.Away, game.Back:
		return game.NotInThisGame.Why
	default:
		return g.pressInGame(p)
	}
	return refusal
}

// pressInGame offers a move to the format, and then to the rules.
func (g *Game) pressInGame(p Press) phrase.Message {
	refusal, answered := g.Format.Answer(g, p.Move)
	if answered || g.Result != nil {
		return refusal
	}
	if p.Seen.Game != 0 && slices.Contains(g.Rules.Decisions, p.Verb) {
		status := g.state.View(p.Seat).Standing()
		if status.Beat != p.Seen.Beat {
			return phrase.Join(phrase.Say("table.moved-on"), status.Says)
		}
	}
	if refused, ok := errors.AsType[*game.Refusal](g.playAt(g.timed(p))); ok {
		return refused.Why
	}
	return phrase.Message{}
}

func (g *Game) chooseEmblem(s *seats.Seat, emblem string) phrase.Message {
	if g.Any(func(other *seats.Seat) bool { return other != s && other.Emblem == emblem }) {
		return phrase.Say("table.emblem-taken")
	}
	s.Emblem = emblem
	s.Player.Emblem = emblem
	g.Changed()
	g.Save()
	return phrase.Message{}
}
