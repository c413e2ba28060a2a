package public

import (
	"crypto/sha256"
	"encoding/xml"
	"fmt"
	"strings"
	"testing"

	"slapjack/game/cards"
)

func TestThirdPartyFilesAreUnmodified(t *testing.T) {
	for folder, count := range map[string]int{"third_party/htmx/": 2, handsSource: 7} {
		lines := strings.Split(strings.TrimSpace(string(join(folder+"SHA256SUMS"))), "\n")
		if len(lines) != count {
			t.Fatalf("%s has %d checksums", folder, len(lines))
		}
		for _, line := range lines {
			want, name, _ := strings.Cut(line, "  ")
			if got := fmt.Sprintf("%x", sha256.Sum256(join(folder+name))); got != want {
				t.Errorf("%s has changed", name)
			}
		}
	}
}

func TestEveryNumberCardHasItsNumberOfPips(t *testing.T) {
	var sprite struct {
		Faces []struct {
			ID   string `xml:"id,attr"`
			Uses []struct {
				Href string `xml:"href,attr"`
			} `xml:"use"`
		} `xml:"symbol"`
	}
	if err := xml.Unmarshal(Deck.Body(), &sprite); err != nil || len(sprite.Faces) != 2*cards.DeckSize {
		t.Fatalf("%d faces, %v", len(sprite.Faces), err)
	}
	for _, face := range sprite.Faces {
		c, err := cards.Parse(face.ID)
		if err != nil || c.Rank() > cards.Ten {
			continue
		}
		pips := -1 // one is in the corner
		for _, use := range face.Uses {
			if use.Href == "#suit-"+face.ID[1:] {
				pips++
			}
		}
		if pips != int(c.Rank()) {
			t.Errorf("%s has %d pips", c, pips)
		}
	}
}
