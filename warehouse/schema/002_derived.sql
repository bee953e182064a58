-- Whatever can be worked out again from the evidence moves to derived.sql.
DROP TABLE stored_links;
DROP TABLE stored_tallies;
DROP TABLE stored_players;
DROP TABLE stored_totals;
DROP TABLE stored_sittings;
DROP TABLE stored_witnesses;

-- Which derived tables and views the file has. It is empty until they are made.
CREATE TABLE handaudit_derived (version VARCHAR NOT NULL);

-- A rebuild ends every earlier seal on a table that is not evidence.
CREATE TABLE stored_rebuilds (
    batch_id INTEGER NOT NULL,
    started_at TIMESTAMP NOT NULL,
    version VARCHAR NOT NULL
);

-- Before this step a reaudit stored its edition whole, batch by batch, and that replaced all earlier
-- rows when it ended. Any later one withdraws only what it changes, in one transaction.
ALTER TABLE stored_runs ADD COLUMN whole BOOLEAN DEFAULT true;

ALTER TABLE stored_hands ADD COLUMN inferences VARCHAR DEFAULT '';
ALTER TABLE stored_hands ADD COLUMN passed_over VARCHAR DEFAULT '';
-- For a hand with several copies: the keys of its texts, first the one that its lines refer to.
ALTER TABLE stored_hands ADD COLUMN text_keys VARCHAR DEFAULT '';

-- A hand's last batch here gives its nets. Before this step they were in stored_seats, and its
-- actions in stored_hands.actions: both stay under their seals, and gain nothing more.
CREATE TABLE stored_nets (
    batch_id INTEGER NOT NULL,
    hand_key BIGINT NOT NULL,
    seat_index INTEGER NOT NULL,
    player VARCHAR NOT NULL,
    net BIGINT NOT NULL
);
