package blackjack

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"slapjack/game/blackjack"
	"slapjack/game/blackjack/lessons"
	"slapjack/game/blackjack/solver"
	"slapjack/game/cards"
	"slapjack/game/phrase"
	"slapjack/views/ui"
	"slapjack/views/ui/felt"
)

// Blackjack's own pages.
const (
	HomePath     = "/blackjack"
	SolverPath   = "/blackjack/solver"
	LearnPath    = "/blackjack/learn"
	ChartsPath   = "/blackjack/charts"
	DrillPath    = "/blackjack/drills/strategy"
	CountingPath = "/blackjack/drills/counting"
)

// Game is one player against the house.
var Game = &felt.Game{
	Rules: blackjack.Rules,
	Blurb: "Beat the dealer to 21 for play chips, with lessons, a coach and an exact solver at your side.",
	Art:   ui.Fan("KH AS"),
	Gist: [3]felt.Lesson{
		{Cards: "AS KH", Text: "Get closer to 21 than the dealer."},
		{Cards: "KD 9S 5C", Text: "Go over 21, and you lose."},
		{Text: "Everyone plays alone, for play chips."},
	},
	Exercises: []felt.Exercise{
		{Title: "Blackjack lessons", Blurb: "Rules, strategy and counting, each with a quiz.", Path: LearnPath},
		{Title: "Strategy drill", Blurb: "One hand after another, with your weak spots dealt more often.", Path: DrillPath},
		{Title: "Counting drill", Blurb: "Keep the count as the cards go by.", Path: CountingPath},
	},
	Links:  []ui.Link{{Label: "Learn", Path: LearnPath}, {Label: "Solver", Path: SolverPath}},
	Styles: styles,
	Help:   help(),
	Board:  felt.Board(board),
}

// LessonPath is the path of a lesson.
func LessonPath(id lessons.ID) string { return LearnPath + "/" + string(id) }

// DealPath is the path of a deal of the counting drill.
func DealPath(d lessons.Deal) string {
	return fmt.Sprintf("%s?shoe=%d&from=%d&size=%d", CountingPath, d.Shoe, d.From, d.Size)
}

func queryPath(path string, q solver.Query) string { return path + "?" + q.Encode() }

func solvePath(r solver.Rules, s solver.Situation) string {
	return queryPath(SolverPath, solver.Query{Rules: r, Situation: s})
}

// face gives a rank a suit to be pictured in, by its place in a hand.
func face(r cards.Rank, place int) cards.Card { return cards.New(r, cards.Suit(place%4)) }

func faces(h solver.Hand) string {
	codes := make([]string, len(h))
	for i, r := range h {
		codes[i] = face(r, i).String()
	}
	return strings.Join(codes, " ")
}

func index(r cards.Rank) string { return solver.Hand{r}.Spelled() }

// number writes a true minus sign, and no sign on what rounds to zero.
func number(format string, n float64) phrase.Message {
	unsigned := phrase.Decimal(strings.Replace(format, "+", "", 1), math.Abs(n))
	switch {
	case !strings.ContainsAny(fmt.Sprintf(format, n), "123456789"):
		return unsigned
	case n < 0:
		return phrase.Of("−{Number}", unsigned)
	default:
		return phrase.Decimal(format, n)
	}
}

func percent(share float64) phrase.Message { return number("%.1f%%", 100*share) }

func edge(r solver.Rules) phrase.Message { return number("%.4f%%", 100*r.HouseEdge()) }

// span is a length within a bar.
func span(share float64) string { return fmt.Sprintf("%.1f%%", 100*math.Abs(share)) }

func cost(chips float64) phrase.Message {
	if chips < 0.1 {
		return phrase.Of("under 0.1 chips")
	}
	return phrase.Of("{Chips} chips", phrase.Decimal("%.1f", chips))
}

// stacked is the bet that the player has put together from chips, or 0.
func stacked(t felt.Table, v blackjack.View) int {
	n, err := strconv.Atoi(t.Query.Get("bet"))
	if err != nil || n < blackjack.MinBet || n > v.MostBet() || n%blackjack.MinBet != 0 {
		return 0
	}
	return n
}

// nextBet is what the main button bets: the stack, or else the last bet again.
func nextBet(t felt.Table, v blackjack.View) (label phrase.Key, amount int) {
	stack := stacked(t, v)
	switch {
	case stack > 0:
		return "Bet {Chips} ## place it", stack
	case v.Bet > 0 && v.Bet <= v.MostBet():
		return "Repeat {Chips}", v.Bet
	default:
		return "Bet {Chips} ## place it", blackjack.MinBet
	}
}

func playLabel(p solver.Play) phrase.Message { return phrase.Capital(phrase.Of(p.Said())) }
