package phrase

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"

	"path/filepath"

	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
)

func TestWording(t *testing.T) {
	two := Verbatim("Who", "{2}")
	for want, message := range map[string]Message{
		"":                                 {},
		"{2} wins! {2} resigned.":          Join(Say("wins", two), Message{}, Say("resigned", two)),
		"One. Two. Three. Four.":           Join(Join(Of("One."), Of("Two.")), Join(Of("Three."), Of("Four."))),
		"1 point":                          Say("points", Count(1)),
		"-2 points":                        Say("points", Count(-2)),
		"You win 1.":                       Say("blackjack.win", Count(1)),
		"10 of hearts.":                    Say("card-laid", Part("Card", Say("card", Part("Rank", Say("rank.T")), Part("Suit", Say("suit.H"))))),
		"Stored \"as\" {{.it}} <is>\n{1}.": Literal("Stored \"as\" {{.it}} <is>\n{1}."),
		"from-a-later-version":             Say("from-a-later-version"),
		"Plain {English}":                  Of("Plain {English} ## with a note"),
		"{Count} has 1 card":               Of("{Who} has {Count} card || {Who} has {Count} cards", "{Count}", 1),
		"“One. Two.”":                      Of("“{Part}”", Join(Of("One."), Of("Two."))),
		"No é.":                            Capital(Of("{Cause}.", Error("no {Thing}", "é"))),
		"best time":                        Lower(Of("Best Time")),
		"+0.50":                            Decimal("%+.2f", 0.5),
	} {
		if got := message.String(); got != want {
			t.Errorf("%#v is worded %q, want %q", message, got, want)
		}
		if again := Parse(message.Stored()); !again.Equal(message) {
			t.Errorf("%q comes back from storage as %q", message.Stored(), again.Stored())
		}
	}
}

func TestTheStoredFormIsFixed(t *testing.T) {
	const stored = `{"key":"wins","Who":"{1}"}` + "\n" + `{"key":"slapjack.brief","Count":3,"BadSlaps":{"key":"bad-slaps","Count":1}}` + "\n"
	message := Join(Say("wins", Verbatim("Who", "{1}")), Say("slapjack.brief", Count(3), Part("BadSlaps", Say("bad-slaps", Count(1)))))
	if got := message.Stored(); got != stored {
		t.Errorf("stored as %q", got)
	}
	for _, damaged := range []string{`{"not JSON`, `{"key":"wins","Who":[1]}`, `{"key":"wins"`, "Plain English.", "12"} {
		if got := Parse(damaged).String(); got != damaged {
			t.Errorf("%q is read as %q", damaged, got)
		}
	}
}

func TestAnotherLanguageWordsTheSameMessage(t *testing.T) {
	german := NewCatalogue(language.German, fstest.MapFS{"de.toml": {Data: []byte(`points = { one = "ein Punkt", other = "{Count} Punkte" }`)}}, "de.toml")
	if got := german.Word(Join(Say("points", Count(1)), Say("points", Count(7)))); got != "ein Punkt 7 Punkte" {
		t.Error(got)
	}
}

// said is a call of Say in the source. A key that ends in a full stop is completed at run time.
type said struct {
	key, place string
	args       []string
}

func (s said) uses(key Key) bool {
	return string(key) == s.key || strings.HasSuffix(s.key, ".") && strings.HasPrefix(string(key), s.key)
}

// nameOf is the first string in an expression, or else the name of the function that it calls.
func nameOf(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.BasicLit:
		text, _ := strconv.Unquote(e.Value)
		return text
	case *ast.BinaryExpr:
		return nameOf(e.X)
	case *ast.SelectorExpr:
		return e.Sel.Name
	case *ast.Ident:
		return e.Name
	case *ast.CallExpr:
		if first, literal := e.Args[0].(*ast.BasicLit); literal && first.Kind == token.STRING {
			return nameOf(first)
		}
		return nameOf(e.Fun)
	}
	return ""
}

func everythingSaid(t *testing.T) (all []said) {
	files := token.NewFileSet()
	err := filepath.WalkDir("..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") || strings.Contains(path, "phrase") {
			return err
		}
		file, err := parser.ParseFile(files, path, nil, 0)
		for node := range ast.Preorder(file) {
			if call, ok := node.(*ast.CallExpr); ok && nameOf(call.Fun) == "Say" {
				s := said{key: nameOf(call.Args[0]), place: files.Position(call.Pos()).String()}
				for _, arg := range call.Args[1:] {
					s.args = append(s.args, nameOf(arg))
				}
				all = append(all, s)
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func TestTheCatalogueHasWhatTheRulesSayAndNoMore(t *testing.T) {
	all, keys := everythingSaid(t), slices.Collect(maps.Keys(English.Entries()))
	for _, s := range all {
		if !slices.ContainsFunc(keys, s.uses) {
			t.Errorf("%s: %q is not in the catalogue", s.place, s.key)
		}
	}
	for key, entry := range English.Entries() {
		uses := slices.DeleteFunc(slices.Clone(all), func(s said) bool { return !s.uses(key) })
		if len(uses) == 0 && !slices.Contains([]Key{"and", OrdinalKey}, key) {
			t.Errorf("nothing says %q", key)
		}
		want := slices.Sorted(slices.Values(AppendNames(nil, entry[plural.One]+entry[plural.Other])))
		for _, s := range uses {
			if !slices.Equal(slices.Sorted(slices.Values(s.args)), want) {
				t.Errorf("%s: %q is given %v, and takes %v", s.place, key, s.args, want)
			}
		}
	}
}
