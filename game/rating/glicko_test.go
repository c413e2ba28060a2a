package rating

import (
	"fmt"
	"math"
	"testing"
)

func TestGlickmansExample(t *testing.T) {
	r := Rating{1500, 200, 0.06}.After(Bout{Rating{1400, 30, 0}, 1}, Bout{Rating{1550, 100, 0}, 0}, Bout{Rating{1700, 300, 0}, 0})
	if got := fmt.Sprintf("%.2f %.2f %.6f", r.Value, r.Deviation, r.Volatility); got != "1464.05 151.52 0.059996" {
		t.Error(got)
	}
	if idle := r.Idle(1e6); idle.Deviation != 350 || math.Abs(r.Idle(1).Deviation-151.87) > 0.01 {
		t.Errorf("idle: %+v, %+v", r.Idle(1), idle)
	}
}
