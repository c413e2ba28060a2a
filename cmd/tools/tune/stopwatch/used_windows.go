package stopwatch

import (
	"syscall"
	"time"
)

// Used is the processor time that the program has used since it started.
func Used() time.Duration {
	var created, exited, kernel, user syscall.Filetime
	self, _ := syscall.GetCurrentProcess()
	_ = syscall.GetProcessTimes(self, &created, &exited, &kernel, &user) // fails only for bad arguments
	return length(kernel) + length(user)
}

func length(t syscall.Filetime) time.Duration {
	return 100 * (time.Duration(t.HighDateTime)<<32 | time.Duration(t.LowDateTime))
}
