package stream

import "context"

// workers runs short jobs on goroutines whose stacks have grown already.
// When all are busy a job gets a new goroutine, so none ever waits.
type workers chan func()

func startWorkers(ctx context.Context) workers {
	w := make(workers)
	for range 8 {
		go func() {
			for {
				select {
				case job := <-w:
					job()
				case <-ctx.Done():
					return
				}
			}
		}()
	}
	return w
}

func (w workers) run(job func()) {
	select {
	case w <- job:
	default:
		go job()
	}
}
