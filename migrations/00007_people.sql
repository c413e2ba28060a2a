-- +goose Up

-- number is what a player without a name was last called by. left_at is when a device or a group last let go of them.
ALTER TABLE players ADD COLUMN emblem TEXT NOT NULL DEFAULT '';
ALTER TABLE players ADD COLUMN colour INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN number INTEGER NOT NULL DEFAULT 1;
ALTER TABLE players ADD COLUMN left_at INTEGER;

-- Only an account's name is unique. A guest who had a name only in rooms gets the last of those.
UPDATE players SET name_key = NULL WHERE password_hash IS NULL;
UPDATE players SET name = coalesce(
    (SELECT name FROM standings WHERE player_id = players.id AND name <> '' ORDER BY evening_id DESC),
    (SELECT alias FROM seats WHERE player_id = players.id AND player_id > 0 AND alias <> '' ORDER BY game_id DESC))
WHERE name IS NULL AND gone IS NULL;
UPDATE players SET number = coalesce(
    (SELECT iif(seats.number > 0, seats.number, seat) FROM seats WHERE player_id = players.id AND player_id > 0 ORDER BY game_id DESC),
    (SELECT chair + 1 FROM chairs WHERE player_id = players.id), 1)
WHERE name IS NULL;
UPDATE players SET colour = 1 + id % 8,
    emblem = '["star","heart","bolt","crown","fish","tree","gem","cat","rocket","boat","house","flag"]' ->> (id % 12)
WHERE name IS NOT NULL;
UPDATE players SET emblem = value ->> '$' FROM notes WHERE player_id = id AND topic = 'emblem' AND value <> '""';
DELETE FROM notes WHERE topic = 'emblem';

