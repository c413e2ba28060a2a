package solver

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"slapjack/game/cards"
	"slapjack/game/phrase"
)

// MaxInput is the longest text that can be a hand, in bytes.
const MaxInput = 200

var (
	rankWords = map[string]cards.Rank{
		"ace": cards.Ace, "two": 2, "deuce": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9,
		"ten": cards.Ten, "jack": cards.Jack, "queen": cards.Queen, "king": cards.King,
	}
	fillers = []string{"and", "of", "spades", "hearts", "diamonds", "clubs"}
)

// ParseHand reads cards as people type them: "10 6", "k,6", "A-7", "A7", "KH 6♠", "ace king".
func ParseHand(text string) (Hand, error) {
	if len(text) > MaxInput {
		return nil, phrase.Error("cards are written in at most {Most} characters", MaxInput)
	}
	var hand Hand
	separator := func(r rune) bool {
		return unicode.In(r, unicode.White_Space, unicode.Dash, unicode.Variation_Selector, unicode.Cf) || strings.ContainsRune(`,;./+&|_()[]"'、♠♥♦♣♤♡♢♧`, r)
	}
	words := strings.FieldsFunc(width.Fold.String(text), separator)
	for _, word := range words {
		ranks, ok := parseWord(strings.ToLower(word))
		if !ok {
			return nil, unknownCard(word)
		}
		hand = append(hand, ranks...)
	}
	text = strings.TrimSpace(text)
	if len(hand) == 0 && text != "" {
		return nil, unknownCard(text)
	}
	return hand, nil
}

func unknownCard(word string) error {
	return phrase.Error("{Word} is not a card: write A, 2 to 10, T, J, Q or K", fmt.Sprintf("%q", word))
}

// parseWord reads the name of a card, or ranks run together, each perhaps with a suit.
func parseWord(word string) (Hand, bool) {
	if rank, ok := rankWords[word]; ok {
		return Hand{rank}, true
	}
	if slices.Contains(fillers, word) {
		return nil, true
	}
	var hand Hand
	for rest := strings.ReplaceAll(word, "10", "t"); rest != ""; {
		i := strings.IndexByte("a23456789tjqk", rest[0])
		if i < 0 {
			return nil, false
		}
		hand, rest = append(hand, cards.Rank(i+1)), rest[1:]
		if rest != "" && strings.IndexByte("shdc", rest[0]) >= 0 {
			rest = rest[1:]
		}
	}
	return hand, true
}

// Query is some rules and a situation, as a URL holds them. The situation may be incomplete.
type Query struct {
	Rules Rules
	Situation
}

// ParseQuery reads what Encode writes. A missing rule is as in Standard. The error is worded
// for the reader, and whatever could be read is returned with it.
func ParseQuery(fields url.Values) (Query, error) {
	rules, err := ParseRules(fields)
	q := Query{Rules: rules}
	var handErr, splitErr error
	q.Hand, handErr = ParseHand(strings.Join(fields["hand"], " "))
	up, upErr := ParseHand(fields.Get("up"))
	if len(up) > 1 {
		upErr = phrase.Error("the dealer shows only one card")
	} else if len(up) == 1 {
		q.Up = up[0]
	}
	q.AfterSplit, splitErr = parseSwitch(fields, "split")
	return q, cmp.Or(err, handErr, upErr, splitErr, q.Rules.Check(q.Situation))
}

// ParseRules reads only the rules of a query.
func ParseRules(fields url.Values) (Rules, error) {
	r := Standard
	var decksErr, soft17Err, paysErr, surrenderErr error
	text := field(fields, "decks")
	if text != "" {
		n, err := strconv.Atoi(text)
		if err == nil && n >= 1 && n <= MaxDecks {
			r.Decks = n
		} else {
			decksErr = phrase.Error("decks must be a whole number from 1 to {Most}", MaxDecks)
		}
	}
	switch field(fields, "soft17") {
	case "", "stand", "stands":
	case "hit", "hits":
		r.HitsSoft17 = true
	default:
		soft17Err = phrase.Error("soft17 must be stand or hit")
	}
	switch field(fields, "pays") {
	case "", ThreeToTwo.String():
	case SixToFive.String():
		r.Natural = SixToFive
	default:
		paysErr = phrase.Error("pays must be 3:2 or 6:5")
	}
	r.Surrender, surrenderErr = parseSwitch(fields, "surrender")
	return r, cmp.Or(decksErr, soft17Err, paysErr, surrenderErr)
}

func field(fields url.Values, name string) string {
	return strings.ToLower(strings.TrimSpace(fields.Get(name)))
}

func parseSwitch(fields url.Values, name string) (bool, error) {
	switch field(fields, name) {
	case "", "no", "off", "false", "0", "none":
		return false, nil
	case "yes", "on", "true", "1", "late":
		return true, nil
	default:
		return false, phrase.Error("{Field} must be yes or no", name)
	}
}

// Field is one part of a query.
type Field struct{ Name, Value string }

// Fields lists the query's parts. No value needs escaping in a URL.
func (q Query) Fields() []Field {
	fields := []Field{{"decks", strconv.Itoa(q.Rules.Decks)}, {"soft17", "stand"}}
	if q.Rules.HitsSoft17 {
		fields[1].Value = "hit"
	}
	if q.Rules.Surrender {
		fields = append(fields, Field{"surrender", "yes"})
	}
	if q.Rules.Natural != Standard.Natural {
		fields = append(fields, Field{"pays", q.Rules.Natural.String()})
	}
	if len(q.Hand) > 0 {
		fields = append(fields, Field{"hand", q.Hand.String()})
	}
	if q.Up != 0 {
		fields = append(fields, Field{"up", q.Up.String()})
	}
	if q.AfterSplit {
		fields = append(fields, Field{"split", "yes"})
	}
	return fields
}

// Encode writes the query for a URL: "decks=6&soft17=stand&hand=T,6&up=T".
func (q Query) Encode() string {
	var parts []string
	for _, f := range q.Fields() {
		parts = append(parts, f.Name+"="+f.Value)
	}
	return strings.Join(parts, "&")
}
