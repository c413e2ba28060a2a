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

type botState struct {
	cue    int
	intent *intent
	cancel context.CancelFunc // set while a slow bot thinks
}

// intent is a move that a bot will play at a time.
type intent struct {
	move game.Move
	at   time.Duration
}

func (b *botState) drop() {
	if b.cancel != nil {
		b.cancel()
	}
	*b = botState{}
}

func (t *Table) dropPlans() {
	for _, s := range t.Seats {
		s.bot.drop()
	}
}

// cueBots asks each bot about any situation that is new to it.
func (t *Table) cueBots(now time.Duration) {
	for i, s := range t.Seats {
		if !s.isBot() {
			continue
		}
		seat := game.Seat(i + 1)
		view := t.state.View(seat)
		cue := view.Standing().Cue
		if cue == s.bot.cue {
			continue
		}
		s.bot.drop()
		if s.bot.cue = cue; cue == 0 {
			continue
		}
		me := game.Mind{Seat: seat, Level: s.Level, Rand: t.botsChance(cue)}
		if t.rules.SlowBot {
			ctx, cancel := context.WithCancel(context.Background())
			s.bot.cancel = cancel
			t.lobby.running.Go(func() { t.think(ctx, s, view, me, now) })
		} else if p, ok := t.rules.Bot(context.Background(), view, me); ok {
			s.bot.intent = &intent{move: p.Move, at: now + p.Delay.Truncate(time.Millisecond)}
		}
	}
}

func (t *Table) botsChance(cue int) *rand.Rand {
	if t.Terms != nil && t.Terms.Seed != nil {
		return rand.New(rand.NewPCG(binary.BigEndian.Uint64(t.Terms.Seed[:]), uint64(cue)))
	}
	return rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64()))
}

// think runs a slow bot outside the lock. ctx ends when what it answers is gone.
func (t *Table) think(ctx context.Context, s *seat, view game.View, me game.Mind, cued time.Duration) {
	defer func() {
		if cause := recover(); cause != nil {
			t.locked(func() { t.crash(cause) })
		}
	}()
	var p game.Plan
	var ok bool
	t.lobby.cores.Think(ctx, longestThought, func(ctx context.Context) { p, ok = t.rules.Bot(ctx, view, me) })
	t.tell(func() {
		if ctx.Err() == nil {
			s.bot.cancel()
			s.bot.cancel = nil
			if ok {
				s.bot.intent = &intent{move: p.Move, at: max(cued+p.Delay.Truncate(time.Millisecond), t.gameTime())}
			}
		}
	})
}

func (t *Table) playIntent(s *seat, at time.Duration) {
	m := s.bot.intent.move
	s.bot.intent = nil
	_ = t.apply(m, at) // like a person's, a bot's refused move changes nothing
}

func (t *Table) botIsThinking() bool {
	return slices.ContainsFunc(t.Seats, func(s *seat) bool { return s.bot.cancel != nil })
}
