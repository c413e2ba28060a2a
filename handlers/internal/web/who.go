package web

import (
	"slices"

	"github.com/labstack/echo/v4"

	"slapjack/store"
)

// Chairs returns who sits at the browser; nobody, if it has no session.
func (s *Site) Chairs(c echo.Context) (store.Chairs, error) {
	if Browser(c) == "" {
		return store.Chairs{}, nil
	}
	return s.store.Chairs(c.Request().Context(), string(Browser(c)))
}

// Lead returns who plays where the browser has one seat, if anyone does yet.
func (s *Site) Lead(c echo.Context) (store.Player, error) {
	chairs, err := s.Chairs(c)
	return chairs[chairs.Lead()], err
}

// Fill returns the player in a chair, starting a session and seating a guest if need be. It is
// for posts that store something.
func (s *Site) Fill(c echo.Context, chair store.Chair) (store.Player, error) {
	chairs, err := s.Chairs(c)
	if err == nil && chairs[chair].ID == 0 {
		if err = s.StartSession(c); err == nil {
			chairs, err = s.store.FillChairs(c.Request().Context(), string(Browser(c)), int(chair)+1)
		}
	}
	return chairs[chair], err
}

// IdleGuests lists the browser's guests who have games and no chair.
func (s *Site) IdleGuests(c echo.Context, chairs store.Chairs) ([]store.Listing, error) {
	guests, err := s.store.Guests(c.Request().Context(), string(Browser(c)))
	return slices.DeleteFunc(guests, func(g store.Listing) bool { return g.Games == 0 || slices.Contains(chairs[:], g.Player) }), err
}
