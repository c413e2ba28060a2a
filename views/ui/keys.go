package ui

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"strings"

	"slapjack/game"
)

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
	return cmp.Or(Reader(ctx).Settings.Keys[name], defaultKeys[name], name)
}

// KeyLabel is what a US keyboard shows on a key. The script corrects it for other layouts.
func KeyLabel(code string) string {
	if letter, ok := strings.CutPrefix(code, "Key"); ok {
		return strings.ToLower(letter)
	}
	return strings.TrimPrefix(code, "Digit")
}

func keyBindings(ctx context.Context) (string, error) {
	data, err := json.Marshal(withDefaults(Reader(ctx).Settings.Keys))
	return string(data), err
}

// WithSideOf returns a keyboard's keys with those that a player has rebound for one side of it.
// If one would then do two things, it returns the keyboard's own, and that action.
func WithSideOf(keyboard map[string]string, side game.Seat, own map[string]string) (keys map[string]string, clash string) {
	keys = withDefaults(keyboard)
	var changed []string
	for _, a := range KeyActions {
		code := own[a.Name]
		if code != "" && code != a.Default && strings.HasSuffix(a.Name, fmt.Sprint(side)) {
			keys[a.Name], changed = code, append(changed, a.Name)
		}
	}
	for _, action := range changed {
		for other, code := range keys {
			if other != action && code == keys[action] {
				return keyboard, action
			}
		}
	}
	return keys, ""
}

func withDefaults(rebound map[string]string) map[string]string {
	keys := maps.Clone(defaultKeys)
	maps.Copy(keys, rebound)
	return keys
}
