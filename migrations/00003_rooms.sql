-- +goose Up

CREATE TABLE live_rooms (code TEXT PRIMARY KEY, state BLOB NOT NULL) STRICT;

-- What a player was called in a room.
ALTER TABLE seats ADD COLUMN alias TEXT NOT NULL DEFAULT '';

-- The standings of rooms. They are rewritten after each round, and outlast the room.
CREATE TABLE evenings (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    public_id TEXT NOT NULL UNIQUE,
    ended_at  INTEGER NOT NULL
) STRICT;

-- A host who did not play has place 0. A player who is gone has no name.
CREATE TABLE standings (
    evening_id INTEGER NOT NULL REFERENCES evenings ON DELETE CASCADE,
    line       INTEGER NOT NULL,
    player_id  INTEGER,
    name       TEXT NOT NULL,
    hosted     INTEGER NOT NULL,
    place      INTEGER NOT NULL,
    points     INTEGER NOT NULL,
    games      INTEGER NOT NULL,
    wins       INTEGER NOT NULL,
    titles     INTEGER NOT NULL,
    PRIMARY KEY (evening_id, line)
) STRICT, WITHOUT ROWID;
CREATE INDEX standings_by_player ON standings (player_id, evening_id);
