package main

import (
	"bufio"
	"bytes"
	"io"
	"net/http"
	"strconv"
	"time"

	"github.com/klauspost/compress/gzip"
)

// view is what a player needs from a fragment to choose a move.
type view struct {
	version, turn, laid, winner int
	// size is that of the answer or the push.
	size int
	// slap is the verdict and the seat of the slap just judged, such as "good2".
	slap  string
	phase string
	jack  bool
	// samePile and sameCards say what an update of changed parts has left out.
	samePile, sameCards bool
	arrived             time.Time
}

func parseView(html []byte) view {
	attr := func(name string) string {
		_, after, _ := bytes.Cut(html, []byte(name+`="`))
		value, _, _ := bytes.Cut(after, []byte(`"`))
		return string(value)
	}
	number := func(name string) int {
		n, _ := strconv.Atoi(attr(name)) // a missing attribute is 0
		return n
	}
	top := bytes.LastIndex(html, []byte(`data-card="`))
	inParts := bytes.Contains(html, []byte(" data-in-parts>"))
	return view{
		samePile: inParts && attr("data-laid") == "", sameCards: inParts && top < 0 && attr("data-laid") != "0",
		size: len(html), slap: attr("data-slap"), version: number("data-version"), turn: number("data-turn"), laid: number("data-laid"), winner: number("data-winner"), phase: attr("data-phase"),
		jack: top >= 0 && html[top+len(`data-card="`)] == 'J', arrived: time.Now(),
	}
}

// after fills in what an update has left out, from the view before it.
func (v view) after(last view) view {
	if v.samePile {
		v.laid, v.slap = last.laid, last.slap
	}
	if v.sameCards {
		v.jack = last.jack
	}
	return v
}

// counter counts the bytes that are read.
type counter struct {
	io.Reader
	bytes int
}

func (c *counter) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	c.bytes += n
	return n, err
}

// readPushes keeps a stream's newest view in pushes, until the stream ends.
func readPushes(response *http.Response, pushes chan view) {
	defer close(pushes)
	wire := &counter{Reader: response.Body}
	events := io.Reader(wire)
	if response.Header.Get("Content-Encoding") == "gzip" {
		var err error
		events, err = gzip.NewReader(wire)
		if err != nil {
			return
		}
	}
	var last view
	for lines := bufio.NewScanner(events); lines.Scan(); {
		html, isData := bytes.CutPrefix(lines.Bytes(), []byte("data: "))
		if !isData {
			continue
		}
		last = parseView(html).after(last)
		last.size = wire.bytes
		wire.bytes = 0
		select {
		case <-pushes: // only the newest matters
		default:
		}
		pushes <- last
	}
}
