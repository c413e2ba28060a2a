package store

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"
)

// The length of a password, in characters.
const (
	MinPasswordLength = 8
	MaxPasswordLength = 256
)

// ErrWrongPassword does not say whether the name exists.
const ErrWrongPassword InputError = "That name and password do not match an account."

// hashesAtOnce bounds the memory and the cores that a rush of sign-ins can take.
const hashesAtOnce = 2

// hashCost is argon2id's parameters. They are stored with each hash, so they can be raised.
type hashCost struct {
	kibibytes, passes uint32
	lanes             uint8
}

// owaspCost is the minimum that OWASP's Password Storage Cheat Sheet recommends.
var owaspCost = hashCost{kibibytes: 19 * 1024, passes: 2, lanes: 1}

const costFormat = "m=%d,t=%d,p=%d"

// CheckNewPassword says what is wrong with a password, if anything.
func CheckNewPassword(password string) error {
	switch n := utf8.RuneCountInString(norm.NFC.String(password)); {
	case n < MinPasswordLength:
		return InputError(fmt.Sprintf("A password needs at least %d characters.", MinPasswordLength))
	case n > MaxPasswordLength:
		return InputError(fmt.Sprintf("A password can have at most %d characters.", MaxPasswordLength))
	default:
		return nil
	}
}

// derive normalises the password, because keyboards differ in how they write an accent.
func (s *Store) derive(ctx context.Context, password string, salt []byte, c hashCost) ([]byte, error) {
	select {
	case s.hashing <- struct{}{}:
		defer func() { <-s.hashing }()
		return argon2.IDKey([]byte(norm.NFC.String(password)), salt, c.passes, c.kibibytes, c.lanes, 32), nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// hashPassword returns a hash in the PHC string format.
func (s *Store) hashPassword(ctx context.Context, password string) (string, error) {
	if err := CheckNewPassword(password); err != nil {
		return "", err
	}
	salt, c := []byte(rand.Text()), owaspCost
	key, err := s.derive(ctx, password, salt, c)
	encode := base64.RawStdEncoding.EncodeToString
	return fmt.Sprintf("$argon2id$v=%d$"+costFormat+"$%s$%s", argon2.Version, c.kibibytes, c.passes, c.lanes, encode(salt), encode(key)), err
}

func (s *Store) checkPassword(ctx context.Context, password, hash string) error {
	parts := strings.Split(hash, "$")
	if len(parts) != 6 {
		return errors.New("a stored password hash is not in the PHC format")
	}
	var c hashCost
	_, costErr := fmt.Sscanf(parts[3], costFormat, &c.kibibytes, &c.passes, &c.lanes)
	salt, saltErr := base64.RawStdEncoding.DecodeString(parts[4])
	want, keyErr := base64.RawStdEncoding.DecodeString(parts[5])
	if err := errors.Join(costErr, saltErr, keyErr); err != nil {
		return fmt.Errorf("reading a stored password hash: %w", err)
	}
	got, err := s.derive(ctx, password, salt, c)
	if err == nil && subtle.ConstantTimeCompare(got, want) != 1 {
		return ErrWrongPassword
	}
	return err
}
