package locale_test

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/feature/plural"

	"slapjack/game/phrase"
	"slapjack/views/locale"
)

// fixed matches what a translation must keep: its arguments and its markup.
var fixed = regexp.MustCompile(`{\w+}|<[^>]*>`)

func kept(text string) []string {
	return slices.Compact(slices.Sorted(slices.Values(fixed.FindAllString(text, -1))))
}

func TestEachCatalogueHasWhatIsSaidAndNoMore(t *testing.T) {
	english := maps.Clone(phrase.English.Entries())
	for key := range theSource(t).sentences {
		one, other := key.InEnglish()
		english[key] = phrase.Entry{plural.Other: other}
		if one != other {
			english[key][plural.One] = one
		}
	}
	for _, l := range locale.Languages[1:] {
		for _, key := range slices.Sorted(maps.Keys(english)) {
			entry, want := l.Entries()[key], english[key][plural.Other]
			if entry[plural.Other] == "" {
				t.Errorf("%s lacks %q = \"\"", l.Code, key)
			} else if len(english[key]) > 1 && key != phrase.OrdinalKey && len(entry) < 2 {
				t.Errorf("%s needs a singular and a plural for %q", l.Code, key)
			}
			for _, text := range entry {
				if !slices.Equal(kept(text), kept(want)) {
					t.Errorf("%s: %q has %v, where the English has %v", l.Code, text, kept(text), kept(want))
				}
			}
		}
		for key := range l.Entries() {
			if english[key] == nil {
				t.Errorf("%s has %q, which nothing says", l.Code, key)
			}
		}
	}
}

func TestAcceptLanguageChooses(t *testing.T) {
	for header, want := range map[string]string{
		"": "en", "*": "en", "fr": "en", "not a header;;": "en", "es-MX": "es", "ES": "es", "es-419,es;q=0.9": "es", "de-CH,de;q=0.9,en;q=0.8": "de",
		"fr-FR,fr;q=0.9,de;q=0.8,en;q=0.7": "de", "en-GB,es;q=0.9": "en", "de;q=0.2,es;q=0.8": "es", "es;q=0": "en",
		"de-DE,de;q=0.9,xx;q=0.8": "de", "xx,es;q=0.5": "es", "de;q=high,es;q=0.1": "es", "de," + strings.Repeat("fr;q=0.1,", 99): "de",
	} {
		if got := locale.Accepted(header).Code; got != want {
			t.Errorf("%q chooses %s, want %s", header, got, want)
		}
	}
}

func TestNumbersListsAndPluralsFollowTheLanguage(t *testing.T) {
	ada, bo, cy := phrase.Literal("Ada"), phrase.Literal("Bo"), phrase.Literal("Cy")
	const days = "{Count} day || {Count} days"
	for want, m := range map[[3]string]phrase.Message{
		{"1 day", "1 día", "1 Tag"}:                          phrase.Of(days, 1),
		{"0 days", "0 días", "0 Tage"}:                       phrase.Of(days, 0),
		{"123,456 days", "123.456 días", "123.456 Tage"}:     phrase.Of(days, 123456),
		{"2026", "2026", "2026"}:                             phrase.Of("{Year}", 2026),
		{"-100,000", "-100.000", "-100.000"}:                 phrase.Of("{Number}", -100000),
		{"+33.3%", "+33,3\u00a0%", "+33,3\u00a0%"}:           phrase.Decimal("%+.1f%%", 33.33),
		{"1500.25", "1500,25", "1500,25"}:                    phrase.Decimal("%g", 1500.25),
		{"Ada, Bo and Cy", "Ada, Bo y Cy", "Ada, Bo und Cy"}: phrase.List(ada, bo, cy),
		{"1st", "1.º", "1."}:                                 phrase.Ordinal(1),
		{"23rd", "23.º", "23."}:                              phrase.Ordinal(23),
		{"112th", "112.º", "112."}:                           phrase.Ordinal(112),
	} {
		for i, text := range want {
			if got := locale.Languages[i].Word(m); got != text {
				t.Errorf("%s says %q, want %q", locale.Languages[i].Name, got, text)
			}
		}
	}
}
