package stream

import (
	"bytes"
	"hash/maphash"
	"slices"
	"strconv"
)

var seed = maphash.MakeSeed()

// patcher leaves out of each view what the one before it had. A view is cut into pieces before
// every "<", and "<12+5>", which is never markup, stands for five pieces of the last one from
// number 12. It keeps only their hashes, since every open page has a patcher.
type patcher struct{ last []uint64 }

// patch appends to out the view, as a patch on the last.
func (p *patcher) patch(out, view []byte) []byte {
	var room [512]uint64 // most views fit, and then nothing is allocated
	hashes := room[:0]
	var from, count int
	for len(view) > 0 {
		end := len(view)
		nextTag := bytes.IndexByte(view[1:], '<')
		if nextTag >= 0 {
			end = 1 + nextTag
		}
		piece := view[:end]
		view = view[end:]
		hash := maphash.Bytes(seed, piece)
		hashes = append(hashes, hash)
		next := from + count
		if next < len(p.last) && p.last[next] == hash {
			count++
			continue
		}
		out = appendRun(out, from, count)
		from = next
		count = 0
		if p.find(hash, &from) {
			count = 1
		} else {
			out = append(out, piece...)
		}
	}
	p.last = append(p.last[:0], hashes...)
	return appendRun(out, from, count)
}

// find moves at to a piece of the last view. It looks ahead first, where a run is likeliest to go on.
func (p *patcher) find(hash uint64, at *int) bool {
	ahead := slices.Index(p.last[*at:], hash)
	if ahead >= 0 {
		*at += ahead
		return true
	}
	behind := slices.Index(p.last[:*at], hash)
	if behind >= 0 {
		*at = behind
	}
	return behind >= 0
}

func appendRun(out []byte, from, count int) []byte {
	if count == 0 {
		return out
	}
	out = strconv.AppendInt(append(out, '<'), int64(from), 10)
	return append(strconv.AppendInt(append(out, '+'), int64(count), 10), '>')
}
