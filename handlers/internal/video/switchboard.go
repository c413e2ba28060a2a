package video

import (
	"crypto/rand"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"slapjack/game"
	"slapjack/game/table"
)

const (
	// mostCallers is low because each browser sends its picture to each of the others.
	mostCallers = 4
	// longestSilence is how long a page counts as sharing without checking in.
	longestSilence = 8 * time.Second
)

var (
	errFull     = errors.New("enough are sharing")
	errReplaced = errors.New("another page shares for the seat")
)

// callID names one spell of sharing. When a page is given a new one, it and the others connect afresh.
type callID string

type caller struct {
	id      callID
	browser table.Browser
	seat    game.Seat
	player  game.PlayerID
	heard   time.Time
	// sent has the caller's offer or answer for each of the others.
	sent map[callID]string
}

// message is what a page says when it checks in. have lists those whose descriptions it has.
type message struct {
	from        game.PlayerID
	id, to      callID
	description string
	have        []string
}

type peer struct {
	ID   callID    `json:"id"`
	Seat game.Seat `json:"seat"`
	// Player stays the same when seats are numbered again, so a page hides and mutes by it.
	Player      game.PlayerID `json:"player"`
	Description string        `json:"description,omitempty"`
}

// switchboard has everyone who is sharing. It is not saved: after a restart, pages check in anew.
type switchboard struct {
	mu    sync.Mutex
	calls map[*table.Table][]*caller
	swept time.Time
}

func (c *caller) silent() bool { return time.Since(c.heard) > longestSilence }

// present lists a table's callers who are still there, and still seated.
func (b *switchboard) present(t *table.Table) []*caller {
	if time.Since(b.swept) > time.Minute {
		b.swept = time.Now()
		maps.DeleteFunc(b.calls, func(_ *table.Table, callers []*caller) bool {
			return !slices.ContainsFunc(callers, func(c *caller) bool { return !c.silent() })
		})
	}
	return slices.DeleteFunc(slices.Clone(b.calls[t]), func(c *caller) bool {
		c.seat = t.SeatAt(c.browser)
		return c.silent() || c.seat == game.Nobody
	})
}

func (b *switchboard) checkIn(t *table.Table, browser table.Browser, m message) (callID, []peer, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	others, seat := b.present(t), t.SeatAt(browser)
	me := &caller{id: callID(rand.Text()), browser: browser, seat: seat}
	i := slices.IndexFunc(others, func(c *caller) bool { return c.seat == seat })
	if i >= 0 {
		if others[i].id == m.id && others[i].browser == browser {
			me = others[i]
		} else if m.id != "" {
			return "", nil, errReplaced
		}
		others = slices.Delete(others, i, i+1)
	}
	if len(others) >= mostCallers {
		return "", nil, errFull
	}

	peers, sent := []peer{}, map[callID]string{}
	for _, other := range others {
		sent[other.id] = me.sent[other.id]
		if other.id == m.to && me.id == m.id {
			sent[other.id] = m.description
		}
		p := peer{ID: other.id, Seat: other.seat, Player: other.player}
		if !slices.Contains(m.have, string(other.id)) {
			p.Description = other.sent[me.id]
		}
		peers = append(peers, p)
	}
	me.player = m.from
	me.heard = time.Now()
	me.sent = sent
	if b.calls == nil {
		b.calls = map[*table.Table][]*caller{}
	}
	b.calls[t] = append(others, me)
	return me.id, peers, nil
}

func (b *switchboard) hangUp(t *table.Table, browser table.Browser, id callID) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, c := range b.calls[t] {
		if c.id == id && c.browser == browser {
			c.heard = time.Time{}
		}
	}
}
