package main

import (
	"bytes"
	"strconv"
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

// patched is a stream's last view, cut before each "<".
type patched [][]byte

// apply returns the view that a patch stands for.
func (last *patched) apply(patch []byte) []byte {
	var next patched
	for piece := range bytes.SplitSeq(patch[1:], []byte("<")) {
		run, _, _ := bytes.Cut(piece, []byte(">"))
		a, b, _ := bytes.Cut(run, []byte("+"))
		if from, err := strconv.Atoi(string(a)); err == nil {
			count, _ := strconv.Atoi(string(b))
			next = append(next, (*last)[from:from+count]...)
		} else {
			next = append(next, append([]byte("<"), piece...))
		}
	}
	*last = next
	return bytes.Join(next, nil)
}
