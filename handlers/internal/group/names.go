package group

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"slapjack/game/phrase"
	"slapjack/handlers/internal/web"
	"slapjack/store"
	"slapjack/store/identity"
	view "slapjack/views/group"
)

// bullet matches what a pasted list puts before a name: "1. ", "2) ", "3<tab>" or "- ".
var bullet = regexp.MustCompile(`^(\d{1,3}([.)]\s+|\t)|[-*•]\s+)`)

// suffix matches what follows a comma without being a first name.
var suffix = regexp.MustCompile(`(?i)^(jr|sr|ii|iii|iv)\.?$`)

// linesOf lists the names in a field, one a line.
func linesOf(text string) ([]string, error) {
	var lines []string
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		line = strings.Trim(bullet.ReplaceAllString(strings.TrimSpace(line), ""), ",; \t\uFEFF")
		if line != "" {
			lines = append(lines, line)
		}
		if len(lines) > store.MostMembers {
			return nil, store.ErrTooManyMembers.With(store.MostMembers)
		}
	}
	return lines, nil
}

// firstNameFirst turns "Voss, Ida" round.
func firstNameFirst(line string) string {
	last, first, turned := strings.Cut(line, ",")
	first = strings.TrimSpace(first)
	if !turned || strings.Contains(first, ",") || suffix.MatchString(first) {
		return line
	}
	return first + " " + last
}

// inLine says which line of a list is at fault.
func inLine(line string, fault error) error {
	const named identity.InputError = "“{Name}”: {Fault}"
	return named.With(web.Clip(line, 120), phrase.Why(fault))
}

// parseName reads what a group is to call someone.
func parseName(typed string) (identity.Name, error) {
	name, err := identity.ParseName(typed)
	if err == nil && name.Reserved() {
		err = store.ErrNameReserved
	}
	return name, err
}

// typedPeople reads the field "names": full names for a class, and for a family, names as they are typed.
func typedPeople(c echo.Context, kind store.GroupKind) ([]store.NewMember, error) {
	lines, err := linesOf(c.FormValue("names"))
	if err != nil {
		return nil, err
	}
	people := make([]store.NewMember, len(lines))
	for i, line := range lines {
		if kind == store.Class {
			people[i].FullName, err = identity.ParseFullName(firstNameFirst(line))
		} else {
			people[i].Name, err = parseName(line)
		}
		if err != nil {
			return nil, inLine(line, err)
		}
	}
	return people, nil
}

// bringable lists the players whom a browser can bring into a family: its own guests, and the accounts that have signed in at it.
func (r *Routes) bringable(c echo.Context) ([]store.Player, error) {
	faces, facesErr := r.Site.Faces(c)
	accounts, err := r.Site.Accounts(c)
	var players []store.Player
	for _, f := range faces {
		i := slices.IndexFunc(accounts, func(p store.Player) bool { return p.ID == f.ID })
		if i >= 0 {
			players = append(players, accounts[i])
		} else if f.Kept && f.Name != "" {
			players = append(players, f.Player)
		}
	}
	return players, errors.Join(facesErr, err)
}

// withFaces adds to a family's new people the faces that are ticked. A typed name that such a face has means that face.
func (r *Routes) withFaces(c echo.Context, typed []store.NewMember, ticked []string, organiser store.Player) ([]store.NewMember, error) {
	players, err := r.bringable(c)
	if err != nil {
		return nil, err
	}
	for _, id := range ticked {
		if !slices.ContainsFunc(players, func(p store.Player) bool { return view.ID(p.ID) == id }) {
			return nil, web.NotPickable()
		}
	}
	var brought []store.NewMember
	for _, p := range players {
		name, _ := identity.ParseName(p.Name) // it was parsed before it was stored
		i := slices.IndexFunc(typed, func(m store.NewMember) bool { return m.Name.Likeness() == name.Likeness() })
		if i >= 0 {
			typed = slices.Delete(typed, i, i+1)
		} else if !slices.Contains(ticked, view.ID(p.ID)) {
			continue
		}
		// Someone who has only left their account signed in here has not agreed to anything.
		unshared := p.Account && p.ID != organiser.ID && !r.Site.Unlocked(c, p)
		brought = append(brought, store.NewMember{Player: p.ID, Name: name, Unshared: unshared})
	}
	return append(brought, typed...), nil
}
