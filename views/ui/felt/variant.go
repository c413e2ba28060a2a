package felt

import (
	"slices"
	"strings"

	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/store"
)

// Variant says in a few words which rules a finished game was played by.
func (games Games) Variant(g store.Game) (variant phrase.Message) {
	look, listed := games.Find(g.Game)
	if !listed {
		return phrase.Message{}
	}
	rules, o := look.Rules, g.Options
	var parts []phrase.Message
	preset, named := rules.PresetOf(o.Choices)
	if named {
		parts = append(parts, phrase.Of(phrase.Key(preset.Label)))
	}
	for _, c := range rules.Choices {
		namesBot := c.Name == game.BotLevel.Name && rules.Bot != nil
		if c.In(o) != c.Default && !namesBot && (!c.House || !named) {
			parts = append(parts, phrase.Of("{Choice}: {Answer}", phrase.Key(c.Label), labels(c, c.In(o))))
		}
	}
	if o.HeadStarts != nil {
		parts = append(parts, phrase.Of("With a head start"))
	}
	for i, part := range parts {
		if i > 0 {
			part = phrase.Of("{Others}; {Last}", variant, part)
		}
		variant = part
	}
	return variant
}

func labels(c game.Choice, answer string) phrase.Message {
	var chosen []phrase.Message
	for _, v := range c.Values {
		if slices.Contains(strings.Split(answer, ","), v.Name) {
			chosen = append(chosen, phrase.Lower(phrase.Of(phrase.Key(v.Label))))
		}
	}
	return phrase.Series(chosen...)
}
