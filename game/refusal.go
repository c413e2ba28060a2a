package game

import "slapjack/game/phrase"

// Refusal is the error for a move that changed nothing.
type Refusal struct{ Why phrase.Message }

// Refuse returns a *Refusal.
func Refuse(why phrase.Message) error { return &Refusal{why} }

func (r *Refusal) Error() string { return phrase.English.Word(r.Why) }

// Explain implements phrase.Explainer.
func (r *Refusal) Explain() phrase.Message { return r.Why }

//nolint:revive,staticcheck // they read as what a game answers: return game.Ignored
var (
	// Ignored refuses a move and leaves the table's message as it is.
	Ignored = &Refusal{}
	// NotInThisGame refuses a verb that belongs to another game.
	NotInThisGame = &Refusal{phrase.Say("not-in-this-game")}
)
