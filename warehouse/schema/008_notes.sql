-- People's own words, not evidence: this table is updated in place and is outside the chain.
-- It names hands and players as their sites do, so that it outlasts any run.
CREATE TABLE written_notes (
    author VARCHAR NOT NULL, -- an auditor's token, or a player
    author_site VARCHAR NOT NULL, -- that player's
    site VARCHAR NOT NULL,
    hand_id VARCHAR NOT NULL, -- empty in a note on a player
    player VARCHAR NOT NULL, -- empty in a note on a hand
    tags VARCHAR[] NOT NULL,
    text VARCHAR NOT NULL,
    changed_at TIMESTAMP NOT NULL
);
