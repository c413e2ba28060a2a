package checkers

import (
	"testing"

	"slapjack/game/checkers/pdn"
)

func TestTheShelfDropsWhatWasUsedLongestAgo(t *testing.T) {
	shelf, games := newShelf(), pdn.File{Games: make([]pdn.Game, 1)}
	used, unused := shelf.put(games, shelfBytes/2), shelf.put(games, shelfBytes/2)
	shelf.get(used)
	latest := shelf.put(games, 1)
	if shelf.get(unused).Games != nil || shelf.get(used).Games == nil || shelf.get(latest).Games == nil {
		t.Fatal("the wrong import was dropped")
	}
}
