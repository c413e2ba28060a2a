package store

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"testing"

	"slapjack/game"
)

// Rows and index entries move between pages as others come and go, and may leave copies behind.
func TestADeletedNameIsInNoPartOfTheFiles(t *testing.T) {
	s, rng := newStore(t), rand.New(rand.NewPCG(1, 2))
	names := map[game.PlayerID]string{}
	s.must(s.transact(s.ctx, func(tx *transaction) error {
		for range 1500 {
			name := fmt.Sprintf("x%012d", rng.Int64N(1e12))
			id := tx.addGuest("tablet")
			names[id] = name
			tx.setName(id, s.name(name))
			tx.log(CommandLine, Entry{Deed: Added, Player: id, Subject: name})
			tx.setPassword(1+game.PlayerID(rng.Int64N(int64(id))), string(make([]byte, 90)), "tablet")
		}
		return nil
	}))
	for id := game.PlayerID(1); id <= 1500; id += 5 {
		s.must(s.As(CommandLine).Delete(s.ctx, id))
	}
	s.must(s.Scrub(s.ctx, false))
	for _, path := range []string{s.path, s.path + "-wal"} {
		data, err := os.ReadFile(path)
		s.must(err)
		for id := game.PlayerID(1); id <= 1500; id += 5 {
			if bytes.Contains(data, []byte(names[id])) {
				t.Errorf("player %d is in %s", id, path)
			}
		}
	}
}
