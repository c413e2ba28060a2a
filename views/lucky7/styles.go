// Package lucky7 is how Lucky 7 looks. It is not for use outside this module.
package lucky7

import (
	_ "embed"
	"slices"

	"slapjack/public"
)

//go:embed lucky7.css
var css []byte

//go:embed falling.css
var fallingCSS []byte

var styles = public.Styles("lucky7", slices.Concat(css, fallingCSS))
