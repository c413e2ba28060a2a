package room

import (
	"bytes"

	"github.com/labstack/echo/v4"

	"slapjack/game/room"
	"slapjack/game/table"
	"slapjack/handlers/internal/stream"
	"slapjack/handlers/internal/web"
	"slapjack/views/locale"
	view "slapjack/views/room"
)

func (r *Routes) stream(c echo.Context, rm *room.Room) error {
	shown, err := r.visit(c, rm)
	if err != nil {
		return err
	}
	return r.Streams.Serve(c, &feed{site: r.Site, room: rm, browser: web.Browser(c), frame: shown, language: web.Language(c)})
}

// feed is the room, as one browser sees it.
type feed struct {
	site    *web.Site
	room    *room.Room
	browser table.Browser
	// frame has all but the snapshot, which each push takes afresh.
	frame    view.Room
	language *locale.Language
}

func (f *feed) Watch(changed func()) (stream.Watch, error) {
	return f.room.Watch(f.browser, f.frame.OnScreen, changed)
}

// Onlooker is true, since no race hangs on a roster.
func (f *feed) Onlooker() bool { return true }

func (f *feed) Render(w *bytes.Buffer) (err error) {
	shown := f.frame
	shown.Snapshot, err = f.room.Look(f.browser)
	if err != nil {
		return err
	}
	if shown.OnScreen {
		shown = shown.OnAScreen()
	}
	fragment := view.Fragment(shown)
	return fragment.Render(f.site.FragmentContext(f.language, fragment), w)
}
