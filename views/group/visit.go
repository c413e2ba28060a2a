package group

import (
	"net/url"
	"slices"
	"strconv"

	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/store"
	"slapjack/views/ui"
	"slapjack/views/ui/felt"
)

// Visit is a group, and what the browser that asks about it is to that group.
type Visit struct {
	store.Group
	Members []store.Member
	// Organiser is one who has signed in at the browser, if any has. Unlocked says that they need not give their password.
	Organiser store.Player
	Unlocked  bool
	// Device is one of a family's own. Here has the members whom the browser may play as.
	Device bool
	Here   map[game.PlayerID]bool
	// Games is all that the site has, whether or not the group offers them.
	Games felt.Games
}

// Inside tells whether the browser may know of the group.
func (v Visit) Inside() bool { return v.Organiser.ID != 0 || v.Device || len(v.Here) > 0 }

// IsClass is false for a family.
func (v Visit) IsClass() bool { return v.Kind == store.Class }

// HasKey tells whether the browser may hand on the family's link.
func (v Visit) HasKey() bool { return !v.IsClass() && (v.Device || v.Unlocked) }

// Member finds one by their player.
func (v Visit) Member(id game.PlayerID) (store.Member, bool) {
	i := slices.IndexFunc(v.Members, func(m store.Member) bool { return m.ID == id })
	if i < 0 {
		return store.Member{}, false
	}
	return v.Members[i], true
}

// Path is that of one of the group's pages.
func (v Visit) Path(page string) string { return ui.GroupPath(v.Group) + page }

// MemberPath is that of the organiser's page about a member, or of something to do to them.
func (v Visit) MemberPath(m store.Member, action string) string {
	return v.Path("/members/" + ID(m.ID) + action)
}

// ID is a player in an address or a field.
func ID(id game.PlayerID) string { return strconv.FormatInt(int64(id), 10) }

// word picks what a family says, or a class.
func (v Visit) word(family, class phrase.Key) phrase.Key {
	if v.IsClass() {
		return class
	}
	return family
}

// EveningsLabel is what the runs of the group's room are called.
func (v Visit) EveningsLabel() phrase.Key { return v.word("Game nights", "Lessons") }

// Draft is a form that is new, or that has been refused and holds what was Sent.
type Draft struct {
	ui.Form
	Sent url.Values
	// Bringable lists the players on this device who could be brought into a family.
	Bringable []store.Player
}

// value is what was sent in a field, or else its usual value.
func (d Draft) value(field, usual string) string {
	if d.Sent.Has(field) {
		return d.Sent.Get(field)
	}
	return usual
}

// ticked is how a box was sent, or else how it usually is.
func (d Draft) ticked(field, value string, usually bool) bool {
	if d.Sent == nil {
		return usually
	}
	return slices.Contains(d.Sent[field], value)
}
