-- +goose Up

-- What hosts have chosen on their Settings page, as JSON.
ALTER TABLE site ADD COLUMN settings TEXT NOT NULL DEFAULT '{}';

CREATE INDEX hosts ON players (name) WHERE host;
