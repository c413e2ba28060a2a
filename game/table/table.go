// Package table runs live games: seats, the clock, bots, watchers and saving.
// It knows no particular game.
//
// A table has no goroutine. People, its one timer and its thinking bots take turns through
// its lock, and none of them waits for a browser or the database while holding it.
package table

import (
	"crypto/rand"
	"errors"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"slapjack/game"
)

// Errors that callers turn into answers.
var (
	ErrClosed       = errors.New("the table has closed")
	ErrNotYourSeat  = errors.New("that seat is not yours")
	ErrNoFreeSeat   = errors.New("no seat is free")
	ErrUnderway     = errors.New("a game is under way")
	ErrServerFull   = errors.New("the server has no room for another table")
	ErrTooManyOwned = errors.New("the browser sits at too many tables")
)

// MaxMoves is the length at which a game is stopped.
const MaxMoves = 20_000

// record is the part of a table that survives a restart.
type record struct {
	Code    Code      `json:"code"`
	Version int64     `json:"version"`
	Seats   []*seat   `json:"seats"`
	GameID  string    `json:"gameId"`
	Tape    game.Tape `json:"tape"`
	// Underway is set by the first move of a person, at game time Began.
	Underway bool          `json:"underway,omitempty"`
	Began    time.Duration `json:"began,omitempty"`
	Result   *game.Result  `json:"result,omitempty"`
	Unrated  bool          `json:"unrated,omitempty"`
}

// Table is one live game and the people at it.
type Table struct {
	lobby *Lobby
	rules *game.Rules

	mu sync.Mutex
	record
	state  game.State
	moves  int
	clock  clock
	timer  *time.Timer
	wakeAt time.Time

	devices []*device
	watches []*Watch

	lastUsed time.Time
	ended    time.Time
	changed  bool
	closed   bool
	saving   saving
}

// Code returns the code by which the table is found.
func (t *Table) Code() Code { return t.record.Code }

// do runs f as the table's owner, and then whatever follows from its changes.
func (t *Table) do(f func() error) error {
	return t.read(func() error {
		err := f()
		t.settle()
		return err
	})
}

// read runs f as the table's owner, with everything that was due done first.
// If f changes anything, it must settle.
func (t *Table) read(f func() error) (err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.closed {
		return ErrClosed
	}
	defer func() {
		if cause := recover(); cause != nil {
			t.crash(cause)
			err = ErrClosed
		}
	}()
	// Nothing falls due before the timer does.
	if time.Until(t.wakeAt) <= 0 {
		t.settle()
	}
	if t.closed {
		return ErrClosed
	}
	return f()
}

// settle does what is due, tells the watchers, and sets the timer.
func (t *Table) settle() {
	if !t.closed {
		t.catchUp()
	}
	if !t.closed {
		t.publish()
		t.schedule()
	}
}

func (t *Table) crash(cause any) {
	t.lobby.log.Error("a table failed and was closed", "game", t.rules.ID, "cause", cause, "stack", string(debug.Stack()))
	t.close()
}

func (t *Table) publish() { t.publishExcept(Sender{}) }

func (t *Table) publishExcept(answered Sender) {
	if !t.changed {
		return
	}
	t.changed = false
	t.Version++
	for _, w := range t.watches {
		if !w.belongsTo(answered) {
			w.changed()
		}
	}
}

// deal starts a new game for whoever is seated.
func (t *Table) deal() {
	t.dropPlans()
	t.Seats = slices.DeleteFunc(t.Seats, func(s *seat) bool { return s.Left && t.online() })
	for _, s := range t.Seats {
		s.startGame()
	}
	options := t.Tape.Options
	options.Devices = t.seatDevices()
	t.Tape = game.Tape{Game: t.rules.ID, Version: t.rules.Version, Options: options, Seed: t.lobby.newSeed()}
	t.GameID, t.Underway, t.Began, t.Result, t.Unrated = rand.Text(), false, 0, nil, false
	t.state = t.rules.New(options, t.Tape.Seed)
	t.moves, t.clock = 0, clock{}
	t.saveWhole()
	t.stepped(0)
}

func (t *Table) rematch() {
	t.Tape.Options.Round++
	t.deal()
}

// Sender is where a batch of moves or a watch comes from. Only Browser is required.
type Sender struct {
	Browser Browser
	// Tab tells apart a browser's pages. A tab that sends moves is not signalled about
	// them, since it gets the table as their answer.
	Tab string
	// Batch is the same when the same moves are sent again.
	Batch string
}

