package store

import (
	"context"
	"errors"
	"time"

	"slapjack/game"
	"slapjack/game/rating"
)

const (
	// ChartGames is how many of the latest games a Summary holds.
	ChartGames = 100
	mostRivals = 30
)

// Summary is a player's lifetime figures, for one game or for all.
type Summary struct {
	Tallies []Tally
	// Rivals has those played most often, and MoreRivals says that there are others.
	Rivals     []Rivalry
	MoreRivals bool
	Measures   []MeasureTotals
	Ratings    []GameRating
	// Fastest and Median are zero without a timed slap.
	Fastest, Median time.Duration
	// Recent is the latest games, newest first.
	Recent []Game
}

// Score counts outcomes. Played includes unfinished games.
type Score struct{ Wins, Losses, Draws, Played int }

func (s *Score) fields() []any { return []any{&s.Wins, &s.Losses, &s.Draws, &s.Played} }

// Tally is a player's record against one kind of opponent.
type Tally struct {
	Opponent game.Opponent
	Score
	Streak, BestStreak int
}

// Rivalry is a player's record against one rival, on one device or across two.
type Rivalry struct {
	Rival    Player
	Opponent game.Opponent
	Score
}

// MeasureTotals sums up one of a game's measures.
type MeasureTotals struct {
	Game                   game.ID
	Measure                game.Measure
	Total, Lowest, Highest int
}

// GameRating is a rating at one game.
type GameRating struct {
	Game game.ID
	rating.Rating
	Played int
}

// Summary reads running totals, so its cost does not grow with a player's history.
func (s *Store) Summary(ctx context.Context, id game.PlayerID, g game.ID) (Summary, error) {
	var sum Summary
	var errs [6]error
	sum.Tallies, errs[0] = all(ctx, s.read, func(t *Tally) []any { return append(t.fields(), &t.Opponent, &t.Streak, &t.BestStreak) },
		`SELECT wins, losses, draws, played, opponent, streak, best_streak FROM tallies WHERE player_id = ? AND game = ?`, id, g)
	sum.Rivals, errs[1] = all(ctx, s.read, func(r *Rivalry) []any { return append(append(r.Rival.fields(), r.fields()...), &r.Opponent) }, `
		SELECT `+playerColumns("r.rival_id")+`, wins, losses, draws, played, opponent
		FROM rivalries r LEFT JOIN players p ON p.id = r.rival_id
		WHERE r.player_id = ? AND r.game = ? ORDER BY played DESC LIMIT ?`, id, g, mostRivals+1)
	sum.MoreRivals = len(sum.Rivals) > mostRivals
	if sum.MoreRivals {
		sum.Rivals = sum.Rivals[:mostRivals]
	}
	sum.Measures, errs[2] = all(ctx, s.read, func(m *MeasureTotals) []any { return []any{&m.Game, &m.Measure, &m.Total, &m.Lowest, &m.Highest} },
		`SELECT game, measure, total, lowest, highest FROM measures WHERE player_id = ? AND ? IN ('', game)`, id, g)
	sum.Ratings, errs[3] = all(ctx, s.read, func(r *GameRating) []any { return []any{&r.Game, &r.Value, &r.Deviation, &r.Played} },
		`SELECT game, rating, deviation, played FROM ratings WHERE player_id = ? AND ? IN ('', game)`, id, g)
	sum.Fastest, sum.Median, errs[4] = s.slapTimes(ctx, id, g)
	sum.Recent, errs[5] = s.Games(ctx, Filter{Player: id, Game: g}, ChartGames)
	return sum, errors.Join(errs[:]...)
}

func (s *Store) slapTimes(ctx context.Context, id game.PlayerID, g game.ID) (fastest, median time.Duration, err error) {
	type bucket struct{ millis, times int }
	buckets, err := all(ctx, s.read, func(b *bucket) []any { return []any{&b.millis, &b.times} },
		`SELECT millis, times FROM reactions WHERE player_id = ? AND ? IN ('', game) ORDER BY millis`, id, g)
	if len(buckets) == 0 {
		return 0, 0, err
	}
	total := 0
	for _, b := range buckets {
		total += b.times
	}
	nth := func(n int) time.Duration {
		i := 0
		for ; n >= buckets[i].times; i++ {
			n -= buckets[i].times
		}
		return time.Duration(buckets[i].millis) * time.Millisecond
	}
	return nth(0), (nth((total-1)/2) + nth(total/2)) / 2, err
}

// Figure works out one of a game's figures, if the player has a value for it.
func (s Summary) Figure(g game.ID, f game.Figure) (int, bool) {
	find := func(measure game.Measure) (MeasureTotals, bool) {
		for _, m := range s.Measures {
			if m.Game == g && m.Measure == measure {
				return m, true
			}
		}
		return MeasureTotals{}, false
	}
	m, ok := find(f.Measure)
	switch f.Summary {
	case game.Lowest:
		return m.Lowest, ok
	case game.Highest:
		return m.Highest, ok
	case game.Share:
		whole, _ := find(f.Of)
		if whole.Total == 0 {
			return 0, false
		}
		// Rounded down, so that 100 means all of them.
		return 100 * m.Total / whole.Total, true
	default:
		return m.Total, ok
	}
}
