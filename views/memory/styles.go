// Package memory is how Memory looks. It is not for use outside this module.
package memory

import (
	_ "embed"

	"slapjack/public"
)

//go:embed memory.css
var css []byte

var styles = public.Styles("memory", css)
