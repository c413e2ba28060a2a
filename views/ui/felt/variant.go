package felt

import (
	"slices"
	"strings"

	"slapjack/game"
	"slapjack/store"
)

// Variant says in a few words which rules a finished game was played by.
func (games Games) Variant(g store.Game) string {
	look, listed := games.Find(g.Game)
	if !listed {
		return ""
	}
	rules, o := look.Rules, g.Options
	var parts []string
	preset, named := rules.PresetOf(o.Choices)
	if named {
		parts = append(parts, preset.Label)
	}
	for _, c := range rules.Choices {
		namesBot := c.Name == game.BotLevel.Name && rules.Bot != nil
		if c.In(o) != c.Default && !namesBot && (!c.House || !named) {
			parts = append(parts, c.Label+": "+labels(c, c.In(o)))
		}
	}
	if o.HeadStarts != nil {
		parts = append(parts, "With a head start")
	}
	return strings.Join(parts, "; ")
}

func labels(c game.Choice, answer string) string {
	var chosen []string
	for _, v := range c.Values {
		if slices.Contains(strings.Split(answer, ","), v.Name) {
			chosen = append(chosen, strings.ToLower(v.Label))
		}
	}
	return strings.Join(chosen, ", ")
}
