package identity

import (
	"context"
	"errors"
	"strings"
	"testing"
)

func TestPasswordLengths(t *testing.T) {
	for n, ok := range map[int]bool{7: false, 8: true, 256: true, 257: false} {
		if err := CheckNewPassword(strings.Repeat("é", n)); (err == nil) != ok {
			t.Errorf("%d characters: %v", n, err)
		}
	}
}

func TestAHashBeyondTheBoundWaits(t *testing.T) {
	h := NewHasher()
	for range hashesAtOnce {
		h <- struct{}{}
	}
	gaveUp, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := h.Hash(gaveUp, "long enough"); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}
