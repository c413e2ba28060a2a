package history

import (
	"encoding/csv"
	"errors"
	"net/http"
	"slices"
	"strconv"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/game/room"
	"slapjack/handlers/internal/web"
	"slapjack/store"
	view "slapjack/views/history"
)

// eveningsListed is how many a history shows. An export has them all.
const eveningsListed = 50

// findEvening returns an evening as the reader may see it.
func (r *Routes) findEvening(c echo.Context) (e view.Evening, err error) {
	ctx := c.Request().Context()
	e.Evening, err = r.Store.Evening(ctx, c.Param("id"))
	if errors.Is(err, store.ErrNotFound) {
		err = noSuchEvening()
	}
	if err != nil {
		return e, err
	}
	own, err := r.Site.Own(c)
	if err != nil {
		return e, err
	}
	e.Hosted = slices.ContainsFunc(own, func(p store.Player) bool { return slices.Contains(e.Hosts, p.ID) })
	if e.Group != 0 {
		return r.asGroupSees(c, e)
	}
	insider, err := r.Site.Insider(c, func(id game.PlayerID) bool { return e.Hosted || e.Has(id) })
	if err == nil {
		e.Evening, err = r.Store.MaskedEvening(ctx, e.Evening, insider)
	}
	return e, err
}

func noSuchEvening() error {
	return web.NotFound("There are no such standings", phrase.Of("A room has standings once its first round is over. The address may be mistyped."))
}

// asGroupSees keeps a group's evening for the group and those who were there. Of a lesson, which may be on
// a projector, it leaves the top five and the browser's own lines. The rest is in the organisers' report.
func (r *Routes) asGroupSees(c echo.Context, e view.Evening) (view.Evening, error) {
	ctx := c.Request().Context()
	group, groupErr := r.Store.Group(ctx, e.Group)
	organiser, organiserErr := r.Site.Organiser(c, e.Group)
	inGroup, inGroupErr := r.Store.InGroup(ctx, string(web.Browser(c)), e.Group)
	faces, err := r.Site.Faces(c)
	if err := errors.Join(groupErr, organiserErr, inGroupErr, err); err != nil {
		return e, err
	}
	e.Organises = organiser.ID != 0
	if inGroup || e.Organises {
		e.Of = group
	} else if !e.Hosted && !slices.ContainsFunc(faces, func(f store.Face) bool { return e.Has(f.ID) }) {
		return e, noSuchEvening()
	}
	e.Evening, err = r.Store.MaskedEvening(ctx, e.Evening, true)
	e.Lesson = group.Kind == store.Class
	e.Hosted = (e.Hosted || e.Organises) && !e.Lesson
	if e.Lesson && len(e.Standings) > 0 {
		last := e.Standings[len(e.Standings)-1].Place
		e.Standings = slices.DeleteFunc(e.Standings, func(s game.Standing) bool {
			own := slices.ContainsFunc(faces, func(f store.Face) bool { return f.ID == s.Player })
			return !own && !room.InClassTop(s.Place, last, s.Points)
		})
	}
	return e, err
}

func (r *Routes) evening(c echo.Context) error {
	e, err := r.findEvening(c)
	if err != nil {
		return err
	}
	return r.Site.Page(c, http.StatusOK, view.EveningPage(e))
}

func (r *Routes) eveningCSV(c echo.Context) error {
	e, err := r.findEvening(c)
	switch {
	case err != nil:
		return err
	case e.Lesson && e.Organises:
		return r.Site.Redirect(c, e.ReportPath(".csv"))
	case !e.Hosted:
		return web.Refuse(http.StatusForbidden, "That is for the host", phrase.Of("Only the room’s organiser can download its standings."))
	}
	return r.Site.DownloadCSV(c, "slapjack-standings.csv", []string{"place", "name", "points", "games", "wins", "arenas_won"}, func(w *csv.Writer) error {
		var rows [][]string
		for _, s := range e.Standings {
			rows = append(rows, []string{
				strconv.Itoa(s.Place), web.AsText(s.Called().String()), strconv.Itoa(s.Points), strconv.Itoa(s.Games), strconv.Itoa(s.Wins), strconv.Itoa(s.Titles),
			})
		}
		return w.WriteAll(rows)
	})
}
