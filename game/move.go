package game

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"slapjack/game/phrase"
)

// Verb is the word that names a kind of move.
type Verb string

// Verbs that every table knows. Only Resign and Leave reach the rules.
const (
	Resign Verb = "resign"
	Leave  Verb = "leave"
	Again  Verb = "again"
	Claim  Verb = "claim"
	Pause  Verb = "pause"
	Resume Verb = "resume"
	React  Verb = "react"
	Emblem Verb = "emblem"
)

// The host's verbs, for before a game begins. Start reaches only rules whose Grammar has it.
const (
	Start  Verb = "start"
	AddBot Verb = "addbot"
	// Free takes a seat's number, and perhaps its emblem, so as not to free whoever has moved up into it.
	Free Verb = "free"
	// HeadStart takes a seat's number and milliseconds.
	HeadStart Verb = "headstart"
)

// Arranges tells whether a verb changes the seats.
func (v Verb) Arranges() bool { return v == AddBot || v == Free || v == HeadStart }

// Reactions lists what can follow React.
var Reactions = []string{"applause", "laugh", "wow", "oops", "luck", "well-played"}

// Verbs that a table between devices plays for a seat when its player goes and returns, if the
// game's Grammar has them. People cannot play them.
const (
	Away Verb = "away"
	Back Verb = "back"
)

// MaxMoveLength is the longest line that can be a move, in bytes.
const MaxMoveLength = 100

// Move is one action of one seat. As text it is the seat, the verb and the arguments:
// "2 slap 17 243".
type Move struct {
	Seat Seat
	Verb Verb
	Args []string
}

// NewMove builds a move whose arguments are numbers.
func NewMove(seat Seat, verb Verb, numbers ...int) Move {
	m := Move{Seat: seat, Verb: verb}
	for _, n := range numbers {
		m.Args = append(m.Args, strconv.Itoa(n))
	}
	return m
}

// Number returns argument i, if the move has it and it is a number.
func (m Move) Number(i int) (int, bool) {
	if i >= len(m.Args) {
		return 0, false
	}
	n, err := strconv.ParseUint(m.Args[i], 10, 31)
	return int(n), err == nil
}

func (m Move) String() string { return string(m.appendTo(nil)) }

func (m Move) appendTo(b []byte) []byte {
	b = strconv.AppendInt(b, int64(m.Seat), 10)
	b = append(append(b, ' '), m.Verb...)
	for _, arg := range m.Args {
		b = append(append(b, ' '), arg...)
	}
	return b
}

// Syntax tells whether a move has the arguments that its verb takes.
type Syntax func(Move) bool

// Bare is the syntax of a verb without arguments.
func Bare(m Move) bool { return len(m.Args) == 0 }

// Numbers is the syntax of a verb that takes whole numbers.
func Numbers(least, most int) Syntax {
	return func(m Move) bool {
		for i := range m.Args {
			if _, ok := m.Number(i); !ok {
				return false
			}
		}
		return len(m.Args) >= least && len(m.Args) <= most
	}
}

// OneOf is the syntax of a verb that takes one of a few words.
func OneOf(words ...string) Syntax {
	return func(m Move) bool { return len(m.Args) == 1 && slices.Contains(words, m.Args[0]) }
}

// Grammar lists verbs beyond those that every table knows.
type Grammar map[Verb]Syntax

var commonVerbs = Grammar{
	Resign: Bare, Leave: Bare, Again: Bare, Claim: Bare, Pause: Bare, Resume: Bare, React: OneOf(Reactions...), Emblem: OneOf(Emblems...),
	Start: Bare, AddBot: OneOf(string(Easy), string(Medium), string(Hard)), HeadStart: Numbers(2, 2),
	Free: func(m Move) bool {
		_, numbered := m.Number(0)
		return numbered && (len(m.Args) == 1 || len(m.Args) == 2 && slices.Contains(Emblems, m.Args[1]))
	},
}

// ErrUnknownVerb is wrapped by the error for a verb that a grammar does not have.
var ErrUnknownVerb = phrase.Error("this game has no verb")

// Parse reads a move, in any case and with any spacing.
func (g Grammar) Parse(line string) (Move, error) {
	if len(line) > MaxMoveLength {
		return Move{}, phrase.Error("a move is at most {Most} characters long", MaxMoveLength)
	}
	words := strings.Fields(strings.ToLower(line))
	if len(words) < 2 || len(words[0]) != 1 || words[0][0] < '1' || words[0][0] > '0'+MostSeats {
		return Move{}, phrase.Error("{Line} is not a move: write a seat from 1 to {Most}, then a verb, as in \"1 play\"", fmt.Sprintf("%q", line), MostSeats)
	}
	m := Move{Seat: Seat(words[0][0] - '0'), Verb: Verb(words[1])}
	if len(words) > 2 {
		m.Args = words[2:]
	}
	fits, known := g[m.Verb]
	if !known {
		fits, known = commonVerbs[m.Verb]
	}
	if !known {
		return Move{}, phrase.Error("{Line} is not a move: {Cause} {Verb}", fmt.Sprintf("%q", line), ErrUnknownVerb, fmt.Sprintf("%q", m.Verb))
	}
	if !fits(m) {
		return Move{}, phrase.Error("{Line} is not a move: {Verb} does not take those arguments", fmt.Sprintf("%q", line), fmt.Sprintf("%q", m.Verb))
	}
	return m, nil
}
