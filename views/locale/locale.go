// Package locale has the languages that the site speaks. It is not for use outside this module.
package locale

import (
	"embed"
	"slices"
	"strings"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/text/language"

	"slapjack/game"
	"slapjack/game/phrase"
)

// Languages is every language, each under its own name for itself. The first is for a reader who asks for none of them.
var Languages = []*Language{
	English,
	translated("es", "Español"),
	translated("de", "Deutsch"),
}

// English is always the language of what programs read.
var English = &Language{"en", "English", phrase.English}

// Language is one language, and its catalogue.
type Language struct {
	Code, Name string
	*phrase.Catalogue
}

//go:embed */*.toml
var files embed.FS

func translated(code, name string) *Language {
	return &Language{code, name, phrase.NewCatalogue(language.MustParse(code), files, code+"/*.toml")}
}

// Say words a message. Seats and keys are still placeholders in it.
func (l *Language) Say(m phrase.Message) game.Text { return game.Text(l.Word(m)) }

// Named is the language with a code, or nil.
func Named(code string) *Language {
	for _, l := range Languages {
		if l.Code == code {
			return l
		}
	}
	return nil
}

var matcher = sync.OnceValue(func() language.Matcher {
	var tags []language.Tag
	for _, l := range Languages {
		tags = append(tags, language.MustParse(l.Code))
	}
	return language.NewMatcher(tags)
})

// matches spares each move the reading of its header.
var matches, _ = lru.New[string, *Language](256) // fails only for a size below 1

// Accepted is the best language for an Accept-Language header.
func Accepted(header string) *Language {
	const longest = 500
	if header == "" {
		return English
	}
	header = header[:min(len(header), longest)]
	l, known := matches.Get(header)
	if !known {
		_, i := language.MatchStrings(matcher(), withoutUnknown(header))
		l = Languages[i]
		matches.Add(header, l)
	}
	return l
}

// withoutUnknown drops the entries of a header that cannot be read, since one of them would fail all of it.
func withoutUnknown(header string) string {
	return strings.Join(slices.DeleteFunc(strings.Split(header, ","), func(entry string) bool {
		_, _, err := language.ParseAcceptLanguage(entry)
		return err != nil
	}), ",")
}
