package store

import (
	"errors"
	"slices"

	"slapjack/game"
)

// addResult stores a finished game, unless it is stored already or everyone in it has been deleted.
func (tx *transaction) addResult(r game.Record) []game.Honours {
	tape, result := r.Tape, r.Result
	g := Game{Game: tape.Game, Opponent: tape.Options.Opponent, Ended: r.Ended}
	for i, score := range result.Scores {
		seat := Seat{Score: score}
		if tape.Options.Devices[i] == game.BotDevice {
			seat.ID = botIDs[tape.Options.LevelOf(game.Seat(i+1))]
		} else {
			seat.Player = tx.lookUp(r.Players[i])
		}
		if i < len(r.Numbers) {
			seat.Number = r.Numbers[i]
		}
		if i < len(r.Aliases) && !seat.Deleted {
			seat.Alias = r.Aliases[i]
		}
		g.Seats = append(g.Seats, seat)
	}
	if !slices.ContainsFunc(g.Seats, Seat.living) {
		return nil
	}
	id := tx.exec(`
		INSERT INTO games (public_id, game, opponent, ending, why, reason, assisted, ended_at, length_ms, evening)
		VALUES (?, ?, ?, ?, ?, '', ?, ?, ?, nullif(?, '')) ON CONFLICT (public_id) DO NOTHING`,
		r.ID, g.Game, g.Opponent, result.Ending, result.Why.Stored(), result.Assisted, r.Ended.UnixMilli(), r.Length.Milliseconds(), r.Evening)
	if id == 0 {
		return nil
	}
	tx.exec(`INSERT INTO tapes (game_id, rules_version, options, seed, log, clock_ms) VALUES (?, ?, ?, ?, ?, ?)`,
		id, tape.Version, tx.json(tape.Options), tape.Seed[:], string(tape.Log), tape.Clock.Milliseconds())
	if tape.Options.Day != "" {
		tx.finishTry(r)
	}
	if !r.Unrated {
		tx.rate(&g)
	}
	honours := make([]game.Honours, len(g.Seats))
	for i, seat := range g.Seats {
		tx.exec(`INSERT INTO seats (game_id, seat, player_id, game, outcome, score, rating_gain, number, alias, won_match) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
			id, i+1, seat.ID, g.Game, seat.Outcome, tx.json(seat.Score), seat.RatingGain, seat.Number, seat.Alias, r.MatchWinner == game.Seat(i+1))
		// Format 1 let one account take two seats. It is credited with neither.
		if seat.living() && g.seatsOf(seat.ID) == 1 {
			honours[i] = tx.honoursOf(r, seat)
			tx.tally(g, seat)
		}
	}
	tx.countForGroups(id, r.Ended)
	return honours
}

func (s Seat) living() bool { return s.ID > 0 && !s.Deleted }

// lookUp reports a player who was cleared away during the game as deleted.
func (tx *transaction) lookUp(id game.PlayerID) Player {
	p, err := one(tx.ctx, tx, (*Player).fields, `SELECT `+playerColumns("p.id")+` FROM players p WHERE id = ? AND gone IS NULL`, id)
	if errors.Is(err, ErrNotFound) {
		return Player{ID: id, Deleted: true}
	}
	tx.err = errors.Join(tx.err, err)
	return p
}

// tally adds one seat's game to its player's running totals.
func (tx *transaction) tally(g Game, me Seat) {
	won := me.Outcome == game.Win
	lost := me.Outcome == game.Loss
	drew := me.Outcome == game.Draw
	for _, scope := range []game.ID{g.Game, AllGames} {
		// A loss or a draw ends a streak; an unfinished game does not.
		tx.exec(`
			INSERT INTO tallies VALUES (?1, ?2, ?3, ?4, ?5, ?6, 1, ?4, ?4, ?7) ON CONFLICT DO UPDATE SET
				wins = wins + ?4, losses = losses + ?5, draws = draws + ?6, played = played + 1,
				streak = iif(?5 OR ?6, 0, streak + ?4), best_streak = max(best_streak, streak + ?4)`,
			me.ID, scope, g.Opponent, won, lost, drew, me.Account)
		for i, rival := range g.Seats {
			// Bots of one level are one rival.
			if rival.ID == me.ID || g.SeatOf(rival.ID) != game.Seat(i+1) {
				continue
			}
			against := me.against(rival)
			tx.exec(`INSERT INTO rivalries VALUES (?, ?, ?, ?, ?, ?, ?, 1)`+addToRivalry,
				me.ID, scope, g.Opponent, rival.ID, against == game.Win, against == game.Loss, against == game.Draw)
		}
	}
	for measure, value := range me.Measures {
		tx.exec(`
			INSERT INTO measures VALUES (?1, ?2, ?3, ?4, ?4, ?4, ?5) ON CONFLICT DO UPDATE SET
				total = total + ?4, lowest = min(lowest, ?4), highest = max(highest, ?4)`,
			me.ID, g.Game, measure, value, me.Account)
	}
	for _, reaction := range me.Reactions {
		tx.exec(`INSERT INTO reactions VALUES (?, ?, ?, 1) ON CONFLICT DO UPDATE SET times = times + 1`, me.ID, g.Game, reaction.Milliseconds())
	}
}

// against is how a game went between two of its seats.
func (s Seat) against(rival Seat) game.Outcome {
	placed := s.Place > 0
	switch {
	case placed && s.Place < rival.Place, !placed && s.Outcome == game.Win:
		return game.Win
	case placed && s.Place > rival.Place, !placed && rival.Outcome == game.Win:
		return game.Loss
	case placed, s.Outcome == game.Draw && rival.Outcome == game.Draw:
		return game.Draw
	default:
		return game.None // without places, two who both lost have not beaten each other
	}
}

const addToRivalry = ` ON CONFLICT DO UPDATE SET wins = wins + excluded.wins, losses = losses + excluded.losses,
	draws = draws + excluded.draws, played = played + excluded.played`
