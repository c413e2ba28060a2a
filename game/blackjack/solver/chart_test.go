package solver

import (
	"math"
	"slices"
	"strconv"
	"testing"

	"slapjack/game/phrase"
)

func TestChartsEqualPublishedBasicStrategy(t *testing.T) {
	published := reference(t, "blackjack-basic-strategy.csv", 36)
	for decks := 4; decks <= MaxDecks; decks++ {
		chart := Rules{Decks: decks, Natural: ThreeToTwo}.Chart()
		for _, want := range published {
			kind := Kind(want[0])
			number, _ := strconv.Atoi(want[1])
			if kind == Pairs {
				number = int(situation(t, want[1], "2").Hand[0])
			} else if kind == Hard && number == 21 {
				continue // two cards cannot make it
			}
			for i, cell := range chart.row(kind, number).Cells {
				if cell.Code() != want[2+i] {
					t.Errorf("%d decks, %s %s against %s: %s, want %s", decks, kind, want[1], cell.Up, cell.Code(), want[2+i])
				}
			}
		}
	}
}

func TestEveryCellOpensAHandThatTheSolverPlaysTheSameWay(t *testing.T) {
	for _, r := range everyRuleSet() {
		for _, row := range r.Chart().Rows {
			for _, cell := range row.Cells {
				if len(cell.Hands) == 0 {
					t.Fatalf("%+v: no hand for %s %d against %s", r, row.Kind, row.Number, cell.Up)
				}
				if best := analyse(t, r, Situation{Hand: cell.Hands[0], Up: cell.Up}).Options.Best(); best != cell.Best {
					t.Errorf("%+v: %s against %s is %s, and its cell says %s", r, cell.Hands[0], cell.Up, best, cell.Best)
				}
			}
		}
	}
}

func TestSixDecksHaveOneException(t *testing.T) {
	got := Standard.Chart().Exceptions
	if len(got) != 1 || got[0].Hand.String() != "T,2" || got[0].Up != 4 || got[0].Best != Hit || math.Abs(got[0].Gain-0.000751) > 1e-6 {
		t.Errorf("%+v", got)
	}
}

func TestChartsFollowTheRules(t *testing.T) {
	chart := Rules{Decks: 6, HitsSoft17: true, Surrender: true, Natural: ThreeToTwo}.Chart()
	const six, ace = 4, 9
	for want, cell := range map[string]Cell{
		"Dh": chart.row(Hard, 11).Cells[ace], "Ds": chart.row(Soft, 19).Cells[six],
		"Rh": chart.row(Hard, 16).Cells[ace], "Rs": chart.row(Hard, 17).Cells[ace], "Rp": chart.row(Pairs, 8).Cells[ace],
	} {
		if cell.Code() != want {
			t.Errorf("%+v, want %s", cell, want)
		}
	}
}

func TestSayings(t *testing.T) {
	chart := Standard.Chart()
	var all [][2]string
	for _, m := range slices.Concat(chart.Maxims(Hard), chart.Maxims(Soft), chart.Maxims(Pairs)) {
		all = append(all, [2]string{phrase.Capital(m.Hands).String(), phrase.Capital(m.Rule).String()})
	}
	for _, want := range [][2]string{
		{"5 to 8", "Always hit."},
		{"13 to 16", "Stand against 2 to 6; otherwise hit."},
		{"Soft 13 and 14", "Double against 5 and 6; otherwise hit."},
		{"Soft 18", "Stand against 2, 7 and 8; double against 3 to 6; otherwise hit."},
		{"9s", "Split against 2 to 6, 8 and 9; otherwise stand."},
		{"Aces", "Always split."},
	} {
		if !slices.Contains(all, want) {
			t.Errorf("%q is not among %q", want, all)
		}
	}
}

func (c *Chart) row(kind Kind, number int) Row {
	return c.Rows[slices.IndexFunc(c.Rows, func(r Row) bool { return r.Kind == kind && r.Number == number })]
}
