//go:build unix

package main

import (
	"errors"
	"io/fs"
	"os"
	"strings"
	"syscall"
)

// returnToOwner gives our files in the data directory to the directory's owner. A command run as
// root would otherwise leave ones that the service cannot open.
func returnToOwner(dir string) error {
	info, err := os.Stat(dir)
	if os.Geteuid() != 0 || err != nil {
		return nil //nolint:nilerr // without a directory there is nothing to give back
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	owner := info.Sys().(*syscall.Stat_t)
	names, err := fs.Glob(root.FS(), "slapjack*")
	for _, name := range names {
		// A hard link that the owner has put there could be to any file of root's.
		file, statErr := root.Lstat(name)
		if statErr == nil && ours(name) && file.Mode().IsRegular() && file.Sys().(*syscall.Stat_t).Nlink == 1 && owner.Uid != 0 {
			err = errors.Join(err, root.Lchown(name, int(owner.Uid), int(owner.Gid)))
		}
	}
	return err
}

func ours(name string) bool {
	return name == lockName || name == addressName || name == selfSignedName || strings.Contains(name, ".db")
}
