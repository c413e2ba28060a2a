package checkers

import (
	"testing"

	"slapjack/game/checkers/pdn"
)

func TestTheShelfDropsWhatWasUsedLongestAgo(t *testing.T) {
	shelf, games := newShelf(), make([]pdn.Game, 1)
	used, unused := shelf.put(games, shelfBytes/2), shelf.put(games, shelfBytes/2)
	shelf.get(used)
	latest := shelf.put(games, 1)
	if shelf.get(unused) != nil || shelf.get(used) == nil || shelf.get(latest) == nil {
		t.Fatal("the wrong import was dropped")
	}
}
