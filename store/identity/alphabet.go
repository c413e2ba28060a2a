package identity

import (
	"bytes"
	"slices"
	"strings"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"
	"golang.org/x/text/search"
)

// Sort puts a list in the order of a telephone book: Álvaro before Zoe, and Pupil 2 before Pupil 10.
// Items with equal names keep their order, and those with none come last.
func Sort[T any](list []T, name func(T) string) {
	if len(list) < 2 {
		return
	}
	type keyed struct {
		key  []byte
		item T
	}
	collator, keys := collate.New(language.Und, collate.Numeric), &collate.Buffer{}
	sorted := make([]keyed, len(list))
	for i, item := range list {
		sorted[i] = keyed{[]byte{0xff, 0xff, 0xff, 0xff}, item}
		if name(item) != "" {
			sorted[i].key = collator.KeyFromString(keys, name(item))
		}
	}
	slices.SortStableFunc(sorted, func(a, b keyed) int { return bytes.Compare(a.key, b.key) })
	for i, k := range sorted {
		list[i] = k.item
	}
}

// Containing returns a test for names that have a text in them, whatever the case and accents of either.
func Containing(text string) func(name string) bool {
	text = LikenessOfText(text)
	pattern := search.New(language.Und, search.Loose).CompileString(text)
	return func(name string) bool {
		name = LikenessOfText(name)
		if strings.Contains(name, text) {
			return true
		}
		start, _ := pattern.IndexString(name)
		return start >= 0
	}
}
