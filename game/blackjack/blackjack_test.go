package blackjack

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"slapjack/game"
	"slapjack/game/blackjack/solver"
	"slapjack/game/cards"
	"slapjack/game/gametest"
)

// sitting is a game whose shoe starts with chosen cards. A round deals the player's first,
// the up-card, the player's second, the hole card, and then every draw.
type sitting struct {
	*testing.T
	*state
	now time.Duration
}

func sit(t *testing.T, level game.Level, stacked string) *sitting {
	s := sitDown(gametest.Options(t, Rules, "level", string(level)), gametest.Seed(1)).(*state)
	for i, c := range cards.List(stacked) {
		j := i + slices.Index(s.shoe.cards[i:], c)
		if j < i {
			t.Fatalf("the shoe has no more of %s", c)
		}
		s.shoe.cards[i], s.shoe.cards[j] = s.shoe.cards[j], s.shoe.cards[i]
	}
	return &sitting{T: t, state: s}
}

func (s *sitting) try(line string) error {
	s.Helper()
	m, err := Rules.Verbs.Parse("1 " + line)
	if err != nil {
		s.Fatal(err)
	}
	return s.Apply(m, s.now)
}

// play plays moves separated by commas; "wait" lets the dealer finish.
func (s *sitting) play(lines string) *sitting {
	s.Helper()
	for line := range strings.SplitSeq(lines, ", ") {
		if line == "wait" {
			s.now += time.Minute
			gametest.RunUntil(s.state, s.now)
		} else if err := s.try(line); err != nil {
			s.Fatalf("%q was refused: %v", line, err)
		}
	}
	return s
}

func (s *sitting) view() View { return s.View(1).(View) }

func (s *sitting) refuses(line, reason string) {
	s.Helper()
	before := s.view()
	if err := s.try(line); err == nil || !strings.Contains(err.Error(), reason) || !reflect.DeepEqual(before, s.view()) {
		s.Errorf("%q: %v, want a refusal with %q and no change", line, err, reason)
	}
}

func TestRounds(t *testing.T) {
	for name, c := range map[string]struct {
		level        game.Level
		shoe, moves  string
		net, dealt   int
		lastSentence string
	}{
		"higher total wins":          {game.Medium, "TS 9H KS 9D", "stand", 50, 4, "You stand on 20. The dealer has hard 18. You win 50."},
		"lower total loses":          {game.Medium, "TS 9H 7S 9D", "stand", -50, 4, "You lose 50."},
		"equal totals push":          {game.Medium, "TS 9H 8S 9D", "stand", 0, 4, "You break even."},
		"bust loses with no draw":    {game.Medium, "TS 6H 6S TD KC", "hit", -50, 5, "You draw a king and bust with 26."},
		"dealer busts":               {game.Medium, "TS 6H 2S TD KC", "stand", 50, 5, "The dealer draws a king and busts with 26."},
		"aces count low as needed":   {game.Medium, "5S 7H AS TD AC 5C 6C", "hit, hit, hit, stand", 50, 7, "You stand on 18."},
		"21 stands by itself":        {game.Medium, "5S 7H 6S TD KC", "hit", 50, 5, "hard 21. The dealer has hard 17."},
		"natural pays 3:2":           {game.Medium, "AS 6H KS 5D", "wait", 75, 4, "Blackjack! You win 75."},
		"natural pays 6:5":           {game.Hard, "AS 6H KS 5D", "wait", 60, 4, "You win 60."},
		"naturals push":              {game.Medium, "AS QH KS AD", "wait", 0, 4, "You both have a natural."},
		"dealer peeks under a ten":   {game.Medium, "5S QH 6S AD", "wait", -50, 4, "The dealer has a natural."},
		"three cards of 21 push":     {game.Medium, "5S 5H 6S 6D KC QC", "hit", 0, 6, "You break even."},
		"stands on soft 17":          {game.Medium, "TS 6H 8S AD 4C", "stand", 50, 4, "soft 17"},
		"hits soft 17":               {game.Hard, "TS 6H 8S AD 4C", "stand", -50, 5, "draws a 4: soft 21"},
		"stands on hard 17 with ace": {game.Hard, "TS 6H 8S TD AC", "stand", 50, 5, "hard 17"},
		"double takes one card":      {game.Medium, "5S 7H 4S TD 2C", "double", -100, 5, "You double and draw a 2"},
		"double wins twice":          {game.Medium, "5S 7H 4S TD TC", "double", 100, 5, "You win 100."},
		"surrender loses half":       {game.Easy, "TS KH 6S 5D", "surrender", -25, 4, "You surrender. You lose 25."},
		"insurance pays 2:1":         {game.Medium, "TS AH 9S KD", "insure yes", 0, 4, "Insurance pays 50. The dealer has a natural."},
		"insurance declined":         {game.Medium, "TS AH 9S KD", "insure no", -50, 4, "You lose 50."},
		"insurance lost":             {game.Medium, "TS AH 9S 7D", "insure yes, stand", 25, 4, "You win 25."},
		"insured natural, matched":   {game.Medium, "AS AH KS KD", "insure yes", 50, 4, "You win 50."},
		"insured natural, unmatched": {game.Medium, "AS AH KS 5D", "insure yes", 50, 4, "You win 50."},
		"unlike tens split":          {game.Medium, "KS 7H QS TD 9C 5C", "split, stand, stand", 0, 6, "You break even."},
		"double after a split":       {game.Medium, "8S 7H 8D TD 3C 9C 2C TC", "split, double, double", 200, 8, "You win 200."},
		"split aces get one card":    {game.Medium, "AS 7H AD TD KC AC", "split", 0, 6, "Hand 1: soft 21. Hand 2: soft 12."},
		"split 21 is no natural":     {game.Medium, "KS 7H QS TD AC AH", "split", 100, 6, "You win 100."},
		"a bust half stays lost":     {game.Medium, "8S 6H 8D TD TC KC 9C QC", "split, hit, stand", 0, 8, "busts with 26. You break even."},
		"both halves bust":           {game.Medium, "8S 6H 8D TD TC KC 9C QC", "split, hit, hit", -100, 8, "You lose 100."},
	} {
		t.Run(name, func(t *testing.T) {
			s := sit(t, c.level, c.shoe).play("bet 50, " + c.moves + ", wait")
			if v := s.view(); v.Stage != Betting || v.Chips != StartingChips+c.net || s.shoe.dealt != c.dealt || !strings.Contains(s.view().Says.String(), c.lastSentence) {
				t.Errorf("stage %d, %d chips, %d cards dealt: %s", v.Stage, v.Chips, s.shoe.dealt, s.view().Says.String())
			}
		})
	}
}

