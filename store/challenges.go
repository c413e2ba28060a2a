package store

import (
	"cmp"
	"context"
	"errors"
	"time"

	"slapjack/game"
	"slapjack/store/identity"
)

// Why a challenge cannot be made or answered.
var (
	ErrBlocked        = errors.New("one has blocked the other")
	ErrManyChallenges = errors.New("too many challenges are open")
	ErrAnswered       = errors.New("the challenge is no longer open")
)

// MostChallenges is how many one player can have open.
const MostChallenges = 10

// Answer is what became of a challenge. It is empty until something does.
type Answer string

// The answers.
const (
	Accepted  Answer = "accepted"
	Declined  Answer = "declined"
	Withdrawn Answer = "withdrawn"
)

// Challenge asks one account to play another.
type Challenge struct {
	ID       int64
	From, To Player
	Game     game.ID
	// Days is the time for each move, or 0 for a live game.
	Days int
	// Browser is the one that it was sent from.
	Browser string
	Expires time.Time
	Answer  Answer
	// Code is the table, once it has been accepted.
	Code string
}

// Open tells whether it can still be answered.
func (c Challenge) Open() bool { return c.Answer == "" && time.Now().Before(c.Expires) }

func findChallenges(ctx context.Context, q querier, where string, args ...any) ([]Challenge, error) {
	return all(ctx, q, func(c *Challenge) []any {
		return append(append(c.From.fields(), c.To.fields()...), &c.ID, &c.Game, &c.Days, &c.Browser, fromMillis{&c.Expires}, &c.Answer, &c.Code)
	}, `SELECT sender.*, `+playerColumns("to_id")+`, c.id, game, days, c.browser, expires_at, answer, code
		FROM challenges c JOIN players p ON p.id = to_id JOIN (SELECT `+playerColumns("p.id")+` FROM players p) sender ON sender.id = from_id
		WHERE `+where+` ORDER BY c.id DESC`, args...)
}

// Challenge finds one that a player has made or been sent.
func (s *Store) Challenge(ctx context.Context, id int64, party game.PlayerID) (Challenge, error) {
	found, err := findChallenges(ctx, s.read, `c.id = ? AND ? IN (from_id, to_id)`, id, party)
	if len(found) == 0 {
		return Challenge{}, cmp.Or(err, ErrNotFound)
	}
	return found[0], err
}

// Challenges lists those that a player has made or been sent, and that have not expired.
func (s *Store) Challenges(ctx context.Context, party game.PlayerID) ([]Challenge, error) {
	return findChallenges(ctx, s.read, `(from_id = ?1 OR to_id = ?1) AND expires_at > ?2`, party, time.Now().UnixMilli())
}

// SendChallenge returns the id of a new challenge, or of one like it that is open already.
func (s *Store) SendChallenge(ctx context.Context, c Challenge) (id int64, err error) {
	err = s.transact(ctx, func(tx *transaction) error {
		blocked, err := one(ctx, tx, column[bool], `SELECT EXISTS (SELECT 1 FROM blocks WHERE (player_id, blocked_id) IN (VALUES (?1, ?2), (?2, ?1)))
			OR EXISTS (SELECT 1 FROM players WHERE id IN (?1, ?2) AND suspended)`, c.From.ID, c.To.ID)
		if blocked || err != nil {
			return cmp.Or(err, ErrBlocked)
		}
		open, err := findChallenges(ctx, tx, `from_id = ? AND answer = '' AND expires_at > ?`, c.From.ID, time.Now().UnixMilli())
		for _, o := range open {
			if o.To.ID == c.To.ID && o.Game == c.Game && o.Days == c.Days {
				id = o.ID
				return nil
			}
		}
		if len(open) >= MostChallenges {
			return ErrManyChallenges
		}
		id = tx.exec(`INSERT INTO challenges (from_id, to_id, game, days, browser, expires_at) VALUES (?, ?, ?, ?, ?, ?)`,
			c.From.ID, c.To.ID, c.Game, c.Days, c.Browser, c.Expires.UnixMilli())
		return err
	})
	return id, err
}

// AnswerChallenge closes one that is open. An accepted one has its table's code.
func (s *Store) AnswerChallenge(ctx context.Context, id int64, answer Answer, code string) error {
	return s.transact(ctx, func(tx *transaction) error {
		found, err := findChallenges(ctx, tx, `c.id = ?`, id)
		if len(found) == 0 || !found[0].Open() {
			return cmp.Or(err, ErrAnswered)
		}
		tx.exec(`UPDATE challenges SET answer = ?, code = ? WHERE id = ?`, answer, code, id)
		return nil
	})
}

// Block stops challenges between two players, and declines those that are open.
func (s *Store) Block(ctx context.Context, by, blocked game.PlayerID) error {
	return s.transact(ctx, func(tx *transaction) error {
		tx.exec(`INSERT OR IGNORE INTO blocks VALUES (?, ?)`, by, blocked)
		tx.exec(`UPDATE challenges SET answer = iif(to_id = ?1, 'declined', 'withdrawn') WHERE answer = '' AND (from_id, to_id) IN (VALUES (?1, ?2), (?2, ?1))`, by, blocked)
		return nil
	})
}

// Unblock undoes Block.
func (s *Store) Unblock(ctx context.Context, by, blocked game.PlayerID) error {
	return s.exec(ctx, `DELETE FROM blocks WHERE player_id = ? AND blocked_id = ?`, by, blocked)
}

// Blocked lists whom a player has blocked.
func (s *Store) Blocked(ctx context.Context, by game.PlayerID) ([]Player, error) {
	blocked, err := all(ctx, s.read, (*Player).fields, `SELECT `+playerColumns("p.id")+` FROM blocks JOIN players p ON p.id = blocked_id WHERE player_id = ?`, by)
	identity.Sort(blocked, func(p Player) string { return p.Name })
	return blocked, err
}
