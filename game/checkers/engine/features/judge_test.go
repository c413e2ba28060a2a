package features

import (
	"math/rand/v2"
	"testing"

	"slapjack/game/checkers/board"
)

// plainScore works the network out one neuron at a time, from nothing.
func plainScore(w *Network, p board.Position) int {
	var s Sheet
	s.Describe(p)
	if s.Rout {
		return s.Base
	}
	var total int64
	for n := range Neurons {
		var sum int64
		for _, i := range s.Planes.AppendInputs(nil) {
			sum += int64(w.In[i][n])
		}
		if sum > 0 {
			total += sum * sum * int64(w.Out[n])
		}
	}
	return (s.Base + int(total/(Unit*Unit*Unit))) / s.Damping
}

func TestAJudgeAgreesWithThePlainSumsWhateverItSawBefore(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	var w Weights
	for n := range Neurons {
		w.Network.Out[n] = int16(rng.IntN(2001) - 1000)
		for i := range Inputs {
			w.Network.In[i][n] = int16(rng.IntN(2*MostInputWeight+1) - MostInputWeight)
		}
	}
	// The largest sums of either sign, in lanes side by side.
	for i := range Inputs {
		w.Network.In[i][0], w.Network.In[i][1] = -MostInputWeight, MostInputWeight
	}
	judge := w.Pack().Judge()
	for range 20 {
		p := board.Start()
		for ply := 0; ply < 150 && !p.Stuck(); ply++ {
			got, want := judge.Score(p), plainScore(&w.Network, p)
			if got != want {
				t.Fatalf("%s scores %d, not %d", p.FEN(), got, want)
			}
			moves := p.Moves()
			p = p.Play(moves[rng.IntN(len(moves))])
		}
	}
}
