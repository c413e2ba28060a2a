package store

import (
	"context"
	"encoding/json"
	"errors"
	"time"
)

const importedReviewsKept = 30 * 24 * time.Hour

// SaveReview keeps a review as long as the game whose id is its key, or without one, for a while.
func (s *Store) SaveReview(ctx context.Context, key string, review json.RawMessage) error {
	return s.exec(ctx, `INSERT OR REPLACE INTO reviews VALUES (?1, (SELECT id FROM games WHERE public_id = ?1), ?2, ?3)`, key, time.Now().UnixMilli(), string(review))
}

// Review returns nil if there is none.
func (s *Store) Review(ctx context.Context, key string) (json.RawMessage, error) {
	review, err := one(ctx, s.read, column[[]byte], `SELECT plies FROM reviews WHERE key = ?`, key)
	if errors.Is(err, ErrNotFound) {
		err = nil
	}
	return review, err
}
