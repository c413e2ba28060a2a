// Command release builds what a release is made of. Run it from the top of the module.
package main

import (
	"fmt"
	"os"
	"os/exec"
	"strings"

	"github.com/alecthomas/kong"
)

func main() {
	var cli struct {
		Archives archivesCommand `cmd:"" default:"withargs" help:"Build an archive for each platform, and their checksums."`
		Licences licencesCommand `cmd:"" help:"Collect the licences of all that is in the binary."`
	}
	command := kong.Parse(&cli)
	command.FatalIfErrorf(command.Run())
}

const program = "slapjack/cmd/slapjack"

type platform struct{ os, arch string }

var platforms = []platform{
	{"linux", "amd64"}, {"linux", "arm64"}, {"darwin", "amd64"}, {"darwin", "arm64"}, {"windows", "amd64"}, {"windows", "arm64"},
}

// run runs the go command for the platform, and returns what it prints.
func (p platform) run(args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Env, command.Stderr = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+p.os, "GOARCH="+p.arch), os.Stderr
	out, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("go %s for %s/%s: %w", args[0], p.os, p.arch, err)
	}
	return strings.TrimSpace(string(out)), nil
}
