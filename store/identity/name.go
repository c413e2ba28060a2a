// Package identity is what a player is known by: a name and a password. It is not for use
// outside this module.
package identity

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"slapjack/game/phrase"
)

// MaxNameLength is in characters, not counting those that only join others.
const MaxNameLength = 24

// InputError is a mistake in what someone typed, worded for them.
type InputError phrase.Key

func (e InputError) Error() string { return e.Explain().String() }

// Explain implements phrase.Explainer.
func (e InputError) Explain() phrase.Message { return phrase.Of(phrase.Key(e)) }

// With is the error with a value for each of its sentence's names.
func (e InputError) With(values ...any) error {
	return &filledError{e, phrase.Of(phrase.Key(e), values...)}
}

type filledError struct {
	kind    InputError
	message phrase.Message
}

func (e *filledError) Error() string           { return e.message.String() }
func (e *filledError) Explain() phrase.Message { return e.message }
func (e *filledError) Unwrap() error           { return e.kind }

// Name is a valid player's name.
type Name struct{ text, key string }

func (n Name) String() string { return n.text }

// Key is equal for spellings that differ only in case, Unicode form, spacing or joiners.
func (n Name) Key() string { return n.key }

// Likeness is equal for any two names that people would take for one.
func (n Name) Likeness() string { return LikenessOf(n.key) }

// lookalikes has what keyboards write in place of each other, and characters that draw nothing.
var lookalikes = strings.NewReplacer(
	"i\u0307", "i", "ı", "i",
	"’", "'", "‘", "'", "ʼ", "'", "ʻ", "'", "`", "'", "′", "'", " \u0301", "'", "“", `"`, "”", `"`, "„", `"`,
	"‐", "-", "–", "-", "—", "-", "−", "-",
	"\u2800", " ", "\ufffc", "", "\U0001d159", "",
)

// LikenessOf is the Likeness of the name that has a Key.
func LikenessOf(key string) string { return tidySpaces(lookalikes.Replace(key)) }

func tidySpaces(text string) string { return strings.Join(strings.Fields(text), " ") }

// LikenessOfText is for searching: a name that has the text in it has this in its Likeness.
func LikenessOfText(text string) string { return LikenessOf(fold(norm.NFKC.String(text))) }

// fold does more than lower the case, which would keep "Straße" apart from "STRASSE".
func fold(text string) string { return norm.NFKC.String(cases.Fold().String(text)) }

// The names that the site gives, in each of its languages. A test compares them with the catalogues.
var (
	standIns = regexp.MustCompile(`^((player|jugador|spieler) ?\d+|(a |un |ein )?(guest|invitado|gast)( #\d+)?` +
		`|(a (deleted|private) player|un jugador (eliminado|privado)|(gelöschter|privater) spieler)( \(#\d+\))?` +
		`|free seat|asiento libre|freier platz|someone who has gone|alguien que se ha ido|jemand, der gegangen ist)$`)
	bots = regexp.MustCompile(`^(((easy|medium|hard|leichter|mittlerer|schwerer) ?bot|bot (fácil|normal|difícil))( ?\d+)?` +
		`|bot( \d+)? \((leicht|mittel|schwer)\))$`)
)

// Reserved tells whether the site itself calls someone by this name, in any language.
func (n Name) Reserved() bool { return n.OfABot() || standIns.MatchString(n.Likeness()) }

// OfABot is the part of Reserved that holds in a room too, where nobody is without a name.
func (n Name) OfABot() bool { return bots.MatchString(n.Likeness()) }

// joining matches a character with the invisible ones that shape it: an emoji's selector, the
// tags of a flag, and the joiners of emoji and of scripts such as Persian and Sinhala.
var joining = regexp.MustCompile(`\x{1F3F4}[\x{E0020}-\x{E007E}]{1,7}\x{E007F}|[\pS\pP\d]\x{FE0F}\x{200D}?|[^\p{Latin}\p{Greek}\p{Cyrillic}\p{Han}\pZ\pC\pP\pN][\x{200C}\x{200D}]|\p{Mongolian}\x{180E}`)

var selectors = regexp.MustCompile(`[\x{FE00}-\x{FE0E}\x{E0100}-\x{E01EF}\x{180B}-\x{180D}\x{180F}]|([^\pS\pP\d]|^)\x{FE0F}+`)

// notKoreanLetters skips the single letters of a Korean keyboard, such as ㅎ. Normalising would turn
// them into parts of syllables, which fonts draw differently or join to their neighbours.
var notKoreanLetters = regexp.MustCompile(`[^\x{3131}-\x{318E}]+`)

// ParseName normalises a name and tidies its spaces. It keeps the joiners that belong in it.
func ParseName(typed string) (Name, error) {
	tooLong := InputError("A name can have at most {Most} characters.").With(MaxNameLength)
	typed = strings.TrimSpace(typed)
	switch {
	case typed == "":
		return Name{}, InputError("Type a name.")
	case len(typed) > 40*MaxNameLength:
		return Name{}, tooLong
	}
	text := selectors.ReplaceAllString(typed, "$1")
	unjoined := joining.ReplaceAllStringFunc(text, firstRune)
	bare := tidySpaces(norm.NFKC.String(unjoined))
	if strings.ContainsFunc(unjoined, unprintable) || !utf8.ValidString(typed) || !strings.ContainsFunc(LikenessOf(bare), visible) {
		return Name{}, InputError("A name cannot have control characters or invisible ones.")
	}
	if utf8.RuneCountInString(bare) > MaxNameLength {
		return Name{}, tooLong
	}
	return Name{text: tidySpaces(notKoreanLetters.ReplaceAllStringFunc(text, norm.NFKC.String)), key: fold(bare)}, nil
}

func firstRune(s string) string {
	_, size := utf8.DecodeRuneInString(s)
	return s[:size]
}

func visible(r rune) bool {
	return unicode.In(r, unicode.Letter, unicode.Number, unicode.Punct, unicode.Symbol)
}

// unprintable is true of control characters, and of those that draw nothing or have no agreed shape.
func unprintable(r rune) bool {
	if r >= 0x1F000 && r <= 0x1FAFF {
		return false // the blocks of emoji, where phones know newer ones than Go does
	}
	return !unicode.IsGraphic(r) || unicode.In(r, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector)
}

// MaxTitleLength is that of the name of a family or a class, in characters.
const MaxTitleLength = 60

// ParseTitle tidies the name of a family or a class.
func ParseTitle(typed string) (string, error) { return parseText(typed, MaxTitleLength) }

func parseText(typed string, most int) (string, error) {
	tooLong := InputError("A name can have at most {Most} characters.").With(most)
	if len(typed) > 40*most {
		return "", tooLong
	}
	title := tidySpaces(norm.NFC.String(typed))
	unjoined := joining.ReplaceAllStringFunc(selectors.ReplaceAllString(title, "$1"), firstRune)
	switch {
	case title == "":
		return "", InputError("Type a name.")
	case !utf8.ValidString(title) || strings.ContainsFunc(unjoined, unprintable):
		return "", InputError("A name cannot have control characters or invisible ones.")
	case utf8.RuneCountInString(unjoined) > most:
		return "", tooLong
	default:
		return title, nil
	}
}

// Numbered tells apart the nth person with a name: "Mia 2".
func (n Name) Numbered(nth int) Name {
	suffix := " " + strconv.Itoa(nth)
	for letters := []rune(n.text); len(letters) > 0; letters = letters[:len(letters)-1] {
		numbered, err := ParseName(string(letters) + suffix)
		if err == nil {
			return numbered
		}
	}
	return n
}
