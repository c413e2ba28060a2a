package store

import (
	"net/url"

	"slapjack/game"
)

// Settings is how a player likes the site. The zero value is the default.
type Settings struct {
	// Theme is "light", "dark", or empty to follow the system.
	Theme      string `json:"theme,omitempty"`
	Muted      bool   `json:"muted,omitempty"`
	FourColour bool   `json:"fourColour,omitempty"`
	LargePrint bool   `json:"largePrint,omitempty"`
	// Speak has the browser say the cards and the news aloud.
	Speak bool `json:"speak,omitempty"`
	// OneButton has the player's cards laid for them, and makes any press of theirs a slap.
	OneButton bool `json:"oneButton,omitempty"`
	// Keys holds the KeyboardEvent.code of each action that has been rebound.
	Keys map[string]string `json:"keys,omitempty"`
}

// WithAidsOf adds what another player at the same screen needs in order to follow the cards.
func (s Settings) WithAidsOf(other Settings) Settings {
	s.LargePrint = s.LargePrint || other.LargePrint
	s.FourColour = s.FourColour || other.LargePrint
	s.Speak = s.Speak || other.Speak
	return s
}

// SettingsNote is where Settings are kept.
const SettingsNote Note[Settings] = "settings"

// SetUpsNote has the fields of the table that a player last set up, for each game.
const SetUpsNote Note[map[game.ID]url.Values] = "set-ups"

// LanguageNote has the code of the language that a player has chosen.
const LanguageNote Note[string] = "language"
