package lucky7

import (
	"time"

	"slapjack/game"
	"slapjack/game/cards"
	"slapjack/game/phrase"
	"slapjack/game/race"
)

var dealing = game.Choice{
	Name: "cards", Label: "Cards", Default: "pile",
	Values: []game.Value{{Name: "pile", Label: "On the pile"}, {Name: "falling", Label: "Falling"}},
}

// Falls tells whether a game's cards fall, and have to be hit.
func Falls(o game.Options) bool { return o.Choices[dealing.Name] == "falling" }

// Sizes on the field, which is 1,000 units each way. The stylesheet draws cards to match.
const (
	CardWidth  = 220
	CardHeight = 308
	grace      = 30
	widestSway = 50
)

// missTime is how long a seat cannot slap after a miss.
const missTime = 400 * time.Millisecond

// Point is a place on the field, from its top left.
type Point struct{ X, Y int }

var (
	laneCentres = [...]int{180, 500, 820}
	landing     = Point{680, 835}
	// nowhere is a point that no card passes.
	nowhere = Point{0, 1000}
)

// Path is the way of a falling card's centre. Its points are evenly spaced in time.
type Path struct {
	// Lane counts from 1, on the left.
	Lane   int
	Points [7]Point
}

func drawPath(shuffler *cards.Shuffler) Path {
	const top, aboveThePile = 160, 520
	p := Path{Lane: 1 + shuffler.Below(len(laneCentres))}
	sway, last := (widestSway/2+shuffler.Below(widestSway/2+1))*(2*shuffler.Below(2)-1), len(p.Points)-1
	for i, swing := range []int{0, 1, 0, -1, 0} {
		p.Points[i].X = laneCentres[p.Lane-1] + swing*sway
	}
	// It crosses over before it comes down, so as not to hide the two cards before it.
	p.Points[last-1].X = (p.Points[0].X + 2*landing.X) / 3
	for i := range last {
		p.Points[i].Y = top + (aboveThePile-top)*i/(last-1)
	}
	p.Points[last] = landing
	return p
}

// At is where the card is some time after it was laid, at a table with an interval.
func (p Path) At(age, interval time.Duration) Point {
	if age >= interval {
		return landing
	}
	along := age * time.Duration(len(p.Points)-1)
	from, to := p.Points[along/interval], p.Points[along/interval+1]
	between := func(a, b int) int { return a + int(time.Duration(b-a)*(along%interval)/interval) }
	return Point{between(from.X, to.X), between(from.Y, to.Y)}
}

func (centre Point) covers(p Point) bool {
	return max(p.X-centre.X, centre.X-p.X) <= CardWidth/2+grace && max(p.Y-centre.Y, centre.Y-p.Y) <= CardHeight/2+grace
}

// slapSyntax is that of "slap [card [ms [x y]]]".
func slapSyntax(m game.Move) bool { return race.Syntax(m) || game.Numbers(4, 4)(m) }

func slapAt(seat game.Seat, card int, reaction time.Duration, p Point) game.Move {
	return game.NewMove(seat, race.Verb, card, int(reaction.Milliseconds()), p.X, p.Y)
}

func pointOf(m game.Move) (Point, bool) {
	x, _ := m.Number(2)
	y, given := m.Number(3)
	return Point{x, y}, given
}

// misses is true if the point is on neither the card that the move names nor the one that it counts for.
func (s *state) misses(m game.Move, slap race.Slap) bool {
	point, _ := pointOf(m)
	aimedAt := race.Target(m, len(s.pile)) - 1
	age := slap.Reaction + s.pile[slap.Card-1].Laid - s.pile[aimedAt].Laid
	return s.paths != nil && !s.paths[aimedAt].At(age, s.interval).covers(point) && !s.paths[slap.Card-1].At(slap.Reaction, s.interval).covers(point)
}

func (s *state) miss(seat game.Seat, now time.Duration) {
	s.players[seat].barredUntil = now + missTime
	s.Report(soundMiss, phrase.Say("lucky7.missed", game.Who(seat)))
}

const soundMiss game.Sound = "miss"

// nextFreed is the seat whose wait after a miss ends first, or Nobody.
func (s *state) nextFreed() (first game.Seat) {
	for seat, p := range s.players {
		if p.barredUntil > 0 && (first == game.Nobody || p.barredUntil < s.players[first].barredUntil) {
			first = game.Seat(seat)
		}
	}
	return first
}
