package handlers

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/labstack/echo/v4"
)

const (
	// maxBody is the size of an ordinary request. allowUpload raises it for one route.
	maxBody = 64 << 10
	// bodyTime is how long a client may take to send a body.
	bodyTime = 30 * time.Second
)

// allowUpload lets a POST route take a body of up to size bytes, files included.
func (s *Server) allowUpload(path string, size int64) { s.limits.uploads[path] = size }

// readForm reads a post's form within its limits, so that handlers only look up fields.
func (s *Server) readForm(c echo.Context) error {
	r := c.Request()
	// net/http would drop a field that it cannot read, and so answer another question.
	if query := r.URL.RawQuery; query != "" {
		if _, err := url.ParseQuery(query); err != nil {
			return badRequest("The address could not be read. After the ?, write ; as %3B and % as %25.")
		}
	}
	if r.Method != http.MethodPost {
		return nil
	}
	kind, _, _ := strings.Cut(r.Header.Get("Content-Type"), ";")
	kind = strings.ToLower(strings.TrimSpace(kind))
	if r.ContentLength != 0 && kind != echo.MIMEApplicationForm && kind != echo.MIMEMultipartForm {
		return refuse(http.StatusUnsupportedMediaType, "That is not a form", "Send the fields as "+echo.MIMEApplicationForm+" or "+echo.MIMEMultipartForm+".")
	}
	size := max(maxBody, s.limits.uploads[c.Path()])
	var err error = &http.MaxBytesError{}
	if r.ContentLength <= size {
		control := http.NewResponseController(c.Response().Writer)
		_ = control.SetReadDeadline(time.Now().Add(bodyTime)) // a test's recorder has no deadlines
		r.Body = http.MaxBytesReader(c.Response().Writer, r.Body, size)
		if kind == echo.MIMEMultipartForm {
			err = r.ParseMultipartForm(size)
		} else {
			r.PostForm, err = parseForm(r.Body)
		}
	}
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return refuse(http.StatusRequestEntityTooLarge, "That is too large", fmt.Sprintf("This request may be at most %d KB.", size>>10))
	}
	if e, ok := errors.AsType[net.Error](err); ok && e.Timeout() {
		return refuse(http.StatusRequestTimeout, "That took too long", "A request must arrive within 30 seconds.")
	}
	if err != nil {
		return badRequest("The form could not be read.")
	}
	return nil
}

// parseForm is Request.ParseForm without its garbage: a buffer for the body, and a copy of the
// fields that FormValue makes anyway when it is asked.
func parseForm(body io.Reader) (url.Values, error) {
	buf := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(buf)
	buf.Reset()
	if _, err := buf.ReadFrom(body); err != nil {
		return nil, err
	}
	return url.ParseQuery(buf.String())
}
