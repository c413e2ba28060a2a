// Package migrations holds the database schema as numbered goose migrations.
// A migration that has been released is never edited.
package migrations

import "embed"

// Files holds the migrations.
//
//go:embed *.sql
var Files embed.FS
