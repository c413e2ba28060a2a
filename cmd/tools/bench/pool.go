package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"time"
)

// connections is the size of the pool that all moves share.
const connections = 64

// pool posts over plain connections. An http.Client would cost the shared cores about as
// much as the server does.
type pool struct {
	addr    string
	idle    chan *connection
	batches atomic.Int64
}

type connection struct {
	net.Conn // nil until first used
	answers  *bufio.Reader
	body     bytes.Buffer
}

func newPool(addr string) *pool {
	p := &pool{addr: addr, idle: make(chan *connection, connections)}
	for range connections {
		p.idle <- &connection{}
	}
	return p
}

// reply is what the generator needs of an answer.
type reply struct {
	view     view
	location string
}

// post sends a form with the headers that the page's script sends, and keeps the seat's cookie.
func (p *pool) post(s *seat, path, form string) (r reply, err error) {
	c := <-p.idle
	defer func() { p.idle <- c }()
	if c.Conn == nil {
		c.Conn, err = net.DialTimeout("tcp", p.addr, patience)
		if err != nil {
			return r, err
		}
		c.answers = bufio.NewReader(c)
	}
	_, err = fmt.Fprintf(c, "POST %s HTTP/1.1\r\nHost: %s\r\nCookie: %s\r\nContent-Type: application/x-www-form-urlencoded\r\n"+
		"HX-Request: true\r\nSec-Fetch-Site: same-origin\r\nTab: bench\r\nIdempotency-Key: %d\r\nContent-Length: %d\r\n\r\n%s",
		path, p.addr, s.cookie, p.batches.Add(1), len(form), form)
	if err = errors.Join(err, c.SetReadDeadline(time.Now().Add(patience))); err != nil {
		return r, err
	}
	response, err := http.ReadResponse(c.answers, nil)
	if err != nil {
		return r, err
	}
	defer response.Body.Close()
	cookie := response.Header.Get("Set-Cookie")
	if cookie != "" {
		s.cookie, _, _ = strings.Cut(cookie, ";")
	}
	c.body.Reset()
	_, err = c.body.ReadFrom(response.Body)
	if err == nil && response.StatusCode >= http.StatusBadRequest {
		err = fmt.Errorf("%s answered %s: %s", path, response.Status, &c.body)
	}
	return reply{parseView(c.body.Bytes()), response.Header.Get("Location")}, err
}

// hangUp closes the connections, which open again when they are next needed.
func (p *pool) hangUp() {
	for range connections {
		c := <-p.idle
		if c.Conn != nil {
			_ = c.Close() // the server may have closed it first
		}
		p.idle <- &connection{}
	}
}
