package host

import (
	"cmp"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/handlers/internal/web"
	"slapjack/store"
	view "slapjack/views/host"
	"slapjack/views/ui"
	"slapjack/views/ui/felt"
)

// mostProxies bounds a list that every request is checked against.
const mostProxies = 32

// settingsReader reads a form of the site's settings.
type settingsReader struct {
	sent  url.Values
	fixed store.SiteSettings
	games felt.Games
	// own is the address by which the host has come.
	own    *url.URL
	faults ui.Form
}

// applyTo changes the settings that the form has.
func (f settingsReader) applyTo(s *store.SiteSettings) {
	read(f, "reach", &s.Reach, f.fixed.Reach == "", oneOf("reach", store.ThisComputer, store.Network))
	read(f, "encryption", &s.Encryption, f.fixed.Encryption == "", oneOf("encryption", store.Plain, store.SelfSigned))
	read(f, "access", &s.Access, f.fixed.Access == "", oneOf("access", store.Anyone, store.Members))
	read(f, "signups", &s.Signups, f.fixed.Signups == "", oneOf("signups", store.Anyone, store.Closed))
	read(f, "video", &s.Video, f.fixed.Video == "", oneOf("video", store.On, store.Off))
	read(f, "interface", &s.Interface, true, interfaceName)
	read(f, "address", &s.Address, f.fixed.Address == "", f.address)
	read(f, "proxies", &s.Proxies, f.fixed.Proxies == nil, proxies)
	read(f, "games", &s.Withheld, true, f.withheld)
	read(f, "name", &s.Name, true, siteName)
	read(f, "zone", &s.TimeZone, f.fixed.TimeZone == "", timeZone)
}

// parser reads a field, or says what is wrong with it.
type parser[T any] func(typed string) (T, phrase.Message)

// read sets one setting, if the form has it and no flag has fixed it.
func read[T any](f settingsReader, field string, setting *T, free bool, parse parser[T]) {
	if !free || !f.sent.Has(field) {
		return
	}
	value, fault := parse(strings.TrimSpace(strings.Join(f.sent[field], " ")))
	if fault.IsZero() {
		*setting = value
	} else {
		f.faults.Fail(field, fault)
	}
}

func oneOf[T ~string](field string, values ...T) parser[T] {
	return func(typed string) (T, phrase.Message) {
		value := T(strings.ToLower(typed))
		if slices.Contains(values, value) {
			return value, phrase.Message{}
		}
		return "", phrase.Of("{Field} must be one of: {Words}.", field, string(values[0])+", "+string(values[1]))
	}
}

// interfaceName takes any name, since an interface that is down is simply passed over.
func interfaceName(typed string) (string, phrase.Message) {
	return web.Clip(typed, 256), phrase.Message{}
}

// address completes a bare IP address from the host's own.
func (f settingsReader) address(typed string) (string, phrase.Message) {
	typed = strings.TrimRight(strings.ToLower(typed), "/")
	if typed == "" {
		return "", phrase.Message{}
	}
	if _, err := netip.ParseAddr(typed); err == nil {
		typed = strings.TrimSuffix(net.JoinHostPort(typed, f.own.Port()), ":")
	}
	_, noPort := netip.ParseAddrPort(typed)
	if noPort == nil || net.ParseIP(typed) != nil {
		typed = f.own.Scheme + "://" + typed
	}
	u, err := url.Parse(typed)
	switch {
	case err != nil || len(typed) > 300 || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" || typed != u.Scheme+"://"+u.Host || !isPort(u.Port()):
		return "", phrase.Of("An address looks like https://example.org or http://192.168.1.20:8080, with nothing after it.")
	case web.IsLoopback(u.Host):
		return "", phrase.Of("On a phone, that address means the phone itself.")
	default:
		return typed, phrase.Message{}
	}
}

// isPort is also true of none.
func isPort(text string) bool {
	port, err := strconv.ParseUint(text, 10, 16)
	return text == "" || err == nil && port > 0
}

func words(typed string) []string {
	return strings.FieldsFunc(typed, func(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) })
}

func proxies(typed string) ([]netip.Prefix, phrase.Message) {
	networks, unread := web.ParseProxies(words(typed))
	if unread != "" || len(networks) > mostProxies {
		return nil, phrase.Of("Give up to {Most} addresses or networks, such as 127.0.0.1 or 10.0.0.0/8.", mostProxies)
	}
	return networks, phrase.Message{}
}

// withheld reads the games that are on offer, and returns the others.
func (f settingsReader) withheld(typed string) (others []game.ID, fault phrase.Message) {
	offered := words(strings.ToLower(typed))
	for _, id := range offered {
		if _, known := f.games.Find(game.ID(id)); !known {
			return nil, phrase.Of("{Field} must be one of: {Words}.", "games", web.GameIDs(f.games))
		}
	}
	if len(offered) == 0 {
		return nil, phrase.Of("Offer at least one game.")
	}
	for _, g := range f.games {
		if !slices.Contains(offered, string(g.Rules.ID)) {
			others = append(others, g.Rules.ID)
		}
	}
	return others, phrase.Message{}
}

func siteName(typed string) (string, phrase.Message) {
	name := strings.Join(strings.Fields(typed), " ")
	if utf8.RuneCountInString(name) > view.LongestSiteName || !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl) {
		return "", phrase.Of("The site’s name is one line of up to {Most} characters.", view.LongestSiteName)
	}
	return cmp.Or(name, store.DefaultSite.Name), phrase.Message{}
}

func timeZone(typed string) (string, phrase.Message) {
	name := strings.ReplaceAll(typed, " ", "_")
	if _, err := time.LoadLocation(name); err != nil {
		return "", phrase.Of("That is no time zone. Give a name such as Europe/Berlin or America/New_York, with its capitals.")
	}
	return name, phrase.Message{}
}
