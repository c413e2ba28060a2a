package tables

import (
	"cmp"
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/game/table"
	"slapjack/game/table/casual"
	"slapjack/game/table/days"
	"slapjack/handlers/internal/web"
	"slapjack/store"
)

// press plays a batch of moves. By days, asking to play again is a challenge, since the rival is seldom there to see it.
func (r *Routes) press(c echo.Context, t *table.Table, from table.Sender, presses []table.Press) error {
	if t.Terms().Days == 0 || !slices.ContainsFunc(presses, func(p table.Press) bool { return p.Verb == game.Again }) {
		return t.Press(from, presses)
	}
	s, err := t.Look(from.Browser)
	if err != nil || s.Stage != table.Over || len(s.Mine) != 1 || s.Vacant > 0 {
		return cmp.Or(err, t.Press(from, presses))
	}
	me, rival := s.Seats[s.Mine[0]-1].Player, s.Seats[s.Mine[0].Rival()-1].Player
	playAgain := func() error {
		defer t.AwaitSave()
		defer casual.AskAgainFor(t, rival.ID) // last, since the asking of someone who is away lapses at once
		return t.Press(from, presses)
	}
	if s.Match.Needed > 0 && s.Match.Winner == game.Nobody {
		// Both have agreed to the whole match.
		return r.Seating.ByDays(c, r.Site, pathOf(t), playAgain, store.Player{ID: rival.ID, Name: rival.Name})
	}
	rematch := store.Challenge{
		From: store.Player{ID: me.ID}, To: store.Player{ID: rival.ID, Name: rival.Name}, Game: s.Rules.ID, Days: s.Terms.Days,
		Browser: string(from.Browser), Expires: time.Now().Add(days.InvitationLasts),
	}
	theirs, err := r.challengeFromRival(c, rematch)
	if err != nil {
		return err
	}
	if theirs == 0 {
		return r.Seating.ByDays(c, r.Site, pathOf(t), func() error {
			if err := r.challenge(c, rematch); err != nil {
				return err
			}
			return t.Press(from, presses)
		})
	}
	return r.Seating.ByDays(c, r.Site, pathOf(t), func() error {
		if err := r.Store.AnswerChallenge(c.Request().Context(), theirs, store.Accepted, string(t.Code())); err != nil {
			return err
		}
		return playAgain()
	}, rematch.To)
}

// challengeFromRival returns the id of an open challenge that is the mirror of one, or 0.
func (r *Routes) challengeFromRival(c echo.Context, mine store.Challenge) (int64, error) {
	challenges, err := r.Store.Challenges(c.Request().Context(), mine.From.ID)
	for _, theirs := range challenges {
		if theirs.Open() && theirs.From.ID == mine.To.ID && theirs.Game == mine.Game && theirs.Days == mine.Days {
			return theirs.ID, err
		}
	}
	return 0, err
}

func (r *Routes) challenge(c echo.Context, rematch store.Challenge) error {
	_, err := r.Store.SendChallenge(c.Request().Context(), rematch)
	switch {
	case errors.Is(err, store.ErrBlocked):
		return web.Refuse(http.StatusConflict, "That will not work", phrase.Of("Challenges between the two of you are blocked."))
	case errors.Is(err, store.ErrManyChallenges):
		return web.Refuse(http.StatusConflict, "That will not work", phrase.Of("You have {Most} challenges open, which is the limit. Withdraw one, from the front page.", store.MostChallenges))
	default:
		return err
	}
}
