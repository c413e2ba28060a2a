package web

import (
	"bytes"
	"errors"
	"io"
	"maps"
	"net"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"slapjack/game/phrase"
	"slapjack/game/queue"
)

const (
	// MaxBody is the size of an ordinary request. AllowUpload raises it for one route.
	MaxBody = 64 << 10
	// bodyTime is how long a client may take to send a body.
	bodyTime = 30 * time.Second
)

// readForm reads a post's form within its limits, so that handlers only look up fields.
// upload is the room that a large body has been given.
func (s *Site) readForm(c echo.Context, upload int64) error {
	r := c.Request()
	// net/http would drop a field that it cannot read, and so answer another question.
	query := r.URL.RawQuery
	if query != "" {
		if _, err := url.ParseQuery(query); err != nil {
			return BadRequest(phrase.Of("The address could not be read. After the ?, write ; as %3B and % as %25."))
		}
	}
	if r.Method != http.MethodPost {
		return nil
	}
	kind, _, _ := strings.Cut(r.Header.Get("Content-Type"), ";")
	kind = strings.ToLower(strings.TrimSpace(kind))
	if r.ContentLength != 0 && kind != echo.MIMEApplicationForm && kind != echo.MIMEMultipartForm {
		return Refuse(http.StatusUnsupportedMediaType, "That is not a form", phrase.Of("Send the fields as {Plain} or {Multipart}.", echo.MIMEApplicationForm, echo.MIMEMultipartForm))
	}
	size := s.uploads.limit(c)
	var err error = &http.MaxBytesError{}
	if r.ContentLength <= size {
		r.Body = http.MaxBytesReader(c.Response().Writer, r.Body, size)
		err = WithBuffer(func(body *bytes.Buffer) error {
			if upload > 0 {
				return s.readUpload(r, kind, upload, body)
			}
			if _, err := body.ReadFrom(r.Body); err != nil {
				return err
			}
			return parseForm(r, kind, body)
		})
	}
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return Refuse(http.StatusRequestEntityTooLarge, "That is too large", phrase.Of("This request may be at most {Most} KB.", size>>10))
	}
	e, ok := errors.AsType[net.Error](err)
	if ok && e.Timeout() {
		return Refuse(http.StatusRequestTimeout, "That took too long", phrase.Of("A request must arrive within 30 seconds."))
	}
	if err != nil && !errors.Is(err, queue.ErrBusy) {
		return BadRequest(phrase.Of("The form could not be read."))
	}
	return err
}

// parseForm does without Request.ParseForm, which copies the body and then the fields.
func parseForm(r *http.Request, kind string, body *bytes.Buffer) (err error) {
	if kind == echo.MIMEMultipartForm {
		r.Body = io.NopCloser(body)
		return r.ParseMultipartForm(int64(body.Len()))
	}
	r.PostForm, err = url.ParseQuery(body.String())
	return err
}

// limitBodyTime is for any request that declares a body. net/http reads what a handler has left
// of one, even to refuse it, and would wait for ever.
func limitBodyTime(c echo.Context) {
	if c.Request().ContentLength != 0 {
		_ = http.NewResponseController(c.Response().Writer).SetReadDeadline(time.Now().Add(bodyTime)) // a test's recorder has no deadlines
	}
}

// ChangedFields is a post's form without the fields that were left as its page drew them, which
// the page lists in "was". So an older page does not undo what was changed since.
func ChangedFields(c echo.Context) url.Values {
	form := maps.Clone(c.Request().PostForm)
	drawn, _ := url.ParseQuery(form.Get("was")) // without it, every field counts as changed
	maps.DeleteFunc(form, func(field string, sent []string) bool { return slices.Equal(sent, drawn[field]) })
	return form
}

// Word reads a field that holds one of a few words, in any case.
func Word(c echo.Context, field string) string {
	return strings.ToLower(strings.TrimSpace(c.FormValue(field)))
}

// Number reads a field that holds a whole number. A larger one than most means most.
func Number(c echo.Context, field string, missing, most int) (int, error) {
	text := Word(c, field)
	if text == "" {
		return missing, nil
	}
	n, err := strconv.ParseUint(strings.TrimPrefix(text, "+"), 10, 31)
	if err != nil && !errors.Is(err, strconv.ErrRange) {
		return 0, BadRequest(phrase.Of("{Field} must be a whole number from 0.", field))
	}
	return min(int(n), most), nil
}

// Clip cuts what was typed to a length that a form can show again.
func Clip(typed string, bytes int) string {
	return strings.ToValidUTF8(typed[:min(len(typed), bytes)], "")
}

// localPath matches only plain paths of this site, so that "next" cannot lead elsewhere.
var localPath = regexp.MustCompile(`^(/[A-Za-z0-9]+)+(\?[\w%=&+.-]+)?$`)

// Next is the path that a form leads on to, or empty.
func Next(c echo.Context) string {
	return localPath.FindString(c.FormValue("next"))
}
