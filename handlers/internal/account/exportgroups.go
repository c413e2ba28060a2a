package account

import (
	"errors"
	"slices"

	"github.com/labstack/echo/v4"

	"slapjack/handlers/internal/web"
	"slapjack/store"
)

type exportedGroup struct {
	Name      string          `json:"name"`
	Kind      store.GroupKind `json:"kind"`
	Organiser bool            `json:"organiser"`
	// The rest is missing for an organiser who is not a member.
	As       string `json:"as,omitempty"`
	FullName string `json:"fullName,omitempty"`
	Place    int    `json:"place,omitempty"`
	Wins     int    `json:"wins"`
	Games    int    `json:"games"`
}

// exportGroups has a player's own line of each that the browser may see.
// The full name is left out for a face that is only lent, since anyone in a lesson can tap one.
func (r *Routes) exportGroups(c echo.Context, me store.Player) (list []exportedGroup, err error) {
	ctx := c.Request().Context()
	groups, groupsErr := r.Store.GroupsOf(ctx, me.ID)
	open, err := r.Store.GroupsAt(ctx, string(web.Browser(c)))
	for _, g := range groups {
		if !slices.ContainsFunc(open, func(o store.Group) bool { return o.ID == g.ID }) {
			continue
		}
		organisers, organisersErr := r.Store.Organisers(ctx, g.ID)
		members, membersErr := r.Store.Members(ctx, g.ID)
		standings, err := r.Store.Standings(ctx, g.ID, members, store.AllTime, store.AllGames)
		if err := errors.Join(organisersErr, membersErr, err); err != nil {
			return nil, err
		}
		e := exportedGroup{Name: g.Name, Kind: g.Kind, Organiser: slices.ContainsFunc(organisers, func(p store.Player) bool { return p.ID == me.ID })}
		for _, line := range standings {
			if line.ID != me.ID {
				continue
			}
			e.As = line.Name
			e.Place = line.Place
			e.Wins = line.Wins
			e.Games = line.Games
			if me.Account || me.Kept {
				e.FullName = line.FullName
			}
		}
		list = append(list, e)
	}
	return list, errors.Join(groupsErr, err)
}
