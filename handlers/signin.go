package handlers

import (
	"errors"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/store"
	"slapjack/views"
)

// localPath matches only plain paths of this site, so that "next" cannot lead elsewhere.
var localPath = regexp.MustCompile(`^(/[A-Za-z0-9]+)+$`)

// checkSeat refuses a form about a player that names a seat that no browser has.
func checkSeat(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if !slices.Contains([]string{"", "1", "2"}, word(c, "seat")) {
			return badRequest("seat must be 1 or 2.")
		}
		return next(c)
	}
}

// playerForm reads the fields that every form about a player has.
func playerForm(c echo.Context) views.Form {
	f := views.Form{Name: c.FormValue("name"), Errors: map[string]string{}}
	if word(c, "seat") == "2" {
		f.Chair = 1
	}
	if next := c.FormValue("next"); localPath.MatchString(next) {
		f.Next = next
	}
	return f
}

func onward(f views.Form) string {
	if f.Next == "" {
		return "/"
	}
	return f.Next
}

type formView func(views.Form) templ.Component

func (s *Server) showForm(view formView) echo.HandlerFunc {
	return func(c echo.Context) error {
		f := playerForm(c)
		chairs, err := s.chairs(c)
		if err != nil {
			return err
		}
		if f.Name == "" && !chairs[f.Chair].Account {
			f.Name = chairs[f.Chair].Name
		}
		return s.page(c, http.StatusOK, view(f))
	}
}

// reject shows a form again with a mistake or a rate limit beside a field. Any other error
// passes through.
func (s *Server) reject(c echo.Context, view formView, f views.Form, field string, err error) error {
	status := http.StatusUnprocessableEntity
	if p, ok := errors.AsType[*problem](err); ok && p.status == http.StatusTooManyRequests {
		status, f.Errors[field] = p.status, p.detail
	} else if mistake, ok := errors.AsType[store.InputError](err); ok {
		f.Errors[field] = string(mistake)
	} else {
		return err
	}
	return s.page(c, status, view(f))
}

func (s *Server) nameGuest(c echo.Context) error {
	f := playerForm(c)
	name, err := store.ParseName(f.Name)
	if err == nil {
		err = s.limits.take(c, newNames, address(c))
	}
	if err == nil {
		err = s.startSession(c)
	}
	if err == nil {
		err = s.store.NameGuest(c.Request().Context(), string(browser(c)), f.Chair, name)
	}
	if err != nil {
		return s.reject(c, views.NamePage, f, "name", err)
	}
	s.reseatEverywhere(c, browser(c))
	return s.redirect(c, onward(f))
}

func (s *Server) signUp(c echo.Context) error {
	f, password := playerForm(c), c.FormValue("password")
	if !s.config.Signups {
		return s.page(c, http.StatusForbidden, views.SignUpPage(f))
	}
	name, err := store.ParseName(f.Name)
	if weak := store.CheckNewPassword(password); weak != nil {
		if err == nil {
			return s.reject(c, views.SignUpPage, f, "password", weak)
		}
		f.Errors["password"] = weak.Error()
	}
	if err == nil {
		err = s.limits.take(c, signUps, address(c))
	}
	if err == nil {
		err = s.seatAccount(c, func(browser string) error {
			return s.store.SignUp(c.Request().Context(), browser, f.Chair, name, password)
		})
	}
	if err != nil {
		return s.reject(c, views.SignUpPage, f, "name", err)
	}
	return s.toGuestGamesOrOnward(c, f)
}

// seatAccount runs a sign-up or a sign-in, and then replaces the token. That comes last, so
// that a request that fails or is given up leaves the browser with the token that it has.
func (s *Server) seatAccount(c echo.Context, seat func(browser string) error) error {
	hadToken := browser(c) != ""
	err := s.startSession(c)
	if err == nil {
		err = seat(string(browser(c)))
	}
	if err != nil {
		return err
	}
	s.reseatEverywhere(c, browser(c))
	if hadToken {
		return s.issueToken(c)
	}
	return nil
}

// guessDelay is how long a password waits to be checked after many wrong ones.
const guessDelay = 2 * time.Second

