package lessons

import (
	"encoding/binary"
	"slices"
	"strconv"
	"strings"

	"slapjack/game"
	"slapjack/game/blackjack"
	"slapjack/game/cards"
	"slapjack/game/phrase"
)

const (
	countingDecks = 2
	// countingCut is where the drill's shoe ends. A whole shoe would always end on 0.
	countingCut = 80
)

// DealSizes lists how many cards the counting drill can deal at a time.
var DealSizes = []int{5, 10, 20}

// Deal is some cards of the counting drill. Its shoe follows from a number, so a URL can hold it.
type Deal struct {
	Shoe uint32
	// From is the number of cards dealt before.
	From, Size int
}

// Check tells why a deal cannot be.
func (d Deal) Check() error {
	if !slices.Contains(DealSizes, d.Size) {
		return phrase.Error("size must be one of {Sizes}", DealSizes)
	}
	if d.From < 0 || d.From > countingCut-d.Size {
		return phrase.Error("from must be 0 to {Most}", countingCut-d.Size)
	}
	return nil
}

// Cards returns the deal, and the count of the shoe before and after it.
func (d Deal) Cards() (dealt []cards.Card, before, after blackjack.Count) {
	var seed game.Seed
	binary.LittleEndian.PutUint32(seed[:], d.Shoe)
	shoe := cards.Decks(countingDecks)
	cards.NewShuffler(seed).Shuffle(shoe)
	after.Unseen = len(shoe)
	for i, c := range shoe[:d.From+d.Size] {
		if i == d.From {
			before = after
		}
		after.See(c)
	}
	return shoe[d.From : d.From+d.Size], before, after
}

// Next is the deal that follows, from a new shoe once this one is spent.
func (d Deal) Next() Deal {
	d.From += d.Size
	if d.Check() != nil {
		d.Shoe, d.From = d.Shoe+1, 0
	}
	return d
}

// shoesKept is further back than anyone goes with the Back button.
const shoesKept = 20

// Counted tallies an answer, unless its cards have been answered, and so shown, before.
func (p *Progress) Counted(d Deal, right bool) {
	i := slices.IndexFunc(p.Shoes, func(last Deal) bool { return last.Shoe == d.Shoe })
	if i >= 0 {
		if d.From < p.Shoes[i].From+p.Shoes[i].Size {
			return
		}
		p.Shoes = slices.Delete(p.Shoes, i, i+1)
	}
	p.Shoes = append(p.Shoes[max(0, len(p.Shoes)-shoesKept+1):], d)
	p.Counting.Add(right)
}

// ParseCount reads a count as people type it: "3", "+3", "− 2".
func ParseCount(text string) (int, error) {
	plain := strings.NewReplacer("−", "-", "–", "-").Replace(strings.Join(strings.Fields(text), ""))
	n, err := strconv.ParseInt(plain, 10, 16)
	if err != nil {
		return 0, phrase.Error("a count is a whole number, such as 3, 0 or -2")
	}
	return int(n), nil
}
