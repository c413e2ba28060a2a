package views

import (
	"fmt"
	"net/url"
	"unicode/utf8"

	"github.com/a-h/templ"

	"slapjack/game"
	"slapjack/game/table"
)

// Game is how one game looks.
type Game struct {
	Rules *game.Rules
	// Blurb is one sentence for the landing page, and Art is the picture above it.
	Blurb string
	Art   templ.Component
	// Home, when set, is the path of the game's own front page, in place of its rules page.
	Home string
	// Links lead to the game's other pages.
	Links []Link
	// Help is the rules, for the rules page and the table's own sheet. Headings start at h2.
	Help templ.Component
	// Board draws the game inside #table, on every update and in replays.
	Board func(Table) templ.Component
	// Pads, when set, draws controls that never change, once, around the board.
	Pads func(Table) templ.Component
	// ReplayLinks, when set, adds links to each step of a replay.
	ReplayLinks func(t Table, gameID string) []Link
}

// Link is a label and a route's path.
type Link struct{ Label, Path string }

// board adapts a template that takes one game's own view.
func board[V game.View](draw func(Table, V) templ.Component) func(Table) templ.Component {
	return func(t Table) templ.Component { return draw(t, t.View.(V)) }
}

func (g *Game) rulesPath() string { return "/rules/" + string(g.Rules.ID) }

func (g *Game) homePath() string {
	if g.Home != "" {
		return g.Home
	}
	return g.rulesPath()
}

// Table is a live table, or one step of a replay, as one browser sees it.
type Table struct {
	*table.Snapshot
	Game *Game
	// Query holds what the player has picked but not yet played, such as half a jump.
	// A push has none.
	Query    url.Values
	InReplay bool
}

// Path is the table's route.
func (t Table) Path() string { return "/t/" + string(t.Code) }

// Acting returns the seat whose turn it is, if this browser can move for it now.
func (t Table) Acting() (game.Seat, bool) {
	return t.Turn, t.Phase == game.Playing && t.Holds(t.Turn)
}

func (t Table) online() bool { return t.Options.Opponent == game.Online }

// short is true while too few players have joined to start.
func (t Table) short() bool { return t.Seats[len(t.Seats)-1].Free }

// wordy is true when the message, with its names, needs smaller type to fit its box.
func (t Table) wordy() bool {
	const fits = 110
	length := 0
	for p := range t.Message.Pieces() {
		length += len(p.Words) + min(len(p.Key), 3)
		if p.Seat != game.Nobody {
			length += utf8.RuneCountInString(t.Name(p.Seat))
		}
	}
	return length > fits || t.Unsaved
}

func (t Table) seatList() []game.Seat {
	seats := make([]game.Seat, len(t.Seats))
	for i := range seats {
		seats[i] = game.Seat(i + 1)
	}
	return seats
}

// mine is the browser's seats as digits. When it changes, the script loads the page again.
func (t Table) mine() string {
	digits := make([]byte, len(t.Mine))
	for i, s := range t.Mine {
		digits[i] = '0' + byte(s)
	}
	return string(digits)
}

// move writes a line for a button's value: move(1, "flip", 12).
func move[A int | string](seat game.Seat, verb game.Verb, arg A) string {
	return fmt.Sprint(bareMove(seat, verb), " ", arg)
}

func bareMove(seat game.Seat, verb game.Verb) string { return game.NewMove(seat, verb).String() }

// tally is the number beside a seat's name: its cards or its score.
type tally struct {
	cards, score bool
	n            int
}

func cardsHeld(n int) tally { return tally{cards: true, n: n} }
func points(n int) tally    { return tally{score: true, n: n} }

var opponentLabels = map[game.Opponent]string{
	game.Here:     "Two on this device",
	game.Computer: "Against a bot",
	game.Online:   "Play a friend",
	game.Solo:     "On your own",
}
