package store

import (
	"context"
	"errors"

	"slapjack/game"
)

// duelGames is how many of the latest games a Duel has.
const duelGames = 10

// Duel is a player's whole record against one rival.
type Duel struct {
	Rival Player
	Score
	// Latest has the last games, newest first.
	Latest []Bout
	// Streak is how many games in a row have had the outcome Streaking, which is a win or a loss.
	Streak                  int
	Streaking               game.Outcome
	MatchesWon, MatchesLost int
}

// Bout is a game, and how it went against one rival in it.
type Bout struct {
	Game
	Outcome game.Outcome
}

// BotID is what the bots of a level are stored as.
func BotID(level game.Level) game.PlayerID { return botIDs[level] }

// ScoreAgainst is a player's score against a rival, wherever they played.
func (s *Store) ScoreAgainst(ctx context.Context, me, rival game.PlayerID, g game.ID) (Score, error) {
	return one(ctx, s.read, (*Score).fields, `
		SELECT coalesce(sum(wins), 0), coalesce(sum(losses), 0), coalesce(sum(draws), 0), coalesce(sum(played), 0)
		FROM rivalries WHERE player_id = ? AND game = ? AND rival_id = ?`, me, g, rival)
}

// Duel reads a rivalry at one game, or at all.
func (s *Store) Duel(ctx context.Context, me game.PlayerID, rival Player, g game.ID) (Duel, error) {
	d := Duel{Rival: rival}
	var errs [4]error
	d.Score, errs[0] = s.ScoreAgainst(ctx, me, rival.ID, g)
	d.MatchesWon, errs[1] = s.matchesWon(ctx, me, rival.ID, g)
	d.MatchesLost, errs[2] = s.matchesWon(ctx, rival.ID, me, g)
	errs[3] = s.readBouts(ctx, &d, Filter{Player: me, Rival: rival.ID, Game: g})
	return d, errors.Join(errs[:]...)
}

func (s *Store) matchesWon(ctx context.Context, winner, loser game.PlayerID, g game.ID) (int, error) {
	return one(ctx, s.read, column[int], `
		SELECT count(*) FROM seats won INDEXED BY seats_won_match WHERE won_match AND player_id = ? AND ? IN ('', game)
		AND EXISTS (SELECT 1 FROM seats WHERE game_id = won.game_id AND player_id = ?)`, winner, g, loser)
}

// readBouts goes back as far as the streak does.
func (s *Store) readBouts(ctx context.Context, d *Duel, f Filter) error {
	for unbroken := true; unbroken; {
		games, err := s.Games(ctx, f, duelGames)
		if err != nil {
			return err
		}
		for _, g := range games {
			outcome := g.Seats[g.SeatOf(f.Player)-1].against(g.Seats[g.SeatOf(f.Rival)-1])
			if len(d.Latest) < duelGames {
				d.Latest = append(d.Latest, Bout{g, outcome})
			}
			unbroken = unbroken && d.lengthenStreak(outcome)
			f.Before = g.Key
		}
		unbroken = unbroken && len(games) == duelGames
	}
	return nil
}

// lengthenStreak takes the next older game, and reports false if the streak began after it.
func (d *Duel) lengthenStreak(outcome game.Outcome) bool {
	switch {
	case outcome == game.None:
		return true
	case outcome == game.Draw, d.Streak > 0 && outcome != d.Streaking:
		return false
	}
	d.Streaking = outcome
	d.Streak++
	return true
}
