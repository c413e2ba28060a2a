package room

import (
	"cmp"
	"slices"
	"time"
)

// LongestWait is how long a free player waits for a new rival, before meeting the last one again
// or being offered a bot.
const LongestWait = 20 * time.Second

// TableSizes shares some players among as few tables as hold them, with at most one between the
// largest and the smallest.
func TableSizes(players, most int) []int {
	sizes := make([]int, (players+most-1)/most)
	for i := range players {
		sizes[i%len(sizes)]++
	}
	return sizes
}

// Free is a player in an arena who has no game.
type Free struct {
	ID, LastRival MemberID
	Points        int
	Waited        time.Duration
}

func justMet(a, b Free) bool { return a.LastRival == b.ID || b.LastRival == a.ID }

// Pair matches free players. Whoever has waited longest chooses first, and takes the nearest in
// points. Last rivals meet again only if nobody else is free or, within LongestWait, is coming.
func Pair(free []Free, othersComing bool) (pairs [][2]Free, left []Free) {
	queue := slices.SortedStableFunc(slices.Values(free), func(a, b Free) int { return cmp.Compare(b.Waited, a.Waited) })
	for len(queue) > 0 {
		me, best := queue[0], -1
		queue = queue[1:]
		gap := func(i int) int { return max(queue[i].Points-me.Points, me.Points-queue[i].Points) }
		for i, other := range queue {
			if !justMet(me, other) && (best < 0 || gap(i) < gap(best)) {
				best = i
			}
		}
		if best < 0 {
			left = append(left, me)
		} else {
			pairs = append(pairs, [2]Free{me, queue[best]})
			queue = slices.Delete(queue, best, best+1)
		}
	}
	if len(left) < 2 {
		return pairs, left
	}
	a, b := left[0], left[1]
	for i, p := range slices.Backward(pairs) {
		for side := range p {
			c, d := p[side], p[1-side]
			if !justMet(a, c) && !justMet(b, d) {
				pairs[i] = [2]Free{a, c}
				return append(pairs, [2]Free{b, d}), left[2:]
			}
		}
	}
	if (othersComing || len(pairs) > 0) && a.Waited < LongestWait {
		return pairs, left
	}
	return append(pairs, [2]Free{a, b}), left[2:]
}
