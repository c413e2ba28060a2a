package sitetest

import (
	"encoding/json"
	"net/http"
	"strconv"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
)

// Answer is a whole response.
type Answer struct {
	testing.TB
	*goquery.Document
	Status int
	Header http.Header
	Body   string
}

// WantStatus checks the status.
func (a Answer) WantStatus(status int) Answer {
	a.Helper()
	if a.Status != status {
		a.Fatalf("status %d, want %d: %s", a.Status, status, a.Find("body").Text())
	}
	return a
}

// Location is where a 303 leads.
func (a Answer) Location() string {
	a.Helper()
	return a.WantStatus(http.StatusSeeOther).Header.Get("Location")
}

// AttrOf returns an attribute of the first match, or nothing.
func (a Answer) AttrOf(selector, name string) string { return a.Find(selector).AttrOr(name, "") }

// Number is AttrOf for a number.
func (a Answer) Number(selector, name string) int {
	a.Helper()
	n, err := strconv.Atoi(a.AttrOf(selector, name))
	if err != nil {
		a.Fatalf("%s has no number in %s: %s", selector, name, a.Body)
	}
	return n
}

// TextOf returns the text of all matches, with its spaces tidied.
func (a Answer) TextOf(selector string) string {
	return strings.Join(strings.Fields(a.Find(selector).Text()), " ")
}

// WantAttr checks an attribute of the first match.
func (a Answer) WantAttr(selector, name, want string) Answer {
	a.Helper()
	got := a.AttrOf(selector, name)
	if got != want {
		a.Fatalf("%s has %s=%q, want %q: %s", selector, name, got, want, a.TextOf("#message, #problem, .error"))
	}
	return a
}

// WantText checks that an element contains each of the texts.
func (a Answer) WantText(selector string, texts ...string) Answer {
	a.Helper()
	for _, want := range texts {
		got := a.TextOf(selector)
		if !strings.Contains(got, want) {
			a.Fatalf("%s says %q, which lacks %q", selector, got, want)
		}
	}
	return a
}

// WantCount checks the number of matches.
func (a Answer) WantCount(selector string, want int) Answer {
	a.Helper()
	got := a.Find(selector).Length()
	if got != want {
		a.Fatalf("%d of %s, want %d", got, selector, want)
	}
	return a
}

// JSON decodes an answer.
func JSON[T any](a Answer) (value T) {
	a.Helper()
	if err := json.Unmarshal([]byte(a.Body), &value); err != nil {
		a.Fatalf("%v: %.200s", err, a.Body)
	}
	return value
}

// WantNoText checks that an element contains none of the texts.
func (a Answer) WantNoText(selector string, texts ...string) Answer {
	a.Helper()
	for _, unwanted := range texts {
		got := a.TextOf(selector)
		if strings.Contains(got, unwanted) {
			a.Fatalf("%s says %q, which has %q", selector, got, unwanted)
		}
	}
	return a
}
