package solver

import (
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"slapjack/game/cards"
)

// The peek tells something about the hole card, and so about every later draw. Rather than
// correct each draw, a sheet works with "worth": the expected gain, counting a round in which
// the dealer has a natural as nothing. Draws then have their plain chances, the best play is
// the same, and one division by the chance of no natural turns a worth into a value.

// sheet remembers the worth of hands against one up-card. It fills in only what is asked for.
type sheet struct {
	up   cards.Rank
	shoe shoe // without the up-card

	mu     sync.Mutex
	dealer *dealer
	// known has the worths of unsplit hands at 0, and of split hands at the pair's value.
	known [cards.Ten + 1][]worth
}

// worth is 0 where it has not been worked out yet.
type worth struct{ stand, hit float64 }

func newSheet(r Rules, full shoe, up cards.Rank) *sheet {
	return &sheet{up: up, shoe: full.without(up), dealer: newDealer(r, up)}
}

type sheetKey struct {
	decks      int
	hitsSoft17 bool
	up         cards.Rank
}

// A sheet that is full takes about 200 KB. The three tables need 30.
var sheets = newCache[sheetKey, *sheet](64)

func (r Rules) sheet(up cards.Rank) *sheet {
	up = Value(up)
	return sheets.get(sheetKey{r.Decks, r.HitsSoft17, up}, func() *sheet { return newSheet(r, fullShoe(r.Decks), up) })
}

type cache[K comparable, V any] struct{ *lru.Cache[K, V] }

func newCache[K comparable, V any](size int) cache[K, V] {
	c, _ := lru.New[K, V](size) // fails only for a size below 1
	return cache[K, V]{c}
}

func (c cache[K, V]) get(key K, build func() V) V {
	value, ok := c.Get(key)
	if !ok {
		value = build()
		raced, lost, _ := c.PeekOrAdd(key, value)
		if lost {
			return raced
		}
	}
	return value
}

// values returns the value of each play.
func (sh *sheet) values(r Rules, s Situation, plays []Play) Options {
	sh.mu.Lock()
	defer sh.mu.Unlock()
	var pair cards.Rank
	drawn := s.Hand
	if s.AfterSplit {
		pair, drawn = Value(s.Hand[0]), s.Hand[1:]
	}
	w, at := sh.walk(pair), uint16(0)
	for _, c := range drawn {
		w.shoe.remove(Value(c))
		at = w.draws[at].next[Value(c)]
	}
	noNatural := w.shoe.noNatural(sh.up)
	options := make(Options, len(plays))
	for i, p := range plays {
		o := Option{Play: p}
		switch {
		case p == Stand && s.Natural():
			o.Value = r.Natural.ratio()
		case p == Stand:
			o.Value = w.stand(at) / noNatural
		case p == Hit:
			o.Value = w.hit(at) / noNatural
		case p == Double:
			o.Value = w.double(at) / noNatural
		case p == Split:
			o.Value = sh.split(Value(s.Hand[0])) / noNatural
		case p == Surrender:
			o.Value = -0.5
		}
		options[i] = o
	}
	return options
}

// split is twice one hand, played best with both cards of the pair out of the shoe.
func (sh *sheet) split(pair cards.Rank) float64 {
	w := sh.walk(pair)
	if pair == cards.Ace {
		return 2 * w.afterCard(0, (*walk).stand)
	}
	return 2 * w.afterCard(0, func(w *walk, at uint16) float64 { return max(w.best(at), w.double(at)) })
}

// walk is a way through the hands that can follow a start. Its shoe always lacks the cards of
// the draw that it is at.
type walk struct {
	*sheet
	shoe   shoe
	start  Total
	draws  []draw
	worths []worth
}

// walk starts with no cards, or with one card of a split pair.
func (sh *sheet) walk(pair cards.Rank) *walk {
	w := &walk{sheet: sh, shoe: sh.shoe, draws: allDraws()}
	if pair != 0 {
		w.shoe, w.start = w.shoe.without(pair, pair), Total{}.With(pair)
	}
	if sh.known[pair] == nil {
		sh.known[pair] = make([]worth, len(drawsAfter(w.start)))
	}
	w.worths = sh.known[pair]
	return w
}

func (w *walk) total(at uint16) Total { return w.start.plus(w.draws[at].total) }

// stand wins unless the dealer ends level or higher, so lower totals need not be summed.
func (w *walk) stand(at uint16) float64 {
	known := &w.worths[at].stand
	if *known == 0 {
		points := w.total(at).Points()
		*known = w.shoe.noNatural(w.up)
		for i, chance := range w.dealer.chances(&w.shoe, points) {
			if 17+i > points {
				chance *= 2
			}
			*known -= chance
		}
	}
	return *known
}

func (w *walk) hit(at uint16) float64 {
	known := &w.worths[at].hit
	if *known == 0 {
		*known = w.afterCard(at, (*walk).best)
	}
	return *known
}

func (w *walk) double(at uint16) float64 { return 2 * w.afterCard(at, (*walk).stand) }

// best is the better of hitting and standing. A card drawn leaves the dealer's chances the
// same on average, so it never helps 21, and never hurts a hand below 17 that cannot bust.
func (w *walk) best(at uint16) float64 {
	t := w.total(at)
	switch {
	case t.Points() == 21:
		return w.stand(at)
	case t.pips <= 11 && t.Points() < 17:
		return w.hit(at)
	default:
		return max(w.stand(at), w.hit(at))
	}
}

// afterCard is the worth of taking a card and, unless it busts, going on with then.
func (w *walk) afterCard(at uint16, then func(*walk, uint16) float64) float64 {
	room := 21 - w.total(at).pips
	sum := 0.0
	for v := cards.Ace; v <= cards.Ten; v++ {
		left := w.shoe.left[v]
		if left == 0 {
			continue
		}
		w.shoe.remove(v)
		if int(v) > room {
			sum -= float64(left) * w.shoe.noNatural(w.up)
		} else {
			sum += float64(left) * then(w, w.draws[at].next[v])
		}
		w.shoe.putBack(v)
	}
	return sum / float64(w.shoe.size)
}
