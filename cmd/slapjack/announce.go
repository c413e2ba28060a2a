package main

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"rsc.io/qr"

	"slapjack/handlers"
	"slapjack/store"
)

// welcome says where the site and its data are, and opens it for a person at a desktop.
func (s *server) welcome(ctx context.Context, db *store.Store, claimPath string) error {
	hosted, err := db.HasHost(ctx)
	if err != nil {
		return err
	}
	local, public := s.localOrigin(), ""
	base := s.config.BaseURL
	if base != nil {
		public = base.String()
		local += base.Path + "/"
	}
	if s.https.domain != nil {
		local = public + "/"
	}
	link := local
	if !hosted {
		link = cmp.Or(public, local) + claimPath
	}
	if err := noteAddress(s.t.data, link); err != nil {
		s.config.Log.Warn("the site's address could not be noted, so a second start will not find it", "error", err)
	}

	s.t.printf("SlapJack is ready at %s\nIts data is in %s\n", local, db.Dir())
	if db.IsNew() {
		s.t.printf("That database is new and empty. To use one that you already have, name its directory with --data\n")
	}
	s.t.printf("%s\n", describeTimeZone(time.Now().In(store.Zone())))
	s.announceReach(db.Site(), public)
	if !hosted {
		s.t.printf("This site has no host yet. To become it, open this link, which works once:\n%s\n", link)
	}
	if s.flags.opensBrowser(s.t) {
		s.t.printf("Keep this window open while you play. Closing it stops the site, and nothing is lost.\n")
		go openBrowser(s.t, link)
	}
	return nil
}

func (s *server) announceReach(settings *store.SiteSettings, public string) {
	origins := s.Origins()
	switch {
	case settings.Address != "":
		s.t.printf("People reach it at %s/\n", cmp.Or(public, settings.Address))
	case s.addr().IP.IsLoopback() && s.gate.fixed:
		s.t.printf("Only this computer can reach it. For other devices, start it with --addr :%d\n", s.addr().Port)
	case s.addr().IP.IsLoopback():
		s.t.printf("Only this computer can reach it. A host can let other devices in, under Host and then Settings.\n")
	case s.InContainer():
		s.t.printf("It runs in a container, so other devices use the address of the computer that the container is on.\n")
	case len(origins) == 0:
		s.t.printf("Other devices can reach it once this computer is on a network.\n")
	default:
		first := origins[max(0, slices.IndexFunc(origins, func(o handlers.Origin) bool { return o.Interface == settings.Interface }))]
		s.t.printf("Other devices on the network can use %s\n%s", &first.URL, terminalQR(first.URL.String()))
	}
	if settings.Encryption == store.SelfSigned && (s.https.everyone || len(origins) > 0) {
		s.t.printf("Browsers warn that the connection is not private, since nobody vouches for this certificate. Chrome does so again each week.\n" +
			"It is still encrypted. Choose Advanced or Show details, and go on to the site.\n")
	}
}

// terminalQR draws two rows of a code on each line. It sets its own colours, since a terminal's may be dark or light.
func terminalQR(text string) string {
	const (
		quietZone    = 4
		blackOnWhite = "\x1b[38;5;16m\x1b[48;5;231m"
		reset        = "\x1b[0m"
	)
	code, err := qr.Encode(text, qr.L)
	if err != nil {
		return ""
	}
	blocks := map[[2]bool]string{{true, true}: "█", {true, false}: "▀", {false, true}: "▄", {false, false}: " "}
	var b strings.Builder
	for y := -quietZone; y < code.Size+quietZone; y += 2 {
		b.WriteString(blackOnWhite)
		for x := -quietZone; x < code.Size+quietZone; x++ {
			b.WriteString(blocks[[2]bool{code.Black(x, y), code.Black(x, y+1)}])
		}
		b.WriteString(reset + "\n")
	}
	return b.String()
}
