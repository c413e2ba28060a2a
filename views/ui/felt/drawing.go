package felt

import (
	"bytes"
	"context"
	"io"
	"iter"
	"strings"
)

// Drawing is a table as it was last drawn for one reader. It knows at which version each part
// last changed, and so what a page with any earlier version lacks. It has no lock.
type Drawing struct {
	// Version is the table's when it was last drawn.
	Version int64
	parts   map[string]*part

	// While it is being drawn, stamp is the version that changes are noted under, and peers are
	// the drawings that it may share parts with.
	stamp int64
	peers []*Drawing
}

type drawingKey struct{}

// part is one element. Its opening tag and the rest change separately.
type part struct {
	gap string
	// value is what a SharedPart was drawn from.
	value     any
	tag, rest stamped
}

type stamped struct {
	html    string
	changed int64
}

// A part leaves "<?id>" in the one around it. Text is escaped, so nothing else can look like that.
const gapOpens, gapCloses = "<?", ">"

const rootID = "table"

// Draw brings the drawing up to date. The peers are other readers' drawings of the table, in the same language.
func (d *Drawing) Draw(ctx context.Context, t Table, peers []*Drawing) error {
	// A refusal changes a table without a new version. Pages that have this version may lack it.
	d.stamp = max(t.Version, d.Version+1)
	d.Version = t.Version
	d.peers = peers
	return Part(rootID, Fragment(t)).Render(context.WithValue(ctx, drawingKey{}, d), io.Discard)
}

func (d *Drawing) part(id string) *part {
	if d.parts == nil {
		d.parts = map[string]*part{}
	}
	p := d.parts[id]
	if p == nil {
		p = &part{gap: gapOpens + id + gapCloses}
		d.parts[id] = p
	}
	return p
}

func (p *part) leaveGap(w io.Writer) error {
	_, err := io.WriteString(w, p.gap)
	return err
}

// set keeps the opening tag without its ">", so that attributes can be added to it.
func (p *part) set(html []byte, stamp int64) {
	end := bytes.IndexByte(html, '>')
	if string(html[:end]) != p.tag.html {
		p.tag = stamped{string(html[:end]), stamp}
	}
	if string(html[end:]) != p.rest.html {
		p.rest = stamped{string(html[end:]), stamp}
	}
}

func (p *part) copy(from *part, stamp int64) {
	p.value = from.value
	if from.tag.html != p.tag.html {
		p.tag = stamped{from.tag.html, stamp}
	}
	if from.rest.html != p.rest.html {
		p.rest = stamped{from.rest.html, stamp}
	}
}

// Write writes what a page lacks that has had a version from this drawing. That is the whole table
// if since is 0, or if something has changed that is in no part.
func (d *Drawing) Write(w *bytes.Buffer, since int64) {
	root := d.parts[rootID]
	if since < root.rest.changed || since > d.Version {
		d.writeWhole(w, root)
		return
	}
	w.WriteString(root.tag.html)
	w.WriteString(" data-in-parts>")
	d.writeChanged(w, root, since)
	w.WriteString(root.closingTag())
}

func (d *Drawing) writeWhole(w *bytes.Buffer, p *part) {
	w.WriteString(p.tag.html)
	for before, inner := range d.inside(p) {
		w.WriteString(before)
		if inner != nil {
			d.writeWhole(w, inner)
		}
	}
}

// writeChanged writes the changed parts inside one, side by side however deep they lie.
func (d *Drawing) writeChanged(w *bytes.Buffer, outer *part, since int64) {
	for _, p := range d.inside(outer) {
		if p == nil {
			return
		}
		if p.rest.changed > since {
			d.writeWhole(w, p)
			continue
		}
		if p.tag.changed > since {
			w.WriteString(p.tag.html)
			w.WriteString(" data-same-inside>")
			w.WriteString(p.closingTag())
		}
		d.writeChanged(w, p, since)
	}
}

// inside yields each part in another, with the markup before it. The markup after the last comes with nil.
func (d *Drawing) inside(p *part) iter.Seq2[string, *part] {
	return func(yield func(string, *part) bool) {
		for rest := p.rest.html; rest != ""; {
			before, gap, _ := strings.Cut(rest, gapOpens)
			id, after, _ := strings.Cut(gap, gapCloses)
			if !yield(before, d.parts[id]) {
				return
			}
			rest = after
		}
	}
}

// closingTag is empty for an element that has none, such as an input.
func (p *part) closingTag() string {
	start := strings.LastIndex(p.rest.html, "</")
	if start < 0 {
		return ""
	}
	return p.rest.html[start:]
}
