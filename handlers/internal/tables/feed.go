package tables

import (
	"bytes"
	"sync/atomic"

	"github.com/labstack/echo/v4"

	"slapjack/game/table"
	"slapjack/handlers/internal/stream"
	"slapjack/handlers/internal/web"
	"slapjack/views/ui/felt"
)

func (r *Routes) stream(c echo.Context, t *table.Table) error {
	from, err := sender(c)
	if err != nil {
		return err
	}
	lens := lensOf(c)
	r.speakThrough(c, t, lens)
	from.Browser = viewer(c, lens)
	return r.Streams.Serve(c, &feed{
		routes: r, table: t, from: from,
		reader: reader{from.Browser, lens, web.Language(c)}, inParts: web.Word(c, "parts") == "on",
	})
}

// feed is a table, as one browser sees it.
type feed struct {
	routes   *Routes
	table    *table.Table
	from     table.Sender
	reader   reader
	seatless atomic.Bool
	// A feed inParts sends only what has changed since the version that it sent last.
	inParts bool
	sent    int64
}

func (f *feed) Watch(changed func()) (stream.Watch, error) { return f.table.Watch(f.from, changed) }

// Onlooker is false of a shared screen, by which the players play.
func (f *feed) Onlooker() bool { return f.seatless.Load() && f.reader.lens != felt.Screen }

func (f *feed) Render(w *bytes.Buffer) error {
	version, seated, err := f.table.Glimpse(f.from.Browser)
	if err != nil {
		return err
	}
	who := f.reader
	if !seated {
		who.browser = ""
	}
	since := f.sent
	// Taking or losing a seat makes it another reader, whose drawing starts afresh.
	wasSeatless := f.seatless.Swap(!seated)
	if !f.inParts || wasSeatless == seated {
		since = 0
	}
	f.sent, err = f.routes.update(w, f.table, who, since, version)
	return err
}