func TestRefusals(t *testing.T) {
	s := sit(t, game.Easy, "8S AH 8D 5D 8C 2C")
	for _, bet := range []string{"0", "5", "55", "510"} {
		s.refuses("bet "+bet, "10 to 500 chips, in tens")
	}
	s.refuses("hit", "Place a bet first")
	s.refuses("insure yes", "not on offer")
	s.play("bet 50")
	for _, line := range []string{"hit", "surrender", "bet 10", "cashout"} {
		s.refuses(line, "insurance")
	}
	s.play("insure no")
	s.refuses("insure yes", "not on offer")
	s.refuses("cashout", "Finish this hand")
	s.refuses("bet 10", "Finish this hand")
	s.play("split")
	s.refuses("split", "only once")
	s.refuses("surrender", "first decision")
	s.play("hit")
	s.refuses("double", "two cards")

	s = sit(t, game.Medium, "TS 6H 6S 5D").play("bet 50")
	s.refuses("surrender", "does not allow")
	s.refuses("split", "one value")
	s.play("stand").refuses("hit", "dealer is drawing")
}

func TestWhatCannotBePaidForIsNotOffered(t *testing.T) {
	s := sit(t, game.Easy, "8S AH 8D 5D")
	s.chips = 125
	s.refuses("bet 130", "only 125 chips")
	if s.view().MostBet() != 120 {
		t.Errorf("125 chips cover %d", s.view().MostBet())
	}
	v := s.play("bet 100").view()
	if v.Stage != Deciding || !slices.Equal(v.Plays, []solver.Play{solver.Hit, solver.Stand, solver.Surrender}) || v.Hint.Best != solver.Hit {
		t.Errorf("stage %d offers %v and advises %q", v.Stage, v.Plays, v.Hint.Best)
	}
	s.refuses("split", "need 100 chips to split, and have 25")
	s.refuses("double", "need 100 chips")
}

