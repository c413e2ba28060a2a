package public

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/tdewolff/minify/v2/js"
)

// modules has the files of js/ by name. They share one fingerprinted folder, so that they can
// import each other by relative paths.
var modules = func() map[string]*Asset {
	folder := "/static/js." + fingerprint(append(join("js/*.js"), join("js/*/*.js")...))
	byName := map[string]*Asset{}
	must(fs.WalkDir(files, "js", func(name string, _ fs.DirEntry, err error) error {
		if path.Ext(name) == ".js" {
			byName[name] = serve(folder+strings.TrimPrefix(name, "js"), minified(join(name), js.Minify))
			byName[name].Module = true
		}
		return err
	}))
	return byName
}()

var staticImport = regexp.MustCompile(`(?m)^import .*"(.+)";$`)

// entry returns a module that pages load, with all that it imports.
func entry(name string) *Asset {
	a := modules[name]
	for pending := []string{name}; len(pending) > 0; pending = pending[1:] {
		for _, match := range staticImport.FindAllSubmatch(join(pending[0]), -1) {
			imported := path.Join(path.Dir(pending[0]), string(match[1]))
			if !slices.Contains(a.Imports, modules[imported]) {
				a.Imports, pending = append(a.Imports, modules[imported]), append(pending, imported)
			}
		}
	}
	return a
}
