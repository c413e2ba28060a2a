package lessons

import (
	"math/rand/v2"
	"slices"
	"testing"

	"slapjack/game"
	"slapjack/game/blackjack"
	"slapjack/game/blackjack/solver"
	"slapjack/game/cards"
)

func TestQuizzesHaveTheAnswersThatPlayersLearn(t *testing.T) {
	want := map[ID][]string{
		Rules:    {"hard 12", "soft 19", "150", "an ordinary 21", "stands", "it is lost"},
		Strategy: {"stand", "hit", "double", "hit", "hit", "double", "split", "stand"},
		Advanced: {"a 6", "A natural pays 6:5", "+2", "+2", "the minimum"},
	}
	for _, lesson := range All {
		var got []string
		for _, q := range lesson.Quiz() {
			if q.Right < 0 || q.Why.IsZero() {
				t.Fatalf("%q has no right answer, or no reason", q.Prompt)
			}
			got = append(got, q.Answers[q.Right].String())
		}
		if !slices.Equal(got, want[lesson.ID]) {
			t.Errorf("%s: %q", lesson.ID, got)
		}
	}
}

func TestMarking(t *testing.T) {
	quiz := All[0].Quiz()
	for answers, want := range map[Answers]int{"022110": 6, "02-111": 4, "------": 0} {
		if mark, err := quiz.Mark(answers); err != nil || mark != (Mark{want, 6}) {
			t.Errorf("%s: %+v, %v", answers, mark, err)
		}
	}
	for _, answers := range []Answers{"", "0221100", "922110", "02211!"} {
		if _, err := quiz.Mark(answers); err == nil {
			t.Errorf("%q was marked", answers)
		}
	}
	var p Progress
	p.TookQuiz(Rules, Mark{5, 6})
	p.TookQuiz(Rules, Mark{2, 6})
	if p.Quizzes[Rules].Right != 5 {
		t.Errorf("the best mark was lost: %+v", p)
	}
}

func TestAMissedHandReturnsUntilItIsLearnt(t *testing.T) {
	table, rng := blackjack.Tables[1], rand.New(rand.NewPCG(1, 1))
	missed := NewDrill(table.Level, solver.Situation{Hand: solver.Hand{7, cards.King}, Up: cards.Queen})
	var p Progress
	p.Drilled(missed, false)
	if _, again := (Progress{Reviews: p.Reviews, Strategy: Tally{Asked: 9}}).NextDrill(blackjack.Tables[0], rng); again {
		t.Error("it came back under other rules")
	}
	var returns []int
	for range 60 {
		d, again := p.NextDrill(table, rng)
		if again {
			returns = append(returns, p.Strategy.Asked)
			if d != (Drill{Table: game.Medium, Cards: [2]cards.Rank{10, 7}, Up: 10}) {
				t.Fatalf("%+v came back", d)
			}
		}
		p.Drilled(d, !again || len(returns) != 2)
	}
	// The second return is missed, which starts the gaps again.
	if !slices.Equal(returns, []int{3, 10, 13, 20, 36}) || len(p.Reviews) != 0 || p.Strategy != (Tally{61, 59, 50, 50}) {
		t.Errorf("it came back after %v answers, leaving %+v", returns, p)
	}
}

func TestDrillsFollowTheChartAndMissesAreBounded(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	var p Progress
	for _, table := range blackjack.Tables {
		for range 500 {
			d, _ := Progress{}.NextDrill(table, rng)
			s := d.Situation()
			exception := slices.ContainsFunc(table.Chart().Exceptions, func(e solver.Exception) bool { return NewDrill(table.Level, e.Situation) == d })
			if s.Natural() || exception || table.Check(s) != nil {
				t.Fatalf("%+v drills %+v", table.Level, s)
			}
			p.Drilled(d, false)
		}
	}
	if len(p.Reviews) != mostReviews {
		t.Errorf("%d hands are kept", len(p.Reviews))
	}
}

func TestTheCountRunsThroughAShoe(t *testing.T) {
	tags := map[cards.Rank]int{2: 1, 3: 1, 4: 1, 5: 1, 6: 1, 10: -1, cards.Jack: -1, cards.Queen: -1, cards.King: -1, cards.Ace: -1}
	d, running, seen := Deal{Shoe: 9, Size: 20}, 0, 0
	for ; d.Shoe == 9; d = d.Next() {
		dealt, before, after := d.Cards()
		if before.Running != running {
			t.Errorf("%+v starts at %d, want %d", d, before.Running, running)
		}
		for _, c := range dealt {
			running += tags[c.Rank()]
			seen++
		}
		if after != (blackjack.Count{Running: running, Unseen: 104 - seen}) {
			t.Errorf("%+v ends at %+v, want %d", d, after, running)
		}
	}
	if seen != countingCut || d.From != 0 {
		t.Errorf("%d cards, and then %+v", seen, d)
	}
	for _, bad := range []Deal{{Size: 7}, {Size: 10, From: 71}, {Size: 10, From: -1}} {
		if bad.Check() == nil {
			t.Errorf("%+v is accepted", bad)
		}
	}
}

func TestCountsAreReadAsPeopleTypeThem(t *testing.T) {
	for text, want := range map[string]int{"3": 3, " +3 ": 3, "-2": -2, "− 2": -2, "0": 0} {
		if n, err := ParseCount(text); n != want || err != nil {
			t.Errorf("%q is %d, %v", text, n, err)
		}
	}
	for _, text := range []string{"", "two", "1.5", "99999999"} {
		if _, err := ParseCount(text); err == nil {
			t.Errorf("%q is a count", text)
		}
	}
}

func TestOnlyAnAdvantageIsWorthABet(t *testing.T) {
	if none, some := (CountEdge{0, -0.004}).Kelly(10_000), (CountEdge{4, 0.013}).Kelly(10_000); none != 0 || some != 100 {
		t.Errorf("%d and %d", none, some)
	}
}
