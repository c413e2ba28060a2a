package history

import (
	"time"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/store"
)

const (
	// reelLength is how many steps are kept from one playing of a log.
	reelLength = 200
	// reelsKept is enough for a class in which everyone reads another replay.
	reelsKept = 64
)

type reelKey struct {
	game   string
	number int
}

// reel is a stretch of a finished game, as a watcher saw it.
type reel struct {
	options game.Options
	frames  []frame
	// last is the game's last step, and end its view.
	last int
	end  game.View
	// broken says that the log does not replay.
	broken bool
}

type frame struct {
	view game.View
	// wait is the time until the next step.
	wait time.Duration
}

// frame returns a step, or the last if the game has fewer.
func (r reel) frame(step int) frame {
	if step > r.last {
		return frame{view: r.end}
	}
	return r.frames[step%reelLength]
}

// reelAt returns the reel that has a step.
func (r *Routes) reelAt(c echo.Context, g store.Game, rules *game.Rules, step int) (reel, error) {
	key := reelKey{g.ID, step / reelLength}
	if !r.reels.Contains(key) {
		if err := r.Site.Heavy(c); err != nil {
			return reel{}, err
		}
	}
	// A reader who was ahead in the queue may have made it.
	if found, kept := r.reels.Get(key); kept {
		return found, nil
	}
	tape, err := r.Store.Tape(c.Request().Context(), g)
	if err != nil {
		return reel{}, err
	}
	made := film(rules, tape, key.number)
	r.reels.Add(key, made)
	return made, nil
}

func film(rules *game.Rules, tape game.Tape, number int) reel {
	r := reel{options: tape.Options, last: -1}
	var before time.Duration
	end, err := rules.Replay(tape, func(state game.State, now time.Duration) {
		if r.last >= 0 && r.last/reelLength == number {
			r.frames[len(r.frames)-1].wait = now - before
		}
		r.last++
		if r.last/reelLength == number {
			r.frames = append(r.frames, frame{view: state.View(game.Nobody)})
		}
		before = now
	})
	r.broken = err != nil
	if !r.broken {
		r.end = end.View(game.Nobody)
	}
	return r
}
