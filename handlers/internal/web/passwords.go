package web

import (
	"errors"
	"time"

	"github.com/labstack/echo/v4"

	"slapjack/store"
	"slapjack/store/identity"
)

var (
	// SignUps is for every form that makes an account.
	SignUps = Limit{What: "sign-ups from one address", Burst: 80, PerMinute: 10}
	signIns = Limit{What: "sign-ins from one address", Burst: 200, PerMinute: 60}
	// wrongPasswords is per name and address.
	wrongPasswords = Limit{What: "wrong passwords", Burst: 8, PerMinute: 2}
)

// guessDelay is how long a password waits to be checked after many wrong ones.
const guessDelay = 2 * time.Second

// Authenticate checks a password. After many wrong ones it is slow, but it still lets the right
// one in: the owner may well be behind the same router as whoever is guessing.
func (s *Site) Authenticate(c echo.Context, typedName, password string) (store.Player, error) {
	name, err := identity.ParseName(typedName)
	if err != nil {
		return store.Player{}, identity.ErrWrongPassword
	}
	if err := s.Limits.Take(c, signIns, Address(c)); err != nil {
		return store.Player{}, err
	}
	guesser := Address(c) + " " + name.Likeness()
	tooMany := s.Limits.Take(c, wrongPasswords, guesser)
	if tooMany != nil {
		time.Sleep(guessDelay)
	}
	p, err := s.store.Authenticate(c.Request().Context(), name, password)
	switch {
	case err == nil:
		s.Limits.Forgive(wrongPasswords, guesser)
	case tooMany != nil && errors.Is(err, identity.ErrWrongPassword):
		err = tooMany
	}
	return p, err
}

const errNotThisPassword identity.InputError = "That is not this account's password."

// CheckPassword checks that the form's password is that of an account.
func (s *Site) CheckPassword(c echo.Context, account store.Player) error {
	p, err := s.Authenticate(c, account.Name, c.Request().PostFormValue("password"))
	// Two accounts from format 1 may have names that are alike.
	if errors.Is(err, identity.ErrWrongPassword) || err == nil && p.ID != account.ID {
		return errNotThisPassword
	}
	return err
}
