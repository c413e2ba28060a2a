package main

import (
	"context"
	"fmt"
	"path/filepath"
	"time"
)

// turn is how long one server is loaded while the other rests. The machine's speed drifts more slowly than that.
const turn = 2 * time.Second

// contender is one of two servers with the same tables.
type contender struct {
	server *process
	room   *room
	moves  int
	// cpu is what the server had used when its tables were open.
	cpu float64
}

// versus loads two binaries by turns, and compares what a move costs them.
func (b *bench) versus(ctx context.Context) (err error) {
	var both [2]contender
	for i, program := range []string{b.Server, b.Against} {
		c := &both[i]
		if c.server, err = start(ctx, program, "--data", filepath.Join(b.data, fmt.Sprint(i)), "--rate-limit", "off"); err != nil {
			return err
		}
		defer c.server.kill()
		c.room = newRoom(c.server.addr, b.tables)
		defer c.room.hangUp()
		if err := c.room.open(); err != nil {
			return err
		}
	}
	for i := range both {
		before, err := both[i].server.usage()
		both[i].cpu = before.cpu
		if err != nil {
			return err
		}
	}
	for played := time.Duration(0); played < b.Duration; played += turn {
		for i := range both {
			c := &both[i]
			s, err := measure(ctx, c.server, c.room, turn, c.room.move)
			c.moves += s.moves
			if err != nil {
				return err
			}
		}
	}
	var micros [2]float64
	for i, c := range both {
		// This counts the rests too, in which a server still saves and ends pauses.
		after, err := c.server.usage()
		micros[i] = (after.cpu - c.cpu) * 1e6 / float64(c.moves)
		if err != nil {
			return err
		}
	}
	b.report("CPU per move", "%.0f µs; the other binary %.0f µs; ratio %.2f", micros[0], micros[1], micros[0]/micros[1])
	return nil
}
