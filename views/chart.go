package views

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"slapjack/game"
	"slapjack/store"
)

const (
	chartBox            = "0 0 400 160"
	plotLeft, plotRight = 44, 394
	plotTop, plotBottom = 8, 152
)

// chart has one line for each kind of opponent, over a player's latest games in order.
type chart struct {
	title, description string
	from, to           time.Time
	lines              []line
	games, low, high   int
}

type line struct {
	opponent game.Opponent
	values   []point
}

// point is a value after game number x.
type point struct{ x, y int }

func (l line) last() point { return l.values[len(l.values)-1] }

// newChart calls plot with the player's seat in each game against each kind of opponent,
// oldest first; a game against another kind gives nil.
func newChart(s store.Summary, me game.PlayerID, plot func(game.Opponent, []*store.Seat) []point) chart {
	c := chart{games: len(s.Recent)}
	if c.games == 0 {
		return c
	}
	c.from, c.to = s.Recent[c.games-1].Ended, s.Recent[0].Ended
	var heights []int
	for _, opponent := range game.Opponents {
		seats := make([]*store.Seat, c.games)
		for i, g := range s.Recent {
			if g.Opponent == opponent {
				seats[c.games-1-i] = &g.Seats[g.SeatOf(me)-1]
			}
		}
		if !slices.ContainsFunc(seats, func(s *store.Seat) bool { return s != nil }) {
			continue
		}
		if values := plot(opponent, seats); len(values) > 0 {
			c.lines = append(c.lines, line{opponent, values})
			for _, p := range values {
				heights = append(heights, p.y)
			}
		}
	}
	if len(heights) > 0 {
		c.low, c.high = roundRange(slices.Min(heights), slices.Max(heights))
	}
	return c
}

// roundRange widens a range so that its ends and its middle are round numbers.
func roundRange(low, high int) (int, int) {
	step := 1
	for step*20 < high-low || step*40 < high {
		step *= 10
	}
	low -= low % step
	halves := max(1, (high-low+2*step-1)/(2*step))
	return low, low + 2*step*halves
}

func winsChart(s store.Summary, me game.PlayerID) chart {
	c := newChart(s, me, func(opponent game.Opponent, seats []*store.Seat) []point {
		wins := 0
		for _, t := range s.Tallies {
			if t.Opponent == opponent {
				wins = t.Wins
			}
		}
		// The lifetime total is known for today, so the line is counted backwards from it.
		values := make([]point, len(seats)+1)
		for x := len(seats); x >= 0; x-- {
			values[x] = point{x, wins}
			if x > 0 && seats[x-1] != nil && seats[x-1].Outcome == game.Win {
				wins--
			}
		}
		return values
	})
	c.title = "Wins"
	c.describe("Lifetime wins")
	return c
}

func reactionChart(s store.Summary, me game.PlayerID) chart {
	c := newChart(s, me, func(_ game.Opponent, seats []*store.Seat) (values []point) {
		for i, seat := range seats {
			if seat != nil && len(seat.Reactions) > 0 {
				sorted := slices.Sorted(slices.Values(seat.Reactions))
				median := (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
				values = append(values, point{i + 1, int(median.Milliseconds())})
			}
		}
		return values
	})
	c.title = "Reaction time, ms"
	c.describe("Median milliseconds to slap")
	return c
}

func (c *chart) describe(what string) {
	parts := []string{fmt.Sprintf("%s over the last %s.", what, game.Count(c.games, "game", "games"))}
	for _, l := range c.lines {
		parts = append(parts, fmt.Sprintf("%s: from %d to %d.", opponentKinds[l.opponent], l.values[0].y, l.last().y))
	}
	c.description = strings.Join(parts, " ")
}

func (c *chart) gridLines() []int { return []int{c.low, (c.low + c.high) / 2, c.high} }

func (c *chart) x(game int) float64 {
	return plotLeft + float64(game*(plotRight-plotLeft))/float64(c.games)
}

func (c *chart) y(value int) float64 {
	return plotBottom - float64((value-c.low)*(plotBottom-plotTop))/float64(c.high-c.low)
}

func (c *chart) points(values []point) string {
	var b strings.Builder
	for _, p := range values {
		fmt.Fprintf(&b, "%.1f,%.1f ", c.x(p.x), c.y(p.y))
	}
	return strings.TrimSpace(b.String())
}
