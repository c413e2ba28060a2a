package felt

import (
	"time"

	"slapjack/game"
	"slapjack/game/phrase"
)

// DaysChoice is the time for each move, between two devices.
var DaysChoice = game.Choice{Name: "days", Label: "Time for a move, with a friend", Default: "0", Values: []game.Value{
	{Name: "0", Label: "Live"}, {Name: "1", Label: "1 day"}, {Name: "3", Label: "3 days"}, {Name: "7", Label: "7 days"},
}}

// TimeLeft words a time of up to some days, to the hour or in the last one to the minute.
func TimeLeft(d time.Duration) phrase.Message {
	hours := int((d + time.Minute) / time.Hour)
	switch {
	case hours >= 48:
		return phrase.Of("{Count} day || {Count} days", hours/24)
	case hours >= 1:
		return phrase.Of("{Count} hour || {Count} hours", hours)
	default:
		return phrase.Of("{Count} minute || {Count} minutes", max(1, int(d/time.Minute)))
	}
}
