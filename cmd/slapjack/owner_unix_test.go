//go:build unix

package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"slapjack/store"
)

// As root, the test is both the host and, as another user, the service.
func TestRootLeavesTheDataToItsOwner(t *testing.T) {
	t.Parallel()
	if os.Geteuid() != 0 {
		t.Skip("skipped: needs root")
	}
	const nobody = 65534
	p := startProcess(t)
	home, err := os.MkdirTemp(scratch, "home")
	must(t, err)
	data, backup := filepath.Join(home, "data"), filepath.Join(home, "backup.db")
	must(t, errors.Join(os.Chmod(scratch, 0o755), os.Chmod(home, 0o755), os.Mkdir(data, 0o700), os.Chown(data, nobody, nobody)))
	asService := func(args ...string) (string, error) {
		cmd := exec.Command(p.cmd.Path, append(args, "--data", data)...)
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
		out, err := cmd.CombinedOutput()
		return string(out), err
	}
	succeeds(t, "backup", backup, "--data", p.data)
	if out, _ := asService("restore", backup); !strings.Contains(out, "this user may not read it") {
		t.Errorf("an unreadable backup: %s", out)
	}
	must(t, os.Remove(filepath.Join(data, "slapjack.lock")))
	for _, args := range [][]string{{"user", "add", "Ada"}, {"restore", backup}} {
		succeeds(t, append(args, "--data", data)...)
		if out, err := asService("user", "add", "After "+args[0]); err != nil {
			t.Errorf("after %v: %s", args, out)
		}
		entries, err := os.ReadDir(data)
		must(t, err)
		for _, e := range entries {
			if info, _ := e.Info(); info.Sys().(*syscall.Stat_t).Uid != nobody {
				t.Errorf("after %v, root has %s", args, e.Name())
			}
		}
	}

	file := filepath.Join(data, store.FileName)
	must(t, os.Chown(file, 0, 0))
	if out, _ := asService("user", "list"); !strings.Contains(out, file) || !strings.Contains(out, "chown") {
		t.Errorf("a database that is root's: %s", out)
	}
}
