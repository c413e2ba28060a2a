package main

import (
	"math"
	"math/rand/v2"

	"slapjack/game/checkers/engine/features"
)

const (
	// batch is the number of samples whose gradients make one step of the network.
	batch = 512
	// networkStride is the size of its first steps.
	networkStride = 0.005
	// decay is the share of a step by which every weight shrinks.
	decay = 0.01
	// outputScale is what a weight of one out of a neuron is worth, in hundredths of a man. It
	// makes all the weights of a like size, so that one stride suits them.
	outputScale = 30
)

// row has a number for each neuron.
type row [features.Neurons]float32

func (r *row) add(other *row) {
	for i := 0; i < len(r)-3; i += 4 {
		r[i] += other[i]
		r[i+1] += other[i+1]
		r[i+2] += other[i+2]
		r[i+3] += other[i+3]
	}
}

// adamRow is weights fitted by Adam: each steps by its mean gradient, over that gradient's usual size.
type adamRow struct{ value, gradient, mean, meanSquare row }

func (r *adamRow) descend(stride, limit float32) {
	for n, gradient := range &r.gradient {
		if gradient == 0 {
			continue
		}
		r.mean[n] += 0.1 * (gradient - r.mean[n])
		r.meanSquare[n] += 0.005 * (gradient*gradient - r.meanSquare[n])
		size := float32(math.Sqrt(float64(r.meanSquare[n]))) + 1e-6
		value := r.value[n] - stride*(r.mean[n]/size+decay*r.value[n])
		r.value[n] = min(max(value, -limit), limit)
	}
	r.gradient = row{}
}

// network is a features.Network while it is being fitted.
type network struct {
	in  [features.Inputs]adamRow
	out adamRow
	// inputs and sums belong to the position last judged. A negative sum is kept as zero.
	inputs  []int
	sums    row
	samples int
}

// scatter gives the neurons different weights, without which they would all learn the same.
func (w *network) scatter(rng *rand.Rand) {
	for n := range features.Neurons {
		for i := range w.in {
			w.in[i].value[n] = float32(rng.NormFloat64() / 10)
		}
	}
}

func (w *network) judge(planes features.Planes) float64 {
	w.inputs = planes.AppendInputs(w.inputs[:0])
	w.sums = row{}
	for _, i := range w.inputs {
		w.sums.add(&w.in[i].value)
	}
	var score float32
	for n := range w.sums {
		sum := max(w.sums[n], 0)
		w.sums[n] = sum
		score += sum * sum * w.out.value[n]
	}
	return float64(score * outputScale)
}

// correct learns from how far the last position judged missed its label.
func (w *network) correct(miss float32, pace float64) {
	var blame row
	for n, sum := range &w.sums {
		w.out.gradient[n] += miss * sum * sum
		blame[n] = 2 * miss * sum * w.out.value[n]
	}
	for _, i := range w.inputs {
		w.in[i].gradient.add(&blame)
	}
	w.samples++
	if w.samples%batch == 0 {
		stride := float32(networkStride * pace)
		for i := range w.in {
			w.in[i].descend(stride, features.MostInputWeight/features.Unit)
		}
		w.out.descend(stride, math.MaxInt16/features.Unit/outputScale)
	}
}

func (w *network) rounded() (rounded features.Network) {
	units := func(weight float32) int16 { return int16(math.Round(float64(weight * features.Unit))) }
	for n := range features.Neurons {
		rounded.Out[n] = units(w.out.value[n] * outputScale)
		for i := range w.in {
			rounded.In[i][n] = units(w.in[i].value[n])
		}
	}
	return rounded
}
