package main

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
)

const (
	selfSignedName = "slapjack-self-signed.pem"
	// selfSignedDays is within the 825 that Apple's devices accept.
	selfSignedDays = 800
	renewWithin    = 30 * 24 * time.Hour
	// mostNames bounds a certificate that has been to many networks.
	mostNames = 100
)

// selfSigned is the server's own certificate. It is kept for as long as it can be, since each new
// one has every browser warn again. So a new one also keeps the names of the old.
type selfSigned struct {
	dir string

	mu   sync.Mutex
	pair *tls.Certificate
}

// prepare has the certificate name this computer, and the host of the site's address if it has one.
func (s *selfSigned) prepare(address string) error {
	names := []string{"localhost", "127.0.0.1", "::1"}
	if name, err := os.Hostname(); err == nil {
		name = strings.TrimSuffix(strings.ToLower(name), ".local")
		names = append(names, name, name+".local")
	}
	if u, err := url.Parse(address); err == nil {
		names = append(names, u.Hostname())
	}
	for _, a := range networkAddresses() {
		names = append(names, a.ip.String())
	}
	_, err := s.naming(slices.DeleteFunc(names, func(name string) bool { return !plainHostname.MatchString(name) && net.ParseIP(name) == nil })...)
	return err
}

var plainHostname = regexp.MustCompile(`^[a-z0-9-]+(\.[a-z0-9-]+)*$`)

// current adds an address that the computer has been given since. IPv6 addresses change too often for that.
func (s *selfSigned) current(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
	ip := hello.Conn.LocalAddr().(*net.TCPAddr).IP
	if ip.To4() == nil || ip.IsLoopback() {
		return s.naming()
	}
	return s.naming(ip.String())
}

// naming returns a certificate that has some names.
func (s *selfSigned) naming(names ...string) (*tls.Certificate, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	file := filepath.Join(s.dir, selfSignedName)
	if s.pair == nil {
		if kept, err := tls.LoadX509KeyPair(file, file); err == nil {
			s.pair = &kept
		}
	}
	if s.pair != nil {
		leaf := s.pair.Leaf
		lacks := slices.ContainsFunc(names, func(name string) bool { return leaf.VerifyHostname(name) != nil })
		if !lacks && time.Until(leaf.NotAfter) > renewWithin {
			return s.pair, nil
		}
		names = append(names, namesIn(leaf)...)
	}
	both, err := newCertificate(names)
	if err != nil {
		return nil, err
	}
	pair, err := tls.X509KeyPair(both, both)
	if err != nil {
		return nil, err
	}
	s.pair = &pair
	return s.pair, os.WriteFile(file, both, 0o600)
}

func namesIn(c *x509.Certificate) []string {
	names := slices.Clone(c.DNSNames)
	for _, ip := range c.IPAddresses {
		names = append(names, ip.String())
	}
	return names
}

// newCertificate returns a certificate and its key, as PEM. Of too many names it keeps the first.
func newCertificate(names []string) ([]byte, error) {
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: "SlapJack"}, NotBefore: time.Now().AddDate(0, 0, -1), NotAfter: time.Now().AddDate(0, 0, selfSignedDays),
		KeyUsage: x509.KeyUsageDigitalSignature, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
	}
	for _, name := range names {
		ip, had := net.ParseIP(name), namesIn(template)
		switch {
		case slices.Contains(had, name) || len(had) == mostNames:
		case ip != nil:
			template.IPAddresses = append(template.IPAddresses, ip)
		default:
			template.DNSNames = append(template.DNSNames, name)
		}
	}
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	}
	signed, signErr := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	secret, keyErr := x509.MarshalPKCS8PrivateKey(key)
	both := append(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed}), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: secret})...)
	return both, errors.Join(signErr, keyErr)
}
