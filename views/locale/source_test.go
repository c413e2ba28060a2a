package locale_test

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/go/packages"

	"slapjack/game/phrase"
	"slapjack/handlers"
)

const (
	keyType     = "slapjack/game/phrase.Key"
	messageType = "slapjack/game/phrase.Message"
)

// A constant is a sentence for players if it has one of these types, or fills one of these
// fields, which are strings.
var (
	spokenTypes  = []string{keyType, "slapjack/store/identity.InputError", "slapjack/game/blackjack.Fate"}
	spokenFields = regexp.MustCompile(`\.Label$|felt\.Game\.(Blurb|Feats)$|game\.Rules\.Name$|lessons\.Lesson\.Title$|blackjack\.Table\.Name$`)
)

// sameEverywhere matches what needs no translation: arguments, markup, figures, units and notation.
var sameEverywhere = regexp.MustCompile(`{\w+}|<[^>]*>|\b(ms|min|s|UTC|SlapJack)\b|[^\pL]`)

// source is what the program says: each sentence with the place where it is first found.
type source struct {
	sentences map[phrase.Key]string
	faults    []string
	files     *token.FileSet
	*types.Info
}

var readSource = sync.OnceValues(func() (*source, error) {
	s := &source{sentences: map[phrase.Key]string{}, files: token.NewFileSet()}
	all, err := packages.Load(&packages.Config{Mode: packages.NeedSyntax | packages.NeedTypes | packages.NeedTypesInfo, Fset: s.files}, "slapjack/game/...", "slapjack/store/...", "slapjack/views/...", "slapjack/handlers/...")
	for _, pkg := range all {
		s.Info = pkg.TypesInfo
		for _, file := range pkg.Syntax {
			ast.Inspect(file, s.visit)
		}
	}
	for _, rules := range handlers.Games() {
		for _, f := range rules.Figures {
			s.add(f.Label, rules.Name)
		}
	}
	return s, err
})

func theSource(t *testing.T) *source {
	s, err := readSource()
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func (s *source) add(text, place string) {
	if strings.Contains(place, "/phrase/") && !strings.Contains(text, " ") {
		return // a key that is worded by code
	}
	key := phrase.Key(text)
	if _, ofTheRules := phrase.English.Entries()[key]; ofTheRules && !strings.Contains(place, "/phrase/") {
		s.faults = append(s.faults, place+": the rules have a key "+text+", so this needs a note after ##")
	} else if !ofTheRules && sameEverywhere.ReplaceAllString(text, "") != "" && s.sentences[key] == "" {
		s.sentences[key] = place
	}
}

func (s *source) place(n ast.Node) string { return s.files.Position(n.Pos()).String() }

func (s *source) fault(n ast.Node, what string) { s.faults = append(s.faults, s.place(n)+": "+what) }

func (s *source) text(e ast.Expr) (text string, isConstant bool) {
	if v := s.Types[e].Value; v != nil && v.Kind() == constant.String {
		return constant.StringVal(v), true
	}
	return "", false
}

func (s *source) typeName(e ast.Expr) string {
	if t := s.TypeOf(e); t != nil {
		return strings.TrimPrefix(types.Unalias(t).String(), "*")
	}
	return ""
}

func (s *source) visit(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.CompositeLit:
		s.fields(n)
	case *ast.CallExpr:
		s.call(n)
	}
	if e, ok := n.(ast.Expr); ok && slices.Contains(spokenTypes, s.typeName(e)) {
		if text, isConstant := s.text(e); isConstant {
			s.add(text, s.place(e))
		}
	}
	return true
}

func (s *source) fields(literal *ast.CompositeLit) {
	t := s.TypeOf(literal).Underlying()
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem().Underlying()
	}
	fields, ok := t.(*types.Struct)
	for i := 0; ok && i < len(literal.Elts); i++ {
		name, value := fields.Field(i).Name(), literal.Elts[i]
		if keyed, is := value.(*ast.KeyValueExpr); is {
			name, value = keyed.Key.(*ast.Ident).Name, keyed.Value
		}
		values := []ast.Expr{value}
		if inner, is := value.(*ast.CompositeLit); is && name == "Feats" {
			for _, feat := range inner.Elts {
				values = append(values, feat.(*ast.KeyValueExpr).Value)
			}
		}
		for _, v := range values {
			if text, isConstant := s.text(v); isConstant && spokenFields.MatchString(s.typeName(literal)+"."+name) {
				s.add(text, s.place(v))
			}
		}
	}
}

func (s *source) call(call *ast.CallExpr) {
	signature, isFunction := s.TypeOf(call.Fun).(*types.Signature)
	if !isFunction {
		return
	}
	if f, ok := call.Fun.(*ast.SelectorExpr); ok && s.Uses[f.Sel].Pkg() != nil && strings.Contains(s.Uses[f.Sel].Pkg().Path(), "a-h/templ") {
		if slices.ContainsFunc(call.Args, func(e ast.Expr) bool { return s.typeName(e) == messageType || s.typeName(e) == keyType }) {
			s.fault(call, "a message is shown without ui.T")
		}
	}
	at := signature.Params().Len() - 2
	if !signature.Variadic() || at < 0 || signature.Params().At(at).Type().String() != keyType || signature.Params().At(at+1).Name() != "values" {
		return
	}
	if text, isConstant := s.text(call.Args[at]); isConstant {
		names, values := phrase.AppendNames(nil, text), call.Args[at+1:]
		count := slices.Index(names, "Count")
		if len(names) != len(values) {
			s.fault(call, "the values do not fit "+text)
		} else if strings.Contains(text, " || ") && (count < 0 || s.typeName(values[count]) != "int") {
			s.fault(call, "no int named Count chooses between "+text)
		}
	}
}

func TestEverySentenceIsGivenItsValues(t *testing.T) {
	for _, fault := range theSource(t).faults {
		t.Error(fault)
	}
}
