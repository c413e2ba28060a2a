//go:build unix

package store

import "golang.org/x/sys/unix"

func freeSpace(dir string) (int64, error) {
	var disk unix.Statfs_t
	err := unix.Statfs(dir, &disk)
	return int64(uint64(disk.Bavail) * uint64(disk.Bsize)), err //nolint:unconvert // the types differ by system
}
