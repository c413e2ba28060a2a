package main

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/url"
	"regexp"
	"strings"

	"golang.org/x/net/idna"

	"slapjack/handlers"
	"slapjack/store"
)

// serveCommand is the server's flags. Those that a host can also set in the browser have no default, and win if they are given.
type serveCommand struct {
	Open           string           `default:"auto" enum:"auto,yes,no" help:"auto, yes or no: whether to open the site in a browser. Auto does when a person starts it at a desktop."`
	Port           uint16           `placeholder:"N" help:"Port to listen on. By default it is 8080, or 443 with --domain."`
	Addr           string           `placeholder:"ADDR" help:"Address to listen on, such as :8080 for the whole network. By default a host decides, and until then it is 127.0.0.1."`
	BaseURL        string           `name:"base-url" placeholder:"URL" help:"Where people reach the site through a proxy, such as https://example.org/games."`
	TrustedProxies []string         `placeholder:"CIDR" help:"Addresses or networks of proxies whose X-Forwarded-For is believed."`
	Domain         string           `placeholder:"NAME" xor:"certificate" help:"Serve HTTPS to the internet under this name, with a certificate that is fetched and renewed by ACME. This accepts the authority's terms."`
	ACMEDirectory  string           `name:"acme-directory" placeholder:"URL" default:"${letsEncrypt}" help:"The authority to ask. By default it is Let's Encrypt."`
	TLSCert        string           `name:"tls-cert" placeholder:"FILE" and:"tls" xor:"certificate" help:"PEM certificate chain, to serve HTTPS."`
	TLSKey         string           `name:"tls-key" placeholder:"FILE" and:"tls" help:"PEM private key of the certificate."`
	TLSSelfSigned  bool             `name:"tls-self-signed" xor:"certificate" help:"Serve HTTPS with a certificate that is made for this machine and kept in the data directory."`
	TimeZone       string           `placeholder:"NAME" help:"The time zone in which days begin and end, such as Europe/Berlin. By default a host decides, and until then it is TZ or this computer's."`
	DailyBackups   int              `default:"7" help:"How many daily backups to keep in the data directory. 0 makes none."`
	Signups        *store.Admission `placeholder:"WORD" enum:"open,closed" help:"open or closed. When closed, hosts and invitations make accounts."`
	Access         *store.Admission `placeholder:"WORD" enum:"open,members" help:"open or members. With members, everything needs an account, which only a host or an invitation makes."`
	Video          *store.Switch    `placeholder:"WORD" enum:"on,off" help:"on or off. Off removes the sharing of video and voice between players."`
	ICEServers     []string         `name:"ice-servers" placeholder:"URL" help:"STUN or TURN servers for video across the internet, such as stun:example.org or turn:example.org."`
	TURNSecret     string           `name:"turn-secret" placeholder:"SECRET" help:"The secret that the TURN servers share, from which passwords that expire are made."`
	RateLimit      string           `default:"on" enum:"on,off" help:"on or off. Off lifts every per-browser and per-address limit, for load tests."`
	MaxTables      int              `default:"${maxTables}" help:"Most live tables at once."`
	MetricsAddr    string           `placeholder:"ADDR" help:"Address on which to serve Prometheus metrics at /metrics."`
	LogFormat      string           `default:"text" enum:"text,json" help:"text or json. Logs go to standard error."`
}

// siteConfig checks the flags, and returns the part of the site's configuration that they decide.
func (c *serveCommand) siteConfig(t terminal) (config handlers.Config, err error) {
	config = handlers.Config{
		RateLimits: c.RateLimit == "on", DailyBackups: c.DailyBackups, Version: version(), Log: slog.New(slog.NewTextHandler(t.errors, nil)),
	}
	if c.LogFormat == "json" {
		config.Log = slog.New(slog.NewJSONHandler(t.errors, nil))
	}
	switch {
	case c.MaxTables < 1:
		return config, errors.New("--max-tables must be at least 1")
	case c.DailyBackups < 0:
		return config, errors.New("--daily-backups must be at least 0")
	case c.Addr != "" && c.Port != 0:
		return config, errors.New("--addr has a port of its own; give it or --port, not both")
	}
	if c.Domain != "" {
		c.Domain, err = parseDomain(c.Domain)
		if err != nil {
			return config, err
		}
		c.BaseURL = cmp.Or(c.BaseURL, "https://"+c.Domain)
	}
	if c.BaseURL != "" {
		config.BaseURL, err = parseBaseURL(c.BaseURL)
		if err != nil {
			return config, err
		}
	}
	config.Relays, err = handlers.ParseRelays(c.ICEServers, c.TURNSecret)
	if err != nil {
		return config, fmt.Errorf("--ice-servers: %w", err)
	}
	return config, nil
}

// fixedSettings returns those of a host's settings that the flags decide.
func (c *serveCommand) fixedSettings(base *url.URL) (store.SiteSettings, error) {
	fixed := store.SiteSettings{
		Encryption: c.encryption(), Access: given(c.Access), Signups: given(c.Signups), Video: given(c.Video), TimeZone: strings.TrimSpace(c.TimeZone),
	}
	if c.fixesReach() {
		fixed.Reach = store.Network
		host, _, _ := net.SplitHostPort(c.Addr) // listening reports an address that cannot be read
		if host == "localhost" || net.ParseIP(host).IsLoopback() {
			fixed.Reach = store.ThisComputer
		}
	}
	if base != nil {
		fixed.Address = base.Scheme + "://" + base.Host
	}
	var unread string
	fixed.Proxies, unread = handlers.ParseProxies(c.TrustedProxies)
	if len(fixed.Proxies) < len(c.TrustedProxies) {
		return fixed, fmt.Errorf("--trusted-proxies %q must be an address or a network, such as 127.0.0.1 or 10.0.0.0/8", unread)
	}
	return fixed, checkTimeZones(fixed.TimeZone)
}

func given[T ~string](flag *T) T {
	if flag == nil {
		return ""
	}
	return *flag
}

func (c *serveCommand) encryption() store.Encryption {
	switch {
	case c.TLSSelfSigned:
		return store.SelfSigned
	case c.TLSCert != "" || c.Domain != "":
		return store.Certified
	default:
		return ""
	}
}

func (c *serveCommand) fixesReach() bool { return c.Addr != "" || c.Domain != "" }

// listenAddr is where to listen until the stored settings are known.
func (c *serveCommand) listenAddr() string { return listenAddr(c.Addr, c.Port, c.Domain) }

func listenAddr(addr string, port uint16, domain string) string {
	switch {
	case addr != "":
		return addr
	case domain != "":
		return fmt.Sprint(":", cmp.Or(port, 443))
	default:
		return fmt.Sprint("127.0.0.1:", cmp.Or(port, 8080))
	}
}

func parseDomain(text string) (string, error) {
	name, err := idna.Lookup.ToASCII(strings.TrimSuffix(strings.TrimSpace(text), "."))
	if err != nil || !strings.Contains(name, ".") || net.ParseIP(name) != nil || !plainHostname.MatchString(name) {
		return "", fmt.Errorf("--domain %q must be a name alone, such as games.example.org", text)
	}
	return name, nil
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
