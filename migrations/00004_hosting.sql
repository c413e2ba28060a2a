-- +goose Up

ALTER TABLE players ADD COLUMN host INTEGER NOT NULL DEFAULT FALSE;
ALTER TABLE players ADD COLUMN name_locked INTEGER NOT NULL DEFAULT FALSE;
ALTER TABLE players ADD COLUMN suspended INTEGER NOT NULL DEFAULT FALSE;
ALTER TABLE players ADD COLUMN private INTEGER NOT NULL DEFAULT FALSE;
-- The SHA-256 of the key in a sign-in link. It lasts as long as the password that it was printed with.
ALTER TABLE players ADD COLUMN pass_hash BLOB;
CREATE INDEX players_by_pass ON players (pass_hash) WHERE pass_hash IS NOT NULL;

-- most is 0 for any number of accounts, and expires_at NULL for never.
CREATE TABLE invitations (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    key        TEXT NOT NULL UNIQUE,
    label      TEXT NOT NULL,
    most       INTEGER NOT NULL,
    used       INTEGER NOT NULL DEFAULT 0,
    expires_at INTEGER
) STRICT;

-- What hosts have done. host_id is 0 for the command line. subject is a name as it was then, or a code.
CREATE TABLE deeds (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    done_at   INTEGER NOT NULL,
    host_id   INTEGER NOT NULL,
    deed      TEXT NOT NULL,
    player_id INTEGER NOT NULL,
    subject   TEXT NOT NULL,
    detail    TEXT NOT NULL
) STRICT;
CREATE INDEX deeds_by_player ON deeds (player_id);
