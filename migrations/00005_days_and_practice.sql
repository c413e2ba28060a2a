-- +goose Up

-- How long the site has been up in all. It is kept only while a game by days goes by it.
ALTER TABLE site ADD COLUMN uptime_ms INTEGER NOT NULL DEFAULT 0;

-- Games by days. due_ms is on the uptime; a player is 0 where there is none.
CREATE TABLE slow_tables (
    code      TEXT PRIMARY KEY,
    first_id  INTEGER NOT NULL,
    second_id INTEGER NOT NULL,
    turn_id   INTEGER NOT NULL,
    over      INTEGER NOT NULL,
    due_ms    INTEGER NOT NULL,
    state     BLOB NOT NULL
) STRICT;
CREATE INDEX slow_tables_by_first ON slow_tables (first_id);
CREATE INDEX slow_tables_by_second ON slow_tables (second_id);
CREATE INDEX slow_tables_by_due ON slow_tables (due_ms);

-- browser is the one that the challenge was sent from. code is the table, once it is accepted.
CREATE TABLE challenges (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    from_id    INTEGER NOT NULL,
    to_id      INTEGER NOT NULL,
    game       TEXT NOT NULL,
    days       INTEGER NOT NULL,
    browser    TEXT NOT NULL,
    expires_at INTEGER NOT NULL,
    answer     TEXT NOT NULL DEFAULT '' CHECK (answer IN ('', 'accepted', 'declined', 'withdrawn')),
    code       TEXT NOT NULL DEFAULT ''
) STRICT;
CREATE INDEX challenges_by_from ON challenges (from_id);
CREATE INDEX challenges_by_to ON challenges (to_id);

CREATE TABLE blocks (
    player_id  INTEGER NOT NULL,
    blocked_id INTEGER NOT NULL,
    PRIMARY KEY (player_id, blocked_id)
) STRICT, WITHOUT ROWID;

-- key is a game's public id, or for an imported game, which has no game_id, a hash of its moves.
CREATE TABLE reviews (
    key     TEXT PRIMARY KEY,
    game_id INTEGER REFERENCES games ON DELETE CASCADE,
    made_at INTEGER NOT NULL,
    plies   TEXT NOT NULL
) STRICT;
CREATE INDEX reviews_by_game ON reviews (game_id);

-- Each day's seed is drawn when it is first needed. day is a date in the server's time zone.
CREATE TABLE daily_seeds (day TEXT PRIMARY KEY, seed BLOB NOT NULL) STRICT, WITHOUT ROWID;

-- A player's one counted try. At a table it has a code and the public id of its game, whose result
-- is the try's. A puzzle has the plies so far, and once it is over, points and a time.
CREATE TABLE daily_tries (
    day        TEXT NOT NULL,
    game       TEXT NOT NULL,
    player_id  INTEGER NOT NULL,
    code       TEXT NOT NULL,
    public_id  TEXT NOT NULL,
    progress   INTEGER NOT NULL DEFAULT 0,
    started_at INTEGER NOT NULL,
    points     INTEGER,
    took_ms    INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (day, game, player_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX daily_tries_by_player ON daily_tries (player_id, day);
