// Command player answers each line of its input with the engine's move. cmd/tools/tune builds it
// among the sources of another commit, so it uses only what the first release exported.
//
// A line is a limit in nodes, a limit in microseconds (0 for none), and the FEN of each position
// since the last capture or man's move.
package main

import (
	"bufio"
	"context"
	"fmt"
	"log"
	"os"
	"strings"
	"time"

	"slapjack/game/checkers/board"
	"slapjack/game/checkers/engine"
)

func main() {
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		move, err := answer(lines.Text())
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(move)
	}
}

func answer(line string) (board.Move, error) {
	var nodes, micros int
	if _, err := fmt.Sscan(line, &nodes, &micros); err != nil {
		return board.Move{}, fmt.Errorf("%q does not start with two limits: %w", line, err)
	}
	var run board.Run
	for _, fen := range strings.Fields(line)[2:] {
		p, err := board.ParseFEN(fen)
		if err != nil {
			return board.Move{}, err
		}
		run = append(run, p)
	}
	if len(run) == 0 {
		return board.Move{}, fmt.Errorf("%q has no position", line)
	}
	ctx := context.Background()
	if micros > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, time.Duration(micros)*time.Microsecond)
		defer cancel()
	}
	a := engine.Search(ctx, run, engine.Limits{Nodes: nodes})
	best, _ := a.Best()
	return best, nil
}
