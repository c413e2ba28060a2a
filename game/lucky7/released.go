package lucky7

import "slapjack/game/phrase"

// Itemised is Working in English.
//
// Deprecated: Use Working.
func (a Award) Itemised() string { return phrase.English.Word(a.Working()) }
