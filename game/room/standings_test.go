package room

import (
	"slices"
	"testing"

	"slapjack/game"
	"slapjack/game/phrase"
)

func TestTablePoints(t *testing.T) {
	for _, test := range []struct{ standing, want []int }{
		{[]int{1, 0}, []int{2, 0}},
		{[]int{1, 1}, []int{0, 0}},
		{[]int{5, 9, 5, 1}, []int{1, 4, 1, 0}},
		{[]int{9, 9, 1}, []int{1, 1, 0}},
	} {
		result := game.Ranked(len(test.standing), func(n game.Seat) int { return test.standing[n-1] }, game.Stopped, phrase.Say("table.called-off"))
		for seat, want := range test.want {
			if got := TablePoints(result.Scores, seat); got != want {
				t.Errorf("%v: seat %d gets %d, want %d", test.standing, seat+1, got, want)
			}
		}
	}
}

func TestArenaPoints(t *testing.T) {
	win, draw, hasty := game.Score{Outcome: game.Win}, game.Score{Outcome: game.Draw}, game.Score{Outcome: game.Draw, Hasty: true}
	var e Entry
	for i, step := range []struct {
		score game.Score
		rival MemberID
		want  int
	}{{win, 2, 2}, {win, 0, 1}, {win, 3, 2}, {win, 0, 1}, {win, 2, 4}, {draw, 3, 2}, {draw, 2, 1}, {hasty, 3, 0}, {draw, 0, 0}, {win, 2, 2}} {
		if got := e.Count(step.score, step.rival); got != step.want {
			t.Errorf("game %d gives %d, want %d", i+1, got, step.want)
		}
	}
}

func TestTiesGoByWinsAndThenByWhoWasBeaten(t *testing.T) {
	entries := map[MemberID]Entry{
		1: {Tally: Tally{Points: 4, Wins: 1}},
		2: {Tally: Tally{Points: 4, Wins: 2}, Beaten: map[MemberID]int{5: 2}},
		3: {Tally: Tally{Points: 4, Wins: 2}, Beaten: map[MemberID]int{1: 1, 5: 1}},
		4: {Tally: Tally{Points: 4, Wins: 2}, Beaten: map[MemberID]int{2: 1, 5: 1}},
	}
	got := ArenaStandings([]MemberID{1, 2, 3, 4, 5}, func(id MemberID) Entry { return entries[id] }, 0)
	if want := []Placed{{3, 1}, {4, 1}, {2, 3}, {1, 4}, {5, 5}}; !slices.Equal(got, want) || !slices.Equal(Leaders(got), []MemberID{3, 4}) {
		t.Errorf("%v, want %v", got, want)
	}
}
