package identity_test

import (
	"strings"
	"testing"

	"slapjack/store/identity"
)

func TestShortNamesHaveAsMuchAsTellsTwoApart(t *testing.T) {
	// A pupil who is in the class already is written full=short.
	for class, want := range map[string]string{
		"Ida Voss|Mia Holt":                          "Ida|Mia",
		"Mia Holt|Mia Berg|Mia Hahn":                 "Mia Ho.|Mia B.|Mia Ha.",
		"Mia|Mia Holt":                               "Mia|Mia H.",
		"Mia Holt|Mia Holtz":                         "Mia Holt|Mia Holtz",
		"Ana María López|Ana María Ruiz|Ana Torres":  "Ana María L.|Ana María R.|Ana T.",
		"Mia Holt=Mia|mia berg":                      "Mia H.|mia b.",
		"Mia Holt=Mia H.|Mia Berg=Mia B.|Mia Hahn":   "Mia Ho.|Mia B.|Mia Ha.",
		"Mia Holt=Mimi|Mia Berg":                     "Mimi|Mia B.",
		"Alexander Roy=Alex|Alex Lee":                "Alex|Alex L.",
		"Guest Miller|王小明":                           "Guest M.|王小明",
		"Wolfeschlegelsteinhausenbergerdorff Hubert": "Wolfeschlegelsteinhausen",
		"María de los Ángeles Fernández Gil|María de los Ángeles Fernández Paz": "María 1|María 2",
	} {
		var pupils []identity.Pupil
		for pupil := range strings.SplitSeq(class, "|") {
			full, short, _ := strings.Cut(pupil, "=")
			name, _ := identity.ParseName(short)
			pupils = append(pupils, identity.Pupil{Full: full, Short: name})
		}
		names, err := identity.ShortNames(pupils)
		var got []string
		for _, name := range names {
			got = append(got, name.String())
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%s: got %q and %v, want %s", class, got, err, want)
		}
	}
}
