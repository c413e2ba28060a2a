package solver

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"slapjack/game/cards"
	"slapjack/game/phrase"
)

// Kind is one of a chart's three parts.
type Kind string

// The kinds of hand.
const (
	Hard  Kind = "hard"
	Soft  Kind = "soft"
	Pairs Kind = "pair"
)

// Chart is basic strategy for some rules. It is shared, and never changed.
type Chart struct {
	Rules Rules
	Rows  []Row
	// Exceptions are the hands whose own best play is not their cell's.
	Exceptions []Exception
}

// Row is a total, or a pair, against each of Values.
type Row struct {
	Kind Kind
	// Number is the total, or the value of the paired card.
	Number int
	Cells  []Cell
}

// Cell is the play that is best on average over the two-card hands of a row.
type Cell struct {
	Up   cards.Rank
	Best Play
	// Otherwise is the play for a hand that cannot double or surrender, if Best is one of those.
	Otherwise Play
	// Margin is how far Best is ahead of the next play.
	Margin float64
	// Hands lists the hands for which Best is the best play, the likeliest first.
	Hands []Hand
}

// Exception is a hand that is better played another way than its cell says.
type Exception struct {
	Situation
	Best, Charted Play
	Gain          float64
}

var charts = newCache[Rules, *Chart](16)

// Chart works out basic strategy.
func (r Rules) Chart() *Chart {
	return charts.get(r, func() *Chart {
		c := &Chart{Rules: r}
		for total := 5; total <= 20; total++ {
			// Pairs have their own rows, but two cards make hard 20 in no other way.
			c.addRow(Hard, total, func(h Hand) bool { return h.Total() == Total{pips: total} && (!h.Pair() || total == 20) })
		}
		for total := 13; total <= 21; total++ {
			c.addRow(Soft, total, func(h Hand) bool { return h.Total() == Total{total - 10, true} })
		}
		for _, v := range Values {
			c.addRow(Pairs, int(v), func(h Hand) bool { return h.Pair() && h[0] == v })
		}
		return c
	})
}

func (c *Chart) addRow(kind Kind, number int, belongs func(Hand) bool) {
	hands := slices.DeleteFunc(openings(), func(h Hand) bool { return !belongs(h) })
	row := Row{Kind: kind, Number: number}
	for _, up := range Values {
		row.Cells = append(row.Cells, c.cell(hands, up))
	}
	c.Rows = append(c.Rows, row)
}

func (c *Chart) cell(hands []Hand, up cards.Rank) Cell {
	sh := c.Rules.sheet(up)
	weight := func(h Hand) float64 {
		unseen := sh.shoe.without(h...)
		return sh.shoe.chanceOf(h) * unseen.noNatural(up)
	}
	slices.SortStableFunc(hands, func(a, b Hand) int { return cmp.Compare(weight(b), weight(a)) })
	all := 0.0
	for _, h := range hands {
		all += weight(h)
	}

	plays := c.Rules.Plays(Situation{Hand: hands[0], Up: up})
	mean := make(Options, len(plays))
	for _, h := range hands {
		for i, o := range sh.values(c.Rules, Situation{Hand: h, Up: up}, plays) {
			mean[i] = Option{o.Play, mean[i].Value + o.Value*weight(h)/all}
		}
	}
	cell := Cell{Up: up, Best: mean.ranked().Best(), Margin: mean[0].Value - mean[1].Value}
	firstOnly := func(o Option) bool { return o.Play == Double || o.Play == Surrender }
	if firstOnly(mean[0]) {
		cell.Otherwise = slices.DeleteFunc(mean, firstOnly).Best()
	}

	for _, h := range hands {
		s := Situation{Hand: h, Up: up}
		own := c.Rules.Rank(s, plays)
		if own.Best() == cell.Best {
			cell.Hands = append(cell.Hands, h)
		} else {
			charted, _ := own.Value(cell.Best)
			c.Exceptions = append(c.Exceptions, Exception{s, own.Best(), cell.Best, own[0].Value - charted})
		}
	}
	return cell
}

var playLetters = map[Play]string{Hit: "H", Stand: "S", Double: "D", Split: "P", Surrender: "R"}

// Code is the cell as charts write it: "H", or "Ds" for double, or else stand.
func (c Cell) Code() string { return playLetters[c.Best] + strings.ToLower(playLetters[c.Otherwise]) }

// Said is Advice for any language.
func (c Cell) Said() phrase.Message {
	if c.Otherwise == "" {
		return phrase.Of(c.Best.Said())
	}
	return phrase.Of("{Play}, or else {Otherwise}", c.Best.Said(), c.Otherwise.Said())
}

// Label heads the row: "16", "A, 7" or "8, 8".
func (r Row) Label() string {
	if r.Kind == Hard {
		return strconv.Itoa(r.Number)
	}
	return r.Cells[0].Hands[0].Spelled()
}
