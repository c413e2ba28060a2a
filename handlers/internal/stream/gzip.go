package stream

import (
	"bytes"

	"github.com/klauspost/compress/flate"

	"slapjack/handlers/internal/web"
)

// gzipHeader opens a gzip stream that has no name and no date.
var gzipHeader = []byte{0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff}

// window is as far back as flate.StatelessDeflate can refer.
const window = 8 << 10

// gzipConn compresses each event against the one before it, which is all that it keeps. A
// gzip.Writer would hold hundreds of kilobytes for each open page. Only one goroutine may send at a time.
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
		if err := flate.StatelessDeflate(packed, events, false, c.last); err != nil {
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
