package web

import (
	"net"
	"net/http"
	"net/netip"
	"strings"
	"time"

	"github.com/labstack/echo/v4"
	"golang.org/x/time/rate"
)

// ParseProxies reads addresses and networks. It returns the first text that is neither.
func ParseProxies(list []string) (networks []netip.Prefix, unread string) {
	for _, text := range list {
		text = strings.TrimSpace(text)
		network, err := netip.ParsePrefix(text)
		if addr, addrErr := netip.ParseAddr(text); addrErr == nil {
			network, err = addr.Unmap().Prefix(addr.Unmap().BitLen())
		}
		if err != nil {
			return nil, text
		}
		networks = append(networks, network.Masked())
	}
	return networks, ""
}

func peerOf(r *http.Request) netip.Addr {
	peer, _ := netip.ParseAddrPort(r.RemoteAddr) // what is no address is no proxy either
	return peer.Addr().Unmap()
}

// ClientAddress believes X-Forwarded-For, or without it X-Real-IP, only from the declared proxies.
func (s *Site) ClientAddress(r *http.Request) string {
	proxies := s.store.Site().Proxies
	if len(proxies) == 0 {
		return echo.ExtractIPDirect()(r)
	}
	trust := []echo.TrustOption{echo.TrustLoopback(false), echo.TrustLinkLocal(false), echo.TrustPrivateNet(false)}
	for _, p := range proxies {
		trust = append(trust, echo.TrustIPRange(&net.IPNet{IP: p.Addr().AsSlice(), Mask: net.CIDRMask(p.Bits(), p.Addr().BitLen())}))
	}
	if r.Header["X-Forwarded-For"] == nil {
		return echo.ExtractIPFromRealIPHeader(trust...)(r)
	}
	return echo.ExtractIPFromXFFHeader(trust...)(r)
}

// encrypted tells whether a request came by HTTPS, to the server itself or to a declared proxy.
func (s *Site) encrypted(r *http.Request) bool {
	return r.TLS != nil || r.Header.Get("X-Forwarded-Proto") == "https" && s.store.Site().Trusts(peerOf(r))
}

// strayProxy is one that forwards requests without having been declared, so that all its visitors share one allowance.
type strayProxy struct {
	Addr netip.Addr
	Seen time.Time
}

// noticeProxy ignores the open internet, where anyone can send the header.
func (s *Site) noticeProxy(r *http.Request, warnings *rate.Sometimes) {
	if r.Header["X-Forwarded-For"] == nil && r.Header["X-Real-Ip"] == nil {
		return
	}
	peer := peerOf(r)
	if s.store.Site().Trusts(peer) || !peer.IsLoopback() && !peer.IsPrivate() {
		return
	}
	s.strayProxy.Store(&strayProxy{peer, time.Now()})
	warnings.Do(func() {
		s.Log.Warn("requests come through a proxy that is not trusted, so its visitors share one rate limit; trust it on the host's Health page, or with --trusted-proxies", "proxy", peer)
	})
}

// StrayProxy returns the one that has forwarded a request within a day, if there is one.
func (s *Site) StrayProxy() (netip.Addr, bool) {
	stray := s.strayProxy.Load()
	if stray == nil || time.Since(stray.Seen) > 24*time.Hour || s.store.Site().Trusts(stray.Addr) {
		return netip.Addr{}, false
	}
	return stray.Addr, true
}
