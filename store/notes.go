package store

import (
	"context"
	"encoding/json"
	"errors"

	"slapjack/game"
)

// Note is a kind of small record that is kept with each profile, as JSON: settings, or
// progress in lessons. Its value is the topic under which it is stored.
type Note[T any] string

// Load returns a player's note, or the zero T if there is none.
func (n Note[T]) Load(ctx context.Context, s *Store, id game.PlayerID) (T, error) {
	return n.load(ctx, s.read, id)
}

func (n Note[T]) load(ctx context.Context, q querier, id game.PlayerID) (T, error) {
	value, err := one(ctx, q, func(v *T) []any { return []any{fromJSON{v}} },
		`SELECT value FROM notes WHERE player_id = ? AND topic = ?`, id, string(n))
	if errors.Is(err, ErrNotFound) {
		err = nil
	}
	return value, err
}

// Update changes a player's note in one transaction, and returns it.
func (n Note[T]) Update(ctx context.Context, s *Store, id game.PlayerID, change func(*T)) (value T, err error) {
	err = s.transact(ctx, func(tx *transaction) error {
		value, err = n.load(ctx, tx, id)
		if err != nil {
			return err
		}
		change(&value)
		n.save(tx, id, value)
		return nil
	})
	return value, err
}

// mergeFunc adds one player's note to another's.
type mergeFunc func(tx *transaction, from, to game.PlayerID) error

// IsPractice says that the note holds progress, which merge adds up when two players become one.
// Of any other note, such as settings, the one who remains keeps their own. Call it before the store is shared.
func (n Note[T]) IsPractice(s *Store, merge func(into *T, from T)) {
	s.practice[string(n)] = func(tx *transaction, from, to game.PlayerID) error {
		theirs, fromErr := n.load(tx.ctx, tx, from)
		merged, toErr := n.load(tx.ctx, tx, to)
		merge(&merged, theirs)
		n.save(tx, to, merged)
		return errors.Join(fromErr, toErr)
	}
}

func (n Note[T]) save(tx *transaction, id game.PlayerID, value T) {
	tx.exec(`INSERT OR REPLACE INTO notes (player_id, topic, value) VALUES (?, ?, ?)`, id, string(n), tx.json(value))
}

func (s *Store) handOverNotes(tx *transaction, from, to game.PlayerID) error {
	shared, err := all(tx.ctx, tx, column[string], `SELECT topic FROM notes WHERE player_id = ? INTERSECT SELECT topic FROM notes WHERE player_id = ?`, from, to)
	for _, topic := range shared {
		if merge, ok := s.practice[topic]; ok {
			err = errors.Join(err, merge(tx, from, to))
		}
	}
	tx.exec(`INSERT OR IGNORE INTO notes SELECT ?, topic, value FROM notes WHERE player_id = ?`, to, from)
	tx.exec(`DELETE FROM notes WHERE player_id = ?`, from)
	return err
}

// Notes returns all of a player's notes by topic, for their own export.
func (s *Store) Notes(ctx context.Context, id game.PlayerID) (map[string]json.RawMessage, error) {
	return one(ctx, s.read, func(m *map[string]json.RawMessage) []any { return []any{fromJSON{m}} },
		`SELECT json_group_object(topic, json(value)) FROM notes WHERE player_id = ?`, id)
}
