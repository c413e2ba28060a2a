package store

import (
	"context"
	"slices"
	"time"

	"slapjack/game"
)

// LinkTo returns the key of a new one-time link for a member, and ends their last. It hands over for good
// a guest whom a family made, and only lends anyone else.
func (s *Store) LinkTo(ctx context.Context, g Group, player game.PlayerID) (key string, err error) {
	err = s.transact(ctx, func(tx *transaction) error {
		m, err := tx.member(g.ID, player)
		switch {
		case err != nil:
			return err
		case !m.Shared:
			return ErrUnshared.With(m.Name)
		case g.Kind == Class:
			key = tx.issueSlip(g.ID, player)
		case m.Made && !m.Account:
			key = tx.issuePass(player, 0)
		default:
			key = tx.issuePass(player, g.ID)
		}
		return nil
	})
	return key, err
}

func (tx *transaction) issueSlip(id game.GroupID, player game.PlayerID) string {
	key := tx.issuePass(player, id)
	tx.exec(`UPDATE members SET slip = ? WHERE group_id = ? AND player_id = ?`, key, id, player)
	return key
}

// PupilSlip is the link that puts a pupil's face on a device at home.
type PupilSlip struct {
	Player  game.PlayerID
	Key     string
	Expires time.Time
}

// Slips lists those of a class that can still be used.
func (s *Store) Slips(ctx context.Context, id game.GroupID) ([]PupilSlip, error) {
	return slipsOf(ctx, s.read, id)
}

func slipsOf(ctx context.Context, q querier, id game.GroupID) ([]PupilSlip, error) {
	return all(ctx, q, func(s *PupilSlip) []any { return []any{&s.Player, &s.Key, fromMillis{&s.Expires}} }, `
		SELECT player_id, slip, expires_at FROM members JOIN passes USING (group_id, player_id)
		WHERE group_id = ? AND slip <> '' AND expires_at > ?`, id, time.Now().UnixMilli())
}

// RenewSlips gives every pupil a slip with all its days ahead of it. One that is unused keeps its link, so paper that is out stays good.
func (s *Store) RenewSlips(ctx context.Context, id game.GroupID) error {
	return s.transact(ctx, func(tx *transaction) error {
		unused, err := slipsOf(ctx, tx, id)
		if err != nil {
			return err
		}
		members, err := membersOf(ctx, tx, id)
		for _, m := range members {
			if !slices.ContainsFunc(unused, func(s PupilSlip) bool { return s.Player == m.ID }) {
				tx.issueSlip(id, m.ID)
			}
		}
		tx.exec(`UPDATE passes SET expires_at = ? WHERE group_id = ?`, time.Now().Add(PassDays*24*time.Hour).UnixMilli(), id)
		return err
	})
}
