package checkers

import (
	"context"

	"slapjack/game"
	"slapjack/game/checkers/board"
	"slapjack/game/checkers/engine"
)

var players = map[game.Level]engine.Player{game.Easy: engine.Beginner, game.Medium: engine.Casual, game.Hard: engine.Expert}

// adviceNodes bounds the search behind a hint or the answer to a draw offer, at every level.
const adviceNodes = 1_000_000

func bot(ctx context.Context, view game.View, me game.Mind) (game.Plan, bool) {
	v := view.(View)
	// The pause lets the player's own move finish sliding first.
	plan := game.Plan{Delay: me.Between(550, 850)}
	switch {
	case v.Offer == me.Seat.Rival():
		plan.Move = game.NewMove(me.Seat, Decline)
		if takesDraw(ctx, v, v.Colour(me.Seat)) {
			plan.Move.Verb = Draw
		}
	case v.HintWanted:
		a := engine.Search(ctx, v.Run, engine.Limits{Nodes: adviceNodes})
		best, _ := a.Best()
		plan = game.Plan{Move: written(me.Seat, Suggest, best)}
	default:
		plan.Move = written(me.Seat, Play, players[me.Level](ctx, v.Run, me.Rand))
	}
	return plan, true
}

// takesDraw is true when the bot is clearly worse off, or when a level game has run its course.
func takesDraw(ctx context.Context, v View, me board.Colour) bool {
	p := v.Position()
	score := engine.Search(ctx, v.Run, engine.Limits{Nodes: adviceNodes}).Score
	if p.Turn != me {
		score = -score
	}
	playedOut := (p.Black|p.White).Len() <= 8 || v.Run.Quiet() >= 20
	return score <= -engine.Man*3/4 || playedOut && score <= engine.Man/4
}
