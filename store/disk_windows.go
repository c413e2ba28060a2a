package store

import "golang.org/x/sys/windows"

func freeSpace(dir string) (int64, error) {
	var free uint64
	err := windows.GetDiskFreeSpaceEx(windows.StringToUTF16Ptr(dir), &free, nil, nil)
	return int64(free), err
}
