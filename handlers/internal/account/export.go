package account

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/store"
	"slapjack/views/ui"
)

type exportedGame struct {
	Game       game.ID         `json:"game"`
	Ended      time.Time       `json:"ended"`
	Millis     int64           `json:"millis"`
	Options    game.Options    `json:"options"`
	Seat       game.Seat       `json:"seat"`
	Players    []string        `json:"players"`
	Ending     game.Ending     `json:"ending"`
	Reason     string          `json:"reason"`
	Assisted   bool            `json:"assisted"`
	Score      exportedScore   `json:"score"`
	RatingGain *float64        `json:"ratingChange,omitempty"`
	Moves      []string        `json:"moves"`
	Replay     string          `json:"replay"`
	Review     json.RawMessage `json:"review,omitempty"`
}

// exportedScore has the seat's figures in English, in place of their message.
type exportedScore struct {
	game.Score
	Detail string `json:"detail,omitempty"`
}

func exportScore(s game.Score) exportedScore {
	detail := s.Brief.String()
	s.Brief = phrase.Message{}
	return exportedScore{s, detail}
}

// export is everything that is stored about a player, but for the password's hash.
func (r *Routes) export(c echo.Context, f form) error {
	ctx, me := c.Request().Context(), f.me()
	head, err := r.exportPlayer(c, me)
	if err != nil {
		return err
	}
	return r.Site.Download(c, "slapjack-data.json", "application/json", func(out io.Writer) error {
		if _, err := fmt.Fprintf(out, "{\"player\":%s,\"games\":[\n", head); err != nil {
			return err
		}
		separator := ""
		err := r.Store.EachGame(ctx, store.Filter{Player: me.ID}, func(g store.Game) error {
			data, err := r.exportGame(c, g, g.SeatOf(me.ID))
			if err == nil {
				_, err = fmt.Fprintf(out, "%s%s", separator, data)
			}
			separator = ",\n"
			return err
		})
		if err == nil {
			_, err = io.WriteString(out, "\n]}\n")
		}
		return err
	})
}

func (r *Routes) exportGame(c echo.Context, g store.Game, me game.Seat) ([]byte, error) {
	tape, err := r.Store.Tape(c.Request().Context(), g)
	if err != nil {
		return nil, err
	}
	e := exportedGame{
		Game: g.Game, Ended: g.Ended, Millis: g.Length.Milliseconds(), Options: tape.Options, Seat: me,
		Ending: g.Ending, Reason: ui.Reason(g), Assisted: g.Assisted, Score: exportScore(g.Seats[me-1].Score), RatingGain: g.Seats[me-1].RatingGain,
		Moves: strings.FieldsFunc(string(tape.Log), func(r rune) bool { return r == '\n' }), Replay: r.Site.AbsoluteURL(c.Request(), "/games/"+g.ID).String(),
	}
	e.Review, err = r.Store.Review(c.Request().Context(), g.ID)
	if err != nil {
		return nil, err
	}
	for i := range g.Seats {
		e.Players = append(e.Players, ui.SeatName(g, game.Seat(i+1)).String())
	}
	return json.Marshal(e)
}
