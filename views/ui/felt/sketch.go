package felt

import (
	"bytes"
	"context"
	"io"

	"github.com/a-h/templ"
	"github.com/a-h/templ/runtime"
)

// sketch is a Drawing that templates are writing.
type sketch struct {
	Drawing
	// buffer is what templates are given, and holds the latest of their markup.
	buffer runtime.Buffer
	// earlier has the drawings that shared parts can be taken from.
	earlier []*Drawing
}

// sketchBehind returns the sketch that w writes to, or nil.
func sketchBehind(w io.Writer) *sketch {
	buffer, ok := w.(*runtime.Buffer)
	if !ok {
		return nil
	}
	s, _ := buffer.Underlying.(*sketch)
	return s
}

func (s *sketch) draw(ctx context.Context, root templ.Component, last *Drawing, peers []*Drawing) error {
	s.html = s.html[:0]
	s.parts = s.parts[:0]
	s.earlier = append(append(s.earlier[:0], last), peers...)
	defer clear(s.earlier)
	s.buffer.Reset(s)
	return root.Render(ctx, &s.buffer)
}

func (s *sketch) Write(html []byte) (int, error) {
	s.html = append(s.html, html...)
	return len(html), nil
}

// written counts the bytes so far.
func (s *sketch) written() int {
	_ = s.buffer.Flush() // a sketch takes everything
	return len(s.html)
}

// open begins a part, and returns its index.
func (s *sketch) open(id, value uint64) int {
	s.parts = append(s.parts, part{id: id, value: value, start: s.written()})
	return len(s.parts) - 1
}

// close ends a part, or drops it if it has written nothing.
func (s *sketch) close(at int) {
	p := &s.parts[at]
	p.end = s.written()
	p.tagEnd = p.start + bytes.IndexByte(s.html[p.start:], '>')
	p.next = len(s.parts)
	if p.end == p.start {
		s.parts = s.parts[:at]
	}
}

// borrow copies the markup of an open part from an earlier drawing that had the same value for it, if one did.
func (s *sketch) borrow(at int) bool {
	wanted := &s.parts[at]
	for _, d := range s.earlier {
		p := d.find(wanted.id)
		if p.value == wanted.value {
			s.html = append(s.html, d.html[p.start:p.end]...)
			return true
		}
	}
	return false
}