// Play applies a browser's moves in order. It applies none unless all are for its own
// seats, or if it has applied this batch already.
func (t *Table) Play(from Sender, moves []game.Move) error {
	browser := from.Browser
	return t.do(func() error {
		for _, m := range moves {
			if !t.holds(browser, m.Seat) {
				return ErrNotYourSeat
			}
		}
		d := t.see(browser)
		if d == nil || d.batches.repeat(from.Batch) {
			return nil
		}
		t.lastUsed = time.Now()
		t.heardFrom(from)
		for _, m := range moves {
			t.catchUp()
			// An earlier move of the batch may have given up the seat.
			if t.closed || !t.holds(browser, m.Seat) {
				break
			}
			if refusal, ok := errors.AsType[game.Refusal](t.play(m)); ok && refusal != game.Ignored {
				d.notice = game.Text(refusal)
			}
		}
		t.lobby.moves.Add(int64(len(moves)))
		t.publishExcept(from)
		return nil
	})
}

// play applies one move of a person.
func (t *Table) play(m game.Move) error {
	now := t.runUntilNow()
	switch {
	case m.Verb == game.Again:
		return t.askAgain(m.Seat)
	case m.Verb == game.Claim:
		return t.claim(m.Seat)
	case m.Verb == game.Leave:
		t.leave(m.Seat)
		return nil
	case t.short():
		return game.Refusal("Waiting for another player to join.")
	case t.Result != nil:
		return game.Ignored
	}
	underway, began := t.Underway, t.Began
	if !underway {
		t.Underway, t.Began = true, now
		t.Unrated = slices.ContainsFunc(t.Seats, func(s *seat) bool { return !s.Player.Account })
	}
	if err := t.apply(m, now); err != nil {
		t.Underway, t.Began = underway, began
		return err
	}
	if !underway {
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
	t.stepped(now)
	return nil
}

// stepped follows every change to the game.
func (t *Table) stepped(now time.Duration) {
	t.Tape.Clock = now
	t.changed = true
	for _, d := range t.devices {
		d.notice = ""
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

// endAtMoveLimit settles a game of one seat as it stands, or the limit would be a way to
// void a loss. Any other game is stopped.
func (t *Table) endAtMoveLimit(now time.Duration) {
	if len(t.Seats) == 1 && t.moves == MaxMoves {
		_ = t.apply(game.NewMove(1, game.Leave), now) // if it is refused, the game is stopped below
	}
	if t.Result == nil {
		t.halt("The game was stopped at the limit of 20,000 moves.")
	}
}

func (t *Table) halt(reason game.Text) {
	t.finish(game.Shared(t.Tape.Options.Seats(), game.None, game.Stopped, reason))
}

func (t *Table) finish(result game.Result) {
	t.dropPlans()
	t.Result, t.ended, t.changed = &result, time.Now(), true
	t.saveWhole()
	if !t.Underway {
		return
	}
	players := make([]game.PlayerID, len(t.Seats))
	for i, s := range t.Seats {
		players[i] = s.Player.ID
		if result.Scores[i].Outcome == game.Win {
			s.Player.Wins++
			s.Won++
		}
	}
	t.saveResult(game.Record{
		ID: t.GameID, Tape: t.Tape, Result: result, Players: players,
		Ended: t.ended, Length: t.Tape.Clock - t.Began, Unrated: t.Unrated,
	})
}

func (t *Table) askAgain(seat game.Seat) error {
	if t.Result == nil {
		return game.Refusal("This game is not over yet.")
	}
	s := t.seat(seat)
	s.Again, s.Left, t.changed = true, false, true
	t.saveWhole()
	t.rematchIfAgreed()
	return nil
}

// rematchIfAgreed deals once every device that is still at the table has asked.
func (t *Table) rematchIfAgreed() {
	asked := map[Browser]bool{}
	for _, s := range t.Seats {
		if s.Again && !s.Left {
			asked[s.Browser] = true
		}
	}
	waiting := slices.ContainsFunc(t.Seats, func(s *seat) bool { return !s.isBot() && !s.Left && !asked[s.Browser] })
	if len(asked) == 0 || waiting {
		return
	}
	t.rematch()
}

// close ends the table for good. What it still has to save stays queued.
func (t *Table) close() {
	t.stop()
	t.saving.remove = true
	t.saveWhole()
	t.lobby.forget(t)
}

// stop ends everything that the table has running.
func (t *Table) stop() {
	t.closed = true
	t.dropPlans()
	if t.timer != nil {
		t.timer.Stop()
	}
	for _, w := range t.watches {
		w.changed()
	}
}
