package solver

import (
	"encoding/csv"
	"math"
	"math/rand/v2"
	"net/url"
	"os"
	"strconv"
	"strings"
	"sync"
	"testing"

	"slapjack/game/cards"
)

var (
	singleDeck = Rules{Decks: 1, HitsSoft17: true, Natural: ThreeToTwo}
	noValue    = math.NaN()
)

func situation(t testing.TB, hand, up string) Situation {
	t.Helper()
	q, err := ParseQuery(url.Values{"hand": {hand}, "up": {up}, "decks": {"8"}})
	if err != nil {
		t.Fatal(err)
	}
	return q.Situation
}

func analyse(t testing.TB, r Rules, s Situation) Analysis {
	t.Helper()
	a, err := r.Analyse(s)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func everyRuleSet() []Rules {
	var all []Rules
	for decks := 1; decks <= MaxDecks; decks++ {
		for i := range 4 {
			all = append(all, Rules{Decks: decks, HitsSoft17: i >= 2, Surrender: i%2 == 1, Natural: ThreeToTwo})
		}
	}
	return all
}

// wantValues checks stand, hit, double and split; noValue means that the play is not offered.
func wantValues(t *testing.T, r Rules, s Situation, want [4]float64) {
	t.Helper()
	options := analyse(t, r, s).Options
	for i, p := range []Play{Stand, Hit, Double, Split} {
		got, offered := options.Value(p)
		if offered == math.IsNaN(want[i]) || math.Abs(got-want[i]) > 1e-9 {
			t.Errorf("%+v v %+v (%+v): %+v is %.9f (offered: %t), want %.9f", s.Hand, s.Up, r, p, got, offered, want[i])
		}
	}
}

// The expected values are from Eric Farmer's blackjack analyser 7.6.
func TestPublishedValues(t *testing.T) {
	for _, c := range []struct {
		rules    Rules
		hand, up string
		want     [4]float64
	}{
		{Standard, "A A", "A", [4]float64{-0.666458249, -0.022205704, -0.620238516, 0.127143796}},
		{Standard, "A 7", "2", [4]float64{0.124000760, 0.063289331, 0.120980036, noValue}},
		{Standard, "A K", "T", [4]float64{1.5, 0.117056599, 0.173197569, noValue}},
		{Standard, "2 2", "2", [4]float64{-0.292529977, -0.114738677, -0.585059954, -0.082685247}},
		{Standard, "5 6", "A", [4]float64{-0.661882841, 0.147595674, 0.129709878, noValue}},
		{Standard, "8 8", "Q", [4]float64{-0.536853299, -0.535361038, -1.070722077, -0.483199100}},
		{Standard, "2 7 7", "T", [4]float64{-0.536621391, -0.537745395, noValue, noValue}},
		{singleDeck, "A A", "6", [4]float64{-0.084954511, 0.201886620, 0.258414623, 0.755927479}},
		{singleDeck, "A 7", "A", [4]float64{-0.223909147, -0.173175268, -0.414678186, noValue}},
		{singleDeck, "2 2", "T", [4]float64{-0.547136874, -0.275101419, -1.094273748, -0.451218962}},
		{singleDeck, "8 8", "A", [4]float64{-0.574417131, -0.520114893, -1.040229785, -0.470283120}},
		{singleDeck, "A A 2 5 8", "A", [4]float64{-0.493896913, -0.603389322, noValue, noValue}},
	} {
		wantValues(t, c.rules, situation(t, c.hand, c.up), c.want)
	}
}

// reference reads a file of published answers that is kept beside the checkout.
func reference(t *testing.T, name string, rows int) [][]string {
	t.Helper()
	file, err := os.Open("../../../../shared/reference/" + name)
	if err != nil {
		t.Skipf("skipped: needs %s", name)
	}
	defer file.Close()
	records, err := csv.NewReader(file).ReadAll()
	if err != nil || len(records) != rows+1 {
		t.Fatalf("%d records, want a header and %d: %v", len(records), rows, err)
	}
	return records[1:]
}

func TestReferenceValues(t *testing.T) {
	check := func(rules []string, hand, up string, values []string) {
		r, err := ParseRules(url.Values{"decks": {rules[0]}, "soft17": {rules[1]}})
		if err != nil {
			t.Fatal(err)
		}
		want := [4]float64{noValue, noValue, noValue, noValue}
		for i, text := range values {
			if v, err := strconv.ParseFloat(text, 64); err == nil {
				want[i] = v
			}
		}
		wantValues(t, r, situation(t, hand, up), want)
	}
	for _, row := range reference(t, "blackjack-ev.csv", 1100) {
		check(row, row[2]+" "+row[3], row[4], row[5:])
	}
	for _, row := range reference(t, "blackjack-ev-multi.csv", 32) {
		check(row, row[2], row[3], row[4:])
	}
}

func TestHouseEdge(t *testing.T) {
	for r, want := range map[Rules]float64{Standard: 0.004568846, singleDeck: 0.000369050} {
		if got := r.HouseEdge(); math.Abs(got-want) > 1e-9 {
			t.Errorf("%+v: edge %.9f, want %.9f", r, got, want)
		}
	}
	// 6:5 takes 0.3 of a bet from each natural that the dealer does not match.
	short := Rules{Decks: 6, Natural: SixToFive}
	natural := 2 * 24.0 / 312 * 96 / 311 * (1 - 2*23.0/310*95/309)
	if got := short.HouseEdge() - Standard.HouseEdge(); math.Abs(got-0.3*natural) > 1e-12 {
		t.Errorf("6:5 costs %v, want %v", got, 0.3*natural)
	}
}

func TestEdgeAtCount(t *testing.T) {
	if got, want := Standard.EdgeAtCount(0), (Rules{Decks: 5, Natural: ThreeToTwo}).HouseEdge(); got != want {
		t.Errorf("a count of 0 gives %v, want the five-deck edge %v", got, want)
	}
	if perPoint := (Standard.EdgeAtCount(-2) - Standard.EdgeAtCount(2)) / 4; perPoint < 0.004 || perPoint > 0.006 {
		t.Errorf("a point of true count is worth %v, want about half a percent", perPoint)
	}
}

// byBruteForce plays every order of cards with the hole card dealt first, so it shares
// neither the sets nor the treatment of the peek with the solver. It returns the value of
// standing, and of taking one card and standing, and the chance that this card busts.
func byBruteForce(r Rules, s Situation) (stand, oneCard, bust float64) {
	var against func(points int, dealer Total, unseen shoe) float64
	against = func(points int, dealer Total, unseen shoe) (sum float64) {
		switch {
		case points > 21:
			return -1
		case dealer.Bust():
			return 1
		case !r.DealerDraws(dealer):
			return float64(max(-1, min(1, points-dealer.Points())))
		}
		for _, v := range Values {
			if unseen.left[v] > 0 {
				sum += unseen.chance(v) * against(points, dealer.With(v), unseen.without(v))
			}
		}
		return sum
	}
	unseen, total, all := fullShoe(r.Decks).without(s.Up).without(s.Hand...), s.Hand.Total(), 0.0
	if s.AfterSplit {
		unseen = unseen.without(s.Hand[0])
	}
	for _, hole := range Values {
		dealer := Hand{s.Up, hole}.Total()
		if unseen.left[hole] == 0 || dealer.Points() == 21 {
			continue
		}
		chance, rest := unseen.chance(hole), unseen.without(hole)
		all += chance
		stand += chance * against(total.Points(), dealer, rest)
		for _, v := range Values {
			if rest.left[v] > 0 {
				oneCard += chance * rest.chance(v) * against(total.With(v).Points(), dealer, rest.without(v))
				if total.With(v).Bust() {
					bust += chance * rest.chance(v)
				}
			}
		}
	}
	return stand / all, oneCard / all, bust / all
}

func TestRandomHandsAgreeWithBruteForce(t *testing.T) {
	rng, ruleSets := rand.New(rand.NewPCG(7, 21)), everyRuleSet()
	for checked := 0; checked < 200; {
		r := ruleSets[rng.IntN(len(ruleSets))]
		s := Situation{Up: cards.Rank(1 + rng.IntN(13)), AfterSplit: rng.IntN(4) == 0}
		for range 2 + rng.IntN(4)*rng.IntN(2) {
			s.Hand = append(s.Hand, cards.Rank(1+rng.IntN(11)))
		}
		a, err := r.Analyse(s)
		if err != nil || s.Natural() {
			continue
		}
		checked++
		stand, oneCard, bust := byBruteForce(r, s)
		gotStand, _ := a.Options.Value(Stand)
		gotDouble, canDouble := a.Options.Value(Double)
		win, lose := a.Standing()
		if math.Abs(gotStand-stand) > 1e-12 || math.Abs(win-lose-stand) > 1e-12 || math.Abs(a.Bust-bust) > 1e-12 ||
			canDouble && math.Abs(gotDouble-2*oneCard) > 1e-12 {
			t.Errorf("%+v: want stand %v, double %v, bust %v", a, stand, 2*oneCard, bust)
		}
	}
}

func TestTheLongestHandIsSolved(t *testing.T) {
	r := Rules{Decks: 8, HitsSoft17: true, Natural: ThreeToTwo}
	a := analyse(t, r, situation(t, strings.Repeat("A ", 21), "A"))
	if hit, _ := a.Options.Value(Hit); a.Options.Best() != Stand || math.Abs(hit+1) > 1e-12 {
		t.Errorf("21 aces: %+v", a.Options)
	}
}

func TestSurrenderIsOnlyAFirstDecision(t *testing.T) {
	r := Rules{Decks: 6, Surrender: true, Natural: ThreeToTwo}
	s := situation(t, "T 6", "T")
	if best := analyse(t, r, s).Options[0]; best != (Option{Surrender, -0.5}) {
		t.Errorf("16 against a ten: %+v", best)
	}
	s.AfterSplit = true
	for _, s := range []Situation{s, situation(t, "T 2 4", "T")} {
		if _, offered := analyse(t, r, s).Options.Value(Surrender); offered {
			t.Errorf("%+v may surrender", s)
		}
	}
}

func TestTwentyOneAfterASplitIsNoNatural(t *testing.T) {
	a := analyse(t, Standard, Situation{Hand: Hand{cards.Ace, cards.King}, Up: 6, AfterSplit: true})
	if len(a.Options) != 1 || math.Abs(a.Options[0].Value-(1-a.Dealer[4])) > 1e-12 {
		t.Errorf("%+v", a)
	}
}

func TestInsurance(t *testing.T) {
	ten, value := singleDeck.Insurance(Hand{9, 7})
	if ten != 16.0/49 || math.Abs(value+0.5/49) > 1e-15 {
		t.Errorf("chance %v, value %v", ten, value)
	}
}

func TestTotals(t *testing.T) {
	for hand, want := range map[string]string{"5 A A 5": "hard 12", "A A A 6": "soft 19", "K Q A": "hard 21", "A J": "soft 21", "A A": "soft 12"} {
		if got := situation(t, hand, "2").Hand.Total().Said().String(); got != want {
			t.Errorf("%s is %s, want %s", hand, got, want)
		}
	}
}

func TestWhyIsBuiltFromTheNumbers(t *testing.T) {
	for _, c := range [][3]string{
		{"T 6", "T", "A card busts you 61% of the time, but standing loses 77%. On average hitting loses 53.5 chips for every 100 bet, where standing loses 54.1."},
		{"T 3", "6", "The dealer busts 42% of the time, and a card busts you 39%."},
		{"5 6", "6", "On average doubling wins 68.3 chips for every 100 bet, where hitting wins 34.1."},
		{"8 8", "T", "Two hands from 8 beat one hard 16"},
		{"A 7", "T", "No card can bust soft 18"},
		{"A K", "5", "paid 3:2 at once"},
	} {
		if got := analyse(t, Standard, situation(t, c[0], c[1])).Explanation().String(); !strings.Contains(got, c[2]) {
			t.Errorf("%s v %s: %q lacks %q", c[0], c[1], got, c[2])
		}
	}
}

func TestCachesAreBoundedAndShared(t *testing.T) {
	s, ruleSets := situation(t, "9 9", "7"), everyRuleSet()
	var wg sync.WaitGroup
	got := make([]float64, 4)
	for i := range got {
		wg.Go(func() {
			for _, r := range ruleSets {
				for _, up := range Values {
					got[i] += r.Rank(Situation{Hand: s.Hand, Up: up}, r.Plays(s))[0].Value
				}
			}
		})
	}
	wg.Wait()
	if got[0] != got[1] || got[0] != got[2] || got[0] != got[3] || sheets.Len() != 64 {
		t.Errorf("sums %v, with %d sheets kept", got, sheets.Len())
	}
}
