package lessons

import (
	"math/rand/v2"
	"slices"

	"slapjack/game"
	"slapjack/game/blackjack"
	"slapjack/game/blackjack/solver"
	"slapjack/game/cards"
)

// reviewGaps is how many other hands come before a missed one returns. Each right answer
// moves it on to the next gap, and after the last it counts as learnt.
var reviewGaps = []int{2, 6, 15}

// mostReviews bounds a profile's list of missed hands. The oldest goes first.
const mostReviews = 100

// Drill is one hand of the strategy drill.
type Drill struct {
	Table game.Level    `json:"table"`
	Cards [2]cards.Rank `json:"cards"`
	Up    cards.Rank    `json:"up"`
	// Drawn has any further cards, as solver.Hand writes them. Only a hand from a sitting has
	// those, or is AfterSplit.
	Drawn      string `json:"drawn,omitempty"`
	AfterSplit bool   `json:"afterSplit,omitempty"`
}

// NewDrill names a hand by its values, in one order. A card from a split pair stays first.
func NewDrill(table game.Level, s solver.Situation) Drill {
	hand := make(solver.Hand, len(s.Hand))
	for i, r := range s.Hand {
		hand[i] = solver.Value(r)
	}
	free := hand
	if s.AfterSplit {
		free = hand[1:]
	}
	slices.SortFunc(free, func(a, b cards.Rank) int { return slices.Index(solver.Values, b) - slices.Index(solver.Values, a) })
	return Drill{Table: table, Cards: [2]cards.Rank(hand), Up: solver.Value(s.Up), Drawn: hand[2:].String(), AfterSplit: s.AfterSplit}
}

// Situation is the hand as the solver takes it.
func (d Drill) Situation() solver.Situation {
	drawn, _ := solver.ParseHand(d.Drawn) // NewDrill wrote it
	return solver.Situation{Hand: append(d.Cards[:], drawn...), Up: d.Up, AfterSplit: d.AfterSplit}
}

// Review is a hand that was missed.
type Review struct {
	Drill
	// Due is the number of hands answered at which it returns.
	Due int `json:"due"`
	// Passed counts the right answers since the miss.
	Passed int `json:"passed"`
}

// NextDrill returns the missed hand that has been due longest, or else a new one.
func (p Progress) NextDrill(table blackjack.Table, rng *rand.Rand) (d Drill, missed bool) {
	due := p.Strategy.Asked + 1
	for _, r := range p.ReviewsAt(table.Level) {
		if r.Due < due {
			d = r.Drill
			due = r.Due
			missed = true
		}
	}
	if missed {
		return d, true
	}
	// Of two cells the closer decision is taken, so that standing on 20 comes up seldom.
	chart := table.Chart()
	cell := randomCell(chart, rng)
	other := randomCell(chart, rng)
	if other.Margin < cell.Margin {
		cell = other
	}
	return NewDrill(table.Level, solver.Situation{Hand: cell.Hands[rng.IntN(len(cell.Hands))], Up: cell.Up}), false
}

func randomCell(chart *solver.Chart, rng *rand.Rand) solver.Cell {
	for {
		row := chart.Rows[rng.IntN(len(chart.Rows))]
		if row.Kind != solver.Soft || row.Number != 21 {
			return row.Cells[rng.IntN(len(row.Cells))]
		}
	}
}

// ReviewsAt lists the missed hands of one table.
func (p Progress) ReviewsAt(table game.Level) []Review {
	return slices.DeleteFunc(slices.Clone(p.Reviews), func(r Review) bool { return r.Table != table })
}

// Drilled counts an answer, and plans when the hand returns.
func (p *Progress) Drilled(d Drill, right bool) {
	p.Strategy.Add(right)
	review := Review{Drill: d}
	i := slices.IndexFunc(p.Reviews, func(r Review) bool { return r.Drill == d })
	if i >= 0 {
		if right {
			review.Passed = p.Reviews[i].Passed + 1
		}
		p.Reviews = slices.Delete(p.Reviews, i, i+1)
	}
	if right && i < 0 || review.Passed == len(reviewGaps) {
		return
	}
	review.Due = p.Strategy.Asked + reviewGaps[review.Passed]
	p.plan(review)
}

func (p *Progress) plan(r Review) {
	p.Reviews = append(p.Reviews[max(0, len(p.Reviews)+1-mostReviews):], r)
}

// Asks tells whether the drill may deal a hand: any first two cards, or one that is to come back.
func (p Progress) Asks(d Drill) bool {
	return d.Drawn == "" && !d.AfterSplit || slices.ContainsFunc(p.Reviews, func(r Review) bool { return r.Drill == d })
}
