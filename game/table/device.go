package table

import (
	"hash/fnv"
	"slices"

	"slapjack/game/phrase"
	"slapjack/game/table/journal"
)

// rememberedBatches is how many of a device's batches can be sent again without being played again.
const rememberedBatches = 64

// device is what a table keeps about a browser that has played at it.
type device struct {
	// Batches has its latest ones. The last few may be unsaved.
	journal.Batches
	unsaved int
	// notice is why its last move was refused, until the game next changes.
	notice phrase.Message
}

func (r *record) findDevice(browser Browser) *device {
	for _, d := range r.Devices {
		if d.Browser == browser {
			return d
		}
	}
	return nil
}

func (r *record) device(browser Browser) *device {
	d := r.findDevice(browser)
	if d == nil {
		d = &device{Batches: journal.Batches{Browser: browser}}
		r.Devices = append(r.Devices, d)
	}
	return d
}

func hashOf(batch string) uint64 {
	h := fnv.New64a()
	_, _ = h.Write([]byte(batch)) // a hash takes everything
	return h.Sum64()
}

// remember notes a batch, and reports false if it was known.
func (d *device) remember(hash uint64) bool {
	if slices.Contains(d.Hashes, hash) {
		return false
	}
	if len(d.Hashes) == rememberedBatches {
		d.Hashes = slices.Delete(d.Hashes, 0, 1)
	}
	d.Hashes = append(d.Hashes, hash)
	d.unsaved = min(d.unsaved+1, rememberedBatches)
	return true
}

// takeUnsaved returns the batches that each device has sent since the last call.
func (r *record) takeUnsaved() (sent []journal.Batches) {
	for _, d := range r.Devices {
		if d.unsaved > 0 {
			sent = append(sent, journal.Batches{Browser: d.Browser, Hashes: slices.Clone(d.Hashes[len(d.Hashes)-d.unsaved:])})
			d.unsaved = 0
		}
	}
	return sent
}
