package store

import (
	"cmp"
	"context"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"

	"slapjack/game"
)

// Reach is which devices can connect to the site.
type Reach string

// Encryption is how other devices connect.
type Encryption string

// Admission is who may enter the site, or sign up.
type Admission string

// Switch is a setting that is on or off.
type Switch string

// The values of the site's settings.
const (
	ThisComputer Reach = "computer"
	Network      Reach = "network"

	Plain      Encryption = "plain"
	SelfSigned Encryption = "self-signed"
	// Certified is for a certificate that flags provide.
	Certified Encryption = "certified"

	Anyone  Admission = "open"
	Members Admission = "members"
	Closed  Admission = "closed"

	On  Switch = "on"
	Off Switch = "off"
)

// SiteSettings is how a site is run. An empty field has not been chosen.
type SiteSettings struct {
	Reach      Reach      `json:"reach,omitempty"`
	Encryption Encryption `json:"encryption,omitempty"`
	// Address is the scheme and host that invitations lead to. Without one they lead to this computer's
	// address on Interface, or else its likeliest.
	Address   string `json:"address,omitempty"`
	Interface string `json:"interface,omitempty"`
	// Visited is the address by which a host last came to a container, which does not know its own.
	Visited string `json:"visited,omitempty"`
	// Proxies may name the client in X-Forwarded-For.
	Proxies []netip.Prefix `json:"proxies,omitempty"`
	Access  Admission      `json:"access,omitempty"`
	Signups Admission      `json:"signups,omitempty"`
	Video   Switch         `json:"video,omitempty"`
	// Withheld lists the games that are not on offer, so that a game that an upgrade adds is.
	Withheld []game.ID `json:"withheld,omitempty"`
	Name     string    `json:"name,omitempty"`
	TimeZone string    `json:"timeZone,omitempty"`
}

// DefaultSite is a site on which nothing has been chosen.
var DefaultSite = SiteSettings{Reach: ThisComputer, Encryption: Plain, Access: Anyone, Signups: Anyone, Video: On, Name: "SlapJack"}

// Over fills the fields that have not been chosen from other settings.
func (s SiteSettings) Over(under SiteSettings) SiteSettings {
	s.Reach = cmp.Or(s.Reach, under.Reach)
	s.Encryption = cmp.Or(s.Encryption, under.Encryption)
	s.Address = cmp.Or(s.Address, under.Address)
	s.Interface = cmp.Or(s.Interface, under.Interface)
	s.Visited = cmp.Or(s.Visited, under.Visited)
	s.Access = cmp.Or(s.Access, under.Access)
	s.Signups = cmp.Or(s.Signups, under.Signups)
	s.Video = cmp.Or(s.Video, under.Video)
	s.Name = cmp.Or(s.Name, under.Name)
	s.TimeZone = cmp.Or(s.TimeZone, under.TimeZone)
	if s.Proxies == nil {
		s.Proxies = under.Proxies
	}
	if s.Withheld == nil {
		s.Withheld = under.Withheld
	}
	return s
}

// MembersOnly tells whether everything needs an account.
func (s *SiteSettings) MembersOnly() bool { return s.Access == Members }

// TakesSignups tells whether a visitor may make their own account.
func (s *SiteSettings) TakesSignups() bool { return s.Signups == Anyone && !s.MembersOnly() }

// Offers tells whether a game may be started.
func (s *SiteSettings) Offers(id game.ID) bool { return !slices.Contains(s.Withheld, id) }

// Trusts tells whether an address is that of a declared proxy.
func (s *SiteSettings) Trusts(peer netip.Addr) bool {
	return slices.ContainsFunc(s.Proxies, func(p netip.Prefix) bool { return p.Contains(peer.Unmap()) })
}

// siteSettings keeps them in memory, since every request reads them.
type siteSettings struct {
	changing      sync.Mutex
	stored, fixed SiteSettings
	inForce       atomic.Pointer[SiteSettings]
}

func (s *siteSettings) publish() { s.inForce.Store(new(s.fixed.Over(s.stored).Over(DefaultSite))) }

func (s *Store) loadSite(ctx context.Context) (err error) {
	s.site.stored, err = one(ctx, s.read, func(v *SiteSettings) []any { return []any{fromJSON{v}} }, `SELECT settings FROM site`)
	s.site.publish()
	return err
}

// Site returns the settings that are in force. They must not be changed.
func (s *Store) Site() *SiteSettings { return s.site.inForce.Load() }

// Fix makes some settings win over the stored ones. Call it before the store is shared.
func (s *Store) Fix(fixed SiteSettings) {
	s.site.fixed = fixed.Over(s.site.fixed)
	s.site.publish()
}

// Fixed returns the settings that hosts cannot change.
func (s *Store) Fixed() SiteSettings { return s.site.fixed }

// ChangeSite stores other settings, and has follow put them into effect. If it cannot, the earlier ones come back.
func (s *Store) ChangeSite(ctx context.Context, change func(*SiteSettings), follow func(*SiteSettings) error) error {
	s.site.changing.Lock()
	defer s.site.changing.Unlock()
	before, after := s.site.stored, s.site.stored
	change(&after)
	if err := s.saveSite(ctx, after); err != nil {
		return err
	}
	err := follow(s.Site())
	if err != nil {
		return cmp.Or(s.saveSite(context.WithoutCancel(ctx), before), err)
	}
	return nil
}

func (s *Store) saveSite(ctx context.Context, settings SiteSettings) error {
	err := s.transact(ctx, func(tx *transaction) error {
		tx.exec(`UPDATE site SET settings = ?`, tx.json(settings))
		return nil
	})
	if err == nil {
		s.site.stored = settings
		s.site.publish()
	}
	return err
}

// HostNames lists the hosts whose names are public.
func (s *Store) HostNames(ctx context.Context) ([]string, error) {
	return all(ctx, s.read, column[string], `SELECT name FROM players WHERE host AND NOT suspended AND NOT private ORDER BY name LIMIT 3`)
}
