// Package plaintext reads the files that people upload. It is not for use outside this module.
package plaintext

import (
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
)

// Decode turns a file into text. Any byte that is not part of UTF-8 is read as Windows-1252.
func Decode(file []byte) string {
	notUTF8 := runes.Predicate(func(r rune) bool { return r == utf8.RuneError })
	decoder := transform.Chain(unicode.BOMOverride(transform.Nop), runes.If(notUTF8, charmap.Windows1252.NewDecoder(), nil))
	text, _, _ := transform.Bytes(decoder, file) // these decoders replace what they cannot read
	return string(text)
}
