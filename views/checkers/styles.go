// Package checkers is how Checkers looks. It is not for use outside this module.
package checkers

import (
	_ "embed"

	"slapjack/public"
)

//go:embed checkers.css
var css []byte

var styles = public.Styles("checkers", css)
