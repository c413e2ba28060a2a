package solver

import (
	"math"
	"net/url"
	"reflect"
	"strings"
	"testing"
)

func TestHandsAreReadAsPeopleTypeThem(t *testing.T) {
	for text, want := range map[string]string{
		"10 6": "T,6", "k,6": "K,6", "A-7": "A,7", " t ,\t6\r\n": "T,6", "A7": "A,7", "1010": "T,T", "q/2+3;4": "Q,2,3,4",
		"KH 6s": "K,6", "10♥️ 6♠": "T,6", "Ace and King": "A,K", "ace of spades, six": "A,6", "Ａ，７": "A,7", "A–7": "A,7", "": "",
	} {
		if hand, err := ParseHand(text); err != nil || hand.String() != want {
			t.Errorf("%q is %q, %v; want %q", text, hand, err, want)
		}
	}
}

func TestBadQueriesNameTheCause(t *testing.T) {
	for query, want := range map[string]string{
		"decks=1&hand=A,A,A,A,A&up=5":          "5 aces, and there are only 4 in 1 deck",
		"decks=1&hand=A,A,A,A&up=A":            "5 aces",
		"decks=1&hand=2,2,2&up=2&split=yes":    "5 2s",
		"hand=K,Q,5&up=5":                      "bust: it adds up to 25",
		"hand=X,5&up=5":                        `"X" is not a card`,
		"hand=T,?,6&up=5":                      `"?" is not a card`,
		"hand=T,6,🂡&up=5":                      `"🂡" is not a card`,
		"hand=16&up=5":                         `"16" is not a card`,
		"hand=5,5&up=11":                       `"11" is not a card`,
		"hand=5,5&up=?":                        `"?" is not a card`,
		"hand=5,5&up=5,6":                      "only one card",
		"hand=A,2,3&up=5&split=yes":            "split ace",
		"decks=9":                              "decks must be",
		"decks=0":                              "decks must be",
		"soft17=maybe":                         "soft17 must be",
		"surrender=early":                      "surrender must be",
		"pays=2:1":                             "pays must be",
		"hand=" + strings.Repeat("2", 100_000): "at most 200",
	} {
		fields, _ := url.ParseQuery(query)
		if _, err := ParseQuery(fields); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: %v, want %q", query, err, want)
		}
	}
}

func FuzzQuery(f *testing.F) {
	f.Add("decks=6&soft17=stand&hand=T,6&up=T")
	f.Add("decks=1&soft17=HIT&surrender=yes&pays=6:5&hand=2+2+2&up=k&split=yes")
	f.Fuzz(func(t *testing.T, text string) {
		fields, _ := url.ParseQuery(text)
		q, err := ParseQuery(fields)
		if err != nil {
			return
		}
		fields, _ = url.ParseQuery(q.Encode())
		if again, err := ParseQuery(fields); err != nil || !reflect.DeepEqual(again, q) {
			t.Fatalf("%+v comes back as %+v, %v", q, again, err)
		}
		if q.Incomplete() != nil {
			return
		}
		a := analyse(t, q.Rules, q.Situation)
		for _, o := range a.Options {
			if !(math.Abs(o.Value) <= 2+1e-12) || strings.Contains(a.Explanation().String(), "%!") {
				t.Fatalf("%+v: %s", a, a.Explanation().String())
			}
		}
	})
}
