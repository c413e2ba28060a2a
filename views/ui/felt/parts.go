package felt

import (
	"context"
	"hash/maphash"
	"io"

	"github.com/a-h/templ"
)

// Part marks an element that is sent to a page on its own when it changes. draw writes that one
// element, with the id, or else nothing. Parts may lie inside each other. Outside a Drawing, it is just draw.
func Part(id string, draw templ.Component) templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		s := sketchBehind(w)
		if s != nil {
			at := s.open(maphash.String(seed, id), 0)
			defer s.close(at)
		}
		return draw.Render(ctx, w)
	})
}

// SharedPart is a Part that depends on nothing but a value and the language, and has no parts inside it. It is
// rendered once when the value changes, for all the readers whose own views give that value.
func SharedPart[V comparable](id string, value V, draw func(V) templ.Component) templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		s := sketchBehind(w)
		if s != nil {
			at := s.open(maphash.String(seed, id), maphash.Comparable(seed, value))
			defer s.close(at)
			if s.borrow(at) {
				return nil
			}
		}
		return draw(value).Render(ctx, w)
	})
}
