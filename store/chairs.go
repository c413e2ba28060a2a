package store

import (
	"context"
	"errors"
	"slices"

	"slapjack/game"
	"slapjack/store/identity"
)

// Chair is a place at a browser, from 0 for its first player.
type Chair int

// NoChair is that of a player who is not sitting.
const NoChair Chair = -1

// Chairs holds who sits at a browser. An empty chair has the zero Player.
type Chairs [4]Player

// Lead is the chair that plays wherever the browser has one seat. It is the first, unless that has
// no one with a name and the second is signed in.
func (c Chairs) Lead() Chair {
	if c[0].Name == "" && c[1].Account {
		return 1
	}
	return 0
}

// Of is the chair that a player has, or NoChair.
func (c Chairs) Of(id game.PlayerID) Chair {
	return Chair(slices.IndexFunc(c[:], func(p Player) bool { return p.ID == id && id != 0 }))
}

// Chairs returns who sits at a browser.
func (s *Store) Chairs(ctx context.Context, browser string) (Chairs, error) {
	return chairsAt(ctx, s.read, browser)
}

func chairsAt(ctx context.Context, q querier, browser string) (Chairs, error) {
	faces, err := findFaces(ctx, q, browser, `p.id IN (SELECT player_id FROM chairs WHERE browser = ?1)`)
	var chairs Chairs
	for _, f := range faces {
		chairs[f.Chair] = f.Player
	}
	return chairs, err
}

func (tx *transaction) chairs(browser string) Chairs {
	chairs, err := chairsAt(tx.ctx, tx, browser)
	tx.err = errors.Join(tx.err, err)
	return chairs
}

// FillChairs returns who sits at a browser, after putting a nameless guest in each of the
// first n chairs that is empty. It writes nothing if none is.
func (s *Store) FillChairs(ctx context.Context, browser string, n int) (Chairs, error) {
	chairs, err := s.Chairs(ctx, browser)
	if err != nil || !slices.Contains(chairs[:n], Player{}) {
		return chairs, err
	}
	err = s.transact(ctx, func(tx *transaction) error {
		chairs = tx.chairs(browser)
		for chair := range Chair(n) {
			if chairs[chair].ID == 0 {
				tx.seatNameless(browser, chair)
			}
		}
		chairs = tx.chairs(browser)
		return nil
	})
	return chairs, err
}

// SeatNameless gives a chair to a guest without a name, unless one has it.
func (s *Store) SeatNameless(ctx context.Context, browser string, chair Chair) error {
	return s.transact(ctx, func(tx *transaction) error {
		sitting := tx.chairs(browser)[chair]
		if sitting.ID == 0 || sitting.Name != "" {
			tx.seatNameless(browser, chair)
		}
		return nil
	})
}

// seatNameless prefers a guest who gave up a chair earlier, and so has their wins back.
func (tx *transaction) seatNameless(browser string, chair Chair) {
	id, err := one(tx.ctx, tx, column[game.PlayerID], `
		SELECT id FROM faces JOIN players ON id = player_id WHERE browser = ?1 AND name IS NULL
		AND id NOT IN (SELECT player_id FROM chairs WHERE browser = ?1) ORDER BY number <> ?2, id LIMIT 1`, browser, chair+1)
	if errors.Is(err, ErrNotFound) {
		id, err = tx.addGuest(browser), nil
	}
	tx.err = errors.Join(tx.err, err)
	tx.exec(`UPDATE players SET number = ? WHERE id = ?`, chair+1, id)
	tx.sit(browser, chair, id)
}

// ErrNotPickable is returned for a player whom a browser may not play as.
const ErrNotPickable identity.InputError = "That player cannot be picked on this device."

// Pick puts one of a browser's faces in a chair.
func (s *Store) Pick(ctx context.Context, browser string, chair Chair, id game.PlayerID) error {
	return s.transact(ctx, func(tx *transaction) error {
		if len(tx.faces(browser, `p.id = ?2`, id)) == 0 {
			return ErrNotPickable
		}
		tx.sit(browser, chair, id)
		return nil
	})
}

// sit puts a player in a chair. One who has another chair changes places with whoever is in this one.
func (tx *transaction) sit(browser string, chair Chair, id game.PlayerID) {
	before := tx.chairs(browser)
	from := before.Of(id)
	switch from {
	case chair:
	case NoChair:
		tx.place(browser, chair, Player{ID: id})
	default:
		tx.place(browser, chair, before[from])
		tx.place(browser, from, before[chair])
	}
}

// place signs in a player who has Account set. The zero Player leaves the chair empty.
func (tx *transaction) place(browser string, chair Chair, p Player) {
	// REPLACE would not fire the trigger that notes a sign-out.
	tx.exec(`DELETE FROM chairs WHERE browser = ? AND (chair = ? OR player_id = ?)`, browser, chair, p.ID)
	if p.ID != 0 {
		tx.exec(`INSERT INTO chairs VALUES (?, ?, ?, ?)`, browser, chair, p.ID, p.Account)
	}
}
