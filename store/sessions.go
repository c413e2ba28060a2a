package store

import (
	"context"
	"encoding/json"
	"errors"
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
	data    []byte
	expires int64
}

// Sessions returns a session store. A server needs exactly one.
func (s *Store) Sessions() *Sessions {
	cache, _ := lru.New[string, session](cachedSessions) // fails only for a size below 1
	return &Sessions{store: s, cache: cache}
}

// Find returns the data of a session that has not expired.
func (s *Sessions) Find(token string) ([]byte, bool, error) {
	found, ok := s.cache.Get(token)
	if !ok {
		s.deleting.RLock()
		defer s.deleting.RUnlock()
		var err error
		found, err = one(context.Background(), s.store.read, func(v *session) []any { return []any{&v.data, &v.expires} },
			`SELECT data, expires_at FROM sessions WHERE token_hash = ?`, token)
		if errors.Is(err, ErrNotFound) {
			return nil, false, nil
		} else if err != nil {
			return nil, false, err
		}
		s.cache.Add(token, found)
	}
	return found.data, time.Now().UnixMilli() < found.expires, nil
}

// Commit stores a session.
func (s *Sessions) Commit(token string, data []byte, expiry time.Time) error {
	_, err := s.store.write.ExecContext(context.Background(),
		`INSERT OR REPLACE INTO sessions (token_hash, data, expires_at) VALUES (?, ?, ?)`, token, string(data), expiry.UnixMilli())
	if err == nil {
		s.cache.Add(token, session{data, expiry.UnixMilli()})
	}
	return err
}

// Delete ends a session.
func (s *Sessions) Delete(token string) error {
	_, err := s.store.write.ExecContext(context.Background(), `DELETE FROM sessions WHERE token_hash = ?`, token)
	s.deleting.Lock()
	defer s.deleting.Unlock()
	s.cache.Remove(token)
	return err
}

// BrowserKey is the one value in a session.
const BrowserKey = "browser"

// sessionJSON is cheaper to read than scs's gob, and SQL can see into it.
type sessionJSON struct {
	Deadline int64 `json:"deadline"`
	Values   struct {
		Browser string `json:"browser"`
	} `json:"values"`
}

// Encode writes a session.
func (*Sessions) Encode(deadline time.Time, values map[string]any) ([]byte, error) {
	j := sessionJSON{Deadline: deadline.UnixMilli()}
	j.Values.Browser, _ = values[BrowserKey].(string)
	return json.Marshal(j)
}

// Decode reads a session.
func (*Sessions) Decode(data []byte) (time.Time, map[string]any, error) {
	var j sessionJSON
	err := json.Unmarshal(data, &j)
	return time.UnixMilli(j.Deadline), map[string]any{BrowserKey: j.Values.Browser}, err
}
