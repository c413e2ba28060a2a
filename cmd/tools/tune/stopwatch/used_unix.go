//go:build unix

package stopwatch

import (
	"syscall"
	"time"
)

// Used is the processor time that the program has used since it started.
func Used() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // fails only for bad arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
