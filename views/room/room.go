// Package room is the pages of a room: a member's, the host's, and the shared screen. It is not
// for use outside this module.
package room

import (
	"context"
	_ "embed"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/game/room"
	"slapjack/public"
	"slapjack/store"
	"slapjack/views/ui"
	"slapjack/views/ui/felt"
)

//go:embed room.css
var css []byte

//go:embed screen.css
var screenCSS []byte

var (
	styles       = public.Styles("room", css)
	screenStyles = public.Styles("room-screen", screenCSS)
)

// ArenaField is the page's one field for an arena and its length.
const ArenaField = "arena"

// UsualLength is an arena's, in minutes.
const UsualLength = 10

// Room is a room as one page shows it.
type Room struct {
	*room.Snapshot
	// House returns how the site is run.
	House func() *store.SiteSettings
	Games felt.Games
	// Owner is the family or class that the room is of, or has become, if there is one.
	Owner  store.Group
	Invite ui.Invitation
	// OnScreen is for a page that is the shared screen.
	OnScreen bool
}

// Form is what has been typed and chosen on a room's page, and what is wrong with it.
type Form struct {
	Name      string
	NameFault phrase.Message
	// Faces lists whom the reader may join as.
	Faces []store.Player
	// Game is the one whose options the host is shown.
	Game    *felt.Game
	Chosen  url.Values
	Mistake *game.Mistake
	// Stays keeps the page from going to the table that the reader has just come from.
	Stays bool
}

// OnAScreen is the room as the shared screen shows it, even on the organiser's own device.
func (r Room) OnAScreen() Room {
	r.OnScreen = true
	r.KeepToTop(nil)
	return r
}

// Offered lists the games that both the site and the room's group offer. There may be none.
func (r Room) Offered() felt.Games {
	return slices.DeleteFunc(r.Games.OnOffer(r.House()), func(g *felt.Game) bool { return !r.Owner.Offers(g.Rules.ID) })
}

// either is a sentence about a game night, or in a class about a lesson.
func (r Room) either(night, lesson phrase.Key) phrase.Key {
	if r.Class {
		return lesson
	}
	return night
}

// Path is the room's route.
func (r Room) Path() string { return felt.RoomPath(r.Code) }

// Steers tells whether the reader can start and stop games.
func (r Room) Steers() bool { return (r.Host || r.StandIn) && !r.Ended }

func (r Room) joined() bool { return len(r.Mine) > 0 }

func (r Room) resting() bool {
	return !slices.ContainsFunc(r.Mine, func(m room.Row) bool { return !m.Resting })
}

func (r Room) isMine(m room.Row) bool { return slices.Contains(r.Mine, m) }

// CanJoin tells whether the reader is offered the form for joining.
func (r Room) CanJoin() bool { return !r.joined() && !r.Ended && !r.Removed }

// layout is all that a page depends on outside its fragment. When it changes, the script loads the page again.
func (r Room) layout() string {
	if r.OnScreen {
		return fmt.Sprint(r.Host, r.Language)
	}
	return fmt.Sprint(r.CanJoin(), len(r.Mine), r.Steers(), r.Host, r.Ended, r.Kept != 0, r.proposal())
}

// proposal is the game that the form of whoever steers has to follow.
func (r Room) proposal() game.ID {
	if !r.Steers() || r.Phase == room.Playing {
		return ""
	}
	return r.Proposed
}

// seat is the route of the reader's place at their table.
func (r Room) seat() string {
	if r.Mine[0].Pads && r.HasScreen && r.Tables == 1 && !r.Arena {
		return felt.TablePath(r.Table) + "/pad"
	}
	return felt.TablePath(r.Table)
}

func (r Room) headline() phrase.Message {
	name := r.Games.Name(r.Bill.Game)
	switch {
	case r.PlayOff:
		return phrase.Of("A play-off for first place")
	case r.Phase == room.Playing && r.Arena:
		return phrase.Of("{Game} arena", name)
	case r.Phase == room.Playing && r.Tables > 1:
		return phrase.Of("{Game} at {Tables} tables", name, r.Tables)
	case r.Phase == room.Playing:
		return name
	case r.Arena:
		return phrase.Of("The {Game} arena is over", name)
	case r.Ended:
		return phrase.Of(r.either("The game night is over", "The lesson is over"))
	case r.Scored():
		return phrase.Of("The standings so far")
	default:
		return phrase.Of("Gathering")
	}
}

// advice says what the reader is waiting for.
func (r Room) advice() phrase.Key {
	switch {
	case r.Removed:
		return "The organiser has removed you from this room."
	case r.Ended:
		return "Thank you for playing."
	case !r.joined() && r.Locked:
		return "The room is locked."
	case !r.joined() && r.Host:
		return "This device steers the room, and takes no seat."
	case !r.joined():
		return "Say who is playing, and you are in."
	case r.Table != "":
		return "Your table is ready."
	case r.resting():
		return "You are sitting out."
	case r.Phase == room.Playing && r.Arena && r.Left > 0:
		return "Finding you a rival…"
	case r.Phase == room.Playing && r.Arena:
		return "The last games are being finished."
	case r.Phase == room.Playing:
		return "You will be in the next game."
	case r.StandIn:
		return "The organiser is away, so you can choose the next game."
	case r.Host:
		return "Choose a game when everyone is in."
	default:
		return "You are in. This page goes to your seat when a game starts."
	}
}

func notes(ctx context.Context, m room.Row) string {
	var list []string
	for _, note := range []struct {
		holds bool
		text  phrase.Message
	}{
		{m.Host, phrase.Of("organiser")}, {m.Screening, phrase.Of("at the screen")}, {m.Left, phrase.Of("left ## the table or room")}, {m.Resting && !m.Left, phrase.Of("sitting out")}, {m.Away && !m.Left, phrase.Of("away")}, {m.OnFire, phrase.Of("double points")},
		{m.HeadStart > 0, phrase.Of("+{Millis} ms", m.HeadStart)},
	} {
		if note.holds {
			list = append(list, ui.Word(ctx, note.text))
		}
	}
	return strings.Join(list, " · ")
}

// podium has a step for each of the first three places, with everyone who shares it and has any points or the arena's title.
func (r Room) podium() (steps [][]room.Row) {
	for place := 1; place <= 3; place++ {
		step := slices.DeleteFunc(slices.Clone(r.Members), func(m room.Row) bool { return m.Place != place || m.Points == 0 && !m.Champion })
		if len(step) > 0 {
			steps = append(steps, step)
		}
	}
	return steps
}

// NameOf is what a line of the standings is called.
func NameOf(m room.Row) phrase.Message { return game.Standing{Name: m.Name}.Called() }
