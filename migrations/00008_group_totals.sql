-- +goose Up

-- slip is the key of the link on a pupil's latest slip, so that the same slip can be printed again.
ALTER TABLE members ADD COLUMN slip TEXT NOT NULL DEFAULT '';

-- Each member's part in each game that counts for a group. week and month name its
-- periods, and fastest is a slap in milliseconds. A deleted group's rows go with its members' recounts.
CREATE TABLE group_seats (
    group_id  INTEGER NOT NULL,
    game_id   INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    player_id INTEGER NOT NULL,
    game      TEXT NOT NULL,
    week      TEXT NOT NULL,
    month     TEXT NOT NULL,
    won       INTEGER NOT NULL,
    fastest   INTEGER,
    PRIMARY KEY (game_id, group_id, player_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX group_seats_in_order ON group_seats (group_id, game_id);
CREATE INDEX group_seats_by_game ON group_seats (group_id, game, game_id);
CREATE INDEX group_seats_by_slap ON group_seats (group_id, game, fastest) WHERE fastest IS NOT NULL;

-- The running totals of group_seats. period is a week, a month, or '' for all time.
CREATE TABLE group_totals (
    group_id  INTEGER NOT NULL,
    period    TEXT NOT NULL,
    player_id INTEGER NOT NULL,
    game      TEXT NOT NULL,
    games     INTEGER NOT NULL,
    wins      INTEGER NOT NULL,
    PRIMARY KEY (group_id, period, player_id, game)
) STRICT, WITHOUT ROWID;

-- Players who have joined or left a group, and whose games after done_to have still to be counted again.
CREATE TABLE recounts (player_id INTEGER PRIMARY KEY, done_to INTEGER NOT NULL) STRICT;
INSERT INTO recounts SELECT DISTINCT player_id, 0 FROM members;

-- +goose StatementBegin
CREATE TRIGGER seat_counted AFTER INSERT ON group_seats BEGIN
    INSERT INTO group_totals VALUES
        (new.group_id, '', new.player_id, new.game, 1, new.won),
        (new.group_id, new.week, new.player_id, new.game, 1, new.won),
        (new.group_id, new.month, new.player_id, new.game, 1, new.won)
    ON CONFLICT DO UPDATE SET games = games + 1, wins = wins + new.won;
END;
CREATE TRIGGER seat_uncounted AFTER DELETE ON group_seats BEGIN
    UPDATE group_totals SET games = games - 1, wins = wins - old.won
    WHERE group_id = old.group_id AND period IN ('', old.week, old.month) AND player_id = old.player_id AND game = old.game;
    DELETE FROM group_totals
    WHERE group_id = old.group_id AND period IN ('', old.week, old.month) AND player_id = old.player_id AND game = old.game AND games = 0;
END;
CREATE TRIGGER recount_newcomer AFTER INSERT ON members
WHEN EXISTS (SELECT 1 FROM seats WHERE player_id = new.player_id AND player_id > 0) BEGIN
    INSERT INTO recounts VALUES (new.player_id, 0) ON CONFLICT DO UPDATE SET done_to = 0;
END;
CREATE TRIGGER recount_leaver AFTER DELETE ON members
WHEN EXISTS (SELECT 1 FROM seats WHERE player_id = old.player_id AND player_id > 0) BEGIN
    INSERT INTO recounts VALUES (old.player_id, 0) ON CONFLICT DO UPDATE SET done_to = 0;
END;
-- +goose StatementEnd
