// Package rating is the Glicko-2 rating system. It is not for use outside this module.
package rating

import "math"

// Rating is a Glicko-2 rating, on the familiar scale that starts at 1500.
type Rating struct {
	Value, Deviation, Volatility float64
}

// Unrated is where everyone starts.
var Unrated = Rating{Value: 1500, Deviation: 350, Volatility: 0.06}

const (
	glickoScale = 173.7178
	// tau limits how fast volatility changes.
	tau = 0.5
	// ProvisionalAbove is the deviation at which a rating is still mostly a guess.
	ProvisionalAbove = 150
)

// Provisional tells whether too few games stand behind the rating.
func (r Rating) Provisional() bool { return r.Deviation > ProvisionalAbove }

// Bout is one game of a rating period. Points is 1, 0.5 or 0.
type Bout struct {
	Rival  Rating
	Points float64
}

// After returns the rating after one period with at least one game, by the steps of
// Mark Glickman's Glicko-2 system.
func (r Rating) After(bouts ...Bout) Rating {
	mu, phi := (r.Value-Unrated.Value)/glickoScale, r.Deviation/glickoScale
	var information, surprise float64
	for _, b := range bouts {
		rivalMu, rivalPhi := (b.Rival.Value-Unrated.Value)/glickoScale, b.Rival.Deviation/glickoScale
		weight := 1 / math.Sqrt(1+3*rivalPhi*rivalPhi/(math.Pi*math.Pi))
		expected := 1 / (1 + math.Exp(-weight*(mu-rivalMu)))
		information += weight * weight * expected * (1 - expected)
		surprise += weight * (b.Points - expected)
	}
	sigma := nextVolatility(r.Volatility, phi, 1/information, surprise/information)
	phi = 1 / math.Sqrt(1/(phi*phi+sigma*sigma)+information)
	mu += phi * phi * surprise
	return Rating{Value: Unrated.Value + glickoScale*mu, Deviation: glickoScale * phi, Volatility: sigma}
}

// Idle returns the rating after some periods without a game.
func (r Rating) Idle(periods float64) Rating {
	r.Deviation = min(Unrated.Deviation, math.Hypot(r.Deviation, glickoScale*r.Volatility*math.Sqrt(max(0, periods))))
	return r
}

// nextVolatility finds the root of the system's volatility equation by the Illinois method.
func nextVolatility(sigma, phi, variance, delta float64) float64 {
	start, spread := math.Log(sigma*sigma), phi*phi+variance
	f := func(x float64) float64 {
		e := math.Exp(x)
		return e*(delta*delta-spread-e)/(2*(spread+e)*(spread+e)) - (x-start)/(tau*tau)
	}
	a, b := start, start-tau
	if delta*delta > spread {
		b = math.Log(delta*delta - spread)
	} else {
		for f(b) < 0 {
			b -= tau
		}
	}
	fa, fb := f(a), f(b)
	for math.Abs(b-a) > 1e-6 {
		c := a + (a-b)*fa/(fb-fa)
		fc := f(c)
		if fc*fb <= 0 {
			a, fa = b, fb
		} else {
			fa /= 2
		}
		b, fb = c, fc
	}
	return math.Exp(a / 2)
}
