package group_test

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"testing"
	"time"

	"slapjack/game"
	"slapjack/handlers/internal/sitetest"
)

// BenchmarkGroupPage times the whole page of a family of 200 with 10,000 games, then with 100,000.
// The games are between random pairs over the last year, and are stored as a table stores them.
func BenchmarkGroupPage(b *testing.B) {
	s := sitetest.New(b, sitetest.WithOldSentences) // proofreading would render each page twice
	v := s.Member("Ada")
	names := make([]string, 200)
	for i := range names {
		names[i] = fmt.Sprint("P", i)
	}
	page := newGroup(v, "family", names...)
	first, random := s.Player("P0").ID, rand.New(rand.NewPCG(1, 2))
	stored, tenth := 0, map[string]time.Duration{}
	for _, size := range []int{10_000, 100_000} {
		for ; stored < size; stored += 1000 {
			games := make([]game.Record, 1000)
			for i := range games {
				pair := random.Perm(len(names))
				games[i] = won(s, first+game.PlayerID(pair[0]), first+game.PlayerID(pair[1]), 200+random.IntN(500))
				games[i].Ended = time.Now().AddDate(0, 0, -random.IntN(365))
			}
			save(s, games...)
		}
		for _, query := range []string{"period=all", "period=month&game=slapjack"} {
			b.Run(fmt.Sprint(query, "/games=", size), func(b *testing.B) {
				for b.Loop() {
					answer := v.Open(http.MethodGet, page+"?"+query, "")
					_, err := io.Copy(io.Discard, answer.Body)
					if errors.Join(err, answer.Body.Close()) != nil || answer.StatusCode != http.StatusOK {
						b.Fatalf("%d: %v", answer.StatusCode, err)
					}
				}
				each := b.Elapsed() / time.Duration(b.N)
				if size == 10_000 {
					tenth[query] = each
				} else {
					b.ReportMetric(float64(each)/float64(tenth[query]), "x-a-tenth")
				}
			})
		}
	}
}
