// Package trainer is how the slap trainer looks. It is not for use outside this module.
package trainer

import (
	_ "embed"

	"slapjack/public"
)

// The trainer's routes.
const (
	Path      = "/trainer"
	RoundPath = Path + "/round"
)

// PathOf is the address of a round, and then of its report.
func PathOf(id string) string { return RoundPath + "?id=" + id }

var (
	//go:embed trainer.css
	css    []byte
	styles = public.Styles("trainer", css)
)
