package handlers

import (
	"bytes"
	"net"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"
)

// eventWriter sends whole server-sent events at once.
type eventWriter func(event []byte) error

// serveEvents starts a response and calls stream exactly once, perhaps after returning.
// gone closes when the client does.
//
// On HTTP/1 it takes the connection over. That frees net/http's buffers and the request,
// which are most of what an idle table would cost.
func serveEvents(c echo.Context, stream func(w eventWriter, gone <-chan struct{})) {
	control := http.NewResponseController(c.Response().Writer)
	conn, _, err := control.Hijack()
	if err != nil {
		c.Response().WriteHeader(http.StatusOK)
		stream(func(event []byte) error {
			allowWrite(c.Response())
			if _, err := c.Response().Write(event); err != nil {
				return err
			}
			return control.Flush()
		}, c.Request().Context().Done())
		return
	}

	// With neither a length nor chunks, the body ends when the connection does.
	head := bytes.NewBufferString("HTTP/1.1 200 OK\r\nConnection: close\r\n")
	_ = c.Response().Header().Write(head) // a buffer takes everything
	head.WriteString("\r\n")
	write := writerTo(conn)
	_ = write(head.Bytes()) // if this fails, so does the stream's first write

	gone := make(chan struct{})
	go func() {
		defer close(gone)
		// A client sends nothing more, so any read that returns is the end.
		_, _ = conn.Read(make([]byte, 1))
	}()
	go func() {
		defer conn.Close()
		stream(write, gone)
	}()
}

func writerTo(conn net.Conn) eventWriter {
	return func(event []byte) error {
		if err := conn.SetWriteDeadline(time.Now().Add(writeTime)); err != nil {
			return err
		}
		_, err := conn.Write(event)
		return err
	}
}
