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
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

const (
	selfSignedName = "slapjack-self-signed.pem"
	// selfSignedDays is within the 825 that Apple's devices accept.
	selfSignedDays = 800
	renewWithin    = 30 * 24 * time.Hour
)

// ownNames lists what this machine may be called, given the host:port pairs at which it listens.
func ownNames(hosts []string) []string {
	names := []string{"localhost", "127.0.0.1", "::1"}
	if name, err := os.Hostname(); err == nil && plainHostname.MatchString(name) {
		name = strings.TrimSuffix(strings.ToLower(name), ".local")
		names = append(names, name, name+".local")
	}
	for _, pair := range hosts {
		if host, _, err := net.SplitHostPort(pair); err == nil {
			names = append(names, host)
		}
	}
	return names
}

var plainHostname = regexp.MustCompile(`^[A-Za-z0-9.-]+$`)

// selfSigned returns the file with a certificate for some names, and its key. It keeps the one that
// is there while it can, since each new one has every browser warn again.
func selfSigned(dir string, names []string) (file string, err error) {
	file = filepath.Join(dir, selfSignedName)
	if kept, err := tls.LoadX509KeyPair(file, file); err == nil && time.Until(kept.Leaf.NotAfter) > renewWithin &&
		!slices.ContainsFunc(names, func(name string) bool { return kept.Leaf.VerifyHostname(name) != nil }) {
		return file, nil
	}
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: "SlapJack"}, NotBefore: time.Now().AddDate(0, 0, -1), NotAfter: time.Now().AddDate(0, 0, selfSignedDays),
		KeyUsage: x509.KeyUsageDigitalSignature, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
	}
	for _, name := range names {
		ip := net.ParseIP(name)
		if ip != nil {
			template.IPAddresses = append(template.IPAddresses, ip)
		} else {
			template.DNSNames = append(template.DNSNames, name)
		}
	}
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return "", err
	}
	signed, signErr := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	secret, keyErr := x509.MarshalPKCS8PrivateKey(key)
	if err := errors.Join(signErr, keyErr); err != nil {
		return "", err
	}
	both := append(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed}), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: secret})...)
	return file, os.WriteFile(file, both, 0o600)
}