func TestTheDealerDrawsOneCardAtATime(t *testing.T) {
	s := sit(t, game.Medium, "TS 2H 9S 3D 4C 5C 6C").play("bet 10")
	if v := s.view(); len(v.Dealer) != 1 {
		t.Fatalf("the dealer shows %v", v.Dealer)
	}
	s.play("stand")
	for shown := 2; shown < 5; shown++ {
		due, _ := s.state.Deadline()
		if v := s.view(); len(v.Dealer) != shown || v.Phase != game.Paused || due != time.Duration(shown-1)*drawTime {
			t.Fatalf("%v in phase %s, next at %v", v.Dealer, v.Phase, due)
		}
		s.Advance(due)
	}
	if v := s.view(); v.Phase != game.Playing || v.Hands[0].Fate != Lost {
		t.Errorf("%+v", v)
	}
}

func TestABetNeedNotWaitForTheDealer(t *testing.T) {
	const shoe = "TS 6H 9S TD KC 5S 5H 5D 5C"
	if v := sit(t, game.Medium, shoe).play("bet 100, stand, bet 20").view(); v.Chips != 1080 || v.Round != 2 {
		t.Errorf("%d chips in round %d", v.Chips, v.Round)
	}
	if v := sit(t, game.Medium, shoe).play("bet 100, stand, cashout").view(); v.Chips != 1100 || v.Phase != game.Over {
		t.Errorf("%d chips in phase %s", v.Chips, v.Phase)
	}
}

func TestTheShoeIsShuffledBetweenRounds(t *testing.T) {
	for level, cut := range map[game.Level]int{game.Easy: 26, game.Medium: 234, game.Hard: 312} {
		for dealt, shuffled := range map[int]bool{cut - 1: false, cut: true} {
			s := sit(t, level, "TS 9H KS 9D").play("count on, bet 10")
			s.shoe.dealt = dealt
			v := s.play("stand").view()
			if fresh := v.Count == (Count{Unseen: len(s.shoe.cards)}); fresh != shuffled || strings.Contains(s.view().Says.String(), "shuffled") != shuffled {
				t.Errorf("%s with %d dealt: %+v: %s", level, dealt, v.Count, s.view().Says.String())
			}
		}
	}
}

func TestTheCountHasOnlyCardsThatWereShown(t *testing.T) {
	s := sit(t, game.Easy, "2S 7H 5S KD 6C").play("bet 10")
	if s.view().Count != (Count{}) {
		t.Error("the count is shown unasked")
	}
	if c := s.play("count on, hit").view().Count; c != (Count{3, 48}) || math.Abs(c.True()-3.25) > 1e-12 {
		t.Errorf("before the hole card: %+v", c)
	}
	if c := s.play("stand").view().Count; c != (Count{2, 47}) {
		t.Errorf("after it: %+v", c)
	}
}

func TestSittingsEnd(t *testing.T) {
	for _, c := range []struct {
		shoe, moves    string
		outcome        game.Outcome
		ending         game.Ending
		reason, detail string
	}{
		{"TS 9H KS 9D", "bet 50, stand, cashout", game.Win, cashedOut, "{1} cashed out 50 chips ahead after 1 round.", "1 round, +50 chips, 100% best play"},
		{"TS 9H 8S 9D", "bet 50, stand, cashout", game.Draw, cashedOut, "{1} cashed out level after 1 round.", "1 round, +0 chips, 100% best play"},
		{"TS 9H 2S 9D TH 9S 7S 9C", "bet 500, stand, bet 500, stand, wait", game.Loss, outOfChips, "{1} ran out of chips after 2 rounds.", "2 rounds, -1000 chips, 50% best play"},
		{"TS 6H 2S TD KC", "bet 50, leave", game.Win, game.Left, "{1} walked away 50 chips ahead after 1 round.", "1 round, +50 chips"},
		{"TS AH 9S KD", "bet 50, leave", game.Loss, game.Left, "{1} walked away 50 chips down after 1 round.", "1 round, -50 chips"},
		{"8S 7H 8D TD TC AC", "bet 50, split, leave", game.Win, game.Left, "{1} walked away 100 chips ahead after 1 round.", "1 round, +100 chips, 100% best play"},
		{"", "count on, leave", game.None, game.Unplayed, "{1} left before the first bet.", "0 rounds, +0 chips"},
		{"", "cashout", game.None, game.Unplayed, "{1} left before the first bet.", "0 rounds, +0 chips"},
	} {
		r, over := sit(t, game.Medium, c.shoe).play(c.moves).Result()
		if !over || r.Scores[0].Outcome != c.outcome || r.Ending != c.ending || r.Why.String() != c.reason || r.Scores[0].Brief.String() != c.detail || r.Assisted {
			t.Errorf("%s: %+v", c.moves, r)
		}
	}
}

