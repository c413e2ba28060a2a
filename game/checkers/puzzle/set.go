package puzzle

import (
	_ "embed"
	"encoding/binary"
	"strings"
	"sync"

	"slapjack/game"
)

//go:embed set.txt
var setFile string

// Set is the puzzles that cmd/tools/puzzles has found in self-play.
var Set = sync.OnceValue(func() (set []Puzzle) {
	for line := range strings.Lines(setFile) {
		p, err := Parse(line)
		if err != nil {
			panic(err) // a test reads the file
		}
		set = append(set, p)
	}
	return set
})

// Pick returns the one of the Set that a seed stands for.
func Pick(seed game.Seed) Puzzle {
	return Set()[binary.BigEndian.Uint64(seed[:])%uint64(len(Set()))]
}
