package checkers

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"

	"slapjack/game/checkers/board"
	"slapjack/game/checkers/engine"
	"slapjack/game/checkers/review"
	"slapjack/game/phrase"
	"slapjack/game/queue"
	"slapjack/handlers/internal/web"
	"slapjack/store"
)

// mostReviews is how many may wait to be worked out.
const mostReviews = 100

// reviewer works out reviews one after another, in short turns that everything else goes ahead of.
type reviewer struct {
	serving context.Context //nolint:containedctx // reviews outlive their requests, and stop with this
	store   *store.Store
	cores   *queue.Cores
	log     *slog.Logger

	mu    sync.Mutex
	queue []*job
}

type job struct {
	key  string
	game *board.Game
	done atomic.Int64
}

// stored returns nil for a review that has not been worked out.
func (r *reviewer) stored(ctx context.Context, key string) (plies []review.Ply, err error) {
	data, err := r.store.Review(ctx, key)
	if data != nil {
		err = json.Unmarshal(data, &plies)
	}
	return plies, err
}

// ask queues a review unless it is queued, and tells how many plies are done and how many reviews are ahead.
func (r *reviewer) ask(key string, g *board.Game, allowed func() error) (done, ahead int, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	i := slices.IndexFunc(r.queue, func(j *job) bool { return j.key == key })
	if i >= 0 {
		return int(r.queue[i].done.Load()), i, nil
	}
	if len(r.queue) >= mostReviews {
		return 0, 0, web.Refuse(http.StatusTooManyRequests, "The server is busy", phrase.Of("{Most} reviews are waiting, which is the limit. Try again in a few minutes.", mostReviews))
	}
	if err := allowed(); err != nil {
		return 0, 0, err
	}
	r.queue = append(r.queue, &job{key: key, game: g})
	if len(r.queue) == 1 {
		go r.drain(r.queue[0])
	}
	return 0, len(r.queue) - 1, nil
}

func (r *reviewer) drain(j *job) {
	for ; j != nil && r.serving.Err() == nil; j = r.next() {
		if err := r.work(j); err != nil && r.serving.Err() == nil {
			r.log.Error("a review failed", "error", err)
		}
	}
}

func (r *reviewer) next() *job {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.queue = r.queue[1:]
	if len(r.queue) == 0 {
		return nil
	}
	return r.queue[0]
}

func (r *reviewer) work(j *job) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	made, err := r.stored(r.serving, j.key)
	if made != nil || err != nil {
		return err
	}
	engine.AwaitEndings(r.serving, j.game.Position())
	plies, sofar := []review.Ply{}, board.NewGame(j.game.Before(0))
	for _, m := range j.game.Moves() {
		plies = append(plies, review.Judge(sofar, m, r.search))
		sofar.Play(m)
		j.done.Add(1)
	}
	data, err := json.Marshal(plies)
	if err != nil {
		return err
	}
	// If the server is stopping, the searches were cut short, and this stores nothing.
	return r.store.SaveReview(r.serving, j.key, data)
}

func (r *reviewer) search(run board.Run, nodes int) (a engine.Analysis) {
	r.cores.Later(r.serving, func() { a = engine.Search(r.serving, run, engine.Limits{Nodes: nodes}) })
	return a
}
