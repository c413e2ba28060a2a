package group

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"slapjack/game/phrase"
	"slapjack/handlers/internal/sheet"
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

const errColumns identity.InputError = "“{Name}” may have more in it than a name. Leave only the names, first name first, or add the list as a file."

// pupilsIn reads a pasted class list as a file would be read. Where that reader is not sure, it takes only lines that have no columns.
func pupilsIn(text string, lines []string) ([]string, error) {
	table, err := sheet.Split(text)
	var reading *sheet.Reading
	if err == nil {
		reading, err = sheet.Read(table, nil)
	}
	// It may leave out one line of headings. More would go unseen, since this form has no preview.
	if err == nil && reading.Ask.IsZero() && len(reading.Pupils()) >= max(1, len(lines)-1) {
		return reading.Pupils(), nil
	}
	for i, line := range lines {
		last, first, comma := strings.Cut(line, ",")
		first = strings.TrimSpace(first)
		switch {
		case strings.ContainsAny(line, "\t;|"):
			return nil, errColumns.With(web.Clip(line, 120))
		case !comma || suffix.MatchString(first):
		case !strings.Contains(last, " ") && !strings.ContainsAny(first, ",0123456789"):
			lines[i] = first + " " + last
		default:
			// "Ana Torres, ADHD" cannot be told from two surnames and a first name.
			return nil, errColumns.With(web.Clip(line, 120))
		}
	}
	return lines, nil
}

// typedPeople reads the field "names": full names for a class, and for a family, names as they are typed.
func typedPeople(c echo.Context, kind store.GroupKind) ([]store.NewMember, error) {
	lines, err := linesOf(c.FormValue("names"))
	if err == nil && kind == store.Class {
		lines, err = pupilsIn(c.FormValue("names"), lines)
	}
	if err != nil {
		return nil, err
	}
	people := make([]store.NewMember, len(lines))
	for i, line := range lines {
		if kind == store.Class {
			people[i].FullName, err = identity.ParseFullName(line)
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
