package store

import (
	"context"
	"errors"
	"slices"
	"time"

	"slapjack/game"
	"slapjack/store/identity"
)

// Chair is a place at a browser: 0 for its first player, 1 for a second at the same keyboard.
type Chair int

// Chairs holds who sits at a browser. An empty chair has the zero Player.
type Chairs [2]Player

// Lead is the chair that plays wherever the browser has one seat. It is the first, unless that has
// no one with a name and the second is signed in.
func (c Chairs) Lead() Chair {
	if c[0].Name == "" && c[1].Account {
		return 1
	}
	return 0
}

// Member tells whether anyone at the browser is signed in.
func (c Chairs) Member() bool { return c[0].Account || c[1].Account }

// Host returns a host of the site who is signed in at the browser, or the zero Player.
func (c Chairs) Host() Player {
	if i := slices.IndexFunc(c[:], func(p Player) bool { return p.Host }); i >= 0 {
		return c[i]
	}
	return Player{}
}

// Chairs returns who sits at a browser.
func (s *Store) Chairs(ctx context.Context, browser string) (Chairs, error) {
	return chairsAt(ctx, s.read, browser)
}

func chairsAt(ctx context.Context, q querier, browser string) (Chairs, error) {
	type row struct {
		chair Chair
		Player
	}
	rows, err := all(ctx, q, func(r *row) []any { return append(r.fields(), &r.chair) },
		`SELECT `+playerColumns("p.id")+`, c.chair FROM chairs c JOIN players p ON p.id = c.player_id WHERE c.browser = ?`, browser)
	var chairs Chairs
	for _, r := range rows {
		chairs[r.chair] = r.Player
	}
	return chairs, err
}

// FillChairs returns who sits at a browser, after putting a nameless guest in each of the
// first n chairs that is empty. It writes nothing if none is.
func (s *Store) FillChairs(ctx context.Context, browser string, n int) (Chairs, error) {
	chairs, err := s.Chairs(ctx, browser)
	if err != nil || chairs[0].ID != 0 && chairs[n-1].ID != 0 {
		return chairs, err
	}
	err = s.transact(ctx, func(tx *transaction) error {
		chairs, err = chairsAt(ctx, tx, browser)
		if err != nil {
			return err
		}
		for chair := range Chair(n) {
			if chairs[chair].ID == 0 {
				chairs[chair].ID = tx.seatNamelessGuest(browser, chair)
			}
		}
		return nil
	})
	return chairs, err
}

// seatNamelessGuest prefers a guest who gave up a chair earlier, and so has their wins back.
func (tx *transaction) seatNamelessGuest(browser string, chair Chair) game.PlayerID {
	id, err := one(tx.ctx, tx, column[game.PlayerID], `
		SELECT id FROM players WHERE browser = ?1 AND name IS NULL
		AND id NOT IN (SELECT player_id FROM chairs WHERE browser = ?1) ORDER BY id LIMIT 1`, browser)
	if errors.Is(err, ErrNotFound) {
		id, err = tx.addGuest(browser), nil
	}
	tx.err = errors.Join(tx.err, err)
	tx.sit(browser, chair, id)
	return id
}

// SpareGuest returns a guest for a third or fourth player at a browser, who has no chair. Given a name, it is
// the guest with that name. Otherwise it is a nameless guest who is not among the others at the table.
func (s *Store) SpareGuest(ctx context.Context, browser string, name identity.Name, others []game.PlayerID) (p Player, err error) {
	err = s.transact(ctx, func(tx *transaction) (err error) {
		if name != (identity.Name{}) {
			p.ID, err = tx.holderOf(name, func(n named) bool { return n.browser == browser })
		} else if p.ID, err = one(ctx, tx, column[game.PlayerID], `
			SELECT id FROM players WHERE browser = ?1 AND name IS NULL AND id NOT IN (SELECT player_id FROM chairs WHERE browser = ?1)
			AND id NOT IN (SELECT value FROM json_each(?2)) ORDER BY id LIMIT 1`, browser, tx.json(append(others, 0))); errors.Is(err, ErrNotFound) {
			err = nil
		}
		switch {
		case err != nil:
			return err
		case p.ID == 0:
			p.ID = tx.addGuest(browser)
		case slices.Contains(others, p.ID):
			return ErrOtherChair
		}
		p.Name = name.String()
		if p.Name != "" {
			tx.setName(p.ID, name)
		}
		return nil
	})
	return p, err
}

func (tx *transaction) addGuest(browser string) game.PlayerID {
	return game.PlayerID(tx.exec(`INSERT INTO players (browser, created_at) VALUES (?, ?)`, browser, time.Now().UnixMilli()))
}

func (tx *transaction) sit(browser string, chair Chair, id game.PlayerID) {
	// REPLACE would not fire the trigger that notes a sign-out.
	tx.exec(`DELETE FROM chairs WHERE browser = ? AND chair = ?`, browser, chair)
	tx.exec(`INSERT INTO chairs (browser, chair, player_id, sat_at) VALUES (?, ?, ?, ?)`, browser, chair, id, time.Now().UnixMilli())
}
