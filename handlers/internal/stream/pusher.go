package stream

import (
	"bytes"
	"context"
	"runtime/debug"
	"sync/atomic"
	"time"

	"slapjack/handlers/internal/web"
)

// pusher keeps one stream up to date. Whatever goes wrong, it ends the stream: the browser
// then connects again, and learns the cause.
type pusher struct {
	hub       *Hub
	feed      Feed
	admitted  func() bool
	heartbeat time.Duration
	conn      eventConn
	// changes counts those not yet pushed. While it is above zero, one goroutine is pushing.
	changes atomic.Int64
	// sent is the time from opened to the latest event.
	opened time.Time
	sent   atomic.Int64
}

var pingEvent = []byte("event: ping\ndata:\n\n")

func (p *pusher) run() {
	defer context.AfterFunc(p.hub.serving, p.conn.end)()
	watch, err := p.feed.Watch(p.changed)
	if err != nil {
		return
	}
	defer watch.Close()
	for p.conn.stays(p.untilPing()) && !watch.Silent() && p.admitted() {
		if p.untilPing() <= 0 {
			p.noteEvent()
			p.hub.crew.run(p.hub.serving, p.ping)
		}
	}
}

func (p *pusher) untilPing() time.Duration {
	return time.Until(p.opened.Add(time.Duration(p.sent.Load()) + p.heartbeat))
}

func (p *pusher) noteEvent() { p.sent.Store(int64(time.Since(p.opened))) }

// ping takes its turn like a change, since a second write would put off the deadline of a stuck one.
func (p *pusher) ping() {
	if !p.changes.CompareAndSwap(0, 1) {
		return
	}
	if p.conn.send(pingEvent) != nil {
		p.conn.end()
	} else if p.changes.Add(-1) > 0 {
		p.catchUp()
	}
}

// changed renders on another goroutine, so that an idle stream keeps no deep stack for the
// garbage collector to scan. Changes never queue up: a slow browser skips to the latest.
func (p *pusher) changed() {
	switch {
	case p.changes.Add(1) > 1:
	case p.feed.Onlooker():
		p.hub.gallery.run(p.catchUp)
	default:
		p.hub.crew.run(p.hub.serving, p.catchUp)
	}
}

func (p *pusher) catchUp() {
	defer func() {
		if cause := recover(); cause != nil {
			p.hub.log.Error("a stream failed", "cause", cause, "stack", string(debug.Stack()))
			p.conn.end()
		}
	}()
	for seen := p.changes.Load(); seen > 0; seen = p.changes.Add(-seen) {
		if p.push() != nil {
			p.conn.end()
			return
		}
	}
}

func (p *pusher) push() error {
	return web.WithBuffer(func(buf *bytes.Buffer) error {
		if err := p.feed.Render(buf); err != nil {
			return err
		}
		// The event is put together after the markup, in the same pooled buffer.
		html := buf.Bytes()
		event := buf.Len()
		for line := range bytes.Lines(html) {
			buf.WriteString("data: ")
			buf.Write(line)
		}
		buf.WriteString("\n\n")
		p.noteEvent()
		return p.conn.send(buf.Bytes()[event:])
	})
}
