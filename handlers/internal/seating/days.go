package seating

import (
	"context"
	"net/http"
	"slices"
	"strconv"
	"sync"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/game/table"
	"slapjack/game/table/casual"
	"slapjack/game/table/days"
	"slapjack/handlers/internal/web"
	"slapjack/store"
	"slapjack/views/ui/felt"
)

// MostSlowGames is how many games by days one player can have going.
const MostSlowGames = 50

// Days reads the time for each move, which is 0 for a live game. Its error is a *game.Mistake.
func Days(c echo.Context, rules *game.Rules) (int, error) {
	chosen, err := game.Choose([]game.Choice{felt.DaysChoice}, c.FormValue)
	n, _ := strconv.Atoi(chosen[felt.DaysChoice.Name]) // each value is a number
	if n > 0 && !rules.ByDays {
		err = &game.Mistake{Field: felt.DaysChoice.Name, Why: phrase.Of("{Game} cannot be played by days", phrase.Key(rules.Name))}
	}
	return n, err
}

// Set makes a casual table, or with some days for each move, a table by days.
func (s *Seating) Set(rules *game.Rules, choices map[string]string, plan table.Plan, daysAMove int) (*table.Table, error) {
	if daysAMove == 0 {
		return casual.Set(s.lobby, rules, choices, plan)
	}
	return days.Set(s.lobby, rules, choices, plan, daysAMove)
}

// starting counts each player's games by days that are being made, and may not be stored yet.
type starting struct {
	mu    sync.Mutex
	games map[game.PlayerID]int
}

func (s *starting) add(id game.PlayerID, n int) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.games[id] += n
	total := s.games[id]
	if total == 0 {
		delete(s.games, id)
	}
	return total
}

// ByDays calls start if the browser's account, and any rivals, can have one more game by days.
// start must return only once that game is stored. A guest is asked for a password, and led back to a path.
func (s *Seating) ByDays(c echo.Context, site *web.Site, back string, start func() error, rivals ...store.Player) error {
	me, err := site.NeedAccount(c, "A game by days follows you to any device, so it needs an account with a password.", back)
	if err != nil {
		return err
	}
	for _, p := range append([]store.Player{me}, rivals...) {
		defer s.starting.add(p.ID, -1)
		starting := s.starting.add(p.ID, 1)
		going, err := s.slowGamesOf(c.Request().Context(), p.ID)
		switch {
		case err != nil:
			return err
		case going+starting <= MostSlowGames:
		case p.ID == me.ID:
			return tooMany(phrase.Of("One player can have {Most} games by days. Finish one first.", MostSlowGames))
		default:
			return tooMany(phrase.Of("{Name} has {Most} games by days already, which is the limit. Try again when one has ended.", p.Name, MostSlowGames))
		}
	}
	return start()
}

func (s *Seating) slowGamesOf(ctx context.Context, id game.PlayerID) (int, error) {
	games, err := s.store.SlowGames(ctx, id)
	return len(slices.DeleteFunc(games, func(g store.SlowGame) bool { return g.Over })), err
}

func tooMany(why phrase.Message) error {
	return web.Refuse(http.StatusTooManyRequests, "Too many games at once", why)
}
