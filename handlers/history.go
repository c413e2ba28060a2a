package handlers

import (
	"errors"
	"math"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/store"
	"slapjack/views"
)

const historyPageSize = 25

// ownPlayers lists whose history the browser may read: its chairs, then its other guests.
func (s *Server) ownPlayers(c echo.Context) ([]store.Player, error) {
	chairs, err := s.chairs(c)
	if err != nil || browser(c) == "" {
		return nil, err
	}
	guests, err := s.guestsBesides(c, chairs)
	players := slices.DeleteFunc(chairs[:], func(p store.Player) bool { return p.ID == 0 })
	for _, g := range guests {
		players = append(players, g.Player)
	}
	return players, err
}

// historyRequest reads whose history is wanted, and its filters.
func (s *Server) historyRequest(c echo.Context) (h views.History, f store.Filter, err error) {
	h = views.History{Games: gameViews(), Query: url.Values{}}
	if h.Others, err = s.ownPlayers(c); err != nil {
		return h, f, err
	}
	who := 0
	if as := word(c, "as"); as != "" {
		who = slices.IndexFunc(h.Others, func(p store.Player) bool { return strconv.FormatInt(int64(p.ID), 10) == as })
		if who < 0 {
			return h, f, notFound("That history is not here", "It belongs to someone who is not at this browser.")
		}
		h.Query.Set("as", as)
	}
	if len(h.Others) > 0 {
		h.Player = h.Others[who]
	}

	f = store.Filter{Player: h.Player.ID, Game: game.ID(word(c, "game")), Outcome: game.Outcome(word(c, "result"))}
	if _, known := findGame(f.Game); !known && f.Game != store.AllGames {
		return h, f, errNoSuchGame()
	}
	if f.Outcome != "" && !slices.ContainsFunc(views.Outcomes, func(v game.Value) bool { return v.Name == string(f.Outcome) }) {
		return h, f, badRequest("result must be one of: win, loss, draw, none.")
	}
	if before := word(c, "before"); before != "" {
		if f.Before, err = strconv.ParseInt(before, 10, 64); err != nil || f.Before < 1 {
			return h, f, badRequest("before must be a number from an “Older games” link.")
		}
	}
	rival := strings.TrimSpace(c.QueryParam("rival"))
	f.Rival, rival, err = s.findRival(c, rival)
	for field, value := range map[string]string{"game": string(f.Game), "result": string(f.Outcome), "rival": rival} {
		if value != "" {
			h.Query.Set(field, value)
		}
	}
	return h, f, err
}

// findRival returns a rival's id and how the filter is best spelled.
func (s *Server) findRival(c echo.Context, typed string) (game.PlayerID, string, error) {
	const noSuchPlayer = math.MaxInt64
	if typed == "" {
		return 0, "", nil
	}
	if digits, ok := strings.CutPrefix(typed, views.RivalPrefix); ok {
		if id, err := strconv.ParseInt(digits, 10, 64); err == nil && id != 0 {
			return game.PlayerID(id), typed, nil
		}
	}
	p, err := s.playerNamed(c, typed)
	if errors.Is(err, store.ErrNotFound) {
		return noSuchPlayer, typed, nil
	}
	return p.ID, views.RivalFilter(p), err
}

func (s *Server) playerNamed(c echo.Context, typed string) (store.Player, error) {
	name, err := store.ParseName(typed)
	if err != nil {
		return store.Player{}, store.ErrNotFound
	}
	return s.store.PlayerNamed(c.Request().Context(), name)
}

func (s *Server) history(c echo.Context) error {
	ctx := c.Request().Context()
	h, f, err := s.historyRequest(c)
	if err != nil {
		return err
	}
	if h.Rows, err = s.store.Games(ctx, f, historyPageSize+1); err != nil {
		return err
	}
	if len(h.Rows) > historyPageSize {
		h.Rows = h.Rows[:historyPageSize]
		h.Older = h.Rows[historyPageSize-1].Key
	}
	if wantsFragment(c) {
		return s.fragment(c, views.HistoryRows(h))
	}
	if h.Summary, err = s.store.Summary(ctx, f.Player, f.Game); err != nil {
		return err
	}
	return s.page(c, http.StatusOK, views.HistoryPage(h))
}

// publicProfile shows an account to anyone, and a guest to the guest's own browser.
func (s *Server) publicProfile(c echo.Context) error {
	// Echo's parameter is escaped or not according to what the name contains; the path never is.
	p, err := s.playerNamed(c, strings.TrimPrefix(c.Request().URL.Path, "/players/"))
	if err == nil && !p.Account {
		var own []store.Player
		if own, err = s.ownPlayers(c); err == nil && !slices.Contains(own, p) {
			err = store.ErrNotFound
		}
	}
	if errors.Is(err, store.ErrNotFound) {
		return notFound("There is no such player", "No account has that name. It may have been changed.")
	} else if err != nil {
		return err
	}
	summary, err := s.store.Summary(c.Request().Context(), p.ID, store.AllGames)
	if err != nil {
		return err
	}
	return s.page(c, http.StatusOK, views.ProfilePage(p, summary, gameViews()))
}

func (s *Server) leaderboard(c echo.Context) error {
	const rated, others = 50, 10
	ctx := c.Request().Context()
	g, err := chosenGame(c)
	if err != nil {
		return err
	}
	var rankings []views.Ranking
	var errs []error
	add := func(r views.Ranking) func([]store.Leader, error) {
		return func(leaders []store.Leader, err error) {
			if r.Leaders, errs = leaders, append(errs, err); len(leaders) > 0 {
				rankings = append(rankings, r)
			}
		}
	}
	add(views.Ranking{Rated: true})(s.store.TopRated(ctx, g.Rules.ID, rated))
	for _, f := range g.Rules.Figures {
		if f.Ranked {
			add(views.Ranking{Figure: f})(s.store.BestAt(ctx, g.Rules.ID, f, others))
		}
	}
	for _, opponent := range g.Rules.Opponents {
		add(views.Ranking{Opponent: opponent})(s.store.MostWins(ctx, g.Rules.ID, opponent, others))
	}
	if err := errors.Join(errs...); err != nil {
		return err
	}
	return s.page(c, http.StatusOK, views.LeaderboardPage(gameViews(), g, rankings))
}