func TestEachTableGivesItsOwnHelp(t *testing.T) {
	for _, table := range Tables {
		s := sit(t, table.Level, "5S 6H 6S TD 2C 9S 9H TS 9C").play("bet 100")
		if hint := s.view().Hint; (hint.Best == solver.Double) != (table.Level == game.Easy) {
			t.Errorf("%s hints %+v", table.Level, hint)
		}
		v := s.play("stand, wait").view()
		if (v.Mistake.Best == solver.Double) != (table.Level != game.Hard) || v.Review.Decisions != 0 {
			t.Errorf("%s explains %+v and sums up %+v", table.Level, v.Mistake, v.Review)
		}
		if m := s.play("bet 10").view().Mistake; m.Round != 0 {
			t.Errorf("%s still explains %+v", table.Level, m)
		}
		review := s.play("stand, cashout").view().Review
		if review.Decisions != 2 || review.Best != 1 || len(review.Costliest) != 1 || result(s.state).Assisted != (table.Level == game.Easy) {
			t.Errorf("%s sums up %+v", table.Level, review)
		}
	}
}

func TestMistakesAreCostedInChips(t *testing.T) {
	s := sit(t, game.Medium, strings.Repeat("5S 7H 6S TD ", 6)+"9S AH 9D KD 5D 6H 6D TC 2C")
	s.play("bet 20, stand, bet 10, stand, bet 60, stand, bet 30, stand, bet 50, stand, bet 40, stand")
	// 96 of the 309 unseen cards are tens.
	if m := s.play("bet 10, insure yes").view().Mistake; m.Act() != "insuring" || math.Abs(m.Cost-5*(1-3*96.0/309)) > 1e-9 {
		t.Errorf("%+v", m)
	}
	// The published values of doubling and standing on 5, 6 against a 6.
	if m := s.play("bet 100, stand, wait").view().Mistake; math.Abs(m.Cost-100*(0.682664696+0.150826013)) > 1e-6 {
		t.Errorf("%+v", m)
	}
	var rounds []int
	for _, m := range s.play("cashout").view().Review.Costliest {
		rounds = append(rounds, m.Round)
	}
	if !slices.Equal(rounds, []int{8, 3, 5, 6, 4}) {
		t.Errorf("the costliest were in rounds %v", rounds)
	}
}

var probe = gametest.Probe{
	Conserved: func(g game.State) error {
		s := g.(*state)
		if !slices.Equal(slices.Sorted(slices.Values(s.shoe.cards)), slices.Sorted(slices.Values(cards.Decks(s.table.Decks)))) {
			return errors.New("the shoe has other cards")
		}
		if s.chips < 0 || s.chips%5 != 0 && s.table.Natural == solver.ThreeToTwo {
			return fmt.Errorf("%d chips", s.chips)
		}
		return nil
	},
	Scramble: func(g game.State, rng *rand.Rand) func() {
		s := g.(*state)
		shoe, dealer := slices.Clone(s.shoe.cards), slices.Clone(s.dealer)
		rest := s.shoe.cards[s.shoe.dealt:]
		rng.Shuffle(len(rest), func(i, j int) { rest[i], rest[j] = rest[j], rest[i] })
		if s.rounds > 0 && !s.holeShown {
			s.dealer[1] = rest[0]
		}
		return func() { s.shoe.cards, s.dealer = shoe, dealer }
	},
}

func TestConforms(t *testing.T) { gametest.Conform(t, Rules, 60, probe) }

func FuzzMoves(f *testing.F) {
	gametest.FuzzMoves(f, Rules, probe,
		"0 1 bet 50\n0 1 insure yes\n0 1 split\n0 1 double\n0 1 hit\n0 1 stand\n100 1 bet 500\n0 1 surrender\n5000 1 cashout",
		"0 1 count on\n0 1 bet 55\n0 1 bet 10\n0 1 leave\n0 1 hit")
}

func result(s *state) game.Result {
	r, _ := s.Result()
	return r
}

func TestAViewSolvesNothing(t *testing.T) {
	s := sit(t, game.Easy, "TS 9H 2S 9D 2C").play("bet 50, hit")
	before := s.view()
	s.coach.table = Table{} // a coach without a shoe panics if it is asked
	if after := s.view(); !reflect.DeepEqual(after, before) || after.Hint.Best == "" {
		t.Errorf("%+v, and then %+v", before, after)
	}
}
