package phrase

import (
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"strings"
	"sync"

	"github.com/BurntSushi/toml"
	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// The English of the rules is kept beside them, for their errors and their tests.
//
//go:embed en.toml
var englishFile embed.FS

// English words every message.
var English = NewCatalogue(language.English, englishFile, "en.toml")

// Catalogue words messages in one language.
type Catalogue struct {
	tag     language.Tag
	entries func() map[Key]Entry
	printer *message.Printer
}

// Entry is the wording of one key: a form for plural.Other, and perhaps more.
type Entry map[plural.Form]string

var formNames = map[string]plural.Form{"zero": plural.Zero, "one": plural.One, "two": plural.Two, "few": plural.Few, "many": plural.Many, "other": plural.Other}

// NewCatalogue takes the embedded TOML files that match a pattern, and reads them when it is first needed.
func NewCatalogue(tag language.Tag, files fs.FS, pattern string) *Catalogue {
	return CatalogueOf(tag, func() map[Key]Entry {
		entries, err := readEntries(files, pattern)
		if err != nil {
			panic(err) // the tests read every catalogue
		}
		return entries
	})
}

func readEntries(files fs.FS, pattern string) (map[Key]Entry, error) {
	names, err := fs.Glob(files, pattern)
	if err != nil {
		return nil, err
	}
	entries := map[Key]Entry{}
	for _, name := range names {
		var tables map[string]any
		if _, err := toml.DecodeFS(files, name, &tables); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		for key, entry := range entriesOf("", tables) {
			if entries[key] != nil {
				return nil, fmt.Errorf("%s: another file has %q already", name, key)
			}
			entries[key] = entry
		}
	}
	return entries, nil
}

// CatalogueOf is a catalogue of entries that are made when they are first needed.
func CatalogueOf(tag language.Tag, entries func() map[Key]Entry) *Catalogue {
	return &Catalogue{tag, sync.OnceValue(entries), message.NewPrinter(tag)}
}

// entriesOf gives each key the names of its tables in front. Those under "pages" are whole already.
func entriesOf(prefix string, table map[string]any) map[Key]Entry {
	entries := map[Key]Entry{}
	for name, value := range table {
		key := Key(prefix + name)
		inner, nested := value.(map[string]any)
		switch {
		case !nested:
			entries[key] = Entry{plural.Other: value.(string)}
		case inner["other"] != nil && inner["one"] != nil:
			entries[key] = Entry{}
			for form, text := range inner {
				entries[key][formNames[form]] = text.(string)
			}
		case prefix+name == "pages":
			maps.Copy(entries, entriesOf("", inner))
		default:
			maps.Copy(entries, entriesOf(string(key)+".", inner))
		}
	}
	return entries
}

// Entries is all that the catalogue has. It must not be changed.
func (c *Catalogue) Entries() map[Key]Entry { return c.entries() }

// form is a key's wording for a count. A sentence that the catalogue lacks stays in English.
func (c *Catalogue) form(key Key, count int) string {
	entry, listed := c.entries()[key]
	if !listed {
		one, other := key.InEnglish()
		if count == 1 {
			return one
		}
		return other
	}
	if len(entry) > 1 {
		rules := plural.Cardinal
		if key == OrdinalKey {
			rules = plural.Ordinal
		}
		if text, has := entry[rules.MatchPlural(c.tag, max(count, -count), 0, 0, 0, 0)]; has {
			return text
		}
	}
	return entry[plural.Other]
}

// InEnglish is the singular and the plural of a sentence that is its own key.
func (k Key) InEnglish() (one, other string) {
	text, _, _ := strings.Cut(string(k), " ## ")
	one, other, counted := strings.Cut(text, " || ")
	if !counted {
		return one, one
	}
	return one, other
}
