package table

import "slapjack/game"

// Create makes a table for options.Opponent, and seats the party at the first device's seats.
//
// Deprecated: Use Set.
func (l *Lobby) Create(rules *game.Rules, options game.Options, p Party) (*Table, error) {
	return l.set(rules, options, Shorthand(rules, options, p.sitters()...))
}

// Join gives the party's first player a free seat, unless the browser has one.
//
// Deprecated: Use Sit.
func (t *Table) Join(p Party) error { return t.Sit(p.sitters()[0]) }

func (p Party) sitters() (sitters []Sitter) {
	for chair, player := range p.Players {
		sitters = append(sitters, Sitter{Browser: p.Browser, Chair: chair, Player: player})
	}
	return sitters
}

// Play is Press for moves that name no situation.
//
// Deprecated: Use Press.
func (t *Table) Play(from Sender, moves []game.Move) error {
	presses := make([]Press, len(moves))
	for i, m := range moves {
		presses[i].Move = m
	}
	return t.Press(from, presses)
}
