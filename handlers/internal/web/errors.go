package web

import (
	"errors"
	"net/http"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"slapjack/game/phrase"
	"slapjack/game/queue"
	"slapjack/store"
	"slapjack/views/ui"
)

// Problem is a failure that is explained to the user. Any other error is logged, and shown
// only as "something went wrong".
type Problem struct {
	Status        int
	Title, Detail phrase.Message
	// Page, when set, is shown in place of the usual one.
	Page templ.Component
}

func (p *Problem) Error() string { return p.Detail.String() }

// Explain implements phrase.Explainer.
func (p *Problem) Explain() phrase.Message { return p.Detail }

// Refuse returns a Problem.
func Refuse(status int, title phrase.Key, detail phrase.Message) error {
	return &Problem{Status: status, Title: phrase.Of(title), Detail: detail}
}

// BadRequest refuses with 400.
func BadRequest(detail phrase.Message) error {
	return Refuse(http.StatusBadRequest, "That will not work", detail)
}

// Mistaken is BadRequest for an error that is a clause.
func Mistaken(err error) error { return BadRequest(phrase.Of("{Cause}.", err)) }

// NotFound refuses with 404.
func NotFound(title phrase.Key, detail phrase.Message) error {
	return Refuse(http.StatusNotFound, title, detail)
}

// AnswerError is the one place where an error becomes an answer.
func (s *Site) AnswerError(err error, c echo.Context) {
	p := s.explain(err, c)
	if c.Response().Committed {
		return
	}
	// A failure to send means that the client has gone.
	path, untidy := tidied(c.Request())
	switch {
	case WantsJSON(c):
		_ = c.JSON(p.Status, map[string]string{"error": p.Error()})
	case WantsFragment(c):
		_ = c.String(p.Status, Language(c).Word(p.Detail))
	case p.Status == http.StatusNotFound && untidy:
		_ = s.Redirect(c, path)
	default:
		reader, err := s.reader(c)
		if err != nil {
			reader = s.bareIn(Language(c))
		}
		page := p.Page
		if page == nil {
			page = ui.Problem(p.Status, p.Title, p.Detail)
		}
		_ = s.send(c, p.Status, reader, page)
	}
}

func (s *Site) explain(err error, c echo.Context) *Problem {
	if p, explained := errors.AsType[*Problem](err); explained {
		return p
	}
	e, routing := errors.AsType[*echo.HTTPError](err)
	if routing && e.Code < http.StatusInternalServerError {
		return &Problem{Status: e.Code, Title: phrase.Of("There is no such page"), Detail: phrase.Of("The address may be mistyped, or out of date.")}
	}
	if errors.Is(err, queue.ErrBusy) {
		return busy(c, phrase.Of("{Most} heavy pages are waiting, which is the limit.", queue.MostWaiting))
	}
	if store.IsUnwritable(err) {
		s.Log.Error("the database cannot be written", "route", c.Path(), "error", err)
		return &Problem{
			Status: http.StatusServiceUnavailable, Title: phrase.Of("Nothing can be saved just now"),
			Detail: phrase.Of("The server cannot write to its database. Games in progress go on; try this again in a moment."),
		}
	}
	if c.Request().Context().Err() == nil {
		s.Log.Error("a request failed", "method", c.Request().Method, "route", c.Path(), "error", err)
	}
	return &Problem{
		Status: http.StatusInternalServerError, Title: phrase.Of("Something went wrong"),
		Detail: phrase.Of("The server could not do that. Try again; if it goes on, the host will find the cause in the log."),
	}
}

// Trailing is what comes along with a link that is copied out of a sentence.
const Trailing = `.,;:!?)]}>*_"'’”»…。/ `

// tidied is the address of a page without any such ending.
func tidied(r *http.Request) (path string, untidy bool) {
	u := *r.URL
	u.Scheme = ""
	u.Host = ""
	u.RawPath = ""
	// A second slash at the front would lead to another site.
	u.Path = "/" + strings.TrimLeft(strings.TrimRight(u.Path, Trailing), `/\`)
	return u.RequestURI(), r.Method == http.MethodGet && u.Path != r.URL.Path
}
