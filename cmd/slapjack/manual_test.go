package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func textOf(t *testing.T, patterns ...string) string {
	var all []byte
	for _, pattern := range patterns {
		names, err := filepath.Glob(filepath.Join("../..", pattern))
		must(t, err)
		for _, name := range names {
			text, err := os.ReadFile(name)
			must(t, err)
			all = append(all, text...)
		}
	}
	return string(all)
}

// go test passes when its pattern matches nothing, so a reader would not be told.
func TestTheManualNamesOnlyTestsThatExist(t *testing.T) {
	t.Parallel()
	kinds := map[string]string{"run": "Test", "bench": "Benchmark", "fuzz": "Fuzz"}
	choice := regexp.MustCompile(`-(run|bench|fuzz) '?([A-Z][\w|]+)`)
	checked := 0
	for _, command := range regexp.MustCompile("go test (\\./[\\w/]*\\w)( [^`\n]*)").FindAllStringSubmatch(textOf(t, "README.md", "docs/*.md"), -1) {
		source := textOf(t, command[1]+"/*_test.go")
		for _, chosen := range choice.FindAllStringSubmatch(command[2], -1) {
			defined := regexp.MustCompile(`func `+kinds[chosen[1]]+`\w+`).FindAllString(source, -1)
			for name := range strings.SplitSeq(chosen[2], "|") {
				checked++
				if !slices.ContainsFunc(defined, func(f string) bool { return strings.Contains(f, name) }) {
					t.Errorf("%s: there is no %s", command[0], name)
				}
			}
		}
	}
	if checked < 10 {
		t.Errorf("only %d names were found", checked)
	}
}
