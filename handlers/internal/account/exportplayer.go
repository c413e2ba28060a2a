package account

import (
	"encoding/json"
	"errors"
	"math"
	"time"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/game/table"
	"slapjack/store"
	"slapjack/views/ui/felt"
)

type exportedPlayer struct {
	Name       string                     `json:"name"`
	Private    bool                       `json:"private"`
	Badge      game.Badge                 `json:"badge"`
	Notes      map[string]json.RawMessage `json:"notes"`
	Ratings    map[game.ID]float64        `json:"ratings"`
	Evenings   []exportedEvening          `json:"evenings"`
	Groups     []exportedGroup            `json:"groups,omitempty"`
	ByDays     []exportedSlowGame         `json:"gamesByDays,omitempty"`
	Challenges []exportedChallenge        `json:"challenges,omitempty"`
	Blocked    []string                   `json:"blocked,omitempty"`
	Daily      []exportedTry              `json:"daily,omitempty"`
}

type exportedSlowGame struct {
	Table  string `json:"table"`
	Rival  string `json:"rival"`
	MyTurn bool   `json:"myTurn"`
	Over   bool   `json:"over"`
}

type exportedChallenge struct {
	From    string       `json:"from"`
	To      string       `json:"to"`
	Game    game.ID      `json:"game"`
	Days    int          `json:"days"`
	Expires time.Time    `json:"expires"`
	Answer  store.Answer `json:"answer"`
}

type exportedTry struct {
	Day    store.Day `json:"day"`
	Game   game.ID   `json:"game"`
	Points *int      `json:"points"`
	Millis int64     `json:"millis"`
}

type exportedEvening struct {
	Ended     time.Time `json:"ended"`
	Name      string    `json:"name,omitempty"`
	Place     int       `json:"place,omitempty"`
	Points    int       `json:"points"`
	Standings string    `json:"standings"`
}

func (r *Routes) exportEvenings(c echo.Context, evenings []game.Evening, me game.PlayerID) []exportedEvening {
	list := make([]exportedEvening, len(evenings))
	for i, e := range evenings {
		list[i] = exportedEvening{Ended: e.Ended, Standings: r.Site.AbsoluteURL(c.Request(), "/evenings/"+e.ID).String()}
		for _, s := range e.Standings {
			if s.Player == me {
				list[i].Name = s.Name
				list[i].Place = s.Place
				list[i].Points = s.Points
			}
		}
	}
	return list
}

// exportPlayer is all but the finished games.
func (r *Routes) exportPlayer(c echo.Context, me store.Player) ([]byte, error) {
	ctx := c.Request().Context()
	notes, notesErr := r.Store.Notes(ctx, me.ID)
	summary, summaryErr := r.Store.Summary(ctx, me.ID, store.AllGames)
	evenings, eveningsErr := r.Store.Evenings(ctx, me.ID, math.MaxInt)
	slow, slowErr := r.Store.SlowGames(ctx, me.ID)
	challenges, challengesErr := r.Store.Challenges(ctx, me.ID)
	blocked, blockedErr := r.Store.Blocked(ctx, me.ID)
	tries, triesErr := r.Store.TriesOf(ctx, me.ID)
	groups, groupsErr := r.exportGroups(c, me)
	if err := errors.Join(groupsErr, notesErr, summaryErr, eveningsErr, slowErr, challengesErr, blockedErr, triesErr); err != nil {
		return nil, err
	}
	e := exportedPlayer{Name: me.Name, Badge: me.Badge, Private: me.Private, Notes: notes, Groups: groups, Ratings: map[game.ID]float64{}, Evenings: r.exportEvenings(c, evenings, me.ID)}
	for _, rating := range summary.Ratings {
		e.Ratings[rating.Game] = rating.Value
	}
	for _, g := range slow {
		e.ByDays = append(e.ByDays, exportedSlowGame{r.Site.AbsoluteURL(c.Request(), felt.TablePath(table.Code(g.Code))).String(), g.Rival.Name, g.MyTurn, g.Over})
	}
	for _, ch := range challenges {
		e.Challenges = append(e.Challenges, exportedChallenge{ch.From.Name, ch.To.Name, ch.Game, ch.Days, ch.Expires, ch.Answer})
	}
	for _, p := range blocked {
		e.Blocked = append(e.Blocked, p.Name)
	}
	for _, t := range tries {
		e.Daily = append(e.Daily, exportedTry{t.Day, t.Game, t.Points, t.Took.Milliseconds()})
	}
	return json.Marshal(e)
}
