-- +goose Up

-- A result's message, as keys and arguments. Format 1 has a sentence in reason instead.
ALTER TABLE games ADD COLUMN why TEXT NOT NULL DEFAULT '';

CREATE TABLE wider_seats (
    game_id     INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat        INTEGER NOT NULL CHECK (seat BETWEEN 1 AND 8),
    -- A player's id, or a bot: -1 easy, -2 medium, -3 hard.
    player_id   INTEGER NOT NULL,
    game        TEXT NOT NULL, -- as in games, for the index
    outcome     TEXT NOT NULL CHECK (outcome IN ('win', 'loss', 'draw', 'none')),
    score       TEXT NOT NULL, -- game.Score
    rating_gain REAL,
    -- What a nameless player was called at the table, if not by the seat.
    number      INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (game_id, seat)
) STRICT, WITHOUT ROWID;
INSERT INTO wider_seats SELECT *, 0 FROM seats;
DROP TABLE seats;
ALTER TABLE wider_seats RENAME TO seats;
CREATE INDEX seats_by_player ON seats (player_id, game_id, game, outcome) WHERE player_id > 0;

CREATE INDEX rivalries_with_bots ON rivalries (game, rival_id, wins DESC) WHERE rival_id < 0;

-- Equal for names that people would take for one. Names from format 1 may share it, so it is
-- not unique. The program fills it in when it opens the database.
ALTER TABLE players ADD COLUMN likeness TEXT;
CREATE INDEX players_by_likeness ON players (likeness) WHERE name IS NOT NULL;

CREATE TABLE site (id TEXT NOT NULL) STRICT;
INSERT INTO site VALUES (hex(randomblob(8)));

-- What could not be stored or read, kept to be tried again.
CREATE TABLE set_aside (
    kind   TEXT NOT NULL CHECK (kind IN ('result', 'table', 'journal')),
    key    TEXT NOT NULL,
    data   BLOB NOT NULL,
    cause  TEXT NOT NULL,
    set_at INTEGER NOT NULL,
    PRIMARY KEY (kind, key)
) STRICT;

-- Work on all of a player's games, which is done a few at a time and survives a restart: moving
-- them to an heir, or with no heir, clearing them away.
CREATE TABLE chores (
    player_id INTEGER PRIMARY KEY,
    heir_id   INTEGER NOT NULL,
    done_to   INTEGER NOT NULL, -- a game's id
    last_game INTEGER NOT NULL
) STRICT;

-- The latest change to who each player is or where they are signed in. From this the server
-- learns what any process has done to someone who sits at a table.
CREATE TABLE player_changes (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    player_id INTEGER NOT NULL UNIQUE
) STRICT;

-- +goose StatementBegin
CREATE TRIGGER player_changed AFTER UPDATE OF name, password_hash, browser, gone ON players BEGIN
    DELETE FROM player_changes WHERE player_id = new.id;
    INSERT INTO player_changes (player_id) VALUES (new.id);
END;
CREATE TRIGGER signed_in AFTER INSERT ON chairs
WHEN (SELECT password_hash FROM players WHERE id = new.player_id) IS NOT NULL BEGIN
    DELETE FROM player_changes WHERE player_id = new.player_id;
    INSERT INTO player_changes (player_id) VALUES (new.player_id);
END;
CREATE TRIGGER signed_out AFTER DELETE ON chairs BEGIN
    DELETE FROM player_changes WHERE player_id = old.player_id;
    INSERT INTO player_changes (player_id) VALUES (old.player_id);
END;
-- +goose StatementEnd
