package store

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
)

// cachedSessions is enough for two browsers at each of the most tables that a server holds.
const cachedSessions = 20_000

// Sessions is an scs store and codec. It keeps sessions that are in use in memory, so that
// a move costs no query. Only the server writes sessions, so the cache is never stale.
type Sessions struct {
	store *Store
	cache *lru.Cache[string, session]
	// deleting keeps a slow read from putting a deleted session back into the cache.
	deleting sync.RWMutex
}

type session struct {
	data    string
	expires int64
}

// Sessions returns a session store. A server needs exactly one.
func (s *Store) Sessions() *Sessions {
	cache, _ := lru.New[string, session](cachedSessions) // fails only for a size below 1
	return &Sessions{store: s, cache: cache}
}

// Browser returns the browser whose cookie holds a token, or "". It is all that a move needs,
// at a fraction of the cost of scs's Load.
func (s *Sessions) Browser(token string) (string, error) {
	hash := sha256.Sum256([]byte(token)) // as scs's HashTokenInStore does
	data, err := s.find(base64.RawURLEncoding.EncodeToString(hash[:]))
	_, browser, _ := strings.Cut(data, " ")
	return browser, err
}

// Find returns the data of a session that has not expired.
func (s *Sessions) Find(hash string) ([]byte, bool, error) {
	data, err := s.find(hash)
	return []byte(data), data != "", err
}

func (s *Sessions) find(hash string) (string, error) {
	found, ok := s.cache.Get(hash)
	if !ok {
		s.deleting.RLock()
		defer s.deleting.RUnlock()
		var err error
		found, err = one(context.Background(), s.store.read, func(v *session) []any { return []any{&v.data, &v.expires} },
			`SELECT data, expires_at FROM sessions WHERE token_hash = ?`, hash)
		if errors.Is(err, ErrNotFound) {
			return "", nil
		} else if err != nil {
			return "", err
		}
		s.cache.Add(hash, found)
	}
	if time.Now().UnixMilli() >= found.expires {
		return "", nil
	}
	return found.data, nil
}

// Commit stores a session.
func (s *Sessions) Commit(token string, data []byte, expiry time.Time) error {
	err := s.store.exec(context.Background(),
		`INSERT OR REPLACE INTO sessions (token_hash, data, expires_at) VALUES (?, ?, ?)`, token, string(data), expiry.UnixMilli())
	if err == nil {
		s.cache.Add(token, session{string(data), expiry.UnixMilli()})
	}
	return err
}

// Delete ends a session.
func (s *Sessions) Delete(token string) error {
	err := s.store.exec(context.Background(), `DELETE FROM sessions WHERE token_hash = ?`, token)
	s.deleting.Lock()
	defer s.deleting.Unlock()
	s.cache.Remove(token)
	return err
}

// BrowserKey is the one value in a session.
const BrowserKey = "browser"

// Encode writes the deadline and the browser, with a space between. Unlike scs's gob, this lets
// Browser and SQL see the browser in it.
func (*Sessions) Encode(deadline time.Time, values map[string]any) ([]byte, error) {
	return fmt.Appendf(nil, "%d %s", deadline.UnixMilli(), values[BrowserKey]), nil
}

// Decode reads what Encode wrote.
func (*Sessions) Decode(data []byte) (time.Time, map[string]any, error) {
	deadline, browser, _ := strings.Cut(string(data), " ")
	millis, err := strconv.ParseInt(deadline, 10, 64)
	return time.UnixMilli(millis), map[string]any{BrowserKey: browser}, err
}
