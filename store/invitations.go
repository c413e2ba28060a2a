package store

import (
	"context"
	"crypto/rand"
	"errors"
	"time"

	"slapjack/store/identity"
)

// Why an invitation makes no more accounts. One that was revoked is ErrNotFound.
var (
	ErrExpired = errors.New("the invitation has expired")
	ErrUsedUp  = errors.New("the invitation is used up")
)

// Invitation is a link by which people make accounts, even where sign-ups are closed.
type Invitation struct {
	ID         int64
	Key, Label string
	// Most is how many accounts it may make, or 0 for any number.
	Most, Used int
	// Expires is the zero time for never.
	Expires time.Time
}

// Spent says why the invitation makes no more accounts, if it does not.
func (i Invitation) Spent() error {
	switch {
	case i.Most > 0 && i.Used >= i.Most:
		return ErrUsedUp
	case !i.Expires.IsZero() && !time.Now().Before(i.Expires):
		return ErrExpired
	default:
		return nil
	}
}

func (i *Invitation) fields() []any {
	return []any{&i.ID, &i.Key, &i.Label, &i.Most, &i.Used, fromMillis{&i.Expires}}
}

const selectInvitations = `SELECT id, key, label, most, used, expires_at FROM invitations `

// Invitations lists up to limit of those from before an ID that have not been revoked, newest first.
func (s *Store) Invitations(ctx context.Context, before int64, limit int) ([]Invitation, error) {
	return all(ctx, s.read, (*Invitation).fields, selectInvitations+`WHERE id < ? ORDER BY id DESC LIMIT ?`, before, limit)
}

// Invitation finds one that has not been revoked.
func (s *Store) Invitation(ctx context.Context, id int64) (Invitation, error) {
	return one(ctx, s.read, (*Invitation).fields, selectInvitations+`WHERE id = ?`, id)
}

// CheckInvitation says why a key makes no account, if it does not.
func (s *Store) CheckInvitation(ctx context.Context, key string) error {
	return checkInvitation(ctx, s.read, key)
}

func checkInvitation(ctx context.Context, q querier, key string) error {
	i, err := one(ctx, q, (*Invitation).fields, selectInvitations+`WHERE key = ?`, key)
	if err != nil {
		return err
	}
	return i.Spent()
}

// Invitee is the store in the hands of someone who has an invitation's key.
type Invitee struct {
	store *Store
	key   string
}

// Invited returns the store in an invitee's hands.
func (s *Store) Invited(key string) Invitee { return Invitee{s, key} }

// SignUp is the store's, and takes one use of the invitation.
func (i Invitee) SignUp(ctx context.Context, browser string, chair Chair, name identity.Name, password string) error {
	return i.store.withHash(ctx, password, func(tx *transaction, hash string) error {
		if err := checkInvitation(ctx, tx, i.key); err != nil {
			return err
		}
		tx.exec(`UPDATE invitations SET used = used + 1 WHERE key = ?`, i.key)
		return tx.signUp(browser, chair, name, hash)
	})
}

// Invite makes an invitation. A lasting of 0 is for ever.
func (h Hosting) Invite(ctx context.Context, label string, most int, lasting time.Duration) error {
	var expires *int64
	if lasting > 0 {
		expires = new(time.Now().Add(lasting).UnixMilli())
	}
	return h.store.transact(ctx, func(tx *transaction) error {
		tx.exec(`INSERT INTO invitations (key, label, most, expires_at) VALUES (?, ?, ?, ?)`, rand.Text(), label, most, expires)
		tx.log(h.host, Entry{Deed: Invited, Subject: label})
		return nil
	})
}

// Revoke ends an invitation. The accounts that it has made stay.
func (h Hosting) Revoke(ctx context.Context, i Invitation) error {
	return h.store.transact(ctx, func(tx *transaction) error {
		tx.exec(`DELETE FROM invitations WHERE id = ?`, i.ID)
		tx.log(h.host, Entry{Deed: Revoked, Subject: i.Label})
		return nil
	})
}
