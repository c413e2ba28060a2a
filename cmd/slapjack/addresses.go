package main

import (
	"cmp"
	"net"
	"net/netip"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strconv"
	"sync"

	"slapjack/handlers"
	"slapjack/store"
)

// address is one of this computer's IPv4 addresses on a network.
type address struct {
	ip            net.IP
	interfaceName string
	// doubt is higher for one that phones are less likely to reach.
	doubt int
}

// virtual matches the interfaces that virtual machines, containers and VPNs add.
var virtual = regexp.MustCompile(`(?i)^(docker|br-|virbr|lx[cd]br|podman|vbox|vmnet|vmware|virtualbox|vethernet|bridge\d|u?tun|tap|wg|tailscale|zt)`)

// networkAddresses lists them as they are just now, the likeliest first. That is the one with the
// default route, unless a VPN has taken that.
func networkAddresses() (all []address) {
	routed := defaultRoute()
	interfaces, _ := net.Interfaces() // without a list there is just nothing to offer
	for _, i := range interfaces {
		addrs, _ := i.Addrs()
		for _, a := range addrs {
			n, ok := a.(*net.IPNet)
			if !ok || i.Flags&net.FlagRunning == 0 || n.IP.To4() == nil || !n.IP.IsGlobalUnicast() {
				continue
			}
			found := address{n.IP, i.Name, 1}
			switch {
			case i.Flags&net.FlagPointToPoint != 0:
				found.doubt = 3
			case n.IP.Equal(routed):
				found.doubt = 0
			case virtual.MatchString(i.Name):
				found.doubt = 2
			}
			all = append(all, found)
		}
	}
	slices.SortStableFunc(all, func(a, b address) int { return cmp.Compare(a.doubt, b.doubt) })
	return all
}

// defaultRoute returns the address from which this computer would reach the internet, or nil.
// Connecting by UDP only picks the route, and sends nothing. The address is one that is reserved for examples.
func defaultRoute() net.IP {
	conn, err := net.DialUDP("udp4", nil, &net.UDPAddr{IP: net.IPv4(203, 0, 113, 1), Port: 9})
	if err != nil {
		return nil
	}
	defer conn.Close()
	return conn.LocalAddr().(*net.UDPAddr).IP
}

// Origins implements handlers.Machine.
func (g *gate) Origins() (origins []handlers.Origin) {
	listening := g.addr()
	addresses := []address{{ip: listening.IP}}
	switch {
	case listening.IP.IsLoopback():
		return nil
	case listening.IP.IsUnspecified():
		addresses = networkAddresses()
	}
	scheme := "https"
	if g.encryption.Load() == store.Plain {
		scheme = "http"
	}
	for _, a := range addresses {
		host := net.JoinHostPort(a.ip.String(), strconv.Itoa(listening.Port))
		origins = append(origins, handlers.Origin{Interface: a.interfaceName, URL: url.URL{Scheme: scheme, Host: host}})
	}
	return origins
}

// localOrigin is where this computer's own browser finds the server.
func (g *gate) localOrigin() string {
	local := *g.addr()
	if local.IP.IsUnspecified() {
		local.IP = net.IPv4(127, 0, 0, 1)
	}
	if g.https.everyone {
		return "https://" + local.String()
	}
	return "http://" + local.String()
}

// bridges are the networks that Docker and Podman keep to one computer.
var bridges = []netip.Prefix{netip.MustParsePrefix("172.16.0.0/12"), netip.MustParsePrefix("10.88.0.0/15"), netip.MustParsePrefix("10.0.2.0/24")}

// InContainer implements handlers.Machine. A container that shares its computer's network has real
// addresses, and one that the server was told to listen on is believed.
func (g *gate) InContainer() bool {
	if !inContainer() || !g.addr().IP.IsUnspecified() {
		return false
	}
	addresses := networkAddresses()
	if len(addresses) == 0 || os.Getenv("KUBERNETES_SERVICE_HOST") != "" {
		return true
	}
	likeliest, _ := netip.AddrFromSlice(addresses[0].ip.To4())
	return slices.ContainsFunc(bridges, func(bridge netip.Prefix) bool { return bridge.Contains(likeliest) })
}

// inContainer goes by what Docker, Podman, systemd-nspawn and Kubernetes leave in one.
var inContainer = sync.OnceValue(func() bool {
	marked := slices.ContainsFunc([]string{"/.dockerenv", "/run/.containerenv"}, func(mark string) bool {
		_, err := os.Stat(mark)
		return err == nil
	})
	return marked || os.Getenv("container") != "" || os.Getenv("KUBERNETES_SERVICE_HOST") != ""
})
