package host

import (
	"errors"
	"io"
	"net/http"
	"slices"
	"time"

	"github.com/labstack/echo/v4"

	"slapjack/game/phrase"
	"slapjack/handlers/internal/web"
	"slapjack/store"
	view "slapjack/views/host"
)

func (r *Routes) backup(c echo.Context) error {
	if err := r.Site.AskAlways(c, me(c)); err != nil {
		return err
	}
	ctx := c.Request().Context()
	err := r.Store.LendBackup(ctx, func(write func(io.Writer) error) error {
		// A database that cannot be written is the one that most needs copying.
		if err := r.as(c).Log(ctx, store.TookBackup, ""); err != nil {
			r.Site.Log.Warn("a host took a backup, which could not be logged", "host", me(c).Name, "error", err)
		}
		return r.Site.Download(c, time.Now().In(store.Zone()).Format("slapjack-2006-01-02.db"), "application/vnd.sqlite3", write)
	})
	if errors.Is(err, store.ErrLending) {
		return web.Refuse(http.StatusConflict, "One at a time", phrase.Of("A backup is being downloaded already. Try again when it has finished."))
	}
	return err
}

func (r *Routes) restore(c echo.Context) error {
	copies := r.Store.Copies()
	i := slices.IndexFunc(copies, func(earlier store.Copy) bool { return earlier.Name == c.Param("name") })
	if i < 0 && web.Word(c, "sure") == "" {
		return r.Site.Redirect(c, "/host")
	}
	if i < 0 {
		return web.NotFound("There is no such backup", phrase.Of("A newer one may have taken its place. Health lists those that there are."))
	}
	return r.ask(c, view.RestoreQuestion(copies[i]), func() error {
		file, err := r.Store.CheckCopy(c.Request().Context(), copies[i], me(c).ID)
		if err != nil {
			return web.Refuse(http.StatusConflict, "That will not work", phrase.Why(err))
		}
		r.Site.Machine().Restore(file, me(c).ID)
		return r.Site.Redirect(c, "/host?restored=yes")
	})
}

func restoreNotice(failure error) phrase.Message {
	if failure != nil {
		return phrase.Of("The backup could not be restored, so nothing was changed. The server’s log says why.")
	}
	return phrase.Of("The backup is restored.")
}
