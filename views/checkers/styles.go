// Package checkers is how Checkers looks. It is not for use outside this module.
package checkers

import (
	_ "embed"

	"slapjack/public"
)

//go:embed checkers.css
var css []byte

//go:embed review.css
var reviewCSS []byte

var (
	styles       = public.Styles("checkers", css)
	reviewStyles = public.Styles("review", reviewCSS)
)
