// Package locale turns messages into sentences in the reader's language. It is not for use
// outside this module.
package locale

import (
	"golang.org/x/text/language"

	"slapjack/game"
	"slapjack/game/phrase"
)

// Language is one language, and its catalogue.
type Language struct {
	Tag       language.Tag
	catalogue *phrase.Catalogue
}

// English is the site's language, and always that of what programs read.
var English = &Language{language.English, phrase.English}

// Say words a message. Names and keys are still placeholders in it.
func (l *Language) Say(m phrase.Message) game.Text { return game.Text(l.catalogue.Word(m)) }
