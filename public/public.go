// Package public holds the files that browsers load: the stylesheet, script and art.
package public

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"io/fs"
	"path"
	"strings"
	"sync"

	"github.com/tdewolff/minify/v2"
	"github.com/tdewolff/minify/v2/css"
)

//go:embed css js art third_party
var files embed.FS

// Asset is one file as it is served.
type Asset struct {
	// Path has a fingerprint of the content in it, so the file can be cached for good.
	Path string
	Type string
	// Body and Gzip do their work once, on first use, which keeps it out of start-up.
	Body, Gzip func() []byte
	// Module marks an ES module. One that pages load lists all that it Imports.
	Module  bool
	Imports []*Asset
}

var byPath = map[string]*Asset{}

// The assets. Our own sources are minified.
var (
	// Stylesheet is the frame's, for every page: css/ in the order of its names.
	Stylesheet = add("site.css", join("css/*.css"), css.Minify)
	// SiteScript is for every page, TableScript for live tables, PageScript for all others.
	SiteScript  = entry("js/site.js")
	TableScript = entry("js/table.js")
	PageScript  = entry("js/pages.js")
	// SlapJackScript and Lucky7Script add to TableScript.
	SlapJackScript = entry("js/slapjack.js")
	Lucky7Script   = entry("js/lucky7.js")
	// SharedScript adds to it on a shared screen and on pads, and HomewardScript at a room's table.
	SharedScript   = entry("js/shared.js")
	HomewardScript = entry("js/homeward.js")
	TurnScript     = entry("js/turn.js")
	// ScreenScript adds to those of a table and a room, on a room's shared screen.
	ScreenScript  = entry("js/screen.js")
	RoomScript    = entry("js/room.js")
	TrainerScript = entry("js/trainer.js")
	Htmx          = add("htmx.js", join("third_party/htmx/htmx.min.js"), nil)
	HtmxSSE       = add("hx-sse.js", join("third_party/htmx/hx-sse.min.js"), nil)
	Deck          = add("deck.svg", deckSprite(), nil)
	Pictures      = add("pictures.svg", join("art/pictures.svg"), nil)
	Icon          = add("icon.svg", join("art/icon.svg"), nil)
	TurnIcon      = add("icon-turn.svg", join("art/icon-turn.svg"), nil)
	TouchIcon     = add("icon-180.png", join("art/icon-180.png"), nil)
	LargeIcon     = add("icon-512.png", join("art/icon-512.png"), nil)
)

// Styles adds one feature's stylesheet. It is for initialising a package's variables.
func Styles(name string, source []byte) *Asset { return add(name+".css", source, css.Minify) }

// Find returns the asset with a Path.
func Find(path string) (*Asset, bool) {
	a, ok := byPath[path]
	return a, ok
}

var types = map[string]string{
	".css":  "text/css; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".svg":  "image/svg+xml",
	".png":  "image/png",
	".wasm": "application/wasm",
}

func add(name string, source []byte, shrink minify.MinifierFunc) *Asset {
	ext := path.Ext(name)
	return serve("/static/"+strings.TrimSuffix(name, ext)+"."+fingerprint(source)+ext, minified(source, shrink))
}

func fingerprint(source []byte) string {
	sum := sha256.Sum256(source)
	return hex.EncodeToString(sum[:4])
}

func minified(source []byte, shrink minify.MinifierFunc) func() []byte {
	return func() []byte {
		if shrink == nil {
			return source
		}
		var out bytes.Buffer
		must(shrink(minify.New(), &out, bytes.NewReader(source), nil))
		return out.Bytes()
	}
}

func serve(at string, body func() []byte) *Asset {
	a := &Asset{Path: at, Type: cmp.Or(types[path.Ext(at)], "application/octet-stream"), Body: sync.OnceValue(body)}
	a.Gzip = sync.OnceValue(func() []byte {
		var out bytes.Buffer
		w, err := gzip.NewWriterLevel(&out, gzip.BestCompression)
		must(err)
		_, err = w.Write(a.Body())
		must(err)
		must(w.Close())
		return out.Bytes()
	})
	byPath[a.Path] = a
	return a
}

func join(pattern string) []byte {
	names, err := fs.Glob(files, pattern)
	must(err)
	var joined []byte
	for _, name := range names {
		data, err := files.ReadFile(name)
		must(err)
		joined = append(joined, data...)
	}
	return joined
}

// must is for embedded input, on which a failure is a fault in the build.
func must(err error) {
	if err != nil {
		panic(err)
	}
}
