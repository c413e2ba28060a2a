package main

import (
	"bytes"
	"strconv"
	"sync"
	"time"
)

// view is what a player needs from a fragment to choose a move.
type view struct {
	version, turn, laid, winner int
	// size is that of the answer or the push.
	size int
	// slap is the verdict and the seat of the slap just judged, such as "good2".
	slap    string
	phase   string
	jack    bool
	arrived time.Time
}

func parseView(html []byte) view {
	attr := func(name string) string {
		_, after, _ := bytes.Cut(html, []byte(name+`="`))
		value, _, _ := bytes.Cut(after, []byte(`"`))
		return string(value)
	}
	number := func(name string) int {
		n, _ := strconv.Atoi(attr(name)) // a missing attribute is 0
		return n
	}
	top := bytes.LastIndex(html, []byte(`data-card="`))
	return view{
		size: len(html), slap: attr("data-slap"), version: number("data-version"), turn: number("data-turn"), laid: number("data-laid"), winner: number("data-winner"), phase: attr("data-phase"),
		jack: top >= 0 && html[top+len(`data-card="`)] == 'J', arrived: time.Now(),
	}
}

// patched is a stream's last view.
type patched struct{ html []byte }

// scratch is what a patch is applied with. Garbage would cost the shared cores as much as rendering does.
type scratch struct {
	html []byte
	// starts has where each piece of the last view begins, and then where the view ends.
	starts []int
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// apply returns the view that a patch stands for, which lasts until the next.
func (last *patched) apply(patch []byte) []byte {
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	s.html, s.starts = s.html[:0], s.starts[:0]
	for i, b := range last.html {
		if b == '<' {
			s.starts = append(s.starts, i)
		}
	}
	s.starts = append(s.starts, len(last.html))
	for piece := range bytes.SplitSeq(patch[1:], []byte("<")) {
		if piece[0] < '0' || piece[0] > '9' {
			s.html = append(append(s.html, '<'), piece...)
			continue
		}
		a, b, _ := bytes.Cut(bytes.TrimSuffix(piece, []byte(">")), []byte("+"))
		from, _ := strconv.Atoi(string(a)) // a run is always two numbers
		count, _ := strconv.Atoi(string(b))
		s.html = append(s.html, last.html[s.starts[from]:s.starts[from+count]]...)
	}
	last.html = append(last.html[:0], s.html...)
	return last.html
}
