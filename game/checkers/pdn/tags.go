package pdn

import (
	"slices"
	"strconv"
	"strings"

	"slapjack/game/phrase"
)

func (t Tag) namesake(o Tag) bool { return strings.EqualFold(t.Name, o.Name) }

func isFEN(t Tag) bool { return strings.EqualFold(t.Name, "FEN") && t.Value != "" }

// latestOfEach drops any tag that is given again. A result from before an Event that is given again
// was that of a game without moves.
func latestOfEach(tags []Tag) (kept []Tag) {
	event, result := Tag{Name: "Event"}, Tag{Name: "Result"}
	for i, t := range tags {
		stale := result.namesake(t) && slices.ContainsFunc(tags[:i], event.namesake) && slices.ContainsFunc(tags[i:], event.namesake)
		if !stale && !slices.ContainsFunc(tags[i+1:], t.namesake) {
			kept = append(kept, t)
		}
	}
	return kept
}

// splitAfterFEN parts a position's own tags from those of the next, which begin where a name comes again.
func splitAfterFEN(tags []Tag) (own, next []Tag) {
	end := slices.IndexFunc(tags, isFEN) + 1
	for end < len(tags) && !slices.ContainsFunc(tags[:end], tags[end].namesake) {
		end++
	}
	return tags[:end:end], tags[end:]
}

func checkGameType(t Tag) error {
	number, _, _ := strings.Cut(t.Value, ",")
	n, err := strconv.Atoi(strings.TrimSpace(number))
	if strings.EqualFold(t.Name, "GameType") && err == nil && n != 21 {
		return phrase.Error("GameType {Type} is another kind of draughts; English draughts is 21", n)
	}
	return nil
}
