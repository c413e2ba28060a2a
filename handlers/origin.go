package handlers

import (
	"net"
	"net/http"
	"net/url"

	"slapjack/views"
)

// absoluteURL is where the request's own browser finds a route.
func (s *Server) absoluteURL(r *http.Request, path string) *url.URL {
	u := &url.URL{Scheme: "http", Host: r.Host, Path: s.bareSite.Base + path}
	if r.TLS != nil {
		u.Scheme = "https"
	}
	if base := s.config.BaseURL; base != nil {
		u.Scheme, u.Host = base.Scheme, base.Host
	}
	return u
}

// invitation is where other devices find a route. A host who plays at the server's own
// keyboard has "localhost" in the address bar, which is of no use to a friend.
func (s *Server) invitation(r *http.Request, path string) views.Invitation {
	u := s.absoluteURL(r, path)
	ip := net.ParseIP(u.Hostname())
	local := s.config.BaseURL == nil && (u.Hostname() == "localhost" || ip.IsLoopback() || ip.IsUnspecified())
	if local && len(s.config.NetworkHosts) > 0 {
		u.Host, local = s.config.NetworkHosts[0], false
	}
	return views.Invitation{URL: u.String(), LoopbackOnly: local}
}
