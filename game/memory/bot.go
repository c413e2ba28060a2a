package memory

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"slapjack/game"
	"slapjack/game/cards"
)

// retention is how well a bot remembers: the chance that it takes a card in at all, and
// that it still has it after each further try.
type retention struct{ notices, keeps float64 }

var retentionByLevel = map[game.Level]retention{
	game.Easy:   {notices: 0.55, keeps: 0.80},
	game.Medium: {notices: 0.85, keeps: 0.93},
	game.Hard:   {notices: 1, keeps: 0.995},
}

// recalls tells whether a sighting is still in mind after a number of tries. A bot keeps
// nothing between moves, so the dice are seeded by the sighting itself: a card once
// forgotten stays forgotten until it is shown again.
func (r retention) recalls(s Sighting, tries int) bool {
	dice := rand.New(rand.NewPCG(uint64(s.Try), uint64(s.Slot)<<8|uint64(s.Card)))
	return dice.Float64() < r.notices*math.Pow(r.keeps, float64(tries-s.Try))
}

func bot(_ context.Context, view game.View, me game.Mind) (game.Plan, bool) {
	v := view.(View)
	remembered := make([]cards.Card, len(v.Slots))
	for _, s := range v.Shown {
		if retentionByLevel[me.Level].recalls(s, v.Total.Tries) {
			remembered[s.Slot] = s.Card
		}
	}
	var unknown []int
	var known [cards.King + 1][]int // by rank
	for i, c := range remembered {
		if c != 0 {
			known[c.Rank()] = append(known[c.Rank()], i)
		} else if !v.Slots[i].Up() {
			unknown = append(unknown, i)
		}
	}

	// Every rank is on the board an even number of times, so a bot that knows no pair
	// always has an unknown card to try.
	candidates := unknown
	first := slices.IndexFunc(v.Slots, func(s Slot) bool { return s.Up() && s.Owner == game.Nobody })
	rank := slices.IndexFunc(known[:], func(slots []int) bool { return len(slots) >= 2 })
	if first >= 0 {
		partners := known[v.Slots[first].Card.Rank()]
		if len(partners) > 0 {
			candidates = partners
		}
	} else if rank >= 0 {
		candidates = known[rank]
	}
	pick := candidates[me.Rand.IntN(len(candidates))]
	return game.Plan{Move: game.NewMove(me.Seat, Flip, pick), Delay: me.Between(700, 1100)}, true
}
