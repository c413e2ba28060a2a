// Package ui is the frame of every page, and the parts that any feature may use: forms, cards,
// charts and names. It is not for use outside this module.
package ui

import (
	"cmp"
	"context"
	"net/url"

	"slapjack/game/phrase"
	"slapjack/public"
	"slapjack/store"
	"slapjack/views/locale"
)

// Site is what every component may know about the server and the reader.
// A table's fragment gets only what is about the server, so that a move needs no query.
type Site struct {
	// DailyBackups is how many the server keeps.
	DailyBackups int
	// Base is the sub-path under which the site is served, such as "/games", or empty.
	Base string
	// Path is the page's own path, without Base. Address has its query too.
	Path, Address string
	// Run returns how the site is run. Without it, the defaults hold.
	Run func() *store.SiteSettings
	// Claim is the path that makes the first host, for a browser that has opened it before.
	Claim  string
	Chairs store.Chairs
	// Faces lists those with a name whom the browser may play as.
	Faces    []store.Face
	Accounts store.Accounts
	// Outsider is a reader who needs to be a member for all but a room.
	Outsider bool
	// Settings is what the page goes by, and Personal is each chair's own.
	Settings store.Settings
	Personal [len(store.Chairs{})]store.Settings
	// Notice tells the reader what has just happened, or gone wrong.
	Notice phrase.Message
	// Language defaults to English.
	Language *locale.Language
}

// House is how the site is run just now.
func (s *Site) House() *store.SiteSettings {
	if s.Run == nil {
		return &store.DefaultSite
	}
	return s.Run()
}

// Lead is who plays where the browser has one seat.
func (s *Site) Lead() store.Player { return s.Chairs[s.Chairs.Lead()] }

// Speaks is the reader's language.
func (s *Site) Speaks() *locale.Language { return cmp.Or(s.Language, locale.English) }

type siteKey struct{}

// WithSite returns the context in which components are rendered.
func WithSite(ctx context.Context, s *Site) context.Context {
	return context.WithValue(ctx, siteKey{}, s)
}

// Reader returns the Site that a component is being rendered for.
func Reader(ctx context.Context) *Site { return ctx.Value(siteKey{}).(*Site) }

// URL turns a route's path into a URL. Every href, action and src goes through it.
func URL(ctx context.Context, path string) string { return Reader(ctx).Base + path }

// Asset is the URL of a static file.
func Asset(ctx context.Context, a *public.Asset) string { return URL(ctx, a.Path) }

// Link is a label and a route's path.
type Link struct{ Label, Path string }

// WithQuery adds a query to a path, unless it is empty.
func WithQuery(path string, query url.Values) string {
	if len(query) == 0 {
		return path
	}
	return path + "?" + query.Encode()
}

// ProfilePath is the path of a player's public page.
func ProfilePath(name string) string {
	// Browsers read a segment of dots as "this folder" or "the one above", even when escaped.
	// Names are trimmed, so a leading space is harmless.
	if name == "." || name == ".." {
		name = " " + name
	}
	return "/players/" + url.PathEscape(name)
}

// The links that let someone in. Each is followed by its key.
const (
	PassPath       = "/pass/"
	InvitationPath = "/invitation/"
	ClaimPath      = "/claim/"
)

// SetUpPath asks a host who may reach the site.
const SetUpPath = "/host/setup"

// ChallengePath is the form for challenging a player.
func ChallengePath(name string) string { return WithQuery("/challenges", url.Values{"name": {name}}) }

// GroupsPath lists the reader's families and classes, and makes a new one.
const GroupsPath = "/groups"

// GroupKinds has what each is called.
var GroupKinds = map[store.GroupKind]phrase.Key{store.Family: "Family", store.Class: "Class"}

// GroupPath is the path of a family's or a class's page.
func GroupPath(g store.Group) string { return "/g/" + g.PublicID }
