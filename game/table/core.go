package table

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

// Core is a turn at heavy work. It passes from one holder to the next for as long as any wait.
type Core struct {
	thinker *Thinker
	// jobs leads to the core's own thread, once that has been needed.
	jobs chan func()
}

// Run does work on the core's own thread. Work that wandered among Go's threads would leave them
// all at home on the busy processor, where the system makes one that wakes for a move wait.
func (c *Core) Run(work func()) {
	if c.jobs == nil {
		c.jobs = make(chan func())
		go onOneThread(c.jobs)
	}
	failure := make(chan error)
	c.jobs <- func() {
		defer close(failure)
		defer func() {
			if cause := recover(); cause != nil {
				failure <- fmt.Errorf("%v\n%s", cause, debug.Stack())
			}
		}()
		work()
	}
	if err := <-failure; err != nil {
		panic(err) // in the caller, whose guard closes one table or fails one request
	}
}

func onOneThread(jobs <-chan func()) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	for job := range jobs {
		job()
	}
}

// Release gives the core to whoever is next.
func (c *Core) Release() {
	if !c.thinker.passOn(c) && c.jobs != nil {
		close(c.jobs)
	}
}
