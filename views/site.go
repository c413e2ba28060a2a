// Package views holds all markup, as templ components.
package views

//go:generate go tool templ generate

import (
	"context"
	"encoding/json"
	"maps"
	"net/url"
	"strings"

	"slapjack/public"
	"slapjack/store"
)

// Site is what every component may know about the server and the reader.
// A table's fragment gets only Base, so that a move needs no query.
type Site struct {
	// Base is the sub-path under which the site is served, such as "/games", or empty.
	Base string
	// Path is the page's own path, without Base.
	Path     string
	Signups  bool
	Chairs   store.Chairs
	Settings store.Settings
}

type siteKey struct{}

// WithSite returns the context in which components are rendered.
func WithSite(ctx context.Context, s *Site) context.Context {
	return context.WithValue(ctx, siteKey{}, s)
}

func site(ctx context.Context) *Site { return ctx.Value(siteKey{}).(*Site) }

// link turns a route's path into a URL. Every href, action and src goes through it.
func link(ctx context.Context, path string) string { return site(ctx).Base + path }

func asset(ctx context.Context, a *public.Asset) string { return link(ctx, a.Path) }

// ProfilePath is the path of a player's public page.
func ProfilePath(name string) string {
	// Browsers read a segment of dots as "this folder" or "the one above", even when escaped.
	// Names are trimmed, so a leading space is harmless.
	if name == "." || name == ".." {
		name = " " + name
	}
	return "/players/" + url.PathEscape(name)
}

// KeyAction is a game key that can be rebound.
type KeyAction struct{ Name, Label, Default string }

// KeyActions lists the keys that can be rebound.
var KeyActions = []KeyAction{
	{"play1", "Player 1 plays", "KeyQ"},
	{"slap1", "Player 1 slaps", "KeyF"},
	{"play2", "Player 2 plays", "KeyP"},
	{"slap2", "Player 2 slaps", "KeyJ"},
}

var defaultKeys = func() map[string]string {
	keys := map[string]string{}
	for _, a := range KeyActions {
		keys[a.Name] = a.Default
	}
	return keys
}()

// keyCode returns the KeyboardEvent.code of an action. Any other name is a code already.
func keyCode(ctx context.Context, name string) string {
	if code := site(ctx).Settings.Keys[name]; code != "" {
		return code
	}
	if code := defaultKeys[name]; code != "" {
		return code
	}
	return name
}

// keyLabel is what a US keyboard shows on a key. The script corrects it for other layouts.
func keyLabel(code string) string {
	if letter, ok := strings.CutPrefix(code, "Key"); ok {
		return strings.ToLower(letter)
	}
	return strings.TrimPrefix(code, "Digit")
}

func keyBindings(ctx context.Context) (string, error) {
	keys := maps.Clone(defaultKeys)
	maps.Copy(keys, site(ctx).Settings.Keys)
	data, err := json.Marshal(keys)
	return string(data), err
}
