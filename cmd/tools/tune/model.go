package main

import (
	"math"

	"slapjack/game/checkers/engine/features"
)

// firstStride is the size of the first steps, in hundredths of a man.
const firstStride = 4

// parameter is a number fitted by AdaGrad: its steps shrink as its gradients add up.
type parameter struct{ value, squares float64 }

func (p *parameter) descend(gradient, pull, stride float64) {
	gradient += pull * p.value
	p.squares += gradient * gradient
	p.value -= stride * gradient / math.Sqrt(p.squares+0.05)
}

// term is a feature's weight in mid-game, and how it changes with the pieces left. So what is
// learnt in one part of the game carries over to the others.
type term struct {
	middle, slope parameter
	// pull is the restraint, shared out among the positions that have the feature.
	pull float64
}

// model is a logistic regression of the share of the point on the features.
type model [features.Count]term

func newModel(samples []sample, restraint float64) *model {
	var seen [features.Count]int
	var sheet features.Sheet
	for _, s := range samples {
		sheet.Describe(s.position)
		for _, side := range []*features.List{&sheet.Mover, &sheet.Waiter} {
			for _, f := range side.All() {
				seen[f]++
			}
		}
	}
	m := new(model)
	for f := range m {
		m[f].pull = restraint * spread / float64(max(1, seen[f]))
	}
	return m
}

func (m *model) learn(s sample, stride float64) {
	var sheet features.Sheet
	sheet.Describe(s.position)
	earliness := 2*float64(sheet.Pieces)/features.FullBoard - 1
	score := float64(sheet.Base) + m.sum(&sheet.Mover, earliness) - m.sum(&sheet.Waiter, earliness)
	miss := (shareOf(score/float64(sheet.Damping)) - s.share) / float64(sheet.Damping)
	m.correct(&sheet.Mover, miss, earliness, stride)
	m.correct(&sheet.Waiter, -miss, earliness, stride)
}

func (m *model) sum(side *features.List, earliness float64) (sum float64) {
	for _, f := range side.All() {
		sum += m[f].middle.value + earliness*m[f].slope.value
	}
	return sum
}

func (m *model) correct(side *features.List, miss, earliness, stride float64) {
	for _, f := range side.All() {
		m[f].middle.descend(miss, m[f].pull, stride)
		m[f].slope.descend(miss*earliness, m[f].pull, stride)
	}
}

func (m *model) weights() *features.Weights {
	rounded := func(worth float64) int16 { return int16(math.Round(worth * features.Grain)) }
	w := new(features.Weights)
	for f, t := range m {
		w[f] = features.Weight{Early: rounded(t.middle.value + t.slope.value), Late: rounded(t.middle.value - t.slope.value)}
	}
	return w
}
