package group

import (
	"cmp"
	"net/url"
	"slices"
	"time"

	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/game/room"
	"slapjack/game/table"
	"slapjack/store"
	"slapjack/views/ui"
	"slapjack/views/ui/felt"
)

// The values of the field "period".
const (
	Week    = "week"
	Month   = "month"
	AllTime = "all"
)

// Choice is which standings are shown.
type Choice struct {
	Period string
	Game   game.ID
}

// Page is a group's own.
type Page struct {
	Visit
	Choice
	// Standings has every member. A class shows only some.
	Standings []store.Placed
	// Room is the group's open one, if it has one.
	Room table.Code
	// Link is set for a browser that HasKey.
	Link         ui.Invitation
	Evenings     []game.Evening
	MoreEvenings bool
	// The rest is a family's. Crossed lists those who are in the Crosstable.
	Crossed    []store.Member
	Crosstable map[store.Pair]store.Score
	Recent     []store.Game
	Records    []Record
}

// Shown is the standings that anyone inside may see: of a class, the top five and the browser's own pupils.
func (p Page) Shown() (lines []store.Placed) {
	for i, line := range p.Standings {
		if !p.IsClass() || p.Here[line.ID] || p.open(line) && i < room.ClassTop {
			lines = append(lines, line)
		}
	}
	return lines
}

// crowdedOut counts those who share a place in a class's top five, and for whom it has no line.
func (p Page) crowdedOut() (n int) {
	for i, line := range p.Standings {
		if p.IsClass() && !p.Here[line.ID] && p.open(line) && i >= room.ClassTop {
			n++
		}
	}
	return n
}

// open tells whether a line is for all to see. A class never shows who is last, or has no win.
func (p Page) open(line store.Placed) bool {
	last := p.Standings[len(p.Standings)-1].Place
	return !p.IsClass() || room.InClassTop(line.Place, last, line.Wins)
}

// podium has up to three who have won, in order of place.
func (p Page) podium() []store.Placed {
	top := p.Standings[:min(len(p.Standings), 3)]
	return slices.DeleteFunc(slices.Clone(top), func(line store.Placed) bool { return line.Wins == 0 || !p.open(line) })
}

// leaders counts those who share the first place.
func (p Page) leaders() (n int) {
	for n < len(p.Standings) && p.Standings[n].Place == 1 {
		n++
	}
	return n
}

// with is the page's path for another choice.
func (p Page) with(c Choice) string {
	query := url.Values{}
	if c.Period != AllTime {
		query.Set("period", c.Period)
	}
	if c.Game != store.AllGames {
		query.Set("game", string(c.Game))
	}
	return ui.WithQuery(p.Path(""), query)
}

func (v Visit) rivalsPath(m store.Member, g game.ID) string {
	if g == store.AllGames {
		return v.Path("/rivals/" + ID(m.ID))
	}
	return v.Path("/rivals/" + ID(m.ID) + "?game=" + string(g))
}

// seatName is what the group calls whoever had a seat, if they are a member.
func (v Visit) seatName(g store.Game, seat game.Seat) phrase.Message {
	m, _ := v.Member(g.Seats[seat-1].ID)
	return phrase.Literal(m.Name).Or(ui.SeatName(g.Masked(), seat))
}

// sides names the winners of a game, and the others.
func (v Visit) sides(g store.Game) (winners, others []phrase.Message) {
	for i, s := range g.Seats {
		if s.Outcome == game.Win {
			winners = append(winners, v.seatName(g, game.Seat(i+1)))
		} else {
			others = append(others, v.seatName(g, game.Seat(i+1)))
		}
	}
	return winners, others
}

// winnersOf names those who came first in an evening, unless they are too many to be worth naming.
func (v Visit) winnersOf(e game.Evening) (names []phrase.Message) {
	for _, line := range e.Standings {
		m, _ := v.Member(line.Player)
		if line.Place == 1 && line.Points > 0 {
			names = append(names, phrase.Literal(m.Name).Or(phrase.Of("a visitor")))
		}
	}
	if len(names) > 3 {
		return nil
	}
	return names
}

// Record is one of a family's, in words.
type Record struct {
	store.Record
	Label, Of, Text phrase.Message
}

// FastestSlap words that record.
func FastestSlap(g *felt.Game, r store.Record) Record {
	return Record{r, phrase.Of("Fastest slap"), phrase.Of(g.Name()), phrase.Of("{Millis} ms", r.Value)}
}

// LongestStreak words that record.
func LongestStreak(r store.Record) Record {
	return Record{Record: r, Label: phrase.Of("Most wins in a row"), Text: phrase.Of("{Value}", r.Value)}
}

// BestFigure words a record at one of a game's own figures.
func BestFigure(g *felt.Game, f game.Figure, r store.Record) Record {
	text := phrase.Of("{Value}", r.Value)
	if f.Millis {
		text = phrase.Literal(game.Clock(time.Duration(r.Value) * time.Millisecond))
	}
	return Record{r, phrase.Of(phrase.Key(f.Label)), phrase.Of(g.Name()), text}
}

// lead says who is ahead in a pair's record, for its colour.
func lead(s store.Score) string {
	return [...]string{"behind", "level", "ahead"}[1+cmp.Compare(s.Wins, s.Losses)]
}
