package group

import (
	"cmp"
	"context"
	"errors"
	"math"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/handlers/internal/web"
	"slapjack/store"
	view "slapjack/views/group"
	"slapjack/views/ui"
)

// How much of each list a group's page shows, so that its cost does not grow with the group's history.
const (
	crosstableSize = 10
	recentGames    = 8
	recentEvenings = 6
)

// choiceOf reads which standings are asked for.
func (r *Routes) choiceOf(c echo.Context) (choice view.Choice, period store.Period, err error) {
	choice.Period = cmp.Or(web.Word(c, "period"), view.AllTime)
	switch choice.Period {
	case view.Week:
		period = store.WeekOf(time.Now())
	case view.Month:
		period = store.MonthOf(time.Now())
	case view.AllTime:
	default:
		return choice, period, web.BadRequest(phrase.Of("{Field} must be one of: {Words}.", "period", "week, month, all"))
	}
	if web.Word(c, "game") == "" || web.Word(c, "game") == "all" {
		return choice, period, nil
	}
	g, err := web.ChosenGame(c, r.Games)
	if err == nil {
		choice.Game = g.Rules.ID
	}
	return choice, period, err
}

func (r *Routes) page(c echo.Context, v view.Visit) error {
	ctx := c.Request().Context()
	choice, period, err := r.choiceOf(c)
	if err != nil {
		return err
	}
	p := view.Page{Visit: v, Choice: choice}
	p.Standings, err = r.Store.Standings(ctx, v.ID, v.Members, period, choice.Game)
	if err != nil {
		return err
	}
	if web.WantsJSON(c) {
		return r.standingsJSON(c, p)
	}
	rm, open := r.Rooms.OfGroup(v.ID)
	if open {
		p.Room = rm.Code()
	}
	if v.HasKey() {
		p.Link = r.familyLink(c, v)
	}
	if !v.IsClass() || v.Unlocked {
		err = r.addEvenings(c, &p)
	}
	if err == nil && !v.IsClass() {
		err = r.addFamilyParts(ctx, &p)
	}
	if err != nil {
		return err
	}
	return r.Site.Page(c, http.StatusOK, view.GroupPage(p))
}

func (r *Routes) addEvenings(c echo.Context, p *view.Page) (err error) {
	if web.Word(c, "evenings") == "all" {
		if err := r.Site.Heavy(c); err != nil {
			return err
		}
		p.Evenings, err = r.Store.GroupEvenings(c.Request().Context(), p.ID, math.MaxInt)
		return err
	}
	p.Evenings, err = r.Store.GroupEvenings(c.Request().Context(), p.ID, recentEvenings+1)
	p.MoreEvenings = len(p.Evenings) > recentEvenings
	p.Evenings = p.Evenings[:min(len(p.Evenings), recentEvenings)]
	return err
}

func (r *Routes) familyLink(c echo.Context, v view.Visit) ui.Invitation {
	link := r.Site.Invitation(c.Request(), v.Path("/join"))
	link.URL += "?key=" + v.Key
	return link
}

type listedMember struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Wins  int    `json:"wins"`
	Games int    `json:"games"`
	Place int    `json:"place"`
}

type listedGroup struct {
	Name    string          `json:"name"`
	Kind    store.GroupKind `json:"kind"`
	Key     string          `json:"key,omitempty"`
	Members []listedMember  `json:"members"`
}

func (r *Routes) standingsJSON(c echo.Context, p view.Page) error {
	lines := p.Shown()
	// A program is told that it needs the password, where a page would just show less.
	if p.Unlocked || p.Organiser.ID != 0 && !p.Device && len(p.Here) == 0 {
		if err := r.Site.AskIfIdle(c, p.Organiser); err != nil {
			return err
		}
		lines = p.Standings
	}
	g := listedGroup{Name: p.Name, Kind: p.Kind, Members: []listedMember{}}
	if p.HasKey() {
		g.Key = p.Key
	}
	for _, line := range lines {
		g.Members = append(g.Members, listedMember{view.ID(line.ID), line.Name, line.Wins, line.Games, line.Place})
	}
	return c.JSON(http.StatusOK, g)
}

func (r *Routes) addFamilyParts(ctx context.Context, p *view.Page) error {
	var ids []game.PlayerID
	for _, line := range p.Standings {
		if line.Games > 0 && len(ids) < crosstableSize {
			p.Crossed = append(p.Crossed, line.Member)
			ids = append(ids, line.ID)
		}
	}
	var errs [3]error
	p.Crosstable, errs[0] = r.Store.Crosstable(ctx, ids, ids, p.Game)
	p.Recent, errs[1] = r.Store.GroupGames(ctx, p.ID, p.Game, recentGames)
	p.Records, errs[2] = r.records(ctx, p.ID, p.Game)
	return errors.Join(errs[:]...)
}

// records lists those that anyone has set, at one game or at all.
func (r *Routes) records(ctx context.Context, id game.GroupID, only game.ID) (records []view.Record, failure error) {
	add := func(record view.Record, err error) {
		if err == nil {
			records = append(records, record)
		} else if !errors.Is(err, store.ErrNotFound) {
			failure = err
		}
	}
	for _, g := range r.Games {
		if only == store.AllGames || only == g.Rules.ID {
			slap, err := r.Store.FastestSlap(ctx, id, g.Rules.ID)
			add(view.FastestSlap(g, slap), err)
		}
	}
	streak, err := r.Store.LongestStreak(ctx, id, only)
	add(view.LongestStreak(streak), err)
	for _, g := range r.Games {
		for _, f := range g.Rules.Figures {
			if (only == store.AllGames || only == g.Rules.ID) && (f.Summary == game.Lowest || f.Summary == game.Highest) {
				best, err := r.Store.BestFigure(ctx, id, g.Rules.ID, f)
				add(view.BestFigure(g, f, best), err)
			}
		}
	}
	return records, failure
}

// rivals shows one member's record against each of the others.
func (r *Routes) rivals(c echo.Context, v view.Visit, m store.Member) error {
	if v.IsClass() {
		return web.NoSuchGroup()
	}
	choice, _, err := r.choiceOf(c)
	if err != nil {
		return err
	}
	var everyone []game.PlayerID
	for _, other := range v.Members {
		everyone = append(everyone, other.ID)
	}
	records, err := r.Store.Crosstable(c.Request().Context(), []game.PlayerID{m.ID}, everyone, choice.Game)
	if err != nil {
		return err
	}
	return r.Site.Page(c, http.StatusOK, view.RivalsPage(v, m, choice.Game, records))
}
