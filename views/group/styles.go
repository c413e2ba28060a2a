// Package group is the pages of families and classes. It is not for use outside this module.
package group

import (
	_ "embed"

	"slapjack/public"
)

//go:embed group.css
var css []byte

var styles = public.Styles("group", css)
