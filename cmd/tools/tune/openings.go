package main

import (
	"math/rand/v2"
	"slices"

	"slapjack/game/checkers/board"
)

// mostOpeningPlies keeps the list of all openings short enough to make at once.
const mostOpeningPlies = 8

// matchOpenings shuffles every position some plies into a game that has level armies and no capture
// to make. No engine has a say in them, so a seed means the same openings at every commit.
func matchOpenings(plies int, seed uint64) []board.Position {
	openings := []board.Position{board.Start()}
	for range plies {
		openings = successors(openings)
	}
	openings = slices.DeleteFunc(openings, func(p board.Position) bool {
		return p.Jumpers() != 0 || p.Black.Len() != p.White.Len()
	})
	rng := rand.New(rand.NewPCG(seed, 1))
	rng.Shuffle(len(openings), func(i, j int) { openings[i], openings[j] = openings[j], openings[i] })
	return openings
}

// successors lists the positions one ply on from any of some others, once each.
func successors(positions []board.Position) (all []board.Position) {
	seen := map[board.Position]bool{}
	for _, p := range positions {
		for _, m := range p.Moves() {
			next := p.Play(m)
			if !seen[next] {
				seen[next] = true
				all = append(all, next)
			}
		}
	}
	return all
}
