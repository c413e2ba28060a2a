package felt

import (
	"bytes"
	"context"
	"hash/maphash"
	"sync"

	"github.com/a-h/templ"
)

// Drawing is a table as it was last drawn for one reader. It knows at which version each part
// last changed, and so what a page with any earlier version lacks. It has no lock.
//
// It is two flat slices, because with many tables a move's time goes mostly on reaching memory.
type Drawing struct {
	// Version is the table's when it was last drawn.
	Version int64
	html    []byte
	// parts is in the order of the markup, so it begins with the table itself.
	parts []part
}

// part is one element of a drawing. Its opening tag and the rest change separately.
type part struct {
	// id is the hash of its id, and value that of what a SharedPart was drawn from.
	id, value uint64
	// The element is html[start:end], and the ">" of its opening tag is at tagEnd.
	start, tagEnd, end int
	// next is the index of the first later part that is not inside it.
	next      int
	tag, rest stamped
}

// stamped is the hash of some markup, and the version at which that last changed.
type stamped struct {
	hash    uint64
	changed int64
}

// seed is secret and random, so nobody can choose two texts with one hash.
var seed = maphash.MakeSeed()

var sketches = sync.Pool{New: func() any { return new(sketch) }}

// Draw brings the drawing up to date with a Fragment. The peers are other readers' drawings of the table, in the same language.
func (d *Drawing) Draw(ctx context.Context, fragment templ.Component, version int64, peers []*Drawing) error {
	s := sketches.Get().(*sketch)
	defer sketches.Put(s)
	if err := s.draw(ctx, Part("table", fragment), d, peers); err != nil {
		return err
	}
	// A refusal changes a table without a new version. Pages that have this version may lack it.
	now := max(version, d.Version+1)
	for i := range s.parts {
		p := &s.parts[i]
		old := d.find(p.id)
		p.tag = old.tag.update(maphash.Bytes(seed, s.html[p.start:p.tagEnd]), now)
		p.rest = old.rest.update(s.hashRest(i), now)
	}
	d.Version = version
	d.html = append(d.html[:0], s.html...)
	d.parts = append(d.parts[:0], s.parts...)
	return nil
}

func (s stamped) update(hash uint64, now int64) stamped {
	if s.hash == hash {
		return s
	}
	return stamped{hash, now}
}

// find returns the zero part for an id that is not there.
func (d *Drawing) find(id uint64) part {
	for i := range d.parts {
		if d.parts[i].id == id {
			return d.parts[i]
		}
	}
	return part{}
}

// hashRest covers what follows a part's opening tag. Of each part inside it, only the id counts.
func (d *Drawing) hashRest(i int) uint64 {
	var h maphash.Hash
	h.SetSeed(seed)
	outer := &d.parts[i]
	from := outer.tagEnd
	for j := i + 1; j < outer.next; j = d.parts[j].next {
		inner := &d.parts[j]
		h.Write(d.html[from:inner.start])
		maphash.WriteComparable(&h, inner.id)
		from = inner.end
	}
	h.Write(d.html[from:outer.end])
	return h.Sum64()
}

// Update writes what a page lacks that has had a version from this drawing. That is the whole table
// if since is 0, or if something has changed that is in no part. Changed parts go side by side, however deep they lie.
func (d *Drawing) Update(w *bytes.Buffer, since int64) {
	root := &d.parts[0]
	if since < root.rest.changed || since > d.Version {
		w.Write(d.html)
		return
	}
	d.writeTag(w, root, " data-in-parts>")
	for i := 1; i < len(d.parts); i++ {
		p := &d.parts[i]
		switch {
		case p.rest.changed > since:
			w.Write(d.html[p.start:p.end])
			i = p.next - 1
		case p.tag.changed > since:
			d.writeTag(w, p, " data-same-inside>")
			w.Write(d.closingTag(p))
		}
	}
	w.Write(d.closingTag(root))
}

func (d *Drawing) writeTag(w *bytes.Buffer, p *part, ending string) {
	w.Write(d.html[p.start:p.tagEnd])
	w.WriteString(ending)
}

// closingTag is empty for an element that has none, such as an input.
func (d *Drawing) closingTag(p *part) []byte {
	rest := d.html[p.tagEnd:p.end]
	start := bytes.LastIndex(rest, []byte("</"))
	if start < 0 {
		return nil
	}
	return rest[start:]
}
