// Package setup is a game's own page: the form for a new table, above the rules. It is not for
// use outside this module.
package setup

import (
	"cmp"
	"context"
	_ "embed"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/public"
	"slapjack/views/ui"
)

//go:embed setup.css
var css []byte

var styles = public.Styles("setup", css)

// Form is what has been chosen, and what is wrong with it. Its zero value has the defaults.
type Form struct {
	Chosen  url.Values
	Mistake *game.Mistake
}

func (f Form) answer(c game.Choice) string {
	typed := strings.Join(f.Chosen[c.Name], ",")
	if c.Many && f.Chosen.Has(c.Name) {
		return typed
	}
	return cmp.Or(typed, c.Default)
}

// decides tells whether any of some choices is set to what neither its default nor a preset says.
func (f Form) decides(choices []game.Choice) bool {
	return f.Chosen.Get("preset") == game.OwnRules || slices.ContainsFunc(choices, func(c game.Choice) bool { return !c.House && f.answer(c) != c.Default })
}

func (f Form) faultIn(c game.Choice) phrase.Message {
	if f.Mistake == nil || f.Mistake.Field != c.Name {
		return phrase.Message{}
	}
	return phrase.Of("{Cause}.", f.Mistake)
}

// presetChoice lists the presets, and then the answer that leaves the rules to their own fields.
func presetChoice(rules *game.Rules, f Form) game.Choice {
	c := game.Choice{Name: "preset", Label: "Rules", Default: rules.Presets[0].Name}
	if f.Mistake != nil {
		c.Default = game.OwnRules
	}
	for _, p := range rules.Presets {
		c.Values = append(c.Values, p.Value)
	}
	c.Values = append(c.Values, game.Value{Name: game.OwnRules, Label: "House rules"})
	return c
}

// presetAnswers is for the script, which fills in the folded fields when a preset is chosen.
func presetAnswers(rules *game.Rules) map[string]map[string]string {
	all := map[string]map[string]string{}
	for _, p := range rules.Presets {
		all[p.Name] = map[string]string{}
		for _, c := range rules.Choices {
			if c.House {
				all[p.Name][c.Name] = cmp.Or(p.Answers[c.Name], c.Default)
			}
		}
	}
	return all
}

func seatsChoice(ctx context.Context, rules *game.Rules) game.Choice {
	c := Numbers("seats", "Players", 2, rules.MostSeats)
	c.Default = "2"
	if rules.Seats > 2 {
		c.Default = ""
		c.Values = append([]game.Value{{Label: ui.T(ctx, "2, or {Seats} with friends", rules.Seats)}}, c.Values...)
	}
	return c
}

// Numbers is a choice among whole numbers.
func Numbers(name string, label phrase.Key, least, most int) game.Choice {
	c := game.Choice{Name: name, Label: string(label)}
	for n := least; n <= most; n++ {
		c.Values = append(c.Values, game.Value{Name: strconv.Itoa(n), Label: strconv.Itoa(n)})
	}
	return c
}

var opponentLabels = map[game.Opponent]phrase.Key{
	game.Here:     "On this device",
	game.Computer: "Against bots",
	game.Online:   "Play together",
	game.Solo:     "On your own",
}

// Again is the form as it would be filled in for a game's choices.
func Again(rules *game.Rules, choices map[string]string) url.Values {
	form := url.Values{"preset": {game.OwnRules}}
	for name, answer := range choices {
		form.Set(name, answer)
	}
	if p, ok := rules.PresetOf(choices); ok {
		form.Set("preset", p.Name)
	} else if rules.Presets == nil {
		form.Del("preset")
	}
	return form
}

// hasField tells whether the form for a new table has a field, beside which to say what is wrong with it.
func hasField(rules *game.Rules, name string) bool {
	switch name {
	case "opponent", "bots":
		return false
	case "days":
		return rules.ByDays
	case "seats":
		return rules.MostSeats > 0
	default:
		return true
	}
}
