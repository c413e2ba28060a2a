package main

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

// mayImport says which of the module's packages each one may import. The first rule that fits counts.
var mayImport = [][2]string{
	{`^game/(phrase|rating|plaintext|queue)$`, `^$`},
	{`^game/(race|gametest|cards|table/seats)$|^game$`, `^game(/phrase)?$`},
	{`^game/table/tabletest$`, `.`},
	{`^game/table(/journal)?$`, `^game(/phrase|/queue|/table/(seats|journal))?$`},
	{`^game/table/\w+$`, `^game(/phrase|/table|/table/(seats|casual))?$`},
	{`^game/room$`, `^game(/table|/table/(match|journal|seats))?$`},
	{`^game/trainer$`, `^game/(cards|slapjack)$`},
	{`^game/(\w+)`, `^game(/phrase|/plaintext|/cards|/race|/$1(/.*)?)?$`},
	{`^store`, `^(game(/phrase|/rating|/queue)?|store/identity|migrations)$`},
	{`^public$`, `^game/cards$`},
	{`^views/(ui|locale)`, `^(game(/phrase|/cards|/table|/table/seats)?|store.*|public|views/(ui|ui/felt|locale))$`},
	{`^views/`, `^(game.*|store.*|public|views/(ui.*|locale))$`},
	{`^handlers/internal/(web|stream|seating|door)$`, `^(game(/table.*|/room|/phrase|/queue)?|store.*|views/(ui.*|locale)|handlers/internal/web)$`},
	{`^handlers/internal/sheet$`, `^(store/identity|game/phrase)$`},
	{`^handlers/internal/sitetest$`, `.`},
	{`^handlers/internal/tables$`, `^(game(/table.*|/room|/phrase|/queue)?|store.*|views/(ui.*|locale|table)|handlers/internal/(web|stream|seating))$`},
	{`^handlers/internal/(\w+)$`, `^(game.*|store.*|public|views/(ui.*|locale|$1)|handlers/internal/(web|stream|seating|sheet))$`},
	{`^cmd/tools/tune`, `^(game|cmd/tools/tune/)`},
	{`^(handlers|cmd/.*|views)$`, `^(game|store|handlers|views/)`},
}

func TestFeaturesImportTheFrameAndNeverEachOther(t *testing.T) {
	t.Parallel()
	out, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "slapjack/...").Output()
	must(t, err)
	for line := range strings.Lines(string(out)) {
		paths := strings.Fields(line)
		pkg, allowed := strings.TrimPrefix(paths[0], "slapjack/"), `^$`
		for _, rule := range mayImport {
			if match := regexp.MustCompile(rule[0]).FindStringSubmatch(pkg); match != nil {
				allowed = strings.ReplaceAll(rule[1], "$1", match[len(match)-1])
				break
			}
		}
		for _, path := range paths[1:] {
			if imported, ours := strings.CutPrefix(path, "slapjack/"); ours && !regexp.MustCompile(allowed).MatchString(imported) {
				t.Errorf("%s imports %s", pkg, imported)
			}
		}
	}
}
