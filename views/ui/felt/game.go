// Package felt is the frame of a game: what every table and replay draws around a board. It is
// not for use outside this module.
package felt

import (
	_ "embed"
	"slices"

	"github.com/a-h/templ"

	"slapjack/game"
	"slapjack/game/cards"
	"slapjack/game/phrase"
	"slapjack/public"
	"slapjack/store"
	"slapjack/views/ui"
)

//go:embed felt.css
var css []byte

//go:embed seats.css
var seatsCSS []byte

//go:embed result.css
var resultCSS []byte

//go:embed stage.css
var stageCSS []byte

//go:embed shared.css
var sharedCSS []byte

var (
	styles      = public.Styles("felt", slices.Concat(css, seatsCSS, resultCSS, colourRules()))
	stageStyles = public.Styles("stage", stageCSS)
	// SharedStyles is for a shared screen and for pads.
	SharedStyles = public.Styles("shared", sharedCSS)
)

// Game is how one game looks.
type Game struct {
	Rules *game.Rules
	// Blurb is one sentence for the landing page, and Art is the picture above it.
	Blurb string
	Art   templ.Component
	// Styles is for the Art, the Help and the Board.
	Styles *public.Asset
	// Gist is the game in three sentences, for a shared screen.
	Gist [3]Lesson
	// Exercises lead from the Practice page to the game's own.
	Exercises []Exercise
	// Links lead to the game's other pages.
	Links []ui.Link
	// Help is the rules, for the rules page and the table's own sheet. Headings start at h2.
	Help templ.Component
	// HouseHelp, when set and not returning nil, takes the place of Help at a table with its own rules.
	// Rail shows the rules in force in small pictures, above the table.
	HouseHelp, Rail func(Table) templ.Component
	// Board draws the game inside #table, on every update and in replays.
	Board func(Table) templ.Component
	// Pads, when set, draws controls that never change, once, around the board.
	Pads func(Table) templ.Component
	// Menu, when set, adds buttons to the table's menu.
	Menu func(Table) templ.Component
	// Glance, when set, is what a phone shows that is only a seat's pads. It reports false at a table that needs more.
	Glance func(Table, game.Seat) (Glance, bool)
	// Call, when set, names the top card for those who play by ear.
	Call func(Table) Call
	// Script, when set, is loaded at the game's live tables.
	Script *public.Asset
	// Hands says that the pads can be worked by hand, in front of a camera.
	Hands bool
	// ReplayLinks, when set, adds links to each step of a replay.
	ReplayLinks func(t Table, gameID string) []ui.Link
	// DailyPuzzle, when set, is the route of the game's part in the daily challenge, in place of a table.
	DailyPuzzle string
	// Reviewed says that a finished game has a review, beside its replay.
	Reviewed bool
	// Feats, for a game that has no winner when it is played alone, names its endings in history.
	Feats map[game.Ending]string
}

// Lesson is one thing to know of a game, with any cards that show it.
type Lesson struct {
	Cards string
	Text  phrase.Key
}

// Exercise is a way to practise a game.
type Exercise struct {
	Title, Blurb phrase.Key
	Path         string
}

// Glance is a seat's tally, and its latest slap. Slaps are told apart by Serial, which is 0 for none.
type Glance struct {
	Tally
	Serial int
	Good   bool
}

// Call is a card as it is called out. Cards are told apart by Number, which is 0 for none.
type Call struct {
	Card   cards.Card
	Number int
	// Routine says that the table's message has no other news.
	Routine bool
}

// Board adapts a template that takes one game's own view.
func Board[V game.View](draw func(Table, V) templ.Component) func(Table) templ.Component {
	return func(t Table) templ.Component { return draw(t, t.View.(V)) }
}

// StageStyles is for any page with a Stage, or that takes the place of one.
func StageStyles() []*public.Asset { return []*public.Asset{styles, stageStyles} }

// TableStyles is what a page needs to show the game's table.
func (g *Game) TableStyles() []*public.Asset { return []*public.Asset{styles, g.Styles} }

// InDaily tells whether the game is part of the daily challenge.
func (g *Game) InDaily() bool { return g.Rules.Daily != nil || g.DailyPuzzle != "" }

// Name is what the game is called.
func (g *Game) Name() phrase.Key { return phrase.Key(g.Rules.Name) }

// RulesPath is the route of the game's rules.
func (g *Game) RulesPath() string { return "/rules/" + string(g.Rules.ID) }

// Games is the list of games. The first leads.
type Games []*Game

// Find returns the game with an id.
func (games Games) Find(id game.ID) (*Game, bool) {
	for _, g := range games {
		if g.Rules.ID == id {
			return g, true
		}
	}
	return nil, false
}

// Name is what a game is called, even one that is no longer listed.
func (games Games) Name(id game.ID) phrase.Message {
	if g, ok := games.Find(id); ok {
		return phrase.Of(g.Name())
	}
	return phrase.Literal(string(id))
}

// With lists those that can be played against a kind of opponent.
func (games Games) With(opponent game.Opponent) Games {
	return slices.DeleteFunc(slices.Clone(games), func(g *Game) bool { return !slices.Contains(g.Rules.Opponents, opponent) })
}

// ArtStyles is what a page needs to show the games' Art.
func (games Games) ArtStyles() (styles []*public.Asset) {
	for _, g := range games {
		styles = append(styles, g.Styles)
	}
	return styles
}

// OnOffer leaves out the games that a site does not offer.
func (games Games) OnOffer(site *store.SiteSettings) Games {
	return slices.DeleteFunc(slices.Clone(games), func(g *Game) bool { return !site.Offers(g.Rules.ID) })
}

// Ticked is what a form's field "games" sends: the empty value that shows it is there, and then each game that is ticked.
func (games Games) Ticked(ticked func(game.ID) bool) []string {
	sent := []string{""}
	for _, g := range games {
		if ticked(g.Rules.ID) {
			sent = append(sent, string(g.Rules.ID))
		}
	}
	return sent
}
