package challenge

import (
	"errors"
	"net/http"
	"strconv"

	"github.com/labstack/echo/v4"

	"slapjack/game/phrase"
	"slapjack/game/table"
	"slapjack/handlers/internal/web"
	"slapjack/store"
	view "slapjack/views/challenge"
	"slapjack/views/ui/felt"
)

// at finds the route's challenge, and whether it was sent to the reader rather than by them.
func (r *Routes) at(handle func(c echo.Context, challenge store.Challenge, received bool) error) echo.HandlerFunc {
	return r.asAccount(func(c echo.Context, me store.Player) error {
		id, _ := strconv.ParseInt(c.Param("id"), 10, 64) // no number is no challenge
		challenge, err := r.Store.Challenge(c.Request().Context(), id, me.ID)
		if errors.Is(err, store.ErrNotFound) {
			return web.NotFound("There is no such challenge", phrase.Of("It has expired, or is for someone other than {Name}.", me.Name))
		} else if err != nil {
			return err
		}
		return handle(c, challenge, challenge.To.ID == me.ID)
	})
}

func (r *Routes) show(c echo.Context, challenge store.Challenge, received bool) error {
	if challenge.Answer == store.Accepted {
		return r.Site.Redirect(c, felt.TablePath(table.Code(challenge.Code)))
	}
	return r.Site.Page(c, http.StatusOK, view.Page(challenge, r.Games.Name(challenge.Game), received))
}

// answer leads back to the challenge, which says what became of it even if that was something else.
func (r *Routes) answer(c echo.Context, challenge store.Challenge, received bool) (err error) {
	ctx := c.Request().Context()
	answer := web.Word(c, "answer")
	switch {
	case answer == "block" && received:
		err = r.Store.Block(ctx, challenge.To.ID, challenge.From.ID)
	case !challenge.Open():
	case answer == "accept" && received:
		err = r.accept(c, challenge)
	case answer == "decline" && received:
		err = r.Store.AnswerChallenge(ctx, challenge.ID, store.Declined, "")
	case answer == "withdraw" && !received:
		err = r.Store.AnswerChallenge(ctx, challenge.ID, store.Withdrawn, "")
	default:
		err = web.BadRequest(phrase.Of("answer must be accept, decline or block, or for your own challenge, withdraw."))
	}
	if err != nil && !errors.Is(err, store.ErrAnswered) || c.Response().Committed {
		return err
	}
	return r.Site.Redirect(c, view.Path(challenge))
}

func (r *Routes) accept(c echo.Context, challenge store.Challenge) error {
	if challenge.Days == 0 {
		return r.seat(c, challenge)
	}
	return r.Seating.ByDays(c, r.Site, view.Path(challenge), func() error { return r.seat(c, challenge) }, challenge.From)
}

// seat makes the table, with whoever was challenged first. The challenge is used up only once that is stored.
func (r *Routes) seat(c echo.Context, challenge store.Challenge) error {
	ctx := c.Request().Context()
	g, _ := r.Games.Find(challenge.Game) // challenges are made only from the list
	if err := r.Site.CheckOffered(g); err != nil {
		return err
	}
	options, err := g.Rules.Configure(func(string) string { return "" })
	if err != nil {
		return err
	}
	challenger, err := r.Seating.Absentee(ctx, challenge.From, table.Browser(challenge.Browser), challenge.Game)
	if err != nil {
		return err
	}
	return r.Seating.Play(c, r.Site, challenge.Game, func(me table.Sitter) (*table.Table, error) {
		t, err := r.Seating.Set(g.Rules, options.Choices, table.Plan{{Sitter: me}, challenger}, challenge.Days)
		if err != nil {
			return nil, err
		}
		r.Seating.Refresh(ctx, challenge.From.ID)
		if err := t.Keep(); err != nil {
			return nil, err
		}
		err = r.Store.AnswerChallenge(ctx, challenge.ID, store.Accepted, string(t.Code()))
		if err != nil {
			t.Shut()
		}
		return t, err
	})
}
