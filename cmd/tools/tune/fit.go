package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"

	"slapjack/game/checkers/engine/features"
)

type fitCommand struct {
	Games     []string `arg:"" help:"Files that the play command wrote."`
	Out       string   `default:"game/checkers/engine/weights.bin" help:"Where to write the weights."`
	Epochs    int      `default:"8" help:"Passes over the positions."`
	Hindsight float64  `default:"0.8" help:"How much of a position's label comes from the next one's, from 0 to 1."`
	Restraint float64  `default:"0.001" help:"How hard each weight is pulled towards zero."`
}

// heldOutEvery is how often a game is kept from the fitting, to measure the error on.
const heldOutEvery = 25

func (c *fitCommand) Run(ctx context.Context, out io.Writer) error {
	var training, heldOut []sample
	for _, path := range c.Games {
		games, err := readGames(path, c.Hindsight)
		if err != nil {
			return err
		}
		for i, samples := range games {
			if i%heldOutEvery == 0 {
				heldOut = append(heldOut, samples...)
			} else {
				training = append(training, samples...)
			}
		}
	}
	if len(training) == 0 || len(heldOut) == 0 {
		return errors.New("there are too few games to fit weights to")
	}

	rng := rand.New(rand.NewPCG(1, 1))
	m := newModel(training, c.Restraint, rng)
	fmt.Fprintf(out, "%d positions; held-out error %.5f\n", len(training), errorOf(m.weights(), heldOut))
	for epoch := range c.Epochs {
		if err := ctx.Err(); err != nil {
			return err
		}
		rng.Shuffle(len(training), func(i, j int) { training[i], training[j] = training[j], training[i] })
		for i, s := range training {
			done := float64(epoch) + float64(i)/float64(len(training))
			m.learn(s, 1-done/float64(c.Epochs))
		}
		fmt.Fprintf(out, "epoch %d: held-out error %.5f\n", epoch+1, errorOf(m.weights(), heldOut))
	}
	data, err := m.weights().MarshalBinary()
	if err != nil {
		return err
	}
	return os.WriteFile(c.Out, data, 0o644)
}

// errorOf is the root mean square of the errors in the expected share of the point.
func errorOf(w *features.Weights, samples []sample) float64 {
	judge := w.Pack().Judge()
	var sum float64
	for _, s := range samples {
		miss := shareOf(float64(judge.Score(s.position))) - s.share
		sum += miss * miss
	}
	return math.Sqrt(sum / float64(len(samples)))
}
