package group_test

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"slices"
	"testing"
	"time"

	"slapjack/game"
	"slapjack/handlers/internal/sitetest"
)

// largeFamily has 200 members, and games between random pairs of them over the last year, stored as a table stores them.
// It returns a function that times one whole page.
func largeFamily(b *testing.B, games int) func(query string) time.Duration {
	s := sitetest.New(b, sitetest.WithOldSentences) // proofreading would render each page twice
	v := s.Member("Ada")
	names := make([]string, 200)
	for i := range names {
		names[i] = fmt.Sprint("P", i)
	}
	page := newGroup(v, "family", names...)
	first, random := s.Player("P0").ID, rand.New(rand.NewPCG(1, 2))
	for range games / 1000 {
		batch := make([]game.Record, 1000)
		for i := range batch {
			pair := random.Perm(len(names))
			batch[i] = won(s, first+game.PlayerID(pair[0]), first+game.PlayerID(pair[1]), 200+random.IntN(500))
			batch[i].Ended = time.Now().AddDate(0, 0, -random.IntN(365))
		}
		save(s, batch...)
	}
	return func(query string) time.Duration {
		start := time.Now()
		answer := v.Open(http.MethodGet, page+"?"+query, "")
		_, err := io.Copy(io.Discard, answer.Body)
		if errors.Join(err, answer.Body.Close()) != nil || answer.StatusCode != http.StatusOK {
			b.Fatalf("%d: %v", answer.StatusCode, err)
		}
		return time.Since(start)
	}
}

func medianMillis(times []time.Duration) float64 {
	slices.Sort(times)
	return times[len(times)/2].Seconds() * 1000
}

// BenchmarkGroupPage asks two sites in turn, so that whatever else the machine is doing slows both alike.
func BenchmarkGroupPage(b *testing.B) {
	small, large := largeFamily(b, 10_000), largeFamily(b, 100_000)
	for _, query := range []string{"period=all", "period=month&game=slapjack"} {
		b.Run(query, func(b *testing.B) {
			var tenth, whole []time.Duration
			for b.Loop() {
				tenth = append(tenth, small(query))
				whole = append(whole, large(query))
			}
			b.ReportMetric(medianMillis(tenth), "ms-at-10000")
			b.ReportMetric(medianMillis(whole), "ms-at-100000")
			b.ReportMetric(medianMillis(whole)/medianMillis(tenth), "x-a-tenth")
		})
	}
}
