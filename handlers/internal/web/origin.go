package web

import (
	"net"
	"net/http"
	"net/url"
	"strings"

	"slapjack/views/ui"
)

// AbsoluteURL is where the request's own browser finds a route.
func (s *Site) AbsoluteURL(r *http.Request, path string) *url.URL {
	u := &url.URL{Scheme: "http", Host: r.Host, Path: s.Base() + path}
	if r.TLS != nil {
		u.Scheme = "https"
	}
	if base := s.config.BaseURL; base != nil {
		u.Scheme, u.Host = base.Scheme, base.Host
	}
	return u
}

// SharedURL is where other devices find a route, if any can. A host who plays at the server's own
// keyboard has "localhost" in the address bar, which is of no use to a friend.
func (s *Site) SharedURL(r *http.Request, path string) (link string, reachable bool) {
	u := s.AbsoluteURL(r, path)
	reachable = s.config.BaseURL != nil || !isLoopback(u.Host)
	if !reachable && len(s.config.NetworkHosts) > 0 {
		u.Host, reachable = s.config.NetworkHosts[0], true
	}
	return u.String(), reachable
}

// Invitation is SharedURL for a page.
func (s *Site) Invitation(r *http.Request, path string) ui.Invitation {
	link, reachable := s.SharedURL(r, path)
	return ui.Invitation{URL: link, Front: strings.TrimSuffix(link, path), LoopbackOnly: !reachable}
}

func isLoopback(hostAndPort string) bool {
	host := (&url.URL{Host: hostAndPort}).Hostname()
	ip := net.ParseIP(host)
	return host == "localhost" || ip.IsLoopback() || ip.IsUnspecified()
}
