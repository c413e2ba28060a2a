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
	// Keys holds the KeyboardEvent.code of each action that has been rebound.
	Keys map[string]string `json:"keys,omitempty"`
}

// SettingsNote is where Settings are kept.
const SettingsNote Note[Settings] = "settings"

// SetUpsNote has the fields of the table that a player last set up, for each game.
const SetUpsNote Note[map[game.ID]url.Values] = "set-ups"

// LanguageNote has the code of the language that a player has chosen.
const LanguageNote Note[string] = "language"
