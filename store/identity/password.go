package identity

import (
	"cmp"
	"context"
	"unicode/utf8"

	"github.com/alexedwards/argon2id"
	"golang.org/x/text/unicode/norm"
)

// The length of a password, in characters.
const (
	MinPasswordLength = 8
	MaxPasswordLength = 256
)

// ErrWrongPassword does not say whether the name exists.
const ErrWrongPassword InputError = "That name and password do not match an account."

// cost is the minimum that OWASP's Password Storage Cheat Sheet recommends. It is stored with
// each hash, so it can be raised.
var cost = &argon2id.Params{Memory: 19 * 1024, Iterations: 2, Parallelism: 1, SaltLength: 16, KeyLength: 32}

// CheckNewPassword says what is wrong with a password, if anything.
func CheckNewPassword(password string) error {
	n := utf8.RuneCountInString(norm.NFC.String(password))
	switch {
	case n < MinPasswordLength:
		return InputError("A password needs at least {Least} characters.").With(MinPasswordLength)
	case n > MaxPasswordLength:
		return InputError("A password can have at most {Most} characters.").With(MaxPasswordLength)
	default:
		return nil
	}
}

// Hasher hashes and checks passwords, each when the function gives it a turn. It normalises them
// first, because keyboards differ in how they write an accent.
type Hasher func(ctx context.Context, work func()) error

// AtOnce is the Hasher of a program that has nothing else to do.
func AtOnce(_ context.Context, work func()) error {
	work()
	return nil
}

// Hash checks a new password, and returns its hash in the PHC string format.
func (h Hasher) Hash(ctx context.Context, password string) (hash string, err error) {
	if err := CheckNewPassword(password); err != nil {
		return "", err
	}
	refusal := h(ctx, func() { hash, err = argon2id.CreateHash(norm.NFC.String(password), cost) })
	return hash, cmp.Or(refusal, err)
}

// Matches tells whether a hash is of a password.
func (h Hasher) Matches(ctx context.Context, password, hash string) (right bool, err error) {
	refusal := h(ctx, func() { right, err = argon2id.ComparePasswordAndHash(norm.NFC.String(password), hash) })
	return right, cmp.Or(refusal, err)
}
