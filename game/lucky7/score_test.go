package lucky7

import (
	"strings"
	"testing"

	"slapjack/game/cards"
)

func worth(pile []cards.Card) int { return Award{Combinations: combinations(pile)}.Points() }

func TestScores(t *testing.T) {
	for pile, want := range map[string]int{
		"9S 2H 9D": 9, "7S AH 7D": 11, "KH KS KS": 17, "KH KD KS": 12, "QS KH QD": 9, "AS TH QD": 5,
		"7H 7S": 10, "7H 7H": 15, "JS 4H": -2, "AS 6H": -2, "AS 8H": -2, "7S 2H": -2,
		"7C": 7, "AC": -2, "AS KS": -2, "QS 5H": -2, "3S TH": 5, "KS 2H 5D": 5, "2S 5H KD": -2,
		"7S 7H 7D": 91, "7S 7H 7H": 96, "4S 9H 8D 4C": -2,
	} {
		if got := worth(cards.List(pile)); got != want {
			t.Errorf("%s scores %d, want %d", pile, got, want)
		}
	}
}

// worthByLookup is a second scorer. It reads the cards as text and looks the rows up in
// lists, and shares no code with the first.
func worthByLookup(codes []string) int {
	ranks := ""
	for _, code := range codes {
		ranks += code[:1]
	}
	points := 0
	for ending, row := range map[string]int{"7": 7, "777": 77, "25": 5, "52": 5, "34": 5, "43": 5, "92": 5, "29": 5, "T3": 5, "3T": 5} {
		if strings.HasSuffix(ranks, ending) {
			points += row
		}
	}
	for r := range strings.SplitSeq("A23456789TJQK", "") {
		if strings.HasSuffix(ranks, r+r) {
			points += 3
		}
		if len(ranks) == 3 && strings.HasPrefix(ranks, r) && strings.HasSuffix(ranks, r) {
			points += 4
		}
	}
	if strings.HasSuffix(strings.Join(codes, ""), strings.Repeat(codes[len(codes)-1], 2)) {
		points += 5
	}
	if len(ranks) == 3 && strings.Trim(ranks, "TJQKA") == "" {
		points += 5
	}
	if points == 0 {
		return -2
	}
	return points
}

// Every pile of one, two or three cards covers all 13×13×13 rank triples in every suit.
func TestEveryPileAgainstASecondScorer(t *testing.T) {
	checked := 0
	var extend func(pile []cards.Card, codes []string)
	extend = func(pile []cards.Card, codes []string) {
		for _, c := range cards.Decks(1) {
			pile, codes := append(pile, c), append(codes, c.String())
			if got, want := worth(pile), worthByLookup(codes); got != want {
				t.Fatalf("%v scores %d, and %d by the second scorer", codes, got, want)
			}
			checked++
			if len(pile) < 3 {
				extend(pile, codes)
			}
		}
	}
	extend(nil, nil)
	if want := 52 + 52*52 + 52*52*52; checked != want {
		t.Fatalf("checked %d piles, want %d", checked, want)
	}
}

func TestAwardsAreItemised(t *testing.T) {
	for _, c := range []struct {
		pile    string
		jackpot bool
		want    string
	}{
		{"9S 2H 9D", false, "Sandwich 4 + Makes seven 5 = 9"},
		{"9S 2H 9D", true, "Sandwich 4 + Makes seven 5 = 9, jackpot ×2 = 18"},
		{"7S", false, "Lucky seven 7"},
		{"7S", true, "Lucky seven 7, jackpot ×2 = 14"},
		{"KH KS KS", false, "Pair 3 + Twins 5 + Sandwich 4 + High three 5 = 17"},
		{"8S", false, "Bad slap −2"},
	} {
		if got := (Award{Combinations: combinations(cards.List(c.pile)), Jackpot: c.jackpot}).Working().String(); got != c.want {
			t.Errorf("%s reads %q, want %q", c.pile, got, c.want)
		}
	}
}
