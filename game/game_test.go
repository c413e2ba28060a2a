package game

import (
	"reflect"
	"strings"
	"testing"
)

var grammar = Grammar{"play": Bare, "slap": Numbers(0, 2), "insure": OneOf("yes", "no")}

func TestParseAcceptsOrdinaryVariations(t *testing.T) {
	for line, want := range map[string]string{
		"1 play": "1 play", "  2\tSLAP  7 250\r\n": "2 slap 7 250", "4 Insure YES": "4 insure yes", "3 leave": "3 leave",
	} {
		if m, err := grammar.Parse(line); err != nil || m.String() != want {
			t.Errorf("%q gives %q, %v", line, m, err)
		}
	}
}

func TestParseRefusesWhatIsNoMove(t *testing.T) {
	for _, line := range []string{
		"", "play", "1", "0 play", "9 play", "11 play", "x play", "1 dance", "1 play now", "1 slap -1", "1 slap 1.5",
		"1 slap 1 2 3", "1 slap 99999999999", "1 insure", "1 insure maybe", "1 play" + strings.Repeat(" ", MaxMoveLength),
	} {
		if m, err := grammar.Parse(line); err == nil {
			t.Errorf("%q was read as %q", line, m)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, line := range []string{"1 play", "2 slap 17 243", "1 insure no", "1\n2 play", "\xff 1", "1 slap 007"} {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		m, err := grammar.Parse(line)
		if err != nil {
			return
		}
		again, err := grammar.Parse(m.String())
		if err != nil || !reflect.DeepEqual(again, m) || m.Seat < 1 || m.Seat > MostSeats || Log(nil).Add(0, m).Len() != 1 {
			t.Fatalf("%q reads as %+v, and that as %+v, %v", line, m, again, err)
		}
	})
}

func TestANameIsNeverReadAsAPlaceholder(t *testing.T) {
	names := map[Seat]string{1: "{2}", 2: "Ada"}
	if got := Text("{1} beats {2} with {slap1}.").Fill(func(s Seat) string { return names[s] }); got != "{2} beats Ada with slap1." {
		t.Error(got)
	}
}

func TestGivingUp(t *testing.T) {
	for _, c := range []struct {
		opponent Opponent
		verb     Verb
		winner   Seat
	}{{Here, Resign, 2}, {Computer, Resign, 2}, {Online, Resign, 2}, {Online, Leave, 2}, {Here, Leave, Nobody}, {Computer, Leave, Nobody}} {
		if got := Concede(Options{Opponent: c.opponent, Devices: []Device{1, 2}}, NewMove(1, c.verb), true).Winner(); got != c.winner {
			t.Errorf("%s at a %q table: winner %d, want %d", c.verb, c.opponent, got, c.winner)
		}
	}
}
