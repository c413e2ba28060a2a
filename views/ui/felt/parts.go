package felt

import (
	"context"
	"io"

	"github.com/a-h/templ"
)

// Part marks an element that is sent to a page on its own when it changes. draw writes that one
// element, with the id, or else nothing. Parts may lie inside each other. Outside a Drawing, it is just draw.
func Part(id string, draw templ.Component) templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		d, drawing := ctx.Value(drawingKey{}).(*Drawing)
		if !drawing {
			return draw.Render(ctx, w)
		}
		html := templ.GetBuffer()
		defer templ.ReleaseBuffer(html)
		if err := draw.Render(ctx, html); err != nil || html.Len() == 0 {
			return err
		}
		p := d.part(id)
		p.set(html.Bytes(), d.stamp)
		return p.leaveGap(w)
	})
}

// SharedPart is a Part that depends on nothing but a value and the language, and has no parts inside it. It is
// rendered once when the value changes, for all the readers whose own views give that value.
func SharedPart[V comparable](id string, value V, draw func(V) templ.Component) templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		d, drawing := ctx.Value(drawingKey{}).(*Drawing)
		if !drawing {
			return draw(value).Render(ctx, w)
		}
		p := d.part(id)
		if drawnFrom(p, value) {
			return p.leaveGap(w)
		}
		for _, other := range d.peers {
			theirs := other.parts[id]
			if theirs != nil && drawnFrom(theirs, value) {
				p.copy(theirs, d.stamp)
				return p.leaveGap(w)
			}
		}
		if err := Part(id, draw(value)).Render(ctx, w); err != nil {
			return err
		}
		p.value = value
		return nil
	})
}

func drawnFrom[V comparable](p *part, value V) bool {
	kept, shared := p.value.(V)
	return shared && kept == value
}
