// Package account is the pages about who someone is. It is not for use outside this module.
package account

import (
	_ "embed"

	"slapjack/public"
)

//go:embed account.css
var css []byte

var styles = public.Styles("account", css)
