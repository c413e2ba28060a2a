package group

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/base32"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"slapjack/game/phrase"
	"slapjack/handlers/internal/web"
	"slapjack/store"
	"slapjack/store/identity"
	view "slapjack/views/group"
	"slapjack/views/ui"
)

var (
	newGroups  = web.Limit{What: "new families and classes from one address", Burst: 60, PerMinute: 10}
	newMembers = web.Limit{What: "new members from one address", Burst: 3000, PerMinute: 100}
)

func (r *Routes) list(c echo.Context) error {
	page, err := r.listPage(c)
	if err != nil {
		return err
	}
	page.SettingUp = web.Word(c, "step") == "3"
	if web.Word(c, "kind") == string(store.Class) {
		page.Kind = store.Class
	}
	return r.Site.Page(c, http.StatusOK, view.ListPage(page))
}

func (r *Routes) listPage(c echo.Context) (view.List, error) {
	groups, groupsErr := r.Store.GroupsAt(c.Request().Context(), string(web.Browser(c)))
	players, err := r.bringable(c)
	return view.List{Groups: groups, Kind: store.Family, Draft: view.Draft{Bringable: players}}, errors.Join(groupsErr, err)
}

// draftOf is what a refused form held, with a fault beside one of its fields.
func draftOf(c echo.Context, field string, fault phrase.Message) view.Draft {
	return view.Draft{Form: ui.Form{Errors: map[string]phrase.Message{field: fault}}, Sent: c.Request().PostForm}
}

func (r *Routes) make(c echo.Context) error {
	kind := store.GroupKind(cmp.Or(web.Word(c, "kind"), string(store.Family)))
	if kind != store.Family && kind != store.Class {
		return web.BadRequest(phrase.Of("{Field} must be one of: {Words}.", "kind", "family, class"))
	}
	g, field, err := r.makeGroup(c, kind)
	if err == nil {
		return r.Site.Redirect(c, ui.GroupPath(g))
	}
	page, pageErr := r.listPage(c)
	if pageErr != nil {
		return pageErr
	}
	return refusal(err, func(fault phrase.Message) templ.Component {
		draft := draftOf(c, field, fault)
		draft.Bringable = page.Bringable
		return view.ListPage(view.List{Groups: page.Groups, Kind: kind, Draft: draft})
	})
}

// makeGroup does what the form asks, or says which field is at fault.
func (r *Routes) makeGroup(c echo.Context, kind store.GroupKind) (g store.Group, field string, err error) {
	n := store.NewGroup{Kind: kind}
	n.Name, err = identity.ParseTitle(c.FormValue("name"))
	if err != nil {
		return g, "name", err
	}
	n.Members, err = typedPeople(c, kind)
	if err != nil {
		return g, "names", err
	}
	if c.FormValue("organiser") != "" && r.Store.Site().TakesSignups() {
		field, err = r.signInOrUp(c)
	}
	if err != nil {
		return g, field, err
	}
	organiser, err := r.Site.Founder(c, ui.GroupsPath)
	if err != nil {
		return g, "name", err
	}
	if kind == store.Family {
		ticked := slices.Clone(c.Request().PostForm["player"])
		if web.Word(c, "me") == "yes" {
			ticked = append(ticked, view.ID(organiser.ID))
		}
		n.Members, err = r.withFaces(c, n.Members, ticked, organiser)
	}
	if err == nil {
		err = cmp.Or(r.Site.Limits.Take(c, newGroups, web.Address(c)), r.Site.Limits.TakeN(c, newMembers, web.Address(c), len(n.Members)))
	}
	if err != nil {
		return g, "names", err
	}
	n.Organiser = organiser.ID
	n.Browser = string(web.Browser(c))
	n.PublicID = idOfForm(c, organiser)
	g, err = r.Store.MakeGroup(c.Request().Context(), n)
	return g, "names", err
}

// idOfForm is the same for a form that is sent twice, and differs once it has been corrected after Back.
func idOfForm(c echo.Context, organiser store.Player) string {
	if c.FormValue("form") == "" {
		return ""
	}
	sum := sha256.Sum256(fmt.Appendf(nil, "%d %q %q %q %q", organiser.ID, c.FormValue("form"), c.FormValue("name"), c.FormValue("names"), c.Request().PostForm["player"]))
	return base32.StdEncoding.EncodeToString(sum[:])[:26]
}

// signInOrUp gives the browser the account that the form names, which is made if there is none.
func (r *Routes) signInOrUp(c echo.Context) (field string, err error) {
	password := c.FormValue("password")
	name, err := identity.ParseName(c.FormValue("organiser"))
	if err != nil {
		return "organiser", err
	}
	if err := identity.CheckNewPassword(password); err != nil {
		return "password", err
	}
	account, err := r.Site.Authenticate(c, name.String(), password)
	if errors.Is(err, identity.ErrWrongPassword) {
		err = r.Site.Limits.Take(c, web.SignUps, web.Address(c))
	}
	if err != nil {
		return "organiser", err
	}
	chairs, err := r.Site.Chairs(c)
	if err != nil {
		return "organiser", err
	}
	hadToken := web.Browser(c) != ""
	err = r.Seating.ChangeChairs(c, r.Site, func(ctx context.Context, browser string) error {
		if account.ID != 0 {
			return r.Store.SignIn(ctx, browser, max(0, chairs.Of(account.ID)), account.ID)
		}
		return r.Store.SignUp(ctx, browser, 0, name, password)
	})
	if err == nil && hadToken {
		err = r.Site.IssueToken(c)
	}
	return "organiser", err
}
