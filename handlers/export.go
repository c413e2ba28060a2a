package handlers

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/store"
	"slapjack/views"
)

// download streams a file. If it fails half-way the connection is cut, so that the browser
// does not take half a file for a whole one.
func (s *Server) download(c echo.Context, name, contentType string, write func(io.Writer) error) error {
	if err := s.limits.take(c, downloads, address(c)); err != nil {
		return err
	}
	c.Response().Header().Set("Content-Type", contentType)
	c.Response().Header().Set("Content-Disposition", `attachment; filename="`+name+`"`)
	if err := write(c.Response()); err != nil {
		s.log.Warn("a download was cut short", "route", c.Path(), "error", err)
		panic(http.ErrAbortHandler)
	}
	return nil
}

// eachGame reads a page at a time, so that a slow download holds no connection to the database.
func (s *Server) eachGame(c echo.Context, f store.Filter, use func(store.Game) error) error {
	for {
		games, err := s.store.Games(c.Request().Context(), f, 500)
		if err != nil || len(games) == 0 {
			return err
		}
		allowWrite(c.Response())
		for _, g := range games {
			if err := use(g); err != nil {
				return err
			}
			f.Before = g.Key
		}
	}
}

func (s *Server) replayURL(c echo.Context, g store.Game) string {
	return s.absoluteURL(c.Request(), "/games/"+g.ID).String()
}

func (s *Server) historyCSV(c echo.Context) error {
	h, f, err := s.historyRequest(c)
	if err != nil {
		return err
	}
	return s.download(c, "slapjack-history.csv", "text/csv; charset=utf-8", func(out io.Writer) error {
		// Without a byte-order mark, Excel reads the file in the system's old code page.
		if _, err := io.WriteString(out, "\uFEFF"); err != nil {
			return err
		}
		w := csv.NewWriter(out)
		w.UseCRLF = true
		err := w.Write([]string{"ended_utc", "game", "opponent", "player", "rival", "result", "ending", "how_it_ended", "detail", "assisted", "seconds", "rating_change", "replay"})
		if err == nil {
			err = s.eachGame(c, f, func(g store.Game) error {
				me := g.SeatOf(f.Player)
				mine, gain := g.Seats[me-1], ""
				if mine.RatingGain != nil {
					gain = fmt.Sprintf("%.0f", *mine.RatingGain)
				}
				return w.Write([]string{
					g.Ended.Format(time.DateTime), views.GameName(h.Games, g.Game), string(g.Opponent),
					asText(views.SeatName(g, me)), asText(views.Rivals(g, me)), string(mine.Outcome), string(g.Ending),
					asText(views.Reason(g)), asText(mine.Detail), fmt.Sprint(g.Assisted),
					fmt.Sprintf("%.0f", g.Length.Seconds()), gain, s.replayURL(c, g),
				})
			})
		}
		if w.Flush(); err == nil {
			err = w.Error()
		}
		return err
	})
}

// asText keeps a spreadsheet from running a cell as a formula.
func asText(cell string) string {
	if cell != "" && strings.ContainsRune("=+-@", rune(cell[0])) {
		return "'" + cell
	}
	return cell
}

type exportedGame struct {
	Game       game.ID      `json:"game"`
	Ended      time.Time    `json:"ended"`
	Millis     int64        `json:"millis"`
	Options    game.Options `json:"options"`
	Seat       game.Seat    `json:"seat"`
	Players    []string     `json:"players"`
	Ending     game.Ending  `json:"ending"`
	Reason     string       `json:"reason"`
	Assisted   bool         `json:"assisted"`
	Score      game.Score   `json:"score"`
	RatingGain *float64     `json:"ratingChange,omitempty"`
	Moves      []string     `json:"moves"`
	Replay     string       `json:"replay"`
}

// export is everything that is stored about a player, but for the password's hash.
func (s *Server) export(c echo.Context, _ views.Form, me store.Player) error {
	ctx := c.Request().Context()
	notes, err := s.store.Notes(ctx, me.ID)
	if err != nil {
		return err
	}
	summary, err := s.store.Summary(ctx, me.ID, store.AllGames)
	if err != nil {
		return err
	}
	ratings := map[game.ID]float64{}
	for _, r := range summary.Ratings {
		ratings[r.Game] = r.Value
	}
	head, err := json.Marshal(struct {
		Name    string                     `json:"name"`
		Notes   map[string]json.RawMessage `json:"notes"`
		Ratings map[game.ID]float64        `json:"ratings"`
	}{me.Name, notes, ratings})
	if err != nil {
		return err
	}
	return s.download(c, "slapjack-data.json", "application/json", func(out io.Writer) error {
		if _, err := fmt.Fprintf(out, "{\"player\":%s,\"games\":[\n", head); err != nil {
			return err
		}
		separator := ""
		err := s.eachGame(c, store.Filter{Player: me.ID}, func(g store.Game) error {
			data, err := s.exportGame(c, g, g.SeatOf(me.ID))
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

func (s *Server) exportGame(c echo.Context, g store.Game, me game.Seat) ([]byte, error) {
	tape, err := s.store.Tape(c.Request().Context(), g)
	if err != nil {
		return nil, err
	}
	e := exportedGame{
		Game: g.Game, Ended: g.Ended, Millis: g.Length.Milliseconds(), Options: tape.Options, Seat: me,
		Ending: g.Ending, Reason: views.Reason(g), Assisted: g.Assisted, Score: g.Seats[me-1].Score, RatingGain: g.Seats[me-1].RatingGain,
		Moves: strings.FieldsFunc(string(tape.Log), func(r rune) bool { return r == '\n' }), Replay: s.replayURL(c, g),
	}
	for i := range g.Seats {
		e.Players = append(e.Players, views.SeatName(g, game.Seat(i+1)))
	}
	return json.Marshal(e)
}