// authenticate checks a password. After many wrong ones it is slow, but it still lets the right
// one in: the owner may well be behind the same router as whoever is guessing.
func (s *Server) authenticate(c echo.Context, typedName, password string) (store.Player, error) {
	name, err := store.ParseName(typedName)
	if err != nil {
		return store.Player{}, store.ErrWrongPassword
	}
	if err := s.limits.take(c, signIns, address(c)); err != nil {
		return store.Player{}, err
	}
	guesser := address(c) + " " + name.Key()
	tooMany := s.limits.take(c, wrongPasswords, guesser)
	if tooMany != nil {
		time.Sleep(guessDelay)
	}
	p, err := s.store.Authenticate(c.Request().Context(), name, password)
	switch {
	case err == nil:
		s.limits.forgive(wrongPasswords, guesser)
	case tooMany != nil && errors.Is(err, store.ErrWrongPassword):
		err = tooMany
	}
	return p, err
}

func (s *Server) signIn(c echo.Context) error {
	f := playerForm(c)
	p, err := s.authenticate(c, f.Name, c.FormValue("password"))
	if err != nil {
		return s.reject(c, views.SignInPage, f, "password", err)
	}
	err = s.seatAccount(c, func(browser string) error { return s.store.SignIn(c.Request().Context(), browser, f.Chair, p.ID) })
	if err != nil {
		return s.reject(c, views.SignInPage, f, "name", err)
	}
	return s.toGuestGamesOrOnward(c, f)
}

// idleGuests lists the browser's guests who have games and no chair.
func (s *Server) idleGuests(c echo.Context) ([]store.Listing, error) {
	chairs, err := s.chairs(c)
	if err != nil {
		return nil, err
	}
	return s.guestsBesides(c, chairs)
}

func (s *Server) guestsBesides(c echo.Context, chairs store.Chairs) ([]store.Listing, error) {
	guests, err := s.store.Guests(c.Request().Context(), string(browser(c)))
	return slices.DeleteFunc(guests, func(g store.Listing) bool {
		return g.Games == 0 || slices.Contains(chairs[:], g.Player)
	}), err
}

func (s *Server) toGuestGamesOrOnward(c echo.Context, f views.Form) error {
	guests, err := s.idleGuests(c)
	if err != nil {
		return err
	}
	if len(guests) > 0 {
		return s.redirect(c, f.To("/account/guests"))
	}
	return s.redirect(c, onward(f))
}

func (s *Server) offerGuestGames(c echo.Context) error {
	f := playerForm(c)
	guests, err := s.idleGuests(c)
	if err != nil {
		return err
	}
	if len(guests) == 0 {
		return s.redirect(c, onward(f))
	}
	return s.page(c, http.StatusOK, views.GuestGamesPage(f, guests, onward(f)))
}

func (s *Server) takeGuestGames(c echo.Context) error {
	f := playerForm(c)
	guest, _ := strconv.ParseInt(c.FormValue("guest"), 10, 64) // no number is no guest of this browser
	if err := s.store.Adopt(c.Request().Context(), string(browser(c)), f.Chair, game.PlayerID(guest)); err != nil {
		return s.reject(c, views.SignInPage, f, "password", err)
	}
	s.reseatEverywhere(c, browser(c))
	return s.toGuestGamesOrOnward(c, f)
}

// signOut signs out the seat that the form names, or both if it names none.
func (s *Server) signOut(c echo.Context) error {
	f := playerForm(c)
	if browser(c) == "" {
		return s.redirect(c, "/")
	}
	for chair := range store.Chair(2) {
		if chair == f.Chair || c.FormValue("seat") == "" {
			if err := s.store.SignOut(c.Request().Context(), string(browser(c)), chair); err != nil {
				return err
			}
		}
	}
	return s.afterSignOut(c, f)
}

// afterSignOut destroys the token. The browser gets a new one if anyone else still needs it.
func (s *Server) afterSignOut(c echo.Context, f views.Form) error {
	s.reseatEverywhere(c, browser(c))
	chairs, err := s.chairs(c)
	if err != nil {
		return err
	}
	guests, err := s.store.Guests(c.Request().Context(), string(browser(c)))
	if err != nil {
		return err
	}
	if len(guests) == 0 && chairs == (store.Chairs{}) {
		err = s.endSession(c)
	} else {
		err = s.issueToken(c)
	}
	if err != nil {
		return err
	}
	return s.redirect(c, onward(f))
}
