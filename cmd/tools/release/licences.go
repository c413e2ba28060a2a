package main

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

type licencesCommand struct {
	File string `arg:"" help:"The file to write."`
}

func (c *licencesCommand) Run() error {
	dirs, err := thirdParties()
	if err != nil {
		return err
	}
	var out bytes.Buffer
	firstWith := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(dirs)) {
		text, err := licenceIn(dirs[name])
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		if first, seen := firstWith[text]; seen {
			text = "As " + first + ", above."
		} else {
			firstWith[text] = name
		}
		fmt.Fprintf(&out, "======== %s\n\n%s\n\n", name, text)
	}
	return os.WriteFile(c.File, out.Bytes(), 0o644)
}

// thirdParties finds the directory of each module and browser library that is in the binary on any platform.
func thirdParties() (map[string]string, error) {
	dirs := map[string]string{}
	for _, p := range platforms {
		list, err := p.run("list", "-e", "-deps", "-f", "{{with .Module}}{{.Path}} {{.Dir}}{{end}}", program)
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(list) {
			if name, dir, ok := strings.Cut(strings.TrimSpace(line), " "); ok {
				dirs[name] = dir
			}
		}
	}
	browserFiles, err := filepath.Glob(filepath.Join(dirs["slapjack"], "public", "third_party", "*"))
	for _, dir := range browserFiles {
		dirs[filepath.Base(dir)] = dir
	}
	delete(dirs, "slapjack")
	// Some installations of Go leave out its licence, which its own modules share.
	dirs["Go and its standard library"] = dirs["golang.org/x/text"]
	return dirs, err
}

var licenceFile = regexp.MustCompile(`(?i)(licen[cs]e|copying|notice)([-.].*)?$`)

func licenceIn(dir string) (string, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return "", err
	}
	var texts []string
	for _, entry := range entries {
		if !entry.IsDir() && licenceFile.MatchString(entry.Name()) && filepath.Ext(entry.Name()) != ".go" {
			text, err := os.ReadFile(filepath.Join(dir, entry.Name()))
			if err != nil {
				return "", err
			}
			texts = append(texts, strings.Trim(strings.ReplaceAll(string(text), "\r", ""), "\n"))
		}
	}
	if texts == nil {
		return "", fmt.Errorf("no licence in %s", dir)
	}
	return strings.Join(texts, "\n\n"), nil
}
