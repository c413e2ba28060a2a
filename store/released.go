package store

import (
	"context"

	"slapjack/game"
	"slapjack/game/rating"
	"slapjack/store/identity"
)

// Deprecated: These have moved to packages identity and rating.
type (
	// InputError is identity.InputError.
	InputError = identity.InputError
	// Name is identity.Name.
	Name = identity.Name
	// Rating is rating.Rating.
	Rating = rating.Rating
)

// Deprecated: These have moved to package identity.
const (
	MaxNameLength     = identity.MaxNameLength
	MinPasswordLength = identity.MinPasswordLength
	MaxPasswordLength = identity.MaxPasswordLength
	ErrWrongPassword  = identity.ErrWrongPassword
)

// ParseName is identity.ParseName.
//
// Deprecated: Use that.
func ParseName(typed string) (identity.Name, error) { return identity.ParseName(typed) }

// CheckNewPassword is identity.CheckNewPassword.
//
// Deprecated: Use that.
func CheckNewPassword(password string) error { return identity.CheckNewPassword(password) }

// Browsers lists where a player sits.
//
// Deprecated: Use Whereabouts.
func (s *Store) Browsers(ctx context.Context, id game.PlayerID) ([]string, error) {
	return all(ctx, s.read, column[string], `SELECT browser FROM chairs WHERE player_id = ?`, id)
}

// NameGuest is SeatGuest, and then ForgetUnusedName for whoever had the chair.
//
// Deprecated: Use those, and keep the name of a guest who is in a game.
func (s *Store) NameGuest(ctx context.Context, browser string, chair Chair, name identity.Name) error {
	before, err := s.Chairs(ctx, browser)
	if err == nil {
		err = s.SeatGuest(ctx, browser, chair, name)
	}
	if err != nil {
		return err
	}
	return s.ForgetUnusedName(ctx, before[chair].ID)
}
