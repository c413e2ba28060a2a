package stream

import (
	"bytes"
	"errors"
	"sync"

	"github.com/klauspost/compress/flate"

	"slapjack/handlers/internal/web"
)

// gzipHeader opens a gzip stream that has no name and no date.
var gzipHeader = []byte{0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff}

// window is the most that a stream keeps of its last event.
const window = 8 << 10

var compressors = sync.Pool{New: func() any {
	w, _ := flate.NewWriter(nil, flate.BestSpeed) // fails only for an unknown level
	return w
}}

// gzipConn compresses each event against the one before it, which is all that it keeps. A compressor
// of its own would hold hundreds of kilobytes for each open page. Only one goroutine may send at a time.
type gzipConn struct {
	eventConn
	begun bool
	last  []byte
}

func (c *gzipConn) send(events []byte) error {
	return web.WithBuffer(func(packed *bytes.Buffer) error {
		if !c.begun {
			packed.Write(gzipHeader)
			c.begun = true
		}
		if err := deflate(packed, events, c.last); err != nil {
			return err
		}
		// A ping is no guide to the next view, so it is added to the last one.
		if !bytes.Equal(events, pingEvent) || len(c.last) > window {
			c.last = c.last[:0]
		}
		c.last = append(c.last, events[max(0, len(events)-window):]...)
		return c.eventConn.send(packed.Bytes())
	})
}

func deflate(packed *bytes.Buffer, events, before []byte) error {
	w := compressors.Get().(*flate.Writer)
	defer compressors.Put(w)
	w.ResetDict(packed, before)
	_, err := w.Write(events)
	return errors.Join(err, w.Flush())
}
