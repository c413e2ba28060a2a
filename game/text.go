package game

import (
	"fmt"
	"iter"
	"strconv"
	"strings"
	"time"

	"slapjack/game/phrase"
)

// Text is a sentence for players. Rules do not know names or keyboards, so "{1}" stands
// for the name of seat 1, and "{play1}" or "{slap2}" for a key.
type Text string

// Who is the argument of a message that names a seat.
func Who(s Seat) phrase.Arg { return who[s] }

// who is made once, since every move names someone.
var who = func() (args [MostSeats + 1]phrase.Arg) {
	for s, name := range placeholders {
		args[s] = phrase.Verbatim("Who", name)
	}
	return args
}()

// Rival is the argument of a message that names a second seat.
func Rival(s Seat) phrase.Arg { return phrase.Verbatim("Rival", placeholders[s]) }

var placeholders = [MostSeats + 1]string{1: "{1}", "{2}", "{3}", "{4}", "{5}", "{6}", "{7}", "{8}"}

// Piece is one stretch of a Text: exactly one field is set.
type Piece struct {
	Words string
	Seat  Seat
	Key   string
}

// Pieces splits the text at its placeholders.
func (t Text) Pieces() iter.Seq[Piece] {
	return func(yield func(Piece) bool) {
		for rest := string(t); rest != ""; {
			words, after, _ := strings.Cut(rest, "{")
			if words != "" && !yield(Piece{Words: words}) {
				return
			}
			var token string
			token, rest, _ = strings.Cut(after, "}")
			if token != "" && !yield(placeholder(token)) {
				return
			}
		}
	}
}

func placeholder(token string) Piece {
	if len(token) == 1 && token[0] >= '1' && token[0] <= '0'+MostSeats {
		return Piece{Seat: Seat(token[0] - '0')}
	}
	return Piece{Key: token}
}

// Fill returns plain text with each seat's name in place.
func (t Text) Fill(name func(Seat) string) string {
	var b strings.Builder
	for p := range t.Pieces() {
		b.WriteString(p.Words)
		b.WriteString(p.Key)
		if p.Seat != Nobody {
			b.WriteString(name(p.Seat))
		}
	}
	return b.String()
}

// Clock writes a length as a stopwatch shows it, in minutes and whole seconds: "2:05".
func Clock(d time.Duration) string {
	seconds := int(d / time.Second)
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

// Count writes a number with its noun: "1 card", "2 cards".
func Count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return strconv.Itoa(n) + " " + many
}
