package main

import (
	_ "embed"
	"fmt"
	"runtime/debug"
)

type versionCommand struct{}

func (versionCommand) Run(t terminal) error {
	t.printf("slapjack %s\n", version())
	return nil
}

func version() string {
	info, _ := debug.ReadBuildInfo() // present in every build with modules
	commit, changed := "unknown (built without version control information)", ""
	for _, s := range info.Settings {
		switch {
		case s.Key == "vcs.revision":
			commit = s.Value
		case s.Key == "vcs.modified" && s.Value == "true":
			changed = " with local changes"
		}
	}
	return fmt.Sprintf("commit %s%s, %s", commit, changed, info.GoVersion)
}

//go:generate go run ../tools/release licences licences.txt
//go:embed licences.txt
var licences string

type licencesCommand struct{}

func (licencesCommand) Run(t terminal) error {
	t.printf("%s", licences)
	return nil
}
