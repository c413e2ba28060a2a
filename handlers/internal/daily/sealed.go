package daily

import (
	"net/http"

	"slapjack/game/phrase"
	"slapjack/handlers/internal/web"
	"slapjack/store"
)

// Withhold refuses the replay of a game that others may still have to play.
func Withhold(g store.Game) error {
	if g.Sealed() {
		return web.Refuse(http.StatusForbidden, "Not until tomorrow", phrase.Of("This game is today’s challenge, so its replay opens when the day ends."))
	}
	return nil
}