-- The players that a browser holds as its own: guests who were made on it or handed to it, and
-- accounts that have signed in there and not out.
CREATE TABLE faces (
    browser      TEXT NOT NULL,
    player_id    INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    signed_in_at INTEGER,
    PRIMARY KEY (browser, player_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX faces_by_player ON faces (player_id);
INSERT INTO faces SELECT browser, id, NULL FROM players WHERE browser IS NOT NULL;
INSERT OR REPLACE INTO faces SELECT c.browser, id, sat_at FROM chairs c JOIN players ON id = player_id WHERE password_hash IS NOT NULL;

-- Who sits at a browser. An account that took its chair without its password is not signed in.
CREATE TABLE wider_chairs (
    browser   TEXT NOT NULL,
    chair     INTEGER NOT NULL CHECK (chair BETWEEN 0 AND 3),
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    signed_in INTEGER NOT NULL,
    PRIMARY KEY (browser, chair)
) STRICT, WITHOUT ROWID;
INSERT INTO wider_chairs SELECT c.browser, chair, id, password_hash IS NOT NULL FROM chairs c JOIN players ON id = player_id;
DROP TRIGGER signed_out;
DROP TRIGGER signed_in;
DROP TRIGGER player_changed;
DROP TABLE chairs;
ALTER TABLE wider_chairs RENAME TO chairs;
CREATE INDEX chairs_by_player ON chairs (player_id);

-- A family or a class. key is in a family's link. games lists those on offer as JSON, and is empty for all.
CREATE TABLE groups (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    public_id  TEXT NOT NULL UNIQUE,
    kind       TEXT NOT NULL CHECK (kind IN ('family', 'class')),
    name       TEXT NOT NULL,
    key        TEXT NOT NULL,
    games      TEXT NOT NULL DEFAULT '[]',
    archived   INTEGER NOT NULL DEFAULT FALSE,
    created_at INTEGER NOT NULL
) STRICT;

-- name is what the group calls a member, and full_name is for its organisers alone. made marks a
-- player whom the group made. shared is false for an account that has not agreed to be picked on the group's devices.
CREATE TABLE members (
    group_id  INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    name      TEXT NOT NULL,
    likeness  TEXT NOT NULL,
    full_name TEXT NOT NULL,
    made      INTEGER NOT NULL,
    shared    INTEGER NOT NULL,
    PRIMARY KEY (group_id, player_id),
    UNIQUE (group_id, likeness)
) STRICT, WITHOUT ROWID;
CREATE INDEX members_by_player ON members (player_id);

CREATE TABLE organisers (
    group_id  INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (group_id, player_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX organisers_by_player ON organisers (player_id);

-- The browsers that may pick any of a family's faces.
CREATE TABLE group_devices (
    browser  TEXT NOT NULL,
    group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
    added_at INTEGER NOT NULL,
    PRIMARY KEY (browser, group_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX group_devices_by_group ON group_devices (group_id);

-- One member's face on one browser: for as long as a room is open, or where room is '', for good.
CREATE TABLE loans (
    browser   TEXT NOT NULL,
    player_id INTEGER NOT NULL,
    group_id  INTEGER NOT NULL,
    room      TEXT NOT NULL,
    PRIMARY KEY (browser, player_id, group_id, room),
    FOREIGN KEY (group_id, player_id) REFERENCES members ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE INDEX loans_by_player ON loans (player_id, group_id);
CREATE INDEX loans_by_room ON loans (room);

-- Whom each browser may play as. A pair may come more than once.
CREATE VIEW pickable AS
    SELECT browser, player_id FROM faces
    UNION ALL SELECT browser, player_id FROM loans
    UNION ALL SELECT browser, player_id FROM group_devices JOIN members USING (group_id) WHERE shared;

-- One-time links, by the SHA-256 of their keys. One with a group lends a member's face. Any other
-- signs an account in, or hands a guest over.
CREATE TABLE passes (
    hash       BLOB PRIMARY KEY,
    player_id  INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    group_id   INTEGER REFERENCES groups ON DELETE CASCADE,
    expires_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX passes_by_player ON passes (player_id);
INSERT INTO passes SELECT pass_hash, id, NULL, pass_expires_at FROM players WHERE pass_hash IS NOT NULL;

DROP INDEX players_by_pass;
DROP INDEX players_by_browser;
ALTER TABLE players DROP COLUMN pass_hash;
ALTER TABLE players DROP COLUMN pass_expires_at;
ALTER TABLE players DROP COLUMN browser;

-- evening is the public id of the standings of the room that a game was played in.
ALTER TABLE games ADD COLUMN evening TEXT;
CREATE INDEX games_by_evening ON games (evening) WHERE evening IS NOT NULL;
ALTER TABLE evenings ADD COLUMN group_id INTEGER REFERENCES groups ON DELETE SET NULL;
CREATE INDEX evenings_by_group ON evenings (group_id) WHERE group_id IS NOT NULL;

-- Inserting a player here makes theirs the latest row of player_changes.
CREATE VIEW changed AS SELECT player_id FROM player_changes;

-- +goose StatementBegin
CREATE TRIGGER note_change INSTEAD OF INSERT ON changed BEGIN
    DELETE FROM player_changes WHERE player_id = new.player_id;
    INSERT INTO player_changes (player_id) VALUES (new.player_id);
END;
CREATE TRIGGER player_changed AFTER UPDATE OF name, emblem, colour, password_hash, gone, suspended, private ON players BEGIN
    INSERT INTO changed VALUES (new.id);
END;
CREATE TRIGGER signed_in AFTER INSERT ON chairs WHEN new.signed_in BEGIN
    INSERT INTO changed VALUES (new.player_id);
END;
CREATE TRIGGER signed_out AFTER DELETE ON chairs WHEN old.signed_in BEGIN
    INSERT INTO changed VALUES (old.player_id);
END;
CREATE TRIGGER face_forgotten AFTER DELETE ON faces BEGIN
    INSERT INTO changed VALUES (old.player_id);
END;
CREATE TRIGGER loan_ended AFTER DELETE ON loans BEGIN
    INSERT INTO changed VALUES (old.player_id);
END;
CREATE TRIGGER member_unshared AFTER UPDATE OF shared ON members BEGIN
    INSERT INTO changed VALUES (old.player_id);
END;
CREATE TRIGGER member_removed AFTER DELETE ON members BEGIN
    UPDATE players SET left_at = unixepoch() * 1000 WHERE id = old.player_id;
    DELETE FROM passes WHERE player_id = old.player_id AND group_id = old.group_id;
    INSERT INTO changed VALUES (old.player_id);
END;
CREATE TRIGGER device_removed AFTER DELETE ON group_devices BEGIN
    INSERT INTO changed SELECT player_id FROM members WHERE group_id = old.group_id;
END;
-- +goose StatementEnd
