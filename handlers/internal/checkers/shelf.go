package checkers

import (
	"crypto/rand"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"slapjack/game/checkers/pdn"
)

// The shelf holds this many imports, from this many bytes of PDN in all.
const (
	shelfImports = 1000
	shelfBytes   = 2 * pdn.MaxSize
)

// shelf keeps the imports used last in memory, so that stepping through one, and
// the Back button, need not send the file again.
type shelf struct {
	mu      sync.Mutex
	imports *simplelru.LRU[string, shelved]
	bytes   int
}

type shelved struct {
	file  pdn.File
	bytes int
}

func newShelf() *shelf {
	s := &shelf{}
	// NewLRU fails only for a size below 1.
	s.imports, _ = simplelru.NewLRU(shelfImports, func(_ string, gone shelved) { s.bytes -= gone.bytes })
	return s
}

// put returns an id that nobody can guess.
func (s *shelf) put(file pdn.File, bytes int) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	id := rand.Text()
	s.bytes += bytes
	s.imports.Add(id, shelved{file, bytes})
	for s.bytes > shelfBytes {
		s.imports.RemoveOldest()
	}
	return id
}

func (s *shelf) get(id string) pdn.File {
	s.mu.Lock()
	defer s.mu.Unlock()
	found, _ := s.imports.Get(id)
	return found.file
}
