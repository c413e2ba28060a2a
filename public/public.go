// Package public holds the files that browsers load: the stylesheet, script and art.
package public

import (
	"bytes"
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
	"github.com/tdewolff/minify/v2/js"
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
}

var byPath = map[string]*Asset{}

// The assets. Our own sources are joined in the order of their names, and minified.
var (
	Stylesheet = add("site.css", join("css/*.css"), css.Minify)
	// SiteScript is for every page, TableScript for live tables, PageScript for all others.
	SiteScript  = add("site.js", join("js/site.js"), js.Minify)
	TableScript = add("table.js", scoped(join("js/table/*.js")), js.Minify)
	PageScript  = add("pages.js", scoped(join("js/pages/*.js")), js.Minify)
	Htmx        = add("htmx.js", join("third_party/htmx/htmx.min.js"), nil)
	HtmxSSE     = add("hx-sse.js", join("third_party/htmx/hx-sse.min.js"), nil)
	Deck        = add("deck.svg", deckSprite(), nil)
	Icon        = add("icon.svg", join("art/icon.svg"), nil)
	TouchIcon   = add("icon-180.png", join("art/icon-180.png"), nil)
	LargeIcon   = add("icon-512.png", join("art/icon-512.png"), nil)
)

// Find returns the asset with a Path.
func Find(path string) (*Asset, bool) {
	a, ok := byPath[path]
	return a, ok
}

var types = map[string]string{
	".css": "text/css; charset=utf-8",
	".js":  "text/javascript; charset=utf-8",
	".svg": "image/svg+xml",
	".png": "image/png",
}

func add(name string, source []byte, shrink minify.MinifierFunc) *Asset {
	sum := sha256.Sum256(source)
	ext := path.Ext(name)
	a := &Asset{Path: "/static/" + strings.TrimSuffix(name, ext) + "." + hex.EncodeToString(sum[:4]) + ext, Type: types[ext]}
	a.Body = sync.OnceValue(func() []byte {
		if shrink == nil {
			return source
		}
		var out bytes.Buffer
		must(shrink(minify.New(), &out, bytes.NewReader(source), nil))
		return out.Bytes()
	})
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

// scoped gives the files of one script a scope of their own to share.
func scoped(source []byte) []byte {
	return []byte(`(() => {"use strict";` + "\n" + string(source) + "})();")
}

// must is for embedded input, on which a failure is a fault in the build.
func must(err error) {
	if err != nil {
		panic(err)
	}
}
