package history

import (
	"slices"

	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/store"
	"slapjack/views/ui"
)

// chart has one line for each kind of opponent, over a player's latest games. It calls plot with
// the player's seat in each game, oldest first; a game against another kind gives nil.
func chart(title, what phrase.Key, s store.Summary, me game.PlayerID, plot func(game.Opponent, []*store.Seat) []ui.Point) ui.Chart {
	c := ui.Chart{Title: phrase.Of(title), Steps: len(s.Recent)}
	if c.Steps == 0 {
		return c
	}
	c.From, c.To = s.Recent[c.Steps-1].Ended, s.Recent[0].Ended
	c.Description = phrase.Of("{Figure} over the last {Count} game. || {Figure} over the last {Count} games.", what, c.Steps)
	for style, opponent := range game.Opponents {
		seats := make([]*store.Seat, c.Steps)
		for i, g := range s.Recent {
			if g.Opponent == opponent {
				seats[c.Steps-1-i] = &g.Seats[g.SeatOf(me)-1]
			}
		}
		l := (ui.Line{Label: opponentKinds[opponent], Style: style, Points: plot(opponent, seats)})
		if len(l.Points) > 0 {
			c.Lines = append(c.Lines, l)
			c.Description = phrase.Join(c.Description, phrase.Of("{Line}: from {First} to {Last}.", l.Label, l.Points[0].Y, l.Last().Y))
		}
	}

	return c
}

func winsChart(s store.Summary, me game.PlayerID) ui.Chart {
	return chart("Wins", "Lifetime wins", s, me, func(opponent game.Opponent, seats []*store.Seat) []ui.Point {
		tally := slices.IndexFunc(s.Tallies, func(t store.Tally) bool { return t.Opponent == opponent })
		if tally < 0 || !slices.ContainsFunc(seats, func(s *store.Seat) bool { return s != nil && s.Outcome != game.None }) {
			return nil
		}
		// The lifetime total is known for today, so the line is counted backwards from it.
		points, wins := make([]ui.Point, len(seats)+1), s.Tallies[tally].Wins
		for x := len(seats); x >= 0; x-- {
			points[x] = ui.Point{X: x, Y: wins}
			if x > 0 && seats[x-1] != nil && seats[x-1].Outcome == game.Win {
				wins = max(0, wins-1)
			}
		}
		return points
	})
}

func reactionChart(s store.Summary, me game.PlayerID) ui.Chart {
	return chart("Reaction time, ms", "Median milliseconds to slap", s, me, func(_ game.Opponent, seats []*store.Seat) (points []ui.Point) {
		for i, seat := range seats {
			if seat != nil && len(seat.Reactions) > 0 {
				sorted := slices.Sorted(slices.Values(seat.Reactions))
				median := (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
				points = append(points, ui.Point{X: i + 1, Y: int(median.Milliseconds())})
			}
		}
		return points
	})
}
