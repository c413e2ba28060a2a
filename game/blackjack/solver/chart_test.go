package solver

import (
	"math"
	"strconv"
	"testing"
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
			for i, cell := range chart.Row(kind, number).Cells {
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
					t.Fatalf("%s: no hand for %s %d against %s", r, row.Kind, row.Number, cell.Up)
				}
				if best := analyse(t, r, Situation{Hand: cell.Hands[0], Up: cell.Up}).Options.Best(); best != cell.Best {
					t.Errorf("%s: %s against %s is %s, and its cell says %s", r, cell.Hands[0], cell.Up, best, cell.Best)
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
		"Dh": chart.Row(Hard, 11).Cells[ace], "Ds": chart.Row(Soft, 19).Cells[six],
		"Rh": chart.Row(Hard, 16).Cells[ace], "Rs": chart.Row(Hard, 17).Cells[ace], "Rp": chart.Row(Pairs, 8).Cells[ace],
	} {
		if cell.Code() != want {
			t.Errorf("%+v, want %s", cell, want)
		}
	}
}

func TestRowSummaries(t *testing.T) {
	chart := Standard.Chart()
	for want, row := range map[string]Row{
		"Stand against 4 to 6; otherwise hit.":                              chart.Row(Hard, 12),
		"Always split.":                                                     chart.Row(Pairs, 8),
		"Split against 2 to 6 and 8 to 9; otherwise stand.":                 chart.Row(Pairs, 9),
		"Stand against 2 and 7 to 8; double against 3 to 6; otherwise hit.": chart.Row(Soft, 18),
	} {
		if got := row.Summary(); got != want {
			t.Errorf("%q, want %q", got, want)
		}
	}
}
