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
)

// MaxMoves is the length at which a game is stopped.
const MaxMoves = 20_000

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
	return t.do(func() error {
		if slices.ContainsFunc(presses, func(p Press) bool { return !t.holds(from.Browser, p.Seat) }) {
			return ErrNotYourSeat
		}
		if !t.see(from.Browser) {
			return nil
		}
		d := t.device(from.Browser)
		if from.Batch != "" {
			if !d.remember(hashOf(from.Batch)) {
				return nil
			}
			t.saveProgress()
		}
		t.lastUsed = t.lobby.now()
		t.heardFrom(from)
		for i, p := range presses {
			if i == 0 { // the others follow what it does
				p.arrived = from.Arrived
			}
			t.paused = false
			t.catchUp()
			// An earlier move of the batch may have given up the seat.
			if t.closed || !t.holds(from.Browser, p.Seat) {
				break
			}
			t.playFrom(t.seat(p.Seat), from.Browser)
			if refusal := t.press(p); !refusal.IsZero() {
				d.notice = refusal
			}
		}
		t.see(from.Browser) // the answer shows any new deal
		t.lobby.moves.Add(int64(len(presses)))
		t.publishExcept(from)
		return nil
	})
}

// playFrom follows a player who carries on at another device. Seats at one keyboard stay its own.
func (t *Table) playFrom(s *seat, browser Browser) {
	if s.Browser != browser && t.seatsPlayedAt(s.Browser) == 1 {
		s.Browser, s.Next = browser, nil
		t.reseated()
	}
}

// press applies one move of a person, or says why not.
func (t *Table) press(p Press) phrase.Message {
	now, s := t.runUntilNow(), t.seat(p.Seat)
	switch {
	case p.Seen.Game != 0 && p.Seen.Game != t.Tape.Options.Round+1:
		return phrase.Message{}
	case p.Verb == game.Again:
		return t.askAgain(s)
	case p.Verb == game.React:
		t.react(s, p.Args[0])
		return phrase.Message{}
	case p.Verb == game.Emblem:
		return t.chooseEmblem(s, p.Args[0])
	case p.Verb == game.AddBot, p.Verb == game.Free, p.Verb == game.HeadStart:
		return t.arrange(s, p.Move)
	case p.Verb == game.Claim:
		return t.claim(s)
	case p.Verb == game.Leave:
		t.walkOut(s)
		return phrase.Message{}
	case p.Verb == game.Pause && (t.online() || t.Terms != nil):
		return phrase.Say("table.cannot-pause")
	case p.Verb == game.Pause, p.Verb == game.Resume:
		t.paused = p.Verb == game.Pause
		return phrase.Message{}
	case p.Verb == game.Away, p.Verb == game.Back:
		return game.NotInThisGame.Why
	case t.short():
		return phrase.Say("table.short")
	case t.Result != nil:
		return phrase.Message{}
	case t.Terms != nil && slices.Contains(t.rules.Friendly, p.Verb):
		return phrase.Say("table.not-for-points")
	case t.Terms != nil && p.Verb == game.Resign:
		_ = t.apply(p.Move, now) // refused only if the seat is out already
		return phrase.Message{}
	case t.held() && p.Verb != game.Start:
		return t.awaited()
	case t.unstarted() && p.Verb == game.Start:
		return t.start(s)
	case t.unstarted():
		return t.awaitingStart(s.Browser)
	}
	if p.Seen.Game != 0 && slices.Contains(t.rules.Decisions, p.Verb) {
		if status := t.state.View(p.Seat).Standing(); status.Beat != p.Seen.Beat {
			return phrase.Join(phrase.Say("table.moved-on"), status.Says)
		}
	}
	if refusal, refused := errors.AsType[*game.Refusal](t.play(t.timed(p, now))); refused {
		return refusal.Why
	}
	return phrase.Message{}
}

// play gives a person's move to the rules. The first one starts the game.
func (t *Table) play(m game.Move, now time.Duration) error {
	underway, began, s := t.Underway, t.Began, t.seat(m.Seat)
	if !underway {
		t.begin(now)
	}
	if err := t.apply(m, now); err != nil {
		t.Underway, t.Began = underway, began
		return err
	}
	if !s.Moved {
		s.Moved = true
		t.saveWhole()
	}
	return nil
}

// apply is the one way into the rules, for people and bots alike.
func (t *Table) apply(m game.Move, now time.Duration) error {
	if err := t.state.Apply(m, now); err != nil {
		return err
	}
	t.Tape.Log = t.Tape.Log.Add(now, m)
	t.moves++
	t.noteMove(m)
	t.stepped(now)
	return nil
}

// stepped follows every change to the game.
func (t *Table) stepped(now time.Duration) {
	t.Tape.Clock = now
	t.changed = true
	for _, d := range t.Devices {
		d.notice = phrase.Message{}
	}
	t.saveProgress()
	switch result, over := t.state.Result(); {
	case over:
		t.finish(result)
	case t.moves < MaxMoves:
		t.cueBots(now)
	default:
		t.endAtMoveLimit(now)
	}
}
