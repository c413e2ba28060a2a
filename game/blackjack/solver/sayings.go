package solver

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"slapjack/game/cards"
)

// Saying is some rows of a chart as a rule to learn: "13 to 16", "Stand against 2 to 6; otherwise hit."
type Saying struct{ Hands, Rule string }

// Sayings puts one part of the chart into words.
func (c *Chart) Sayings(kind Kind) []Saying {
	rows := slices.DeleteFunc(slices.Clone(c.Rows), func(r Row) bool { return r.Kind != kind })
	var sayings []Saying
	for rule, run := range runs(rows, Row.rule) {
		hands := span(run, Row.name)
		if kind == Soft {
			hands = "soft " + hands
		}
		sayings = append(sayings, Saying{Capital(hands), rule})
	}
	return sayings
}

func (r Row) name() string {
	if r.Kind == Pairs {
		return plural(cards.Rank(r.Number))
	}
	return strconv.Itoa(r.Number)
}

func (r Row) rule() string {
	usual := r.Cells[len(r.Cells)-1].Best
	var plays []Play
	against := map[Play][]string{}
	for play, run := range runs(r.Cells, func(c Cell) Play { return c.Best }) {
		if play != usual && against[play] == nil {
			plays = append(plays, play)
		}
		against[play] = append(against[play], span(run, func(c Cell) string { return strings.ToLower(c.Up.Name()) }))
	}
	if len(plays) == 0 {
		return "Always " + string(usual) + "."
	}
	var rule strings.Builder
	for _, play := range plays {
		rule.WriteString(string(play) + " against " + strings.Join(against[play], ", ") + "; ")
	}
	return Capital(rule.String()) + "otherwise " + string(usual) + "."
}

// runs yields each stretch of neighbours that share a key.
func runs[T any, K comparable](list []T, key func(T) K) iter.Seq2[K, []T] {
	return func(yield func(K, []T) bool) {
		for len(list) > 0 {
			shared, n := key(list[0]), 1
			for n < len(list) && key(list[n]) == shared {
				n++
			}
			if !yield(shared, list[:n]) {
				return
			}
			list = list[n:]
		}
	}
}

// span names a run: "4", "4 and 5", or "4 to 6".
func span[T any](run []T, name func(T) string) string {
	switch len(run) {
	case 1:
		return name(run[0])
	case 2:
		return name(run[0]) + " and " + name(run[1])
	default:
		return name(run[0]) + " to " + name(run[len(run)-1])
	}
}
