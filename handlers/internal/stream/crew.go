package stream

import (
	"context"
	"time"
)

// shift is how long one of a crew waits for more jobs, from its first.
const shift = 5 * time.Second

// crew runs each job at once, on a goroutine that has done one before if any is free. Growing a new
// goroutine's stack for rendering and compressing was a tenth of what a move cost.
type crew chan func()

func (c crew) run(serving context.Context, job func()) {
	select {
	case c <- job:
	default:
		go c.work(serving, job)
	}
}

func (c crew) work(serving context.Context, job func()) {
	working, cancel := context.WithTimeout(serving, shift)
	defer cancel()
	for {
		job()
		select {
		case job = <-c:
		case <-working.Done():
			return
		}
	}
}
