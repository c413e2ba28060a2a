package table

import (
	"context"
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"time"

	"slapjack/game"
)

// longestThought is a slow bot's time for one move on an idle server.
const longestThought = time.Second

// bots has an entry for each seat. A person's stays empty.
type bots []bot

type bot struct {
	// cue is the situation that the bot was last asked about.
	cue    int
	intent *intent
	// question is what a slow bot has yet to be asked, and cancel is set while it thinks.
	question *question
	cancel   context.CancelFunc
}

// intent is a move that a bot will play at a time.
type intent struct {
	move game.Move
	at   time.Duration
}

type question struct {
	view game.View
	me   game.Mind
	at   time.Duration
}

func (q *question) answer(p game.Plan, earliest time.Duration) *intent {
	return &intent{move: p.Move, at: max(q.at+p.Delay.Truncate(time.Millisecond), earliest)}
}

func (b *bot) drop() {
	if b.cancel != nil {
		b.cancel()
	}
	*b = bot{}
}

func (b *bot) takeMove() game.Move {
	m := b.intent.move
	b.intent = nil
	return m
}

func (all bots) dropPlans() {
	for i := range all {
		all[i].drop()
	}
}

func (all *bots) reset(seats int) {
	all.dropPlans()
	*all = make(bots, seats)
}

func (all bots) thinking() bool {
	return slices.ContainsFunc(all, func(b bot) bool { return b.cancel != nil })
}

// cueBots asks each bot about any situation that is new to it.
func (g *Game) cueBots(at time.Duration) {
	for i, s := range g.Seats {
		if s.IsPerson() {
			continue
		}
		seat, b := game.Seat(i+1), &g.bots[i]
		view := g.state.View(seat)
		cue := view.Standing().Cue
		if cue == b.cue {
			continue
		}
		b.drop()
		b.cue = cue
		if cue == 0 {
			continue
		}
		q := &question{view, game.Mind{Seat: seat, Level: s.Level, Rand: chance(g.Tape.Seed, seat, cue)}, at}
		if g.Rules.SlowBot {
			b.question = q
		} else if plan, ok := g.Rules.Bot(context.Background(), view, q.me); ok {
			b.intent = q.answer(plan, 0)
		}
	}
}

// chance follows from the seed, so that everyone who is dealt the same game meets the same bot.
func chance(seed game.Seed, seat game.Seat, cue int) *rand.Rand {
	return rand.New(rand.NewPCG(binary.BigEndian.Uint64(seed[:]), uint64(cue)*game.MostSeats+uint64(seat)))
}

func (t *Table) startThinking() {
	for i := range t.game.bots {
		b := &t.game.bots[i]
		q := b.question
		if q == nil {
			continue
		}
		ctx, cancel := context.WithCancel(context.Background())
		b.question, b.cancel = nil, cancel
		t.lobby.thinking.Go(func() { t.think(ctx, b, q) })
	}
}

// think runs a slow bot outside the lock. ctx ends when what it answers is gone.
func (t *Table) think(ctx context.Context, b *bot, q *question) {
	defer func() {
		if cause := recover(); cause != nil {
			t.locked(func(*Game) { t.crash(cause) })
		}
	}()
	var plan game.Plan
	var ok bool
	t.lobby.config.Cores.Think(ctx, longestThought, func(ctx context.Context) { plan, ok = t.game.Rules.Bot(ctx, q.view, q.me) })
	t.Tell(func(g *Game) {
		if ctx.Err() != nil {
			return
		}
		b.cancel()
		b.cancel = nil
		if ok {
			b.intent = q.answer(plan, g.clock.at(g.Now))
		}
	})
}
