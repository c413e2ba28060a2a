// Command player answers each line of its input with the engine's move. cmd/tools/tune builds it
// among the sources of another commit, so it uses only what the first release exported.
// docs/engine.md describes the lines.
package main

import (
	"bufio"
	"context"
	"fmt"
	"log"
	"os"
	"strings"
	"time"

	"slapjack/cmd/tools/tune/stopwatch"
	"slapjack/game/checkers/board"
	"slapjack/game/checkers/engine"
)

func main() {
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		reply, err := answer(lines.Text())
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(reply)
	}
}

func answer(line string) (string, error) {
	var nodes, micros int
	if _, err := fmt.Sscan(line, &nodes, &micros); err != nil {
		return "", fmt.Errorf("%q does not start with two limits: %w", line, err)
	}
	var run board.Run
	for _, fen := range strings.Fields(line)[2:] {
		p, err := board.ParseFEN(fen)
		if err != nil {
			return "", err
		}
		run = append(run, p)
	}
	if len(run) == 0 {
		return "", fmt.Errorf("%q has no position", line)
	}
	ctx := context.Background()
	if micros > 0 {
		var cancel context.CancelFunc
		ctx, cancel = stopwatch.WithLimit(ctx, time.Duration(micros)*time.Microsecond)
		defer cancel()
	}
	a := engine.Search(ctx, run, engine.Limits{Nodes: nodes})
	best, _ := a.Best()
	return fmt.Sprintf("%v score %d depth %d nodes %d", best, a.Score, a.Depth, a.Nodes), nil
}
