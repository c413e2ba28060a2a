package main

import (
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/url"
	"regexp"
	"strings"

	"slapjack/handlers"
)

// siteConfig checks the flags, and returns the part of the site's settings that they decide.
func (c *serveCommand) siteConfig(t terminal) (config handlers.Config, err error) {
	config = handlers.Config{
		TLS:          c.TLSCert != "" || c.TLSSelfSigned,
		RateLimits:   c.RateLimit == "on",
		Signups:      c.Signups == "open",
		MembersOnly:  c.Access == "members",
		NoVideo:      c.Video == "off",
		DailyBackups: c.DailyBackups,
		Version:      version(),
		Log:          slog.New(slog.NewTextHandler(t.errors, nil)),
	}
	if c.LogFormat == "json" {
		config.Log = slog.New(slog.NewJSONHandler(t.errors, nil))
	}
	if c.MaxTables < 1 {
		return config, errors.New("--max-tables must be at least 1")
	}
	if c.DailyBackups < 0 {
		return config, errors.New("--daily-backups must be at least 0")
	}
	if c.BaseURL != "" {
		config.BaseURL, err = parseBaseURL(c.BaseURL)
		if err != nil {
			return config, err
		}
	}
	for _, text := range c.ICEServers {
		server, err := handlers.ParseICEServer(strings.TrimSpace(text))
		if err != nil {
			return config, fmt.Errorf("--ice-servers: %w", err)
		}
		config.ICEServers = append(config.ICEServers, server)
	}
	config.TrustedProxies, err = parseNetworks(c.TrustedProxies)
	return config, err
}

var plainPath = regexp.MustCompile(`^(/[\w~-][\w.~-]*)*$`)

func parseBaseURL(text string) (*url.URL, error) {
	u, err := url.Parse(strings.TrimRight(strings.TrimSpace(text), "/"))
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" || u.RawQuery+u.Fragment != "" || !plainPath.MatchString(u.Path) {
		return nil, fmt.Errorf("--base-url %q must look like https://example.org or https://example.org/games", text)
	}
	// Browsers write Origin in lower case and without the usual port.
	u.Host = strings.TrimSuffix(strings.ToLower(u.Host), map[string]string{"http": ":80", "https": ":443"}[u.Scheme])
	return u, nil
}

func parseNetworks(list []string) ([]*net.IPNet, error) {
	var networks []*net.IPNet
	for _, text := range list {
		text = strings.TrimSpace(text)
		_, network, err := net.ParseCIDR(text)
		ip := net.ParseIP(text)
		if ip != nil {
			network, err = &net.IPNet{IP: ip, Mask: net.CIDRMask(8*len(ip), 8*len(ip))}, nil
		}
		if err != nil {
			return nil, fmt.Errorf("--trusted-proxies %q must be an address or a network, such as 127.0.0.1 or 10.0.0.0/8", text)
		}
		networks = append(networks, network)
	}
	return networks, nil
}
