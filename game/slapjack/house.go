package slapjack

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"slapjack/game"
	"slapjack/game/phrase"
)

// Penalty is what a bad slap costs.
type Penalty string

// The penalties.
const (
	Forfeit Penalty = "forfeit"
	Burn    Penalty = "burn"
	NoCard  Penalty = "none"
)

// partyMinutes is the length of a game for three or more, unless another is chosen.
const partyMinutes = 5

var (
	slapsChoice = game.Choice{
		Name: "slaps", Label: "What may be slapped", Default: "jack,double,sandwich", Many: true, House: true,
		Values: func() (values []game.Value) {
			for _, p := range patterns[Jack:] {
				values = append(values, p.Value)
			}
			return values
		}(),
	}
	penaltyChoice = game.Choice{
		Name: "penalty", Label: "A bad slap", Default: string(Forfeit), House: true,
		Values: []game.Value{{Name: string(Forfeit), Label: "Gives a card"}, {Name: string(Burn), Label: "Burns a card"}, {Name: string(NoCard), Label: "Costs no card"}},
	}
	facesChoice = game.Choice{
		Name: "faces", Label: "Face cards challenge", Default: "off", House: true,
		Values: []game.Value{{Name: "off", Label: "Off"}, {Name: "on", Label: "On"}},
	}
	paceChoice = game.Choice{
		Name: "pace", Label: "Pace", Default: "free",
		Values: []game.Value{{Name: "free", Label: "Free"}, {Name: "patient", Label: "Patient: two seconds a card"}},
	}
	minutesChoice = game.Choice{
		Name: "minutes", Label: "Length", Default: "usual", House: true, Usual: []string{"usual", "0", "1", "2", "3", "5", "10"},
		Values: func() []game.Value {
			values := []game.Value{{Name: "usual", Label: "To the end for two, 5 minutes for more"}, {Name: "0", Label: "To the end"}}
			for n := 1; n <= 30; n++ {
				values = append(values, game.Value{Name: strconv.Itoa(n), Label: strconv.Itoa(n) + " min"})
			}
			return values
		}(),
	}
)

var presets = []game.Preset{
	{Value: game.Value{Name: "classic", Label: "Classic"}},
	{Value: game.Value{Name: "quick", Label: "Quick"}, Answers: map[string]string{"minutes": "2"}},
	{Value: game.Value{Name: "little", Label: "Little ones"}, Answers: map[string]string{"slaps": "jack", "penalty": "none", "minutes": "3"}},
	{Value: game.Value{Name: "ratscrew", Label: "Egyptian Ratscrew"}, Answers: map[string]string{"slaps": "double,sandwich", "penalty": "burn", "faces": "on"}},
	{Value: game.Value{Name: "everything", Label: "Everything"}, Answers: map[string]string{"slaps": "jack,double,sandwich,marriage,ends,tens,run"}},
}

// House is the rules that a game is played by.
type House struct {
	// Slaps is in order, and is never changed.
	Slaps   []Combo
	Penalty Penalty
	Faces   bool
	// Length is 0 for a game to the end.
	Length time.Duration
	// Patient gives every card time to be heard.
	Patient bool
	// ClassicForTwo is the game with two seats and no house rule, at either pace.
	ClassicForTwo bool
}

var classicSlaps = []Combo{Jack, Double, Sandwich}

// HouseOf reads the rules from a game's options.
func HouseOf(o game.Options) House {
	h := House{Slaps: classicSlaps, Penalty: Penalty(penaltyChoice.In(o)), Faces: facesChoice.In(o) == "on"}
	h.Patient = paceChoice.In(o) == "patient"
	names := slapsChoice.In(o)
	if names != slapsChoice.Default || h.Faces {
		h.Slaps = nil
		for combo := Jack; int(combo) < len(patterns); combo++ {
			if slices.Contains(strings.Split(names, ","), patterns[combo].Name) && (combo != Jack || !h.Faces) {
				h.Slaps = append(h.Slaps, combo)
			}
		}
	}
	minutes, err := strconv.Atoi(minutesChoice.In(o))
	if err != nil && o.Seats() > 2 {
		minutes = partyMinutes
	}
	h.Length = time.Duration(minutes) * time.Minute
	h.ClassicForTwo = o.Seats() == 2 && slices.Equal(h.Slaps, classicSlaps) && h.Penalty == Forfeit && h.Length == 0
	return h
}

// JacksSave tells whether only a Jack brings back a player who is out. Otherwise any good slap does.
func (h House) JacksSave() bool { return h.Slaps[0] == Jack }

func (h House) saves(c Combo) bool { return c == Jack || c != NoCombo && !h.JacksSave() }

func unrated(o game.Options) bool {
	h := HouseOf(o)
	return !h.ClassicForTwo || h.Patient
}

func checkHouse(o game.Options) error {
	if len(HouseOf(o).Slaps) == 0 {
		return &game.Mistake{Field: slapsChoice.Name, Why: phrase.Of("Jacks are not slapped when face cards challenge, so choose another of these slaps")}
	}
	return nil
}

// onShortClock makes it a game of one minute, unless two were chosen.
func onShortClock(choices map[string]string) {
	if choices[minutesChoice.Name] != "2" {
		choices[minutesChoice.Name] = "1"
	}
}
