-- +goose Up

-- When a player chose to be private. It is NULL for one who has been private from the start.
ALTER TABLE players ADD COLUMN private_since INTEGER;
UPDATE players SET private = TRUE WHERE gone IS NULL AND id IN (SELECT player_id FROM deeds WHERE deed = 'added');

-- A sign-in link works once, until this time. Of those already printed, the ones whose owner
-- shows no sign of having signed in get 14 days from now.
ALTER TABLE players ADD COLUMN pass_expires_at INTEGER;
UPDATE players SET pass_hash = NULL WHERE id IN (SELECT player_id FROM chairs)
    OR id IN (SELECT player_id FROM seats JOIN games ON id = game_id
        WHERE player_id > 0 AND ended_at > (SELECT max(done_at) FROM deeds WHERE deeds.player_id = seats.player_id AND deed IN ('added', 'reset-password')));
UPDATE players SET pass_expires_at = (unixepoch() + 14 * 24 * 60 * 60) * 1000 WHERE pass_hash IS NOT NULL;

-- Counts the deletions whose traces may still be in unused parts of the files.
ALTER TABLE site ADD COLUMN unscrubbed INTEGER NOT NULL DEFAULT 0;
UPDATE site SET unscrubbed = 1 WHERE EXISTS (SELECT 1 FROM sqlite_sequence WHERE name = 'players');
UPDATE deeds SET subject = '', detail = '' WHERE player_id <> 0 AND player_id NOT IN (SELECT id FROM players WHERE gone IS NULL);

UPDATE challenges SET answer = 'withdrawn' WHERE answer = '' AND EXISTS (SELECT 1 FROM players WHERE suspended AND id IN (from_id, to_id));

-- A try at a table now gets its points and time when its game is stored, so that an index can rank it.
UPDATE daily_tries SET points = s.score ->> '$.measures.daily', took_ms = g.length_ms
FROM games g JOIN seats s ON s.game_id = g.id AND s.seat = 1 WHERE g.public_id = daily_tries.public_id;
CREATE INDEX daily_tries_by_game ON daily_tries (public_id);
CREATE INDEX daily_tries_fewest ON daily_tries (day, game, points, took_ms, started_at) WHERE points IS NOT NULL;
CREATE INDEX daily_tries_most ON daily_tries (day, game, -points, took_ms, started_at) WHERE points IS NOT NULL;

DROP TRIGGER player_changed;
-- +goose StatementBegin
CREATE TRIGGER player_changed AFTER UPDATE OF name, password_hash, browser, gone, suspended, private ON players BEGIN
    DELETE FROM player_changes WHERE player_id = new.id;
    INSERT INTO player_changes (player_id) VALUES (new.id);
END;
-- +goose StatementEnd
