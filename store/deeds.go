package store

import (
	"context"
	"time"

	"slapjack/game"
)

// Deed is a kind of thing that a host does.
type Deed string

// The deeds.
const (
	Claimed         Deed = "claimed"
	Added           Deed = "added"
	Renamed         Deed = "renamed"
	LockedName      Deed = "locked-name"
	UnlockedName    Deed = "unlocked-name"
	ResetPassword   Deed = "reset-password"
	HandedOver      Deed = "handed-over"
	Appointed       Deed = "appointed"
	Enrolled        Deed = "enrolled"
	Suspended       Deed = "suspended"
	Restored        Deed = "restored"
	Deleted         Deed = "deleted"
	MadeHost        Deed = "made-host"
	UnmadeHost      Deed = "unmade-host"
	Invited         Deed = "invited"
	Revoked         Deed = "revoked"
	ClosedTable     Deed = "closed-table"
	ClosedRoom      Deed = "closed-room"
	LetGuestsIn     Deed = "let-guests-in"
	ShutGuestsOut   Deed = "shut-guests-out"
	TookBackup      Deed = "took-backup"
	RestoredBackup  Deed = "restored-backup"
	ChangedSettings Deed = "changed-settings"
)

// Entry is a line of the hosts' log.
type Entry struct {
	// Key orders entries, for paging.
	Key  int64
	At   time.Time
	Host Player
	Deed Deed
	// Player is whom it was done to, if anyone. Subject is their name then, a code or a label, and
	// Detail a new name. Both are blanked when the player is deleted.
	Player          game.PlayerID
	Subject, Detail string
}

func (tx *transaction) log(host game.PlayerID, e Entry) {
	tx.exec(`INSERT INTO deeds (done_at, host_id, deed, player_id, subject, detail) VALUES (?, ?, ?, ?, ?, ?)`,
		time.Now().UnixMilli(), host, e.Deed, e.Player, e.Subject, e.Detail)
}

// Log records a deed that is done outside the database. It comes first, so that none goes unrecorded.
func (h Hosting) Log(ctx context.Context, deed Deed, subject string) error {
	return h.store.transact(ctx, func(tx *transaction) error {
		tx.log(h.host, Entry{Deed: deed, Subject: subject})
		return nil
	})
}

// Deeds returns up to limit entries from before a Key, newest first.
func (s *Store) Deeds(ctx context.Context, before int64, limit int) ([]Entry, error) {
	return all(ctx, s.read, func(e *Entry) []any {
		return append(e.Host.fields(), &e.Key, fromMillis{&e.At}, &e.Deed, &e.Player, &e.Subject, &e.Detail)
	}, `SELECT `+playerColumns("d.host_id")+`, d.id, done_at, deed, player_id, subject, detail
		FROM deeds d LEFT JOIN players p ON p.id = d.host_id WHERE d.id < ? ORDER BY d.id DESC LIMIT ?`, before, limit)
}
