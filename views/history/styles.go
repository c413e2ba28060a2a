// Package history is histories, profiles, replays and the leaderboard. It is not for use outside this module.
package history

import (
	_ "embed"

	"slapjack/public"
)

//go:embed history.css
var css []byte

var styles = public.Styles("history", css)
