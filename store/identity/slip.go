package identity

import (
	"crypto/rand"
	"math/big"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// A password on a slip is three groups of five characters, none of which looks like another.
const (
	slipAlphabet = "abcdefghjkmnpqrstuvwxyz23456789"
	slipLength   = 15
)

func grouped(letters string) string { return letters[:5] + "-" + letters[5:10] + "-" + letters[10:] }

// NewPassword makes one up that can be typed from paper.
func NewPassword() string {
	letters := make([]byte, slipLength)
	for i := range letters {
		n, _ := rand.Int(rand.Reader, big.NewInt(int64(len(slipAlphabet)))) // the system's generator never fails
		letters[i] = slipAlphabet[n.Int64()]
	}
	return grouped(string(letters))
}

// Readings lists what a typed password may stand for: itself, and the one from NewPassword
// that differs from it only in case, spaces and dashes.
func Readings(typed string) []string {
	letters := strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.Is(unicode.Dash, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKC.String(typed))
	if len(letters) != slipLength || strings.Trim(letters, slipAlphabet) != "" || grouped(letters) == typed {
		return []string{typed}
	}
	return []string{typed, grouped(letters)}
}
