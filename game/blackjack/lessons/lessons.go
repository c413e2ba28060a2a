// Package lessons has Blackjack's quizzes and drills, and a player's progress in them.
// Every answer about a hand comes from the solver.
package lessons

import (
	"fmt"
	"math"
	"slices"
	"sync"

	"slapjack/game/blackjack/solver"
	"slapjack/game/phrase"
)

// ID names a lesson in URLs and in stored progress.
type ID string

// The lessons.
const (
	Rules    ID = "rules"
	Strategy ID = "strategy"
	Advanced ID = "advanced"
)

// Lesson is a title and a quiz. Its text is a template.
type Lesson struct {
	ID    ID
	Title string
	Quiz  func() Quiz
}

// All lists the lessons in order.
var All = []Lesson{
	{Rules, "Rules", sync.OnceValue(rulesQuiz)},
	{Strategy, "Basic strategy", sync.OnceValue(strategyQuiz)},
	{Advanced, "Advanced", sync.OnceValue(advancedQuiz)},
}

// Find returns a lesson.
func Find(id ID) (Lesson, bool) {
	i := slices.IndexFunc(All, func(l Lesson) bool { return l.ID == id })
	if i < 0 {
		return Lesson{}, false
	}
	return All[i], true
}

// Progress is what is kept with a profile.
type Progress struct {
	// Quizzes has the best mark of each quiz taken.
	Quizzes  map[ID]Mark `json:"quizzes,omitempty"`
	Strategy Tally       `json:"strategy"`
	Counting Tally       `json:"counting"`
	Reviews  []Review    `json:"reviews,omitempty"`
	// LastSitting is the Key of the latest Sitting whose mistakes went into Reviews.
	LastSitting int64 `json:"lastSitting,omitempty"`
	// Shoes has the latest deal that was answered from each of the last few shoes.
	Shoes []Deal `json:"shoes,omitempty"`
}

// Mark is a score in a quiz.
type Mark struct {
	Right int `json:"right"`
	Of    int `json:"of"`
}

// Tally is the answers given in a drill.
type Tally struct {
	Asked      int `json:"asked"`
	Right      int `json:"right"`
	Streak     int `json:"streak"`
	BestStreak int `json:"bestStreak"`
}

// Add counts one answer.
func (t *Tally) Add(right bool) {
	t.Asked++
	if !right {
		t.Streak = 0
		return
	}
	t.Right++
	t.Streak++
	t.BestStreak = max(t.BestStreak, t.Streak)
}

// TookQuiz keeps a mark unless there is a better one.
func (p *Progress) TookQuiz(id ID, mark Mark) {
	if p.Quizzes == nil {
		p.Quizzes = map[ID]Mark{}
	}
	if mark.Right >= p.Quizzes[id].Right {
		p.Quizzes[id] = mark
	}
}

// RuleChange is what one rule does to the house edge of solver.Standard.
type RuleChange struct {
	Name  string
	Rules solver.Rules
}

// Shift is the change in the house edge.
func (c RuleChange) Shift() float64 { return c.Rules.HouseEdge() - solver.Standard.HouseEdge() }

func changed(name phrase.Key, change func(*solver.Rules)) RuleChange {
	c := RuleChange{string(name), solver.Standard}
	change(&c.Rules)
	return c
}

// RuleChanges lists the rules that the advanced lesson compares.
var RuleChanges = []RuleChange{
	changed("One deck", func(r *solver.Rules) { r.Decks = 1 }),
	changed("Late surrender", func(r *solver.Rules) { r.Surrender = true }),
	changed("Eight decks", func(r *solver.Rules) { r.Decks = 8 }),
	changed("The dealer hits soft 17", func(r *solver.Rules) { r.HitsSoft17 = true }),
	changed("A natural pays 6:5", func(r *solver.Rules) { r.Natural = solver.SixToFive }),
}

// CountEdge is the player's advantage at a true count.
type CountEdge struct {
	TrueCount int
	Advantage float64
}

// roundVariance is about the variance of a round, in squared bets.
const roundVariance = 1.3

// Kelly is the bet that grows a bankroll fastest, or 0 where no bet does.
func (e CountEdge) Kelly(bankroll int) int {
	return int(math.Round(max(0, e.Advantage) / roundVariance * float64(bankroll)))
}

// CountEdges is the advantage at a few true counts, under the standard rules.
var CountEdges = sync.OnceValue(func() []CountEdge {
	var edges []CountEdge
	for count := -2; count <= 6; count += 2 {
		edges = append(edges, CountEdge{count, -solver.Standard.EdgeAtCount(count)})
	}
	return edges
})

// Signed writes a count: "+2", "0", "−1".
func Signed(n int) string {
	switch {
	case n < 0:
		return fmt.Sprint("−", -n)
	case n > 0:
		return fmt.Sprint("+", n)
	default:
		return "0"
	}
}
