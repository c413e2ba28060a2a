package solver

import (
	"iter"
	"slices"
	"strconv"

	"slapjack/game/cards"
	"slapjack/game/phrase"
)

// Maxim is some rows of a chart as a rule to learn: "13 to 16", "stand against 2 to 6; otherwise hit."
type Maxim struct{ Hands, Rule phrase.Message }

// Maxims puts one part of the chart into words.
func (c *Chart) Maxims(kind Kind) (maxims []Maxim) {
	rows := slices.DeleteFunc(slices.Clone(c.Rows), func(r Row) bool { return r.Kind != kind })
	for _, run := range runs(rows, func(r Row) string { return r.rule().Stored() }) {
		hands := span(run, Row.name)
		if kind == Soft {
			hands = phrase.Of("soft {Totals}", hands)
		}
		maxims = append(maxims, Maxim{hands, run[0].rule()})
	}
	return maxims
}

func (r Row) name() phrase.Message {
	if r.Kind == Pairs {
		return phrase.Of(plural(cards.Rank(r.Number)))
	}
	return phrase.Literal(strconv.Itoa(r.Number))
}

func (c Cell) upCard() phrase.Message {
	if c.Up == cards.Ace {
		return phrase.Of("ace")
	}
	return phrase.Literal(c.Up.Name())
}

func (r Row) rule() phrase.Message {
	usual := r.Cells[len(r.Cells)-1].Best
	var plays []Play
	against := map[Play][]phrase.Message{}
	for play, run := range runs(r.Cells, func(c Cell) Play { return c.Best }) {
		if play != usual && against[play] == nil {
			plays = append(plays, play)
		}
		against[play] = append(against[play], span(run, Cell.upCard))
	}
	if len(plays) == 0 {
		return phrase.Of("always {Play}.", usual.Said())
	}
	rule := phrase.Of("otherwise {Play}.", usual.Said())
	for _, play := range slices.Backward(plays) {
		rule = phrase.Of("{Play} against {Cards}; {Rest}", play.Said(), phrase.Series(against[play]...), rule)
	}
	return rule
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
func span[T any](run []T, name func(T) phrase.Message) phrase.Message {
	switch len(run) {
	case 1:
		return name(run[0])
	case 2:
		return phrase.List(name(run[0]), name(run[1]))
	default:
		return phrase.Of("{First} to {Last} ## a range", name(run[0]), name(run[len(run)-1]))
	}
}
