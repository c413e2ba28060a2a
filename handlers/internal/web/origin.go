package web

import (
	"cmp"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"slapjack/views/ui"
)

// AbsoluteURL is where the request's own browser finds a route.
func (s *Site) AbsoluteURL(r *http.Request, path string) *url.URL {
	u := &url.URL{Scheme: "http", Host: r.Host, Path: s.Base() + path}
	if s.encrypted(r) {
		u.Scheme = "https"
	}
	base := s.config.BaseURL
	if base != nil {
		u.Scheme, u.Host = base.Scheme, base.Host
	}
	return u
}

// sharedOrigin is where other devices find the site, if any can. A host who plays at the server's own
// keyboard has "localhost" in the address bar, which is of no use to a friend.
func (s *Site) sharedOrigin(r *http.Request) (origin string, reachable bool) {
	settings, own := s.store.Site(), s.Origin(r)
	local := IsLoopback(r.Host)
	switch {
	case s.config.BaseURL != nil:
		return own, true
	case settings.Address != "":
		return settings.Address, true
	case !local && settings.Interface == "":
		return own, true
	}
	origins := s.Machine().Origins()
	picked := slices.IndexFunc(origins, func(o Origin) bool { return o.Interface == settings.Interface })
	switch {
	case picked >= 0:
		return origins[picked].URL.String(), true
	case !local:
		return own, true
	case len(origins) == 0:
		return own, false
	case s.Machine().InContainer():
		return cmp.Or(settings.Visited, own), settings.Visited != ""
	default:
		return origins[0].URL.String(), true
	}
}

// Origin is the scheme and the host of AbsoluteURL.
func (s *Site) Origin(r *http.Request) string {
	u := s.AbsoluteURL(r, "")
	return u.Scheme + "://" + u.Host
}

// Invitation is how other devices find a route.
func (s *Site) Invitation(r *http.Request, path string) ui.Invitation {
	origin, reachable := s.sharedOrigin(r)
	front := origin + s.Base()
	invite := ui.Invitation{URL: front + path, Front: front, LoopbackOnly: !reachable, Local: IsLoopback(r.Host)}
	if !reachable {
		invite.Hosts, _ = s.store.HostNames(r.Context()) // the page has words that need no name
	}
	return invite
}

// IsLoopback tells whether a host, with or without a port, means the reader's own computer.
func IsLoopback(hostAndPort string) bool {
	host := (&url.URL{Host: hostAndPort}).Hostname()
	ip := net.ParseIP(host)
	return strings.TrimSuffix(host, ".") == "localhost" || ip.IsLoopback() || ip.IsUnspecified()
}
