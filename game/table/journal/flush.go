package journal

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"slapjack/game"
)

// One transaction takes this many results and whole tables, so that none holds the database long.
const (
	resultsAtOnce = 40
	tablesAtOnce  = 100
)

// flush writes everything that is queued, what is hurried first. What fails is queued again.
func (w *Writer) flush(ctx context.Context, checkpoint bool) error {
	if checkpoint {
		for t := range w.inJournal {
			t.Rewrite()
		}
	}
	// The journal goes with the last transaction, after a checkpoint has dropped the old ones.
	waiting := w.take(&w.queue)
	journal := make([]Parcel, 0, len(waiting))
	for {
		var whole []Parcel
		waiting = append(w.take(&w.hurried), waiting...)
		for results := 0; len(waiting) > 0 && results < resultsAtOnce && len(whole) < tablesAtOnce; waiting = waiting[1:] {
			p, queued := waiting[0].Pack()
			switch {
			case queued && p.Whole:
				whole = append(whole, p)
				results += len(p.Results)
			case queued:
				journal = append(journal, p)
			}
		}
		if len(waiting) == 0 {
			return w.deliver(ctx, append(whole, journal...), checkpoint)
		}
		if err := w.deliver(ctx, whole, false); err != nil {
			sendBack(journal)
			w.Enqueue(waiting...)
			return err
		}
	}
}

func sendBack(parcels []Parcel) {
	for _, p := range parcels {
		p.Table.Returned(p)
	}
}

// deliver stores some parcels in one transaction, and tells their tables how that went.
func (w *Writer) deliver(ctx context.Context, parcels []Parcel, checkpoint bool) error {
	if len(parcels) == 0 && !checkpoint {
		return nil
	}
	batch := w.batchOf(parcels)
	batch.Checkpoint, batch.SetAside = checkpoint, w.unreadable
	setAside, err := w.save(ctx, batch)
	if err != nil {
		w.failures.Add(1)
		sendBack(parcels)
		return fmt.Errorf("saving %d tables: %w", len(parcels), err)
	}
	w.unreadable = nil
	w.mu.Lock()
	for _, r := range batch.Results {
		delete(w.unsaved, r.ID)
	}
	w.mu.Unlock()
	for _, p := range parcels {
		if p.Whole {
			p.Table.Delivered(p, Receipt{setAside, batch.Honours})
		}
	}
	return nil
}

func (w *Writer) batchOf(parcels []Parcel) game.Batch {
	batch := game.Batch{Tables: map[string][]byte{}, Slow: map[string]game.SlowTable{}, Honours: map[string][]game.Honours{}}
	journal := make([]Progress, 0, len(parcels))
	for _, p := range parcels {
		batch.Results = append(batch.Results, p.Results...)
		if p.Slow != nil {
			batch.Slow[p.Progress.Code], batch.Uptime = *p.Slow, p.Uptime
		}
		if p.Whole {
			batch.Tables[p.Progress.Code] = p.State
			delete(w.inJournal, p.Table)
		} else {
			journal = append(journal, p.Progress)
			w.inJournal[p.Table] = struct{}{}
		}
	}
	if len(journal) > 0 {
		batch.Journal = Encode(journal)
	}
	return batch
}

// save stores a batch, after setting aside each part that the database rejects. It returns their keys.
func (w *Writer) save(ctx context.Context, b game.Batch) (setAside map[string]bool, err error) {
	setAside = map[string]bool{}
	for {
		err := w.store.SaveBatch(ctx, b)
		r, rejected := errors.AsType[*game.Rejection](err)
		if !rejected || setAside[r.Key] {
			return setAside, err
		}
		w.log.Error("the database rejected a "+string(r.Kind)+", which is set aside to be tried again", "key", r.Key, "error", r.Err)
		setAside[r.Key] = true
		data := b.Tables[r.Key]
		delete(b.Tables, r.Key)
		i := slices.IndexFunc(b.Results, func(result game.Record) bool { return result.ID == r.Key })
		if i >= 0 {
			data = Encode(b.Results[i])
			b.Results = slices.Concat(b.Results[:i], b.Results[i+1:])
		}
		if data != nil {
			b.SetAside = append(b.SetAside, game.Aside{Kind: r.Kind, Key: r.Key, Data: data, Cause: r.Err.Error()})
		}
	}
}
