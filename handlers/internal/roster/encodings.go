package roster

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"slapjack/game"
	view "slapjack/views/roster"
)

// isUnicode is true of UTF-8, which includes plain ASCII, and of UTF-16 with its mark.
func isUnicode(file []byte) bool {
	return utf8.Valid(file) || bytes.HasPrefix(file, []byte{0xff, 0xfe}) || bytes.HasPrefix(file, []byte{0xfe, 0xff})
}

// decode reads a file in one of view.Encodings, unless it begins with a byte-order mark.
func decode(file []byte, name string) (string, error) {
	encoding, err := htmlindex.Get(name)
	if err != nil {
		return "", err
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(encoding.NewDecoder()), file)
	return string(text), err
}

// chosenEncoding is the one with a name, or else the first on offer.
func chosenEncoding(name string) game.Value {
	return view.Encodings[max(0, slices.IndexFunc(view.Encodings, func(e game.Value) bool { return e.Name == name }))]
}
