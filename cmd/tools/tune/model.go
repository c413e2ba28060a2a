package main

import (
	"math"
	"math/rand/v2"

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

// model is the evaluation while it is being fitted to the share of the point.
type model struct {
	terms   [features.Count]term
	network network
}

func newModel(samples []sample, restraint float64, rng *rand.Rand) *model {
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
	m.network.scatter(rng)
	for f := range m.terms {
		m.terms[f].pull = restraint * spread / float64(max(1, seen[f]))
	}
	return m
}

// learn takes a step towards a sample's label. The pace falls from 1 to 0 over the whole fitting.
func (m *model) learn(s sample, pace float64) {
	var sheet features.Sheet
	sheet.Describe(s.position)
	if sheet.Rout {
		return
	}
	earliness := 2*float64(sheet.Pieces)/features.FullBoard - 1
	score := float64(sheet.Base) + m.sum(&sheet.Mover, earliness) - m.sum(&sheet.Waiter, earliness)
	score += m.network.judge(sheet.Planes)
	miss := (shareOf(score/float64(sheet.Damping)) - s.share) / float64(sheet.Damping)
	m.correct(&sheet.Mover, miss, earliness, firstStride*pace)
	m.correct(&sheet.Waiter, -miss, earliness, firstStride*pace)
	m.network.correct(float32(miss), pace)
}

func (m *model) sum(side *features.List, earliness float64) (sum float64) {
	for _, f := range side.All() {
		sum += m.terms[f].middle.value + earliness*m.terms[f].slope.value
	}
	return sum
}

func (m *model) correct(side *features.List, miss, earliness, stride float64) {
	for _, f := range side.All() {
		m.terms[f].middle.descend(miss, m.terms[f].pull, stride)
		m.terms[f].slope.descend(miss*earliness, m.terms[f].pull, stride)
	}
}

func (m *model) weights() *features.Weights {
	rounded := func(worth float64) int16 { return int16(math.Round(worth * features.Grain)) }
	w := &features.Weights{Network: m.network.rounded()}
	for f, t := range m.terms {
		w.Features[f] = features.Weight{Early: rounded(t.middle.value + t.slope.value), Late: rounded(t.middle.value - t.slope.value)}
	}
	return w
}
