package blackjack

import (
	"slices"

	"slapjack/game/blackjack/solver"
	"slapjack/game/phrase"
)

// costliestKept is how many mistakes a summary lists.
const costliestKept = 5

// misplayedKept is how many hands a sitting passes on to the drill.
const misplayedKept = 100

// tie is a difference in value that is only rounding.
const tie = 1e-9

// decision is a choice that the player faced. With no plays offered, it was insurance.
type decision struct {
	solver.Situation
	round, bet int
	offered    []solver.Play
	chosen     solver.Play
	insured    bool
}

// Advice is the coach's word on a decision.
type Advice struct {
	solver.Situation
	// Best is empty if the decision is insurance, which is best declined.
	Best     solver.Play
	Argument phrase.Message
}

func advice(s solver.Situation, best solver.Play, argument phrase.Message) Advice {
	return Advice{Situation: s, Best: best, Argument: argument}
}

// Mistake is a decision that was not the best.
type Mistake struct {
	Advice
	Round  int
	Chosen solver.Play
	// Cost is the chips that it gave away, on average.
	Cost float64
}

// Act is what the player did: "standing".
func (m Mistake) Act() phrase.Key {
	if m.Chosen == "" {
		return "insuring"
	}
	return m.Chosen.Act()
}

// Review sums up the decisions of a sitting.
type Review struct {
	Decisions, Best int
	Cost            float64
	// Costliest has the worst mistakes, the worst first.
	Costliest []Mistake
	// Misplayed has the hands of the latest mistakes other than insurance, in order.
	Misplayed []solver.Situation
}

// Accuracy is the best plays as a percentage, rounded down so that 100 means all of them.
func (r Review) Accuracy() (percent int, ok bool) {
	if r.Decisions == 0 {
		return 0, false
	}
	return 100 * r.Best / r.Decisions, true
}

// coach judges decisions as the solver does: from a full shoe, knowing nothing of the count.
type coach struct {
	table  Table
	review Review
	latest Mistake
}

func (c *coach) judge(d decision) {
	c.review.Decisions++
	loss := c.loss(d)
	if loss < tie {
		c.review.Best++
		return
	}
	c.latest = Mistake{Advice: c.advise(d.Situation, d.offered), Round: d.round, Chosen: d.chosen, Cost: loss * float64(d.bet)}
	c.review.Cost += c.latest.Cost
	hands := c.review.Misplayed
	if d.offered != nil {
		c.review.Misplayed = slices.Concat(hands[max(0, len(hands)+1-misplayedKept):], []solver.Situation{d.Situation})
	}
	worst := c.review.Costliest
	place := len(worst)
	for place > 0 && worst[place-1].Cost < c.latest.Cost {
		place--
	}
	// A new slice, since views share the old one.
	c.review.Costliest = slices.Concat(worst[:place], []Mistake{c.latest}, worst[place:])[:min(len(worst)+1, costliestKept)]
}

// loss is what a decision gave away, for each chip of the bet.
func (c *coach) loss(d decision) float64 {
	switch {
	case d.insured:
		_, value := c.table.Insurance(d.Hand)
		return -value
	case d.offered == nil:
		return 0
	}
	options := c.table.Rank(d.Situation, d.offered)
	value, _ := options.Value(d.chosen)
	return options[0].Value - value
}

func (c *coach) advise(s solver.Situation, offered []solver.Play) Advice {
	if offered == nil {
		ten, _ := c.table.Insurance(s.Hand)
		return advice(s, "", phrase.Of("The hole card is a ten {Share} of the time, and 2:1 needs 33.3%.", phrase.Decimal("%.1f%%", 100*ten)))
	}
	analysis, err := c.table.Analyse(s)
	if err != nil {
		panic(err) // the cards came from this shoe
	}
	best := c.table.Rank(s, offered).Best()
	return advice(s, best, analysis.Argument(best))
}
