package lucky7

import (
	"context"
	"time"

	"slapjack/game"
	"slapjack/game/race"
)

var sights = map[Combination]race.Sight{
	Seven: race.Obvious, ThreeSevens: race.Obvious,
	Pair: race.Pair, Twins: race.Pair,
	// Making seven takes only two cards, but also a sum.
	MakesSeven: race.Subtle, Sandwich: race.Subtle, HighThree: race.Subtle,
}

// easiestSight is the first reason to slap that a player would notice.
func easiestSight(made []Combination) race.Sight {
	easiest := race.Nothing
	for _, c := range made {
		if easiest == race.Nothing || sights[c] < easiest {
			easiest = sights[c]
		}
	}
	return easiest
}

func bot(_ context.Context, view game.View, me game.Mind) (game.Plan, bool) {
	v := view.(View)
	// A hand slower than the dealer may still land while the covered card counts.
	// Without that, the easy bot could never score at the fast table.
	if len(v.Missed) > 0 {
		delay, slaps := race.React(me, easiestSight(v.Missed))
		late := delay - v.Interval
		if slaps && late >= 0 && late <= race.MaxLag {
			return game.Plan{Move: v.botSlap(me, v.Laid-1, delay), Delay: late}, true
		}
	}
	delay, slaps := race.React(me, easiestSight(combinations(v.Top)))
	return game.Plan{Move: v.botSlap(me, v.Laid, delay), Delay: delay}, slaps
}

var missesByLevel = map[game.Level]float64{game.Easy: 0.2, game.Medium: 0.1, game.Hard: 0.04}

func (v View) botSlap(me game.Mind, card int, reaction time.Duration) game.Move {
	switch {
	case v.Path.Lane == 0:
		return game.NewMove(me.Seat, race.Verb, card)
	case me.Chance(missesByLevel[me.Level]):
		return slapAt(me.Seat, card, reaction, nowhere)
	default:
		return slapAt(me.Seat, card, reaction, v.Path.At(reaction, v.Interval))
	}
}
