package main

import (
	"fmt"
	"math"
)

// tally is the result of a match.
type tally struct {
	// games counts losses, draws and wins.
	games [3]int
	// shares holds the share of the points from each opening, whose two games are not independent.
	shares []float64
}

// add takes the half points from an opening's two games.
func (t *tally) add(first, second int) {
	t.games[first]++
	t.games[second]++
	t.shares = append(t.shares, float64(first+second)/4)
}

// String gives the score with its 95% margin.
func (t tally) String() string {
	var sum, squares float64
	for _, share := range t.shares {
		sum, squares = sum+share, squares+share*share
	}
	n := float64(len(t.shares))
	mean := sum / n
	margin := 1.96 * math.Sqrt(max(0, squares/n-mean*mean)/n)
	return fmt.Sprintf("won %d, drew %d, lost %d: %.1f%% ± %.1f", t.games[2], t.games[1], t.games[0], 100*mean, 100*margin)
}
