// Package seats says who sits where at a table, and who is there. It has no lock and no timer.
package seats

import (
	"cmp"
	"slices"

	"slapjack/game"
	"slapjack/game/phrase"
)

// Browser outlasts the tokens of its session. The empty Browser only ever watches.
type Browser string

// Player is whom a seat's games are credited to.
type Player struct {
	ID game.PlayerID `json:"id"`
	// Name is empty for a guest who has not given one.
	Name string `json:"name,omitempty"`
	game.Badge
	// Account is true only of one that is signed in, and not merely picked.
	Account bool `json:"account,omitempty"`
	Deleted bool `json:"deleted,omitempty"`
	// Wins is the player's lifetime wins at this table's game.
	Wins int `json:"wins,omitempty"`
}

// Sitter is a player who takes a seat from one of a browser's chairs.
type Sitter struct {
	Browser Browser
	Chair   int
	Player  Player
}

// Seat is a person or a bot at a table.
type Seat struct {
	// Player gets the result. Devices are the browsers that may move for them.
	Player  Player    `json:"player"`
	Devices []Browser `json:"devices,omitempty"`
	// Browser and Chair are where the seat is played from. A bot has a Level instead.
	Browser Browser    `json:"browser,omitempty"`
	Chair   int        `json:"chair,omitempty"`
	Level   game.Level `json:"level,omitempty"`
	// Next has sat down in that chair since, and takes over with the next game.
	Next *Player `json:"next,omitempty"`
	// Number names a player without a name. It stays with them when seats are renumbered.
	Number int `json:"number,omitempty"`
	// Won counts the games won at this table.
	Won int `json:"won,omitempty"`
	// MatchWins counts those of the present match, and Lifetime all wins at this game over the other of two seats.
	MatchWins int `json:"matchWins,omitempty"`
	Lifetime  int `json:"lifetime,omitempty"`
	// Badge is the player's own, unless that clashes with another seat's.
	game.Badge
	// Alias is what the player is called at this table alone.
	Alias string `json:"alias,omitempty"`
	// Removed was put out of a room, and is no longer named.
	Removed bool `json:"removed,omitempty"`
	// HeadStart is in milliseconds.
	HeadStart int `json:"headStart,omitempty"`
	Conduct

	Presence  Presence  `json:"-"`
	Reactions Reactions `json:"-"`
	// Heard is the serial number of the latest news of the player. Older news is ignored.
	Heard int64 `json:"-"`
}

// Conduct is what a seat has done in one game.
type Conduct struct {
	// Moved fixes the player until the game ends.
	Moved bool `json:"moved,omitempty"`
	// Saw says that the game has reached their screen.
	Saw bool `json:"saw,omitempty"`
	// Again says that they have asked for another game.
	Again bool  `json:"again,omitempty"`
	Left  bool  `json:"left,omitempty"`
	Quit  *Quit `json:"quit,omitempty"`
}

// Quit is how a seat gave up a game in which that loses, however early it is done.
type Quit struct {
	// Order counts from 1 among the seats that have.
	Order  int            `json:"order"`
	Ending game.Ending    `json:"ending"`
	Why    phrase.Message `json:"why"`
	// Absent is one who gave up by not being there.
	Absent bool `json:"absent,omitempty"`
}

// Name is what a person is called here, or empty.
func (s *Seat) Name() string {
	if s.Removed {
		return ""
	}
	return cmp.Or(s.Alias, s.Player.Name)
}

// IsBot tells whether a bot plays the seat.
func (s *Seat) IsBot() bool { return s.Browser == "" }

// IsPerson tells whether a person does.
func (s *Seat) IsPerson() bool { return !s.IsBot() }

// Playing is true of a person who has not left.
func (s *Seat) Playing() bool { return s.IsPerson() && !s.Left }

// Vacated is true of a person who has left or gone.
func (s *Seat) Vacated() bool { return s.IsPerson() && (s.Left || s.Presence.Gone) }

// HasDevice tells whether a browser is one of the player's.
func (s *Seat) HasDevice(browser Browser) bool { return slices.Contains(s.Devices, browser) }
