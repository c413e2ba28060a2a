-- +goose Up

-- Marks the seat that won a match with this game.
ALTER TABLE seats ADD COLUMN won_match INTEGER NOT NULL DEFAULT FALSE;
CREATE INDEX seats_won_match ON seats (player_id, game_id) WHERE won_match;
