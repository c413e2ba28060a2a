package ui

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"slapjack/game/phrase"
)

const (
	chartBox            = "0 0 400 160"
	plotLeft, plotRight = 44, 394
	plotTop, plotBottom = 8, 152
)

// Chart is lines over a run of steps, from one time to another.
type Chart struct {
	Title, Description phrase.Message
	From, To           time.Time
	Steps              int
	Lines              []Line
}

// Line is at least one point. Style, from 0 to 3, gives it a colour and a dash.
type Line struct {
	Label  phrase.Key
	Style  int
	Points []Point
}

// Point is a value after step number X.
type Point struct{ X, Y int }

// Last is the line's latest point.
func (l Line) Last() Point { return l.Points[len(l.Points)-1] }

// scale places a chart's points.
type scale struct{ steps, low, high int }

// scale widens the range of the values so that its ends and its middle are round numbers.
func (c Chart) scale() scale {
	var heights []int
	for _, l := range c.Lines {
		for _, p := range l.Points {
			heights = append(heights, p.Y)
		}
	}
	low := slices.Min(heights)
	high := slices.Max(heights)
	step := 1
	for step*20 < high-low || step*40 < high {
		step *= 10
	}
	low -= low % step
	halves := max(1, (high-low+2*step-1)/(2*step))
	return scale{c.Steps, low, low + 2*step*halves}
}

func (s scale) gridLines() []int { return []int{s.low, (s.low + s.high) / 2, s.high} }

func (s scale) x(step int) float64 {
	return plotLeft + float64(step*(plotRight-plotLeft))/float64(s.steps)
}

func (s scale) y(value int) float64 {
	return plotBottom - float64((value-s.low)*(plotBottom-plotTop))/float64(s.high-s.low)
}

func (s scale) points(l Line) string {
	var b strings.Builder
	for _, p := range l.Points {
		fmt.Fprintf(&b, "%.1f,%.1f ", s.x(p.X), s.y(p.Y))
	}
	return strings.TrimSpace(b.String())
}
