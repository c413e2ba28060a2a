package lessons

import (
	"slices"

	"slapjack/game"
	"slapjack/game/blackjack"
)

// Sitting is what the drill takes from a finished sitting. Keys rise in the order of finishing.
type Sitting struct {
	Key       int64
	Misplayed []Drill
}

// Misplayed plays a finished sitting again, for the hands that the coach faulted.
func Misplayed(tape game.Tape) ([]Drill, error) {
	state, err := blackjack.Rules.Replay(tape, nil)
	if err != nil {
		return nil, err
	}
	end := state.View(game.Nobody).(blackjack.View)
	var hands []Drill
	for _, s := range end.Review.Misplayed {
		hands = append(hands, NewDrill(end.Table.Level, s))
	}
	return hands, nil
}

// Sat makes the misplayed hands of some sittings due at once. It takes the oldest first, and each only once.
func (p *Progress) Sat(sittings []Sitting) {
	for _, s := range sittings {
		if s.Key <= p.LastSitting {
			continue
		}
		p.LastSitting = s.Key
		for _, d := range s.Misplayed {
			p.Reviews = slices.DeleteFunc(p.Reviews, func(r Review) bool { return r.Drill == d })
			p.plan(Review{Drill: d, Due: p.Strategy.Asked})
		}
	}
}
