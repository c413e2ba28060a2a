package tables

import (
	"bytes"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/labstack/echo/v4"

	"slapjack/game/table"
	"slapjack/handlers/internal/stream"
	"slapjack/handlers/internal/web"
	"slapjack/views/locale"
	"slapjack/views/ui/felt"
)

func (r *Routes) stream(c echo.Context, t *table.Table) error {
	from, err := sender(c)
	if err != nil {
		return err
	}
	f := &feed{routes: r, table: t, from: from, lens: lensOf(c)}
	r.speakThrough(c, t, f.lens)
	f.language = web.Language(c)
	f.from.Browser = viewer(c, f.lens)
	return r.Streams.Serve(c, f)
}

// feed is the whole table, as one browser sees it.
type feed struct {
	routes   *Routes
	table    *table.Table
	from     table.Sender
	lens     felt.Lens
	language *locale.Language
	seatless atomic.Bool
}

func (f *feed) Watch(changed func()) (stream.Watch, error) { return f.table.Watch(f.from, changed) }

// Onlooker is false of a shared screen, by which the players play.
func (f *feed) Onlooker() bool { return f.seatless.Load() && f.lens != felt.Screen }

func (f *feed) Render(w io.Writer) error {
	version, seated, err := f.table.Glimpse(f.from.Browser)
	f.seatless.Store(!seated)
	if err != nil {
		return err
	}
	if seated {
		return f.draw(w, f.from.Browser)
	}
	html, err := f.routes.publicView(viewKey{f.table.Code(), f.lens, f.language}).at(version, func(w io.Writer) error { return f.draw(w, "") })
	if err == nil {
		_, err = w.Write(html)
	}
	return err
}

func (f *feed) draw(w io.Writer, browser table.Browser) error {
	snapshot, err := f.table.Look(browser)
	if err != nil {
		return err
	}
	return f.routes.Site.RenderFragment(w, f.language, felt.Fragment(f.routes.Games.Live(snapshot).Through(f.lens)))
}

const (
	// publicViews is how many tables can share a rendering among their watchers at once.
	publicViews = 256
	// freshFor bounds how far behind the clocks in a shared rendering can be.
	freshFor = 200 * time.Millisecond
)

type viewKey struct {
	code     table.Code
	lens     felt.Lens
	language *locale.Language
}

// publicView is the one rendering of a table for all who have no seat at it.
type publicView struct {
	mu      sync.Mutex
	version int64
	drawn   time.Time
	html    []byte
}

func (r *Routes) publicView(key viewKey) *publicView {
	v, kept := r.views.Get(key)
	if !kept {
		v = &publicView{}
		r.views.Add(key, v)
	}
	return v
}

func (v *publicView) at(version int64, draw func(io.Writer) error) ([]byte, error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.version < version || time.Since(v.drawn) > freshFor {
		var html bytes.Buffer
		if err := draw(&html); err != nil {
			return nil, err
		}
		v.version, v.drawn, v.html = version, time.Now(), html.Bytes()
	}
	return v.html, nil
}
