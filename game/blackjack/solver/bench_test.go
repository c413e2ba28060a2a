package solver

import "testing"

// BenchmarkColdQuery includes building the graph of draws. A pair of 2s against a 2 has the
// most hands to follow, for both the player and the dealer.
func BenchmarkColdQuery(b *testing.B) {
	r := Rules{Decks: 8, HitsSoft17: true, Surrender: true, Natural: ThreeToTwo}
	for _, c := range [][2]string{{"2,2", "2"}, {"A,A", "2"}, {"2,2", "A"}, {"T,6", "T"}} {
		b.Run(c[0]+"v"+c[1], func(b *testing.B) {
			s := situation(b, c[0], c[1])
			for b.Loop() {
				sheets.Purge()
				linkDraws()
				analyse(b, r, s)
			}
		})
	}
}

// BenchmarkColdTable is every play of 55 hands against 10 up-cards, with six decks.
func BenchmarkColdTable(b *testing.B) {
	for b.Loop() {
		sheets.Purge()
		linkDraws()
		for _, up := range Values {
			for _, hand := range openings() {
				analyse(b, Standard, Situation{Hand: hand, Up: up})
			}
		}
	}
}

// BenchmarkWarmRank is what the coach pays for a decision.
func BenchmarkWarmRank(b *testing.B) {
	s := situation(b, "T,6", "T")
	plays := Standard.Plays(s)
	for b.Loop() {
		Standard.Rank(s, plays)
	}
}
