package views

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"slapjack/game/blackjack"
	"slapjack/game/blackjack/lessons"
	"slapjack/game/blackjack/solver"
	"slapjack/game/cards"
)

// Blackjack's own pages.
const (
	BlackjackHomePath     = "/blackjack"
	BlackjackSolverPath   = "/blackjack/solver"
	BlackjackLearnPath    = "/blackjack/learn"
	BlackjackChartsPath   = "/blackjack/charts"
	BlackjackDrillPath    = "/blackjack/drills/strategy"
	BlackjackCountingPath = "/blackjack/drills/counting"
)

// Blackjack is one player against the house.
var Blackjack = &Game{
	Rules: blackjack.Rules,
	Blurb: "Beat the dealer to 21 for play chips, with lessons, a coach and an exact solver at your side.",
	Art:   fan("KH AS"),
	Home:  BlackjackHomePath,
	Links: []Link{{"Learn", BlackjackLearnPath}, {"Solver", BlackjackSolverPath}},
	Help:  blackjackHelp(),
	Board: board(blackjackBoard),
}

// BlackjackLessonPath is the path of a lesson.
func BlackjackLessonPath(id lessons.ID) string { return BlackjackLearnPath + "/" + string(id) }

// BlackjackDealPath is the path of a deal of the counting drill.
func BlackjackDealPath(d lessons.Deal) string {
	return fmt.Sprintf("%s?shoe=%d&from=%d&size=%d", BlackjackCountingPath, d.Shoe, d.From, d.Size)
}

func blackjackQueryPath(path string, q solver.Query) string { return path + "?" + q.Encode() }

func blackjackSolvePath(r solver.Rules, s solver.Situation) string {
	return blackjackQueryPath(BlackjackSolverPath, solver.Query{Rules: r, Situation: s})
}

// blackjackFace gives a rank a suit to be pictured in, by its place in a hand.
func blackjackFace(r cards.Rank, place int) cards.Card { return cards.New(r, cards.Suit(place%4)) }

func blackjackFaces(h solver.Hand) string {
	codes := make([]string, len(h))
	for i, r := range h {
		codes[i] = blackjackFace(r, i).String()
	}
	return strings.Join(codes, " ")
}

func blackjackIndex(r cards.Rank) string { return solver.Hand{r}.Spelled() }

// blackjackNumber writes a true minus sign, and no sign on what rounds to zero.
func blackjackNumber(format string, n float64) string {
	text := fmt.Sprintf(format, n)
	if !strings.ContainsAny(text, "123456789") {
		return strings.TrimLeft(text, "+-")
	}
	return strings.Replace(text, "-", "−", 1)
}

func blackjackPercent(share float64) string { return blackjackNumber("%.1f%%", 100*share) }

func blackjackEdge(r solver.Rules) string { return blackjackNumber("%.4f%%", 100*r.HouseEdge()) }

// blackjackSpan is a length within a bar.
func blackjackSpan(share float64) string { return fmt.Sprintf("%.1f%%", 100*math.Abs(share)) }

func blackjackCost(chips float64) string {
	if chips < 0.1 {
		return "under 0.1 chips"
	}
	return fmt.Sprintf("%.1f chips", chips)
}

// blackjackStack is the bet that the player has put together from chips, or 0.
func blackjackStack(t Table, v blackjack.View) int {
	n, err := strconv.Atoi(t.Query.Get("bet"))
	if err != nil || n < blackjack.MinBet || n > v.MostBet() || n%blackjack.MinBet != 0 {
		return 0
	}
	return n
}

// blackjackNextBet is what the main button bets: the stack, or else the last bet again.
func blackjackNextBet(t Table, v blackjack.View) (label string, amount int) {
	switch stack := blackjackStack(t, v); {
	case stack > 0:
		return "Bet", stack
	case v.Bet > 0 && v.Bet <= v.MostBet():
		return "Repeat", v.Bet
	default:
		return "Bet", blackjack.MinBet
	}
}
