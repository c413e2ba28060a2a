package main

import (
	"strings"
	"testing"
)

func TestReleasedCommandsAndFlagsAreStillThere(t *testing.T) {
	t.Parallel()
	for command, names := range map[string][]string{
		"": {"$SLAPJACK_DATA"},
		"serve": {
			"--addr=ADDR", "--data=DIR", "--base-url=URL", "--trusted-proxies=CIDR", "--tls-cert=FILE", "--tls-key=FILE",
			"--signups=WORD", `--rate-limit="on"`, "--max-tables=10000", "--metrics-addr=ADDR", `--log-format="text"`,
		},
		"user list": nil, "user add": {"<name>", "--password-stdin"}, "user reset-password": {"<name>", "--password-stdin"},
		"backup": {"<file>"}, "restore": {"<file>"}, "version": nil,
	} {
		help := succeeds(t, append(strings.Fields(command), "--help")...)
		for _, name := range append(names, "Usage: slapjack "+command) {
			if !strings.Contains(help, name) {
				t.Errorf("slapjack %s has lost %s", command, name)
			}
		}
	}
}
