package endings

import (
	"context"
	"fmt"
	"iter"

	"slapjack/game/checkers/board"
)

// Build solves all endings of up to some pieces, on the caller's goroutine, unless ctx ends first.
func Build(ctx context.Context, pieces int) (*Tables, error) {
	return BuildInTurns(ctx, pieces, func(stage func()) { stage() })
}

// BuildInTurns is Build in some dozens of stages, each of which turn runs when it sees fit.
func BuildInTurns(ctx context.Context, pieces int, turn func(stage func())) (*Tables, error) {
	if pieces > MostPieces {
		return nil, fmt.Errorf("endings have at most %d pieces, not %d", MostPieces, pieces)
	}
	b := builder{Tables: &Tables{pieces: pieces}, armies: newMuster()}
	for size := 2; size <= pieces; size++ {
		for movers := 1; movers < size; movers++ {
			b.values[movers][size-movers] = make([]value, choices[movers][codes]*choices[size-movers][codes])
		}
		// A conversion leaves fewer pieces or a shorter march, so it leads to a stage already solved.
		for march := range longestMarch*size + 1 {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			turn(func() { b.solve(b.armies.stage(size, march)) })
		}
	}
	return b.Tables, nil
}

type builder struct {
	*Tables
	armies *muster
	moves  []board.Move
	// frontier holds the positions solved a ply nearer to conversion than those in next.
	frontier, next []pair
}

// solve works backwards from the conversions, a ply at a time. What it never reaches is drawn.
func (b *builder) solve(stage iter.Seq[board.Position]) {
	b.frontier, b.next = b.frontier[:0], b.next[:0]
	for p := range stage {
		if p.Stuck() {
			*b.slot(p) = lostIn(0)
			b.frontier = append(b.frontier, pairOf(p))
		} else {
			b.decide(p, 1)
		}
	}
	for plies := 1; plies <= board.QuietLimit; plies++ {
		for _, solved := range b.frontier {
			b.stepBack(b.armies.position(solved), plies)
		}
		b.frontier, b.next = b.next, b.frontier[:0]
	}
}

// stepBack tries to decide each position from which a king may have stepped to this one.
func (b *builder) stepBack(p board.Position, plies int) {
	for kings := p.White & p.Kings; kings != 0; kings &= kings - 1 {
		king := kings & -kings
		for from := (king.Ahead(board.Black) | king.Ahead(board.White)) & p.Empty(); from != 0; from &= from - 1 {
			step := king | from&-from
			before := board.Position{Black: p.Black, White: p.White ^ step, Kings: p.Kings ^ step, Turn: board.White}
			if *b.slot(before) == drawn {
				b.decide(before, plies)
			}
		}
	}
}

// decide records a position that is won or lost within some plies, and so in just that many.
func (b *builder) decide(p board.Position, plies int) {
	v := lostIn(plies)
	b.moves = p.AppendMoves(b.moves[:0])
	for _, m := range b.moves {
		reply := b.valueOf(p.Play(m))
		if reply == drawn || p.Reversible(m) && reply.plies() >= plies {
			v = drawn
		} else if reply.outcome() == Loss {
			v = wonIn(plies)
			break
		}
	}
	if v != drawn {
		*b.slot(p) = v
		b.next = append(b.next, pairOf(p))
	}
}
