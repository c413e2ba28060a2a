package stream

import (
	"bytes"
	"context"
	"errors"
	"net"
	"net/http"
	"os"
	"sync"
	"time"

	"github.com/labstack/echo/v4"

	"slapjack/handlers/internal/web"
)

// eventConn is an open response of server-sent events.
type eventConn interface {
	// send writes whole events. Any goroutine may call it, even after the end.
	send(events []byte) error
	// stays waits, and reports false as soon as the client has gone or end is called.
	stays(d time.Duration) bool
	end()
}

// serveEvents starts a response and calls serve once, perhaps after returning.
//
// On HTTP/1 it takes the connection over. That frees net/http's buffers, stacks and the
// request, which are most of what an idle table would cost.
func serveEvents(c echo.Context, serve func(eventConn)) {
	c.Response().Header().Set("Content-Type", "text/event-stream")
	c.Response().Header().Set("X-Accel-Buffering", "no")
	taken, _, err := http.NewResponseController(c.Response().Writer).Hijack()
	if err != nil {
		conn := &responseConn{w: c.Response()}
		conn.open, conn.cancel = context.WithCancel(c.Request().Context())
		c.Response().WriteHeader(http.StatusOK)
		serve(conn)
		conn.finish()
		return
	}

	// With neither a length nor chunks, the body ends when the connection does.
	head := bytes.NewBufferString("HTTP/1.1 200 OK\r\nConnection: close\r\n")
	_ = c.Response().Header().Write(head) // a buffer takes everything
	head.WriteString("\r\n")
	conn := takenConn{taken}
	_ = conn.send(head.Bytes()) // if this fails, so does the first event
	go func() {
		defer conn.end()
		serve(conn)
	}()
}

type takenConn struct{ net.Conn }

func (c takenConn) send(events []byte) error {
	if err := c.SetWriteDeadline(time.Now().Add(web.WriteTime)); err != nil {
		return err
	}
	_, err := c.Write(events)
	return err
}

// stays reads because a client sends nothing more: anything but a time-out is the end.
func (c takenConn) stays(d time.Duration) bool {
	err := c.SetReadDeadline(time.Now().Add(d))
	if err == nil {
		_, err = c.Read(make([]byte, 1))
	}
	return errors.Is(err, os.ErrDeadlineExceeded)
}

func (c takenConn) end() { _ = c.Close() } // it may be closed already

// responseConn is a stream on HTTP/2, whose connection is shared.
type responseConn struct {
	open   context.Context //nolint:containedctx // the request's own, for as long as it lasts
	cancel context.CancelFunc
	mu     sync.Mutex
	w      *echo.Response
}

func (c *responseConn) send(events []byte) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if err := c.open.Err(); err != nil {
		return err
	}
	web.AllowWrite(c.w)
	if _, err := c.w.Write(events); err != nil {
		return err
	}
	return http.NewResponseController(c.w.Writer).Flush()
}

func (c *responseConn) stays(d time.Duration) bool {
	select {
	case <-c.open.Done():
		return false
	case <-time.After(d):
		return true
	}
}

func (c *responseConn) end() { c.cancel() }

// finish waits for a send in progress, since nothing may write once the handler has returned.
func (c *responseConn) finish() {
	c.end()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.w = nil
}
