-- Times are Unix milliseconds.

-- +goose Up

-- A session's data is its deadline and the id of its browser, which outlasts the token.
CREATE TABLE sessions (
    token_hash TEXT PRIMARY KEY,
    data       TEXT NOT NULL,
    expires_at INTEGER NOT NULL,
    browser    TEXT GENERATED ALWAYS AS (substr(data, instr(data, ' ') + 1))
) STRICT, WITHOUT ROWID;
CREATE INDEX sessions_by_browser ON sessions (browser);

-- A guest has a browser, an account has a password. A player who is gone has neither, and
-- stays only so that rivals keep their games.
CREATE TABLE players (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    name          TEXT,
    name_key      TEXT UNIQUE,
    password_hash TEXT,
    browser       TEXT,
    gone          TEXT CHECK (gone IN ('deleted', 'expired')),
    created_at    INTEGER NOT NULL
) STRICT;
CREATE INDEX players_by_browser ON players (browser) WHERE browser IS NOT NULL;
CREATE INDEX players_gone ON players (gone) WHERE gone IS NOT NULL;

-- Who sits at a browser. An account in a chair is signed in there.
CREATE TABLE chairs (
    browser   TEXT NOT NULL,
    chair     INTEGER NOT NULL CHECK (chair IN (0, 1)),
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    sat_at    INTEGER NOT NULL,
    PRIMARY KEY (browser, chair)
) STRICT, WITHOUT ROWID;
CREATE INDEX chairs_by_player ON chairs (player_id);

-- Settings and lesson progress, as JSON.
CREATE TABLE notes (
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    topic     TEXT NOT NULL,
    value     TEXT NOT NULL,
    PRIMARY KEY (player_id, topic)
) STRICT, WITHOUT ROWID;

CREATE TABLE live_tables (code TEXT PRIMARY KEY, state BLOB NOT NULL) STRICT;
CREATE TABLE live_journal (id INTEGER PRIMARY KEY, entries BLOB NOT NULL) STRICT;

-- Finished games. Ids rise in the order of finishing.
CREATE TABLE games (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    public_id TEXT NOT NULL UNIQUE,
    game      TEXT NOT NULL,
    opponent  TEXT NOT NULL,
    ending    TEXT NOT NULL,
    reason    TEXT NOT NULL,
    assisted  INTEGER NOT NULL,
    ended_at  INTEGER NOT NULL,
    length_ms INTEGER NOT NULL
) STRICT;

-- What a replay needs. No result depends on it.
CREATE TABLE tapes (
    game_id       INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    rules_version INTEGER NOT NULL,
    options       TEXT NOT NULL,
    seed          BLOB NOT NULL,
    log           TEXT NOT NULL,
    clock_ms      INTEGER NOT NULL
) STRICT;

CREATE TABLE seats (
    game_id     INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat        INTEGER NOT NULL CHECK (seat BETWEEN 1 AND 4),
    -- A player's id, or a bot: -1 easy, -2 medium, -3 hard.
    player_id   INTEGER NOT NULL,
    game        TEXT NOT NULL, -- as in games, for the index
    outcome     TEXT NOT NULL CHECK (outcome IN ('win', 'loss', 'draw', 'none')),
    score       TEXT NOT NULL, -- game.Score
    rating_gain REAL,
    PRIMARY KEY (game_id, seat)
) STRICT, WITHOUT ROWID;
CREATE INDEX seats_by_player ON seats (player_id, game_id, game, outcome) WHERE player_id > 0;

-- The tables below are running totals, updated with each result, so that no page has to
-- read a whole history. "listed" marks accounts, which the leaderboards' indexes hold.

-- game is '' in the rows that total all games.
CREATE TABLE tallies (
    player_id   INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game        TEXT NOT NULL,
    opponent    TEXT NOT NULL,
    wins        INTEGER NOT NULL,
    losses      INTEGER NOT NULL,
    draws       INTEGER NOT NULL,
    played      INTEGER NOT NULL,
    streak      INTEGER NOT NULL,
    best_streak INTEGER NOT NULL,
    listed      INTEGER NOT NULL,
    PRIMARY KEY (player_id, game, opponent)
) STRICT, WITHOUT ROWID;
CREATE INDEX tallies_ranked ON tallies (game, opponent, wins DESC) WHERE listed;

CREATE TABLE rivalries (
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game      TEXT NOT NULL,
    opponent  TEXT NOT NULL,
    rival_id  INTEGER NOT NULL,
    wins      INTEGER NOT NULL,
    losses    INTEGER NOT NULL,
    draws     INTEGER NOT NULL,
    played    INTEGER NOT NULL,
    PRIMARY KEY (player_id, game, opponent, rival_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX rivalries_by_played ON rivalries (player_id, game, played DESC);

CREATE TABLE measures (
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game      TEXT NOT NULL,
    measure   TEXT NOT NULL,
    total     INTEGER NOT NULL,
    lowest    INTEGER NOT NULL,
    highest   INTEGER NOT NULL,
    listed    INTEGER NOT NULL,
    PRIMARY KEY (player_id, game, measure)
) STRICT, WITHOUT ROWID;
CREATE INDEX measures_ranked ON measures (game, measure) WHERE listed;

-- How often each reaction time was made, from which the median follows.
CREATE TABLE reactions (
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game      TEXT NOT NULL,
    millis    INTEGER NOT NULL,
    times     INTEGER NOT NULL,
    PRIMARY KEY (player_id, game, millis)
) STRICT, WITHOUT ROWID;

CREATE TABLE ratings (
    player_id  INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game       TEXT NOT NULL,
    rating     REAL NOT NULL,
    deviation  REAL NOT NULL,
    volatility REAL NOT NULL,
    played     INTEGER NOT NULL,
    rated_at   INTEGER NOT NULL,
    PRIMARY KEY (player_id, game)
) STRICT, WITHOUT ROWID;
CREATE INDEX ratings_ranked ON ratings (game, rating DESC);
