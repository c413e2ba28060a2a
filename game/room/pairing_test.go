package room

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"slapjack/game"
)

func TestTablesAreFewAndEven(t *testing.T) {
	for players := 1; players <= MostMembers; players++ {
		for most := 1; most <= 8; most++ {
			sizes, seated := TableSizes(players, most), 0
			for _, size := range sizes {
				seated += size
			}
			if seated != players || slices.Max(sizes) > most || slices.Max(sizes)-slices.Min(sizes) > 1 || (len(sizes)-1)*most >= players {
				t.Fatalf("%d players, at most %d a table: %v", players, most, sizes)
			}
		}
	}
}

func TestPairing(t *testing.T) {
	a, b := Free{ID: 1, LastRival: 2, Points: 4, Waited: time.Second}, Free{ID: 2, LastRival: 1, Points: 4}
	c, d, tired := Free{ID: 3, Points: 9}, Free{ID: 4, Points: 5}, Free{ID: 1, LastRival: 2, Waited: LongestWait}
	for name, test := range map[string]struct {
		free   []Free
		coming bool
		want   [][2]Free
	}{
		"the nearest in points who is new":   {[]Free{a, b, c, d}, false, [][2]Free{{a, d}, {b, c}}},
		"last rivals wait for someone else":  {[]Free{a, b}, true, nil},
		"but not for ever":                   {[]Free{tired, b}, true, [][2]Free{{tired, b}}},
		"nor when there is nobody to expect": {[]Free{a, b}, false, [][2]Free{{a, b}}},
	} {
		if got, _ := Pair(test.free, test.coming); !slices.Equal(got, test.want) {
			t.Errorf("%s: %v, want %v", name, got, test.want)
		}
	}
}

// runner is a player in a simulated arena.
type runner struct {
	Entry
	Free
	busyUntil time.Duration
	outcomes  []game.Outcome
}

// simulate plays an arena second by second, and checks each pairing.
func simulate(t *testing.T, rng *rand.Rand) []*runner {
	runners := make([]*runner, 2+rng.IntN(MostMembers-1)>>rng.IntN(4))
	for i := range runners {
		runners[i] = &runner{Free: Free{ID: MemberID(i + 1)}, busyUntil: time.Duration(rng.IntN(3)*rng.IntN(60)) * time.Second}
	}
	for now := time.Duration(0); now < 5*time.Minute; now += time.Second {
		var free []Free
		for _, r := range runners {
			if r.Points, r.Waited = r.Entry.Points, now-r.busyUntil; r.Waited >= 0 {
				free = append(free, r.Free)
			}
		}
		pairs, left := Pair(free, len(free) < len(runners))
		placed := map[MemberID]bool{}
		for _, f := range slices.Concat(left, flatten(pairs)) {
			placed[f.ID] = true
		}
		if len(placed) != len(free) || 2*len(pairs)+len(left) != len(free) {
			t.Fatalf("%v became %v and %v", free, pairs, left)
		}
		if len(left) > 1 && slices.ContainsFunc(left, func(f Free) bool { return f.Waited >= LongestWait }) {
			t.Fatalf("%v are left waiting beside each other", left)
		}
		for _, p := range pairs {
			if justMet(p[0], p[1]) && len(runners) > 2 && max(p[0].Waited, p[1].Waited) < LongestWait {
				t.Fatalf("%v meet again at once", p)
			}
			outcomes := [][2]game.Outcome{{game.Win, game.Loss}, {game.Loss, game.Win}, {game.Draw, game.Draw}}[rng.IntN(5)/2]
			ends := now + time.Duration(1+rng.IntN(60))*time.Second
			for side, f := range p {
				r := runners[f.ID-1]
				r.busyUntil, r.LastRival, r.outcomes = ends, p[1-side].ID, append(r.outcomes, outcomes[side])
				r.Count(game.Score{Outcome: outcomes[side]}, r.LastRival)
			}
		}
	}
	return runners
}

func flatten(pairs [][2]Free) (all []Free) {
	for _, p := range pairs {
		all = append(all, p[:]...)
	}
	return all
}

func TestSimulatedArenasAddUp(t *testing.T) {
	for seed := range uint64(200) {
		runners := simulate(t, rand.New(rand.NewPCG(seed, 1)))
		var ids []MemberID
		for _, r := range runners {
			want := 0
			for i, outcome := range r.outcomes {
				points := map[game.Outcome]int{game.Win: 2, game.Draw: 1}[outcome]
				if want += points; i >= 2 && r.outcomes[i-1] == game.Win && r.outcomes[i-2] == game.Win {
					want += points
				}
			}
			if ids = append(ids, r.ID); r.Entry.Points != want || r.Games != len(r.outcomes) || r.Games == 0 {
				t.Fatalf("seed %d: %v gave %+v, want %d points", seed, r.outcomes, r.Tally, want)
			}
		}
		entry := func(id MemberID) Entry { return runners[id-1].Entry }
		for _, champion := range Leaders(ArenaStandings(ids, entry, 0)) {
			final := ArenaStandings(ids, entry, champion)
			if final[0].ID != champion || final[1].Place != 2 || !slices.IsSortedFunc(final, func(a, b Placed) int { return entry(b.ID).Points - entry(a.ID).Points }) {
				t.Fatalf("seed %d: with champion %d, the standings are %v", seed, champion, final)
			}
		}
	}
}
