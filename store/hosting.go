package store

import (
	"cmp"
	"context"
	"errors"

	"slapjack/game"
	"slapjack/store/identity"
)

// What a host cannot do. These rules leave a site with at least one.
const (
	ErrLastHost   identity.InputError = "You are the only host. Make someone else a host before you delete your account."
	ErrOwnAccount identity.InputError = "A host cannot do that to their own account. Another host can."
	ErrGuest      identity.InputError = "That is for accounts. Giving a guest a password makes them one."
	ErrAccount    identity.InputError = "That is for guests. An account comes to another device by signing in."
	ErrNotHost    identity.InputError = "Only a host of this site can do that."
)

// Hosting is the store in the hands of one host. Each change is logged in its own transaction.
type Hosting struct {
	store *Store
	host  game.PlayerID
}

// CommandLine stands for whoever has the database's file, in place of a host.
const CommandLine game.PlayerID = 0

// As returns the store in a host's hands.
func (s *Store) As(host game.PlayerID) Hosting { return Hosting{s, host} }

// HasHost tells whether any account can open the host's pages.
func (s *Store) HasHost(ctx context.Context) (bool, error) { return hasHost(ctx, s.read) }

func hasHost(ctx context.Context, q querier) (bool, error) {
	return one(ctx, q, column[bool], `SELECT EXISTS (SELECT 1 FROM players WHERE host AND NOT suspended)`)
}

// ErrHasHost is returned when a site is claimed a second time.
var ErrHasHost = errors.New("the site has a host")

// Claim makes an account the host of a site that has none.
func (s *Store) Claim(ctx context.Context, id game.PlayerID) error {
	return s.transact(ctx, func(tx *transaction) error {
		has, err := hasHost(ctx, tx)
		if has || err != nil {
			return cmp.Or(err, ErrHasHost)
		}
		tx.exec(`UPDATE players SET host = TRUE WHERE id = ?`, id)
		tx.log(id, Entry{Deed: Claimed})
		return nil
	})
}

// change does a deed to a player, as long as the host still is one.
func (h Hosting) change(tx *transaction, e Entry, do func(Player) error) error {
	p := tx.lookUp(e.Player)
	switch {
	case h.host != CommandLine && !tx.lookUp(h.host).Host:
		return ErrNotHost
	case p.Deleted, p.Name == "":
		return ErrNotFound
	}
	if e.Deed != Deleted {
		e.Subject = p.Name
	}
	err := do(p)
	tx.log(h.host, e)
	return err
}

func (h Hosting) changeNow(ctx context.Context, e Entry, do func(*transaction, Player) error) error {
	return h.store.transact(ctx, func(tx *transaction) error {
		return h.change(tx, e, func(p Player) error { return do(tx, p) })
	})
}

// Rename changes a name, even one that is locked, and what the player is called in rooms and groups.
func (h Hosting) Rename(ctx context.Context, id game.PlayerID, name identity.Name) error {
	return h.changeNow(ctx, Entry{Deed: Renamed, Player: id, Detail: name.String()}, func(tx *transaction, p Player) error {
		tx.exec(`UPDATE standings SET name = ? WHERE player_id = ? AND name <> ''`, name.String(), id)
		tx.exec(`UPDATE seats SET alias = '' WHERE player_id = ? AND player_id > 0 AND alias <> ''`, id)
		tx.exec(`UPDATE OR IGNORE members SET name = ?, likeness = ? WHERE player_id = ?`, name.String(), name.Likeness(), id)
		return tx.rename(p, name)
	})
}

// switches has the column that each deed sets or clears.
var switches = map[Deed]struct {
	column string
	on     bool
}{
	LockedName: {"name_locked", true}, UnlockedName: {"name_locked", false},
	Suspended: {"suspended", true}, Restored: {"suspended", false},
	MadeHost: {"host", true}, UnmadeHost: {"host", false},
}

// Switch does one of the deeds that turn something about a player on or off.
func (h Hosting) Switch(ctx context.Context, id game.PlayerID, deed Deed) error {
	return h.changeNow(ctx, Entry{Deed: deed, Player: id}, func(tx *transaction, p Player) error {
		switch {
		case (deed == Suspended || deed == UnmadeHost) && id == h.host:
			return ErrOwnAccount
		case (deed == Suspended || deed == MadeHost) && !p.Account:
			return ErrGuest
		case deed == Suspended:
			tx.signOutExcept(id, "")
			tx.exec(`UPDATE challenges SET answer = 'withdrawn' WHERE answer = '' AND (from_id = ?1 OR to_id = ?1)`, id)
		}
		tx.exec(`UPDATE players SET `+switches[deed].column+` = ? WHERE id = ?`, switches[deed].on, id)
		return nil
	})
}

// Delete is DeleteAccount, for an account or a guest.
func (h Hosting) Delete(ctx context.Context, id game.PlayerID) error {
	err := h.changeNow(ctx, Entry{Deed: Deleted, Player: id}, func(tx *transaction, _ Player) error {
		if id == h.host {
			return ErrOwnAccount
		}
		tx.remove(id, "deleted")
		return nil
	})
	if err != nil {
		return err
	}
	return h.store.finishChore(ctx, id)
}

// Slip is what a host hands a player to sign in with. Pass is the key of a link that does the same, once.
type Slip struct {
	Player               game.PlayerID
	Name, Password, Pass string
}

// AddAccount makes an account that is signed in nowhere. It is private, since its owner has not been asked.
func (h Hosting) AddAccount(ctx context.Context, name identity.Name, password string) (slip Slip, err error) {
	err = h.store.withHash(ctx, password, func(tx *transaction, hash string) error {
		id, err := tx.addAccount(name, hash)
		if err != nil {
			return err
		}
		tx.exec(`UPDATE players SET private = TRUE WHERE id = ?`, id)
		return h.change(tx, Entry{Deed: Added, Player: id}, func(p Player) error {
			slip = Slip{id, p.Name, password, tx.issuePass(id, 0)}
			return nil
		})
	})
	return slip, err
}

// ResetPassword is SetPassword. A host who resets their own stays signed in at one browser.
// A guest becomes an account that is private, like any that a host makes.
func (h Hosting) ResetPassword(ctx context.Context, id game.PlayerID, password, hostsBrowser string) (slip Slip, err error) {
	if id != h.host {
		hostsBrowser = ""
	}
	err = h.store.withHash(ctx, password, func(tx *transaction, hash string) error {
		return h.change(tx, Entry{Deed: ResetPassword, Player: id}, func(p Player) error {
			tx.setPassword(id, hash, hostsBrowser)
			slip = Slip{id, p.Name, password, tx.issuePass(id, 0)}
			if p.Account {
				return nil
			}
			tx.exec(`UPDATE players SET private = TRUE WHERE id = ?`, id)
			name, err := identity.ParseName(p.Name)
			if err != nil {
				return err
			}
			return tx.rename(tx.lookUp(id), name)
		})
	})
	return slip, err
}

// HandOver is the store's, for a guest who has lost their device.
func (h Hosting) HandOver(ctx context.Context, id game.PlayerID) (slip Slip, err error) {
	err = h.changeNow(ctx, Entry{Deed: HandedOver, Player: id}, func(tx *transaction, p Player) error {
		if p.Account {
			return ErrAccount
		}
		slip = Slip{Player: id, Name: p.Name, Pass: tx.issuePass(id, 0)}
		return nil
	})
	return slip, err
}
