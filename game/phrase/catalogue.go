package phrase

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"strings"
	"sync"

	"github.com/BurntSushi/toml"
	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/language"
)

// The English of the rules is kept beside them, because released fields such as
// game.Status.Message promise it.
//
//go:embed en.toml
var englishFile []byte

// English words every key.
var English = NewCatalogue(language.English, englishFile)

// remembered is far more messages than the games repeat.
const remembered = 8192

// Catalogue words messages in one language.
type Catalogue struct {
	localizer func() *i18n.Localizer
	// worded spares each move the work of a template.
	worded *lru.Cache[Message, string]
}

// NewCatalogue takes an embedded go-i18n file in TOML, and reads it when it is first needed.
func NewCatalogue(tag language.Tag, file []byte) *Catalogue {
	worded, _ := lru.New[Message, string](remembered) // fails only for a size below 1
	return &Catalogue{worded: worded, localizer: sync.OnceValue(func() *i18n.Localizer {
		bundle := i18n.NewBundle(tag)
		bundle.RegisterUnmarshalFunc("toml", toml.Unmarshal)
		bundle.MustParseMessageFileBytes(file, tag.String()+".toml")
		return i18n.NewLocalizer(bundle)
	})}
}

// Word returns a message's sentences, with their placeholders for names and keys still in them.
func (c *Catalogue) Word(m Message) string {
	if m == "" {
		return ""
	}
	text, known := c.worded.Get(m)
	if known {
		return text
	}
	if first, rest, _ := strings.Cut(string(m), "\n"); rest != "" {
		text = c.Word(Message(first+"\n")) + " " + c.Word(Message(rest))
	} else {
		text = c.sentence([]byte(first))
	}
	c.worded.Add(m, text)
	return text
}

// sentence shows what it cannot word as it is, rather than lose a whole page over it.
func (c *Catalogue) sentence(line []byte) string {
	var fields map[string]json.RawMessage
	if json.Unmarshal(line, &fields) != nil {
		return fmt.Sprintf("%q", line)
	}
	args := map[string]string{}
	for name, value := range fields {
		var text string
		if value[0] == '{' {
			text = c.Word(Message(value) + "\n")
		} else if json.Unmarshal(value, &text) != nil {
			text = string(value)
		}
		args[name] = text
	}
	request := &i18n.LocalizeConfig{MessageID: args["key"], TemplateData: args}
	if count, counted := args[countName]; counted {
		request.PluralCount = count
	}
	text, _ := c.localizer().Localize(request) // a sentence with one form is an error that still gives it
	if text == "" {
		return args["key"]
	}
	return text
}
