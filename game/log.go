package game

import (
	"bytes"
	"cmp"
	"fmt"
	"iter"
	"strconv"
	"strings"
	"time"
)

// Log is the accepted moves of a game, one a line, each after its time in milliseconds:
//
//	1200 1 play
//	1630 2 slap 1 243
type Log []byte

// Add returns the log with one more move.
func (l Log) Add(at time.Duration, m Move) Log {
	l = strconv.AppendInt(l, at.Milliseconds(), 10)
	return append(m.appendTo(append(l, ' ')), '\n')
}

// Len is the number of moves.
func (l Log) Len() int { return bytes.Count(l, []byte{'\n'}) }

// Verbs yields the seat and the verb of each move.
func (l Log) Verbs() iter.Seq2[Seat, Verb] {
	return func(yield func(Seat, Verb) bool) {
		for line := range strings.Lines(string(l)) {
			words := strings.Fields(line)
			seat, _ := strconv.Atoi(words[1]) // Add wrote it
			if !yield(Seat(seat), Verb(words[2])) {
				return
			}
		}
	}
}

// Tape is all that is needed to play a game again.
type Tape struct {
	Game    ID      `json:"game"`
	Version int     `json:"version"`
	Options Options `json:"options"`
	Seed    Seed    `json:"seed"`
	Log     Log     `json:"log"`
	// Clock is how far the game's time had run.
	Clock time.Duration `json:"clock"`
}

// Replay deals the tape's game and plays it. It calls step, if not nil, with the deal and
// after each move and each deadline.
func (r *Rules) Replay(t Tape, step func(s State, now time.Duration)) (State, error) {
	if t.Version > r.Version || t.Version < cmp.Or(r.Oldest, r.Version) {
		return nil, fmt.Errorf("this program does not have version %d of the rules of %s", t.Version, r.Name)
	}
	t.Options.Version = t.Version
	if step == nil {
		step = func(State, time.Duration) {}
	}
	s := r.New(t.Options, t.Seed)
	step(s, 0)
	runUntil := func(now time.Duration) {
		for due, ok := s.Deadline(); ok && due <= now; due, ok = s.Deadline() {
			s.Advance(due)
			step(s, due)
		}
	}
	for line := range strings.Lines(string(t.Log)) {
		at, m, err := r.parseEntry(line)
		if err == nil {
			runUntil(at)
			err = s.Apply(m, at)
		}
		if err != nil {
			return nil, fmt.Errorf("replaying %q: %w", line, err)
		}
		step(s, at)
	}
	runUntil(t.Clock)
	return s, nil
}

func (r *Rules) parseEntry(line string) (time.Duration, Move, error) {
	millis, text, _ := strings.Cut(strings.TrimSpace(line), " ")
	n, err := strconv.ParseInt(millis, 10, 64)
	if err != nil {
		return 0, Move{}, err
	}
	m, err := r.Verbs.Parse(text)
	return time.Duration(n) * time.Millisecond, m, err
}
