package game

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"slapjack/game/phrase"
)

// Preset is a named set of answers to the House choices. Those that it leaves out have their defaults.
type Preset struct {
	Value
	Answers map[string]string
}

// PresetOf finds the preset that some choices amount to.
func (r *Rules) PresetOf(choices map[string]string) (Preset, bool) {
	for _, p := range r.Presets {
		if !slices.ContainsFunc(r.Choices, func(c Choice) bool { return c.House && p.Answers[c.Name] != choices[c.Name] }) {
			return p, true
		}
	}
	return Preset{}, false
}

// OwnRules is the answer to "preset" that leaves each House choice to its own field.
const OwnRules = "own"

// Mistake is what is wrong with one field of a form, worded for whoever filled it in.
type Mistake struct {
	Field string
	Why   phrase.Message
}

func (m *Mistake) Error() string { return m.Why.String() }

// Explain implements phrase.Explainer.
func (m *Mistake) Explain() phrase.Message { return m.Why }

// Configure makes options from a form, in which a missing field means its default.
// Its error is a *Mistake.
func (r *Rules) Configure(field func(name string) string) (o Options, err error) {
	o.Opponent = Opponent(plain(field("opponent")))
	onlyOneWay := len(r.Opponents) == 1 && slices.Contains(Opponents, o.Opponent)
	if o.Opponent == "" || onlyOneWay {
		o.Opponent = r.Opponents[0]
	}
	if !slices.Contains(r.Opponents, o.Opponent) {
		return Options{}, &Mistake{"opponent", phrase.Of("{Game}'s {Mistake}", phrase.Key(r.Name), notAmong("opponent", r.Opponents))}
	}
	o.Devices = map[Opponent][]Device{Here: {1, 1}, Computer: {1, BotDevice}, Online: {1, 2}, Solo: {1}}[o.Opponent]
	field, err = r.withPreset(field)
	if err == nil {
		o.Choices, err = Choose(r.Choices, field)
	}
	if err == nil && r.Check != nil {
		err = r.Check(o)
	}
	return o, err
}

func (r *Rules) withPreset(field func(string) string) (func(string) string, error) {
	chosen, names := plain(field("preset")), []string{}
	if chosen == "" || chosen == OwnRules || r.Presets == nil {
		return field, nil
	}
	for _, p := range r.Presets {
		names = append(names, p.Name)
		if p.Name == chosen {
			return func(name string) string {
				if slices.ContainsFunc(r.Choices, func(c Choice) bool { return c.Name == name && c.House }) {
					return p.Answers[name]
				}
				return field(name)
			}, nil
		}
	}
	return nil, notAmong("preset", append(names, OwnRules))
}

// Choose reads the answer to each choice from a form.
func Choose(choices []Choice, field func(name string) string) (map[string]string, error) {
	answers, suggested := map[string]string{}, map[string]string{}
	for _, c := range choices {
		maps.Copy(suggested, c.Suggests[plain(field(c.Name))])
	}
	for _, c := range choices {
		answer, err := c.read(cmp.Or(plain(field(c.Name)), suggested[c.Name], c.Default))
		if err != nil {
			return nil, err
		}
		if !c.House || answer != c.Default {
			answers[c.Name] = answer
		}
	}
	return answers, nil
}

func (c Choice) read(typed string) (string, error) {
	words := []string{typed}
	if c.Many {
		words = strings.Fields(strings.ReplaceAll(typed, ",", " "))
	}
	var names, chosen []string
	for _, v := range c.Values {
		names = append(names, v.Name)
		if slices.Contains(words, v.Name) {
			chosen = append(chosen, v.Name)
		}
	}
	switch {
	case slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(names, word) }):
		return "", notAmong(c.Name, names)
	case chosen == nil:
		return "", &Mistake{c.Name, phrase.Of("Choose at least one of these")}
	}
	return strings.Join(chosen, ","), nil
}

// In returns the answer that some options have to the choice.
func (c Choice) In(o Options) string { return cmp.Or(o.Choices[c.Name], c.Default) }

func plain(typed string) string { return strings.ToLower(strings.TrimSpace(typed)) }

func notAmong[S ~string](field string, allowed []S) error {
	words := make([]string, len(allowed))
	for i, a := range allowed {
		words[i] = string(a)
	}
	return &Mistake{field, phrase.Of("{Field} must be one of: {Words}", field, strings.Join(words, ", "))}
}
