package web

import (
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"slapjack/store/identity"
)

var newNames = Limit{What: "new names from one address", Burst: 200, PerMinute: 30}

// NewName reads a name that someone would like to have.
func (s *Site) NewName(c echo.Context, typed string) (identity.Name, error) {
	name, err := identity.ParseName(typed)
	if err == nil {
		err = s.Limits.Take(c, newNames, Address(c))
	}
	return name, err
}

// MistakeIn tells whether an error belongs beside a form's field, and with which status.
func MistakeIn(err error) (status int, mistake bool) {
	if p, ok := errors.AsType[*Problem](err); ok {
		return p.Status, p.Status == http.StatusTooManyRequests
	}
	_, mistake = errors.AsType[identity.InputError](err)
	return http.StatusUnprocessableEntity, mistake
}
