package sitetest

import (
	"bytes"
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/a-h/templ"
	"golang.org/x/net/html"
	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"

	"slapjack/game/phrase"
	"slapjack/handlers"
	"slapjack/views/locale"
	"slapjack/views/ui"
)

// Everything that any test renders is rendered again in a pseudo-language, which has no plain
// letters. An English word that is left has not gone through a catalogue.

var (
	word        = regexp.MustCompile(`[A-Za-z]{3,}`)
	wordOrFixed = regexp.MustCompile(`{\w+}|<code>.*?</code>|<[^>]*>|[A-Za-z]+`)
	// programsWords are what a refusal quotes: a field and its values, or what was sent.
	programsWords = regexp.MustCompile(`^\w+ | \w+(, \w+)+|"[^"]*"|\S*[/@=:{]\S*`)
)

// english has each translated key as English readers see it.
var english = sync.OnceValue(func() map[phrase.Key]phrase.Entry {
	entries := maps.Clone(phrase.English.Entries())
	for key := range locale.Languages[1].Entries() {
		one, other := key.InEnglish()
		if entries[key] == nil {
			entries[key] = phrase.Entry{plural.One: one, plural.Other: other}
		}
	}
	return entries
})

// Pseudo is English in Cyrillic letters, and 40% longer.
var Pseudo = &locale.Language{Code: "x-pseudo", Name: "Pseudo", Catalogue: phrase.CatalogueOf(language.Und, func() map[phrase.Key]phrase.Entry {
	entries := map[phrase.Key]phrase.Entry{}
	for key, entry := range english() {
		entries[key] = phrase.Entry{plural.Other: wordOrFixed.ReplaceAllStringFunc(entry[plural.Other], disguise)}
	}
	return entries
})}

func disguise(text string) string {
	if text[0] == '{' || text[0] == '<' {
		return text
	}
	return strings.Map(func(r rune) rune { return 'а' + r%32 }, text+text[:(2*len(text)+2)/5])
}

var vocabulary = sync.OnceValue(func() map[string]bool {
	words := map[string]bool{}
	for _, entry := range english() {
		for _, w := range wordOrFixed.FindAllString(entry[plural.One]+" "+entry[plural.Other], -1) {
			words[w] = true
		}
	}
	// These are the same in every language, or are what a player is called.
	for _, w := range []string{"SlapJack", "English", "min", "Organiser"} {
		delete(words, w)
	}
	return words
})

// spoken are the attributes that people read or hear.
var spoken = []string{"aria-label", "title", "placeholder", "alt", "data-confirm", "data-question", "data-words", "data-fault", "data-timed"}

func (s *Site) proofread(reader ui.Site, component templ.Component) {
	reader.Language = Pseudo
	var page bytes.Buffer
	if component.Render(ui.WithSite(context.Background(), &reader), &page) != nil {
		return // the real rendering reports it
	}
	root, _ := html.ParseWithOptions(&page, html.ParseOptionEnableScripting(false)) // a buffer cannot fail
	for _, text := range texts(nil, root) {
		for _, w := range word.FindAllString(programsWords.ReplaceAllStringFunc(text, hideIfLower), -1) {
			_, reported := s.untranslated.LoadOrStore(w, true)
			if vocabulary()[w] && !reported {
				s.Errorf("%q is not translated, in %.200q", w, text)
			}
		}
	}
}

func hideIfLower(text string) string {
	if text[0] >= 'A' && text[0] <= 'Z' {
		return text
	}
	return " "
}

// texts appends what a reader reads, apart from code and what is marked as someone's own words.
func texts(all []string, n *html.Node) []string {
	if n.Type == html.TextNode {
		return append(all, n.Data)
	}
	if slices.Contains([]string{"kbd", "code", "textarea"}, n.Data) || slices.Contains(n.Attr, html.Attribute{Key: "translate", Val: "no"}) {
		return all
	}
	for _, a := range n.Attr {
		if slices.Contains(spoken, a.Key) {
			all = append(all, a.Val)
		}
	}
	for child := range n.ChildNodes() {
		all = texts(all, child)
	}
	return all
}

// WithOldSentences is for data of format 1, whose English is shown as it was stored.
func WithOldSentences(c *handlers.Config) { c.Proofread = nil }
