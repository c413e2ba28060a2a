package web

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"
	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"

	"slapjack/game/phrase"
)

const (
	// uploadRoom is how many bytes of uploads the server has in hand at once. It holds the largest.
	uploadRoom = 7 << 20
	// MostUploadsWaiting is a class's worth.
	MostUploadsWaiting = 40
	// A piece of a large body is read each millisecond, which is as fast as a gigabit network.
	// Without pauses, bodies that have piled up in their sockets would all be read before a move.
	uploadPiece = 128 << 10
)

// uploads admits large bodies a few at a time, before they are read.
type uploads struct {
	limits map[string]int64 // by route
	// room is for bodies in hand, and places for requests that wait for it.
	room, places *semaphore.Weighted
	// admitted and refused each set the pace at which such bodies are read.
	admitted, refused *rate.Limiter
}

func newUploads() *uploads {
	pace := rate.Every(time.Millisecond)
	return &uploads{
		limits: map[string]int64{}, room: semaphore.NewWeighted(uploadRoom), places: semaphore.NewWeighted(MostUploadsWaiting),
		admitted: rate.NewLimiter(pace, 1), refused: rate.NewLimiter(pace, 1),
	}
}

// AllowUpload lets a POST route take a body of up to size bytes, files included.
func (s *Site) AllowUpload(path string, size int64) { s.uploads.limits[path] = min(size, uploadRoom) }

func (u *uploads) limit(c echo.Context) int64 { return max(MaxBody, u.limits[c.Path()]) }

// admit waits until there is room for a request's body, and returns how much to release after the answer.
func (u *uploads) admit(c echo.Context) (int64, error) {
	r, size := c.Request(), c.Request().ContentLength
	if size < 0 {
		size = u.limit(c)
	}
	if r.Method != http.MethodPost || size <= MaxBody || size > u.limit(c) {
		return 0, nil
	}
	if !u.places.TryAcquire(1) {
		// A browser shows no answer until it has sent everything.
		_ = copyAtPace(r.Context(), u.refused, io.Discard, io.LimitReader(r.Body, size))
		return 0, busy(c, phrase.Of("{Most} uploads are waiting, which is the limit.", MostUploadsWaiting))
	}
	defer u.places.Release(1)
	if err := u.room.Acquire(r.Context(), size); err != nil {
		return 0, err
	}
	limitBodyTime(c)
	return size, nil
}

// readUpload takes a core only once the whole body is here, so that a slow sender holds up nobody.
func (s *Site) readUpload(r *http.Request, kind string, size int64, body *bytes.Buffer) (err error) {
	body.Grow(int(size) + bytes.MinRead)
	if err := copyAtPace(r.Context(), s.uploads.admitted, body, r.Body); err != nil {
		return err
	}
	refusal := s.Cores().ForAPage(r.Context(), func() { err = parseForm(r, kind, body) })
	return cmp.Or(refusal, err)
}

func copyAtPace(ctx context.Context, pace *rate.Limiter, to io.Writer, from io.Reader) (err error) {
	for err == nil {
		if err = pace.Wait(ctx); err == nil {
			_, err = io.CopyN(to, from, uploadPiece)
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// Upload reads the file in a field, if one was sent.
func Upload(c echo.Context, field string) ([]byte, error) {
	form := c.Request().MultipartForm
	if form == nil || len(form.File[field]) == 0 {
		return nil, nil
	}
	if len(form.File[field]) > 1 {
		return nil, BadRequest(phrase.Of("Send one file at a time."))
	}
	file, err := form.File[field][0].Open()
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(file)
}
