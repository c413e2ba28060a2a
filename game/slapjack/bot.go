package slapjack

import (
	"context"

	"slapjack/game"
	"slapjack/game/race"
)

var sights = map[Combo]race.Sight{
	NoCombo: race.Nothing, Jack: race.Obvious, Double: race.Pair, Sandwich: race.Subtle,
	Marriage: race.Pair, Ends: race.Subtle, Tens: race.Subtle, Run: race.Subtle,
}

func bot(_ context.Context, view game.View, me game.Mind) (game.Plan, bool) {
	v := view.(*View)
	// A slip while out loses the game, so like a person the bot takes more care then.
	careful := v.Everyone[me.Seat].Out && v.Combo == NoCombo && me.Chance(0.75)
	delay, slaps := race.React(me, sights[v.Combo])
	if v.House.Patient {
		delay += patientDelay
	}
	if slaps && v.Laid > 0 && !careful && !v.Everyone[me.Seat].Barred {
		if v.Combo == NoCombo {
			// Any sooner could be a free "too late", after which no new cue would come.
			delay = max(delay, race.MaxLag)
		}
		return game.Plan{Move: game.NewMove(me.Seat, race.Verb, v.Laid), Delay: delay}, true
	}
	delay = me.Between(700, 1100)
	if v.House.Patient {
		delay = max(delay+patientDelay, patientShow)
	}
	return game.Plan{Move: game.NewMove(me.Seat, Play), Delay: delay}, v.Turn == me.Seat
}
