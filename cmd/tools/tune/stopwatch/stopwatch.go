// Package stopwatch times work by the processor time that this program has used, so that a
// busy machine makes a match slower but no less fair.
package stopwatch

import (
	"context"
	"time"
)

// shortestWait keeps the watching itself from using up the time.
const shortestWait = 200 * time.Microsecond

// WithLimit returns a context that ends when the program has used so much more processor time.
// The program must do its work on one core.
func WithLimit(parent context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(parent)
	end := Used() + limit
	go func() {
		defer cancel()
		for left := limit; left > 0; left = end - Used() {
			select {
			case <-ctx.Done():
				return
			case <-time.After(max(left, shortestWait)):
			}
		}
	}()
	return ctx, cancel
}
