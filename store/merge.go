package store

import (
	"context"

	"slapjack/game"
	"slapjack/store/identity"
)

// Why two members cannot be merged.
const (
	errMergeSelf      identity.InputError = "Choose someone else."
	errMergeAccount   identity.InputError = "An account cannot be merged into someone else. Merge the other player into it."
	errMergeNotOurs   identity.InputError = "This player was made on another device. Merge them on that device, or merge the other player into them."
	errMergeElsewhere identity.InputError = "This player is in another family or class too, which would lose their games. Merge the other player into them."
	// ErrUnshared is returned for what cannot be done to an account without its agreement.
	ErrUnshared identity.InputError = "{Name} has not agreed to be picked on the family’s devices. They can agree on its page, once they have signed in."
)

// Merge gives one member all that another has, and takes the other out of the group. Games that the two played
// against each other stay with the other. browser is the organiser's, which may keep a guest whom the group did not make.
func (s *Store) Merge(ctx context.Context, id game.GroupID, from, into game.PlayerID, browser string) error {
	// Either may have games on the move from a merge that a restart interrupted.
	if err := s.finishChores(ctx); err != nil {
		return err
	}
	err := s.transact(ctx, func(tx *transaction) error {
		if err := tx.checkMerge(id, from, into, browser); err != nil {
			return err
		}
		// Their devices get the one who stays on loan, which gives no right to change or delete that player.
		tx.exec(`INSERT OR IGNORE INTO loans SELECT browser, ?2, ?3, '' FROM faces WHERE player_id = ?1
			UNION SELECT browser, ?2, ?3, room FROM loans WHERE player_id = ?1`, from, into, id)
		tx.exec(`UPDATE chairs SET player_id = ?2 WHERE player_id = ?1 AND browser NOT IN (SELECT browser FROM chairs WHERE player_id = ?2)`, from, into)
		for _, table := range []string{"chairs", "faces", "passes", "members"} {
			tx.exec(`DELETE FROM `+table+` WHERE player_id = ?`, from)
		}
		return s.beginHandOver(tx, from, into)
	})
	if err != nil {
		return err
	}
	return s.finishHandOver(context.WithoutCancel(ctx), from)
}

func (tx *transaction) checkMerge(id game.GroupID, from, into game.PlayerID, browser string) error {
	goes, err := tx.member(id, from)
	if err != nil {
		return err
	}
	stays, err := tx.member(id, into)
	switch {
	case err != nil:
		return err
	case from == into:
		return errMergeSelf
	case goes.Account:
		return errMergeAccount
	case !stays.Shared:
		return ErrUnshared.With(stays.Name)
	case !goes.Made && !tx.holds(`SELECT 1 FROM faces WHERE browser = ? AND player_id = ?`, browser, from):
		return errMergeNotOurs
	case tx.holds(`SELECT 1 FROM members WHERE player_id = ? AND group_id <> ?`, from, id):
		return errMergeElsewhere
	default:
		return nil
	}
}
