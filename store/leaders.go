package store

import (
	"context"

	"slapjack/game"
	"slapjack/game/rating"
)

// Leader is one row of a leaderboard. Only accounts are on one, and none that is Unlisted.
type Leader struct {
	Name  string
	Value int
	// Played is the number of games behind a rating or a count of wins, or the whole of a share.
	Played      int
	Provisional bool
}

// TopRated lists the highest ratings at a game.
func (s *Store) TopRated(ctx context.Context, g game.ID, limit int) ([]Leader, error) {
	return s.leaders(ctx, `
		SELECT name, CAST(round(rating) AS INTEGER), played, deviation > ? FROM ratings JOIN players ON id = player_id
		WHERE game = ? AND `+listable+` ORDER BY rating DESC LIMIT ?`, rating.ProvisionalAbove, g, limit)
}

// MostWins lists who has won most at a game against one kind of opponent.
func (s *Store) MostWins(ctx context.Context, g game.ID, opponent game.Opponent, limit int) ([]Leader, error) {
	return s.leaders(ctx, `
		SELECT name, wins, played, FALSE FROM tallies JOIN players ON id = player_id
		WHERE listed AND game = ? AND opponent = ? AND wins > 0 AND `+listable+` ORDER BY wins DESC LIMIT ?`, g, opponent, limit)
}

// MostWinsOverBot lists who has won most at a game against the bot of one level.
func (s *Store) MostWinsOverBot(ctx context.Context, g game.ID, level game.Level, limit int) ([]Leader, error) {
	return s.leaders(ctx, `
		SELECT name, wins, played, FALSE FROM rivalries JOIN players ON id = player_id
		WHERE rival_id < 0 AND game = ? AND rival_id = ? AND opponent = 'bot' AND wins > 0 AND password_hash IS NOT NULL AND `+listable+`
		ORDER BY wins DESC LIMIT ?`, g, botIDs[level], limit)
}

// BestAt lists the best values of a game's figure. Nothing, or less, earns no place.
func (s *Store) BestAt(ctx context.Context, g game.ID, f game.Figure, limit int) ([]Leader, error) {
	value, order := "total", "DESC"
	switch f.Summary {
	case game.Share:
		return s.bestShares(ctx, g, f, limit)
	case game.Lowest:
		value, order = "lowest", "ASC"
	case game.Highest:
		value = "highest"
	}
	return s.leaders(ctx, `
		SELECT name, `+value+`, 0, FALSE FROM measures JOIN players ON id = player_id
		WHERE listed AND game = ? AND measure = ? AND `+value+` > 0 AND `+listable+` ORDER BY 2 `+order+` LIMIT ?`, g, f.Measure, limit)
}

// bestShares rounds down as Summary.Figure does, and orders by the exact share.
func (s *Store) bestShares(ctx context.Context, g game.ID, f game.Figure, limit int) ([]Leader, error) {
	return s.leaders(ctx, `
		SELECT name, 100 * part.total / whole.total, whole.total, FALSE
		FROM measures whole JOIN measures part USING (player_id, game) JOIN players ON id = player_id
		WHERE whole.listed AND game = ? AND whole.measure = ? AND part.measure = ? AND whole.total >= ? AND part.total > 0 AND `+listable+`
		ORDER BY 1.0 * part.total / whole.total DESC, whole.total DESC LIMIT ?`, g, f.Of, f.Measure, f.Least, limit)
}

func (s *Store) leaders(ctx context.Context, query string, args ...any) ([]Leader, error) {
	return all(ctx, s.read, func(l *Leader) []any { return []any{&l.Name, &l.Value, &l.Played, &l.Provisional} }, query, args...)
}
