package main

import (
	"bufio"
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"

	"slapjack/game/checkers/board"
)

// sample is a position without a capture, and the share of the point that its mover can expect.
type sample struct {
	position board.Position
	share    float64
}

// spread is the lead that makes the odds e to 1. It sets the scale: a man comes out near 100.
const spread = 55

func shareOf(score float64) float64 { return 1 / (1 + math.Exp(-score/spread)) }

// readGames returns the samples of each game in a file that the play command wrote.
func readGames(path string, hindsight float64) (games [][]sample, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	lines := bufio.NewScanner(file)
	lines.Buffer(nil, 1<<20)
	for lines.Scan() {
		samples, err := samplesOf(strings.Fields(lines.Text()), hindsight)
		if err != nil {
			return nil, fmt.Errorf("%s, line %d: %w", path, len(games)+1, err)
		}
		games = append(games, samples)
	}
	return games, lines.Err()
}

// samplesOf labels each position with a blend of its own score and the label of the next one.
// That is less noisy than the game's result, and sees further than the search did.
func samplesOf(record []string, hindsight float64) (samples []sample, err error) {
	if len(record)%2 != 0 {
		return nil, fmt.Errorf("%s has no score", record[len(record)-1])
	}
	var later sample
	for i := len(record) - 2; i >= 0; i -= 2 {
		p, err := board.ParseFEN(record[i])
		if err != nil {
			return nil, err
		}
		score, err := strconv.Atoi(record[i+1])
		if err != nil {
			return nil, err
		}
		s := sample{p, shareOf(float64(score))}
		if i < len(record)-2 {
			if later.position.Turn != p.Turn {
				later.share = 1 - later.share
			}
			s.share += hindsight * (later.share - s.share)
		}
		later = s
		if p.Jumpers() == 0 {
			samples = append(samples, s)
		}
	}
	return samples, nil
}
