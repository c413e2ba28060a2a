package identity

import (
	"slices"
	"strings"
	"testing"
)

func TestSpellingsOfOneName(t *testing.T) {
	seen := map[string]bool{}
	for _, same := range [][]string{
		{"Zoë", "ZOË ", "Zoe\u0308", "\u00a0zoë\r\n", "Ｚｏë", "Zoë\u2800", "Zo\ufe0fë", "Zoë\ufe00"}, {"Zoe"},
		{"Ada Lovelace", "ada   lovelace", "Ada\u2003Lovelace", "Ada\u2800Lovelace"},
		{"Straße", "STRASSE"}, {"Σοφος", "ΣΟΦΟΣ"}, {"❤️", "❤"}, {"李雷"}, {"محمد"}, {"<b>'\"/%?"},
		{strings.Repeat("é", 24), strings.Repeat("e\u0301", 24)},
		{"İpek", "ipek", "IPEK", "ıpek"}, {"O’Hara", "O'Hara", "o´hara", "O`Hara"}, {"Anne–Marie", "Anne-Marie"},
		{"Mia 👩\u200d🚀", "mia 👩🚀"}, {"Sam 🏳\ufe0f\u200d🌈", "Sam 🏳\u200d🌈"}, {"Kim 👩🏽\u200d❤\ufe0f\u200d👨🏿"}, {"1\ufe0f\u20e3"},
		{"🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f"},
		{"علی\u200cرضا", "علیرضا"}, {"ශ්\u200dරී"}, {"അവന്\u200d"},
		{"ㅎㅎ 민준", " ㅎㅎ  민준"}, {"ㅠㅠ"}, {"ㅋㅏ"}, {"约翰·史密斯"}, {"محمــد"}, {"Mia・Lee"}, {"Al \U0001FAEF"},
	} {
		first, err := ParseName(same[0])
		if err != nil || first.String() != same[0] || seen[first.Likeness()] {
			t.Errorf("%+q is kept as %+q, like %+q: %v", same[0], first, first.Likeness(), err)
		}
		seen[first.Likeness()] = true
		for _, typed := range same {
			if name, err := ParseName(typed); err != nil || name.Likeness() != first.Likeness() {
				t.Errorf("%+q is like %+q, %v; want %+q", typed, name.Likeness(), err, first.Likeness())
			}
		}
	}
}

func TestWhatIsNoName(t *testing.T) {
	for _, typed := range []string{
		"", "  ", "a\nb", "a\x00", "a\x1b[0m", "\u202eAda", "A\u200bda", "A\u200dda", "Ada\u200c", "\u200d", "Ada \u200d", "👩\u200d\u200d🚀",
		"Ada\U000e0067", "\u3164", "Ada\u3164", "A\u115fda", "A\u00adda", "A\u2028da", "A\ue000", "\u2800", "\ufffc", "\u0301", "\xff", strings.Repeat("x", 25), strings.Repeat("x", 1<<20),
	} {
		if name, err := ParseName(typed); err == nil {
			t.Errorf("%+.30q was accepted as %+q", typed, name)
		}
	}
}

func TestTheSitesOwnNamesAreReserved(t *testing.T) {
	for typed, want := range map[string]bool{
		"Easy bot": true, "HARD  BOT": true, "Player 2": true, "player２": true, "a guest": true, "A deleted player": true, "Free seat": true,
		"Spieler 1": true, "Leichter Bot": true, "BOT FÁCIL 2": true, "Gaston": false, "Player One": false, "Abbot": false, "Guesty": false,
	} {
		if name, _ := ParseName(typed); name.Reserved() != want {
			t.Errorf("%q: reserved is %v", typed, !want)
		}
	}
}

func TestNamesAreSortedAndFoundAsPeopleExpect(t *testing.T) {
	want := []string{"Aaron", "Álvaro", "anna", "Émile", "Łucja", "Øyvind", "Pupil 2", "Pupil 10", "Şule", "Weiß", "Zoe", "Иван", "李雷", ""}
	got := slices.Clone(want)
	slices.Reverse(got)
	Sort(got, func(name string) string { return name })
	if !slices.Equal(got, want) {
		t.Errorf("sorted as %q", got)
	}
	for typed, found := range map[string]string{
		"alvaro": "Álvaro", "ÉMI": "Émile", "lucja": "Łucja", "oyv": "Øyvind", "sule": "Şule", "weiss": "Weiß", "Zoë": "Zoe", "иван": "Иван", "雷": "李雷", "_": "", "%": "",
	} {
		matches := Containing(typed)
		got := slices.DeleteFunc(slices.Clone(want), func(name string) bool { return !matches(name) })
		if strings.Join(got, ",") != found {
			t.Errorf("%q finds %q", typed, got)
		}
	}
}
