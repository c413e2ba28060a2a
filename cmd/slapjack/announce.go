package main

import (
	"net"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"rsc.io/qr"

	"slapjack/handlers"
)

// announce says where the site and its data are.
func announce(t terminal, config handlers.Config, addr *net.TCPAddr) {
	scheme, base := schemeOf(config), ""
	if config.BaseURL != nil {
		base = config.BaseURL.Path + "/"
	}
	dir, err := filepath.Abs(t.data)
	if err != nil {
		dir = t.data
	}
	t.printf("SlapJack is ready at %s\nIts data is in %s\n", scheme+localHost(addr)+base, dir)
	t.printf("%s\n", describeTimeZone(time.Now()))
	switch {
	case config.BaseURL != nil:
		t.printf("People reach it at %s/\n", config.BaseURL)
	case addr.IP.IsLoopback():
		t.printf("Only this computer can reach it. For other devices, start it with --addr :%d\n", addr.Port)
	case len(config.NetworkHosts) > 0:
		for _, host := range config.NetworkHosts {
			t.printf("Other devices on the network can use %s\n", scheme+host)
		}
		t.printf("%s", terminalQR(scheme+config.NetworkHosts[0]))
	}
}

func schemeOf(config handlers.Config) string {
	if config.TLS {
		return "https://"
	}
	return "http://"
}

func localHost(addr *net.TCPAddr) string {
	local := *addr
	if local.IP.IsUnspecified() {
		local.IP = net.IPv4(127, 0, 0, 1)
	}
	return local.String()
}

// claimURL is on the public address, if there is one.
func claimURL(config handlers.Config, addr *net.TCPAddr, path string) string {
	if config.BaseURL != nil {
		return config.BaseURL.String() + path
	}
	return schemeOf(config) + localHost(addr) + path
}

// networkHosts lists where other devices can reach a listener: for one on all interfaces,
// this machine's IPv4 addresses on networks that are up.
func networkHosts(addr *net.TCPAddr) []string {
	if addr.IP.IsLoopback() {
		return nil
	}
	if !addr.IP.IsUnspecified() {
		return []string{addr.String()}
	}
	var hosts []string
	interfaces, _ := net.Interfaces() // without a list there is just nothing to offer
	for _, i := range interfaces {
		addrs, _ := i.Addrs()
		for _, a := range addrs {
			n, ok := a.(*net.IPNet)
			if ok && i.Flags&net.FlagRunning != 0 && n.IP.To4() != nil && n.IP.IsGlobalUnicast() {
				hosts = append(hosts, net.JoinHostPort(n.IP.String(), strconv.Itoa(addr.Port)))
			}
		}
	}
	return hosts
}

// terminalQR draws two rows of a code on each line, light on dark as most terminals are.
func terminalQR(text string) string {
	const margin = 2
	code, err := qr.Encode(text, qr.L)
	if err != nil {
		return ""
	}
	blocks := map[[2]bool]string{{false, false}: "█", {false, true}: "▀", {true, false}: "▄", {true, true}: " "}
	var b strings.Builder
	for y := -margin; y < code.Size+margin; y += 2 {
		for x := -margin; x < code.Size+margin; x++ {
			b.WriteString(blocks[[2]bool{code.Black(x, y), code.Black(x, y+1)}])
		}
		b.WriteByte('\n')
	}
	return b.String()
}
