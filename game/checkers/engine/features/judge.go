package features

import "slapjack/game/checkers/board"

// lanes holds a 16-bit number for each neuron, four to a word, so that one addition serves four.
type lanes [Neurons / 4]uint64

// laneTops is the top bit of each lane in a word.
const laneTops = 0x8000_8000_8000_8000

// Packed is weights that are arranged for speed. It never changes, so judges can share it.
type Packed struct {
	features [Count]Weight
	in       [Inputs]lanes
	out      [Neurons / 4][4]int64
}

// Pack prepares the weights for judging.
func (w *Weights) Pack() *Packed {
	p := &Packed{features: w.Features}
	for n := range Neurons {
		p.out[n/4][n%4] = int64(w.Network.Out[n])
		for i := range Inputs {
			p.in[i][n/4] += uint64(w.Network.In[i][n]) << (16 * (n % 4))
		}
	}
	return p
}

// Judge scores positions. It keeps the neurons' sums for the last position with each colour to
// move, since the next usually differs by only a few pieces.
type Judge struct {
	weights *Packed
	sheet   Sheet
	last    [2]sums
}

// sums is what each neuron adds up to for some input.
type sums struct {
	planes Planes
	lanes  lanes
}

// Judge returns a judge for one goroutine.
func (p *Packed) Judge() Judge { return Judge{weights: p} }

// Score judges a position for the side to move, in hundredths of a man.
func (j *Judge) Score(p board.Position) int {
	s, last := &j.sheet, &j.last[p.Turn]
	s.Describe(p)
	if s.Rout {
		return s.Base
	}
	last.update(s.Planes, &j.weights.in)
	score := s.Base + j.weights.featureScore(s) + j.weights.networkScore(&last.lanes)
	if s.Damping > 1 {
		score /= s.Damping
	}
	return score
}

func (p *Packed) featureScore(s *Sheet) int {
	early, late := 0, 0
	for _, f := range s.Mover.All() {
		early, late = early+int(p.features[f].Early), late+int(p.features[f].Late)
	}
	for _, f := range s.Waiter.All() {
		early, late = early-int(p.features[f].Early), late-int(p.features[f].Late)
	}
	return (early*s.Pieces + late*(FullBoard-s.Pieces)) / (FullBoard * Grain)
}

func (p *Packed) networkScore(sums *lanes) int {
	var total int64
	for i, word := range sums {
		// Raised by half its range, no lane borrows from the next, and its top bit says it is not negative.
		word += laneTops
		positive := word & laneTops
		word &= positive - positive>>15
		a, b, c, d := int64(uint16(word)), int64(uint16(word>>16)), int64(uint16(word>>32)), int64(word>>48)
		out := &p.out[i]
		total += a*a*out[0] + b*b*out[1] + c*c*out[2] + d*d*out[3]
	}
	return int(total / (Unit * Unit * Unit))
}

// update takes out the inputs that have gone off, and adds those that have come on.
func (s *sums) update(planes Planes, in *[Inputs]lanes) {
	for plane, now := range planes {
		before := s.planes[plane]
		for gone := before &^ now; gone != 0; gone &= gone - 1 {
			s.lanes.subtract(&in[inputOf(plane, gone)])
		}
		for come := now &^ before; come != 0; come &= come - 1 {
			s.lanes.add(&in[inputOf(plane, come)])
		}
	}
	s.planes = planes
}

func (l *lanes) add(other *lanes) {
	for i := 0; i < len(l)-3; i += 4 {
		l[i] += other[i]
		l[i+1] += other[i+1]
		l[i+2] += other[i+2]
		l[i+3] += other[i+3]
	}
}

func (l *lanes) subtract(other *lanes) {
	for i := 0; i < len(l)-3; i += 4 {
		l[i] -= other[i]
		l[i+1] -= other[i+1]
		l[i+2] -= other[i+2]
		l[i+3] -= other[i+3]
	}
}
