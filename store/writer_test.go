package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"slapjack/game"
	"slapjack/game/queue"
)

func TestResultsGoAheadOfOtherWriters(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newStore(t)
		ada := s.guest("ada")
		s.must(s.writer.Enter(s.ctx, queue.ForPage))
		var jobs sync.WaitGroup
		var seen []int
		for range 3 {
			jobs.Go(func() {
				s.must(s.transact(s.ctx, func(*transaction) error {
					seen = append(seen, s.count("games"))
					return nil
				}))
			})
		}
		synctest.Wait()
		jobs.Go(func() { s.save(record(game.Computer, ada, 0, game.Win)) })
		synctest.Wait()
		s.writer.Leave()
		jobs.Wait()
		s.want("results stored before each earlier job", seen, "[1 1 1]")
	})
}

func TestAWriteToALockedDatabaseEndsWithItsContext(t *testing.T) {
	s := newStore(t)
	other := connect(s.path, "_txlock=immediate")
	defer other.Close()
	lock, err := other.Begin()
	s.must(err)
	brief, cancel := context.WithTimeout(s.ctx, time.Millisecond)
	defer cancel()
	if err := s.exec(brief, `UPDATE site SET id = 'late'`); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("the write ended with %v", err)
	}
	s.must(lock.Rollback())
	s.must(s.exec(s.ctx, `UPDATE site SET id = id`))
	s.want("late writes", s.count("site WHERE id = 'late'"), "0")
}

func TestEvenAResultGivesUpWaiting(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newStore(t)
		s.must(s.writer.Enter(s.ctx, queue.ForPage))
		start := time.Now()
		err := s.SaveBatch(s.ctx, game.Batch{Journal: []byte("a move")})
		if !IsUnwritable(err) || time.Since(start) != longestWait {
			t.Errorf("after %v: %v", time.Since(start), err)
		}
	})
}

// veteran is a guest with many games against a rival, whose browser has just signed in to an account.
func (s *testStore) veteran(games int) (guest, account game.PlayerID) {
	guest, account = s.guest("laptop"), s.account("Ada")
	rival := s.guest("rival")
	records := make([]game.Record, games)
	for i := range records {
		records[i] = record(game.Here, guest, rival, game.Win, 300*time.Millisecond)
	}
	s.save(records...)
	s.must(s.SignIn(s.ctx, "laptop", 0, account))
	return guest, account
}

func TestAnAdoptionGoesInStepsAndIsFinishedAfterAFailure(t *testing.T) {
	s := newStore(t)
	guest, ada := s.veteran(2*gamesAtOnce + 50)
	_, err := s.write.Exec(fmt.Sprintf(`CREATE TRIGGER halt BEFORE UPDATE ON seats WHEN new.game_id > %d BEGIN SELECT raise(ABORT, 'halt'); END`, gamesAtOnce))
	s.must(err)
	if s.Adopt(s.ctx, "laptop", 0, guest) == nil {
		t.Fatal("the failure was not reported")
	}
	s.want("games moved by the first step", s.count(fmt.Sprint("seats WHERE player_id = ", ada)), fmt.Sprint(gamesAtOnce))
	_, err = s.write.Exec(`DROP TRIGGER halt`)
	s.must(err)
	s.must(s.finishChores(s.ctx))
	s.want("the account", s.summary(ada).Tallies, "[{here {250 0 0 250} 250 250}]")
	s.want("chores", s.count("chores"), "0")
}

func TestTheLogShrinksAfterALongRead(t *testing.T) {
	s := newStore(t)
	size := func() int64 {
		s.must(s.TrimLog(s.ctx))
		info, err := os.Stat(s.path + "-wal")
		s.must(err)
		return info.Size()
	}
	reading, err := s.read.Begin()
	s.must(err)
	_, err = reading.Exec(`SELECT * FROM site`)
	s.must(err)
	for range 3 {
		s.must(s.SaveBatch(s.ctx, game.Batch{Journal: make([]byte, walLimit/2)}))
	}
	s.want("grown while the read lasts", size() > walLimit, "true")
	s.must(reading.Rollback())
	s.want("afterwards", size(), "0")
}

// BenchmarkLongestWait stores results one after another while a long job runs, and reports the
// slowest beside the slowest of an equal number stored with nothing else to do.
func BenchmarkLongestWait(b *testing.B) {
	for b.Loop() {
		s := newStore(b)
		guest, ada := s.veteran(30_000)
		other := s.guest("other")
		slowest := func(more func(stored int) bool) (stored int, longest time.Duration) {
			for ; more(stored); stored++ {
				start := time.Now()
				s.save(record(game.Computer, other, 0, game.Win))
				longest = max(longest, time.Since(start))
			}
			return stored, longest
		}
		for _, job := range []struct {
			name string
			do   func() error
		}{
			{"adopt", func() error { return s.Adopt(s.ctx, "laptop", 0, guest) }},
			{"delete", func() error { return s.DeleteAccount(s.ctx, ada) }},
		} {
			running, done := context.WithCancel(s.ctx)
			go func() {
				defer done()
				if err := job.do(); err != nil {
					b.Error(err)
				}
			}()
			count, busy := slowest(func(int) bool { return running.Err() == nil })
			_, idle := slowest(func(stored int) bool { return stored < count })
			b.ReportMetric(busy.Seconds()*1000, job.name+"-ms")
			b.ReportMetric(idle.Seconds()*1000, job.name+"-idle-ms")
		}
	}
}
