-- Tables worked out from the evidence. They hold current rows only, and need no migration: any
-- change here, or to the statistics whose columns fill the braces, has them rebuilt.

-- How each stored text is known when it is sent again.
CREATE TABLE derived_records (
    batch_id INTEGER NOT NULL,
    hand_key BIGINT NOT NULL,
    identity BIGINT NOT NULL, -- of its site and hand id, as they are read today
    play BIGINT NOT NULL, -- of its text
    is_hand BOOLEAN NOT NULL, -- neither a further copy nor set aside
    is_aside BOOLEAN NOT NULL
);

CREATE TABLE derived_seats (
    batch_id INTEGER NOT NULL,
    hand_key BIGINT NOT NULL,
    seat_index INTEGER NOT NULL,
    site VARCHAR NOT NULL,
    hand_id VARCHAR NOT NULL,
    game VARCHAR NOT NULL,
    started_at TIMESTAMP,
    table_name VARCHAR NOT NULL,
    limit_type VARCHAR NOT NULL,
    stakes VARCHAR NOT NULL,
    currency VARCHAR NOT NULL,
    played BOOLEAN NOT NULL,
    seat BIGINT NOT NULL,
    player VARCHAR NOT NULL,
    dealt_in BOOLEAN NOT NULL,
    is_hero BOOLEAN NOT NULL,
    is_person BOOLEAN NOT NULL,
    showed BOOLEAN NOT NULL,
    stack BIGINT,
    net BIGINT NOT NULL,
    cards VARCHAR NOT NULL,
    up_cards VARCHAR NOT NULL,
    inferred VARCHAR,
    records INTEGER, -- the hand's promises, as the bits of ingest/model.py
    carried_in BIGINT, -- the pot that it began with
    {facts}
);

-- Read it through the view derived_actions, in actions.py.
CREATE TABLE derived_packed_actions (
    batch_id INTEGER NOT NULL,
    hand_key BIGINT NOT NULL,
    ordinal SMALLINT NOT NULL, -- the event's index
    line_offset INTEGER NOT NULL, -- from the hand's line
    bits BIGINT NOT NULL,
    amount BIGINT NOT NULL,
    microseconds BIGINT NOT NULL,
    pot BIGINT NOT NULL,
    to_call BIGINT NOT NULL,
    thought BIGINT NOT NULL,
    words VARCHAR -- its cards, up-cards, detail and inference, parted by tabs
);

-- What the rules that span hands need to know of a hand, kept for neighbours that arrive later.
CREATE TABLE derived_links (
    batch_id INTEGER NOT NULL,
    hand_key BIGINT NOT NULL,
    table_key BIGINT NOT NULL,
    place BIGINT NOT NULL,
    reach INTEGER NOT NULL,
    own_unchecked VARCHAR NOT NULL,
    link VARCHAR NOT NULL USING COMPRESSION zstd
);

-- Hands counted by the hour. A correction appends a negative row and a positive one.
CREATE TABLE derived_tallies (
    batch_id INTEGER NOT NULL,
    ordinal INTEGER NOT NULL,
    hour TIMESTAMP,
    site VARCHAR NOT NULL,
    game VARCHAR NOT NULL,
    table_name VARCHAR NOT NULL,
    stakes VARCHAR NOT NULL,
    currency VARCHAR NOT NULL,
    hero VARCHAR NOT NULL,
    rulebook VARCHAR NOT NULL,
    named_rulebook VARCHAR NOT NULL,
    verdict VARCHAR NOT NULL,
    unchecked VARCHAR NOT NULL,
    hands BIGINT NOT NULL,
    rake BIGINT NOT NULL
);

-- Each batch's players, so that listing them does not read every seat.
CREATE TABLE derived_players (
    batch_id INTEGER NOT NULL,
    ordinal INTEGER NOT NULL,
    site VARCHAR NOT NULL,
    player VARCHAR NOT NULL,
    is_person BOOLEAN NOT NULL,
    hands BIGINT NOT NULL,
    hero_hands BIGINT NOT NULL,
    first_at TIMESTAMP,
    last_at TIMESTAMP,
    summed BOOLEAN NOT NULL -- he is a regular of this batch, with rows in the next two tables
);

-- The regulars' seats, added up as in warehouse/stats/summaries.py.
CREATE TABLE derived_totals (
    batch_id INTEGER NOT NULL,
    ordinal INTEGER NOT NULL,
    site VARCHAR NOT NULL,
    player VARCHAR NOT NULL,
    game VARCHAR NOT NULL,
    currency VARCHAR NOT NULL,
    stakes VARCHAR NOT NULL,
    position TINYINT NOT NULL,
    door TINYINT NOT NULL,
    unit_kind TINYINT NOT NULL,
    trips_edge BIGINT NOT NULL,
    started_at TIMESTAMP,
    hands BIGINT NOT NULL,
    units DOUBLE NOT NULL,
    squares DOUBLE NOT NULL,
    {sums}
);

CREATE TABLE derived_sittings (
    batch_id INTEGER NOT NULL,
    ordinal INTEGER NOT NULL,
    site VARCHAR NOT NULL,
    player VARCHAR NOT NULL,
    currency VARCHAR NOT NULL,
    game VARCHAR NOT NULL,
    stakes VARCHAR NOT NULL,
    table_name VARCHAR NOT NULL,
    started_at TIMESTAMP,
    ended_at TIMESTAMP,
    first_key BIGINT NOT NULL,
    last_key BIGINT NOT NULL,
    hands BIGINT NOT NULL,
    net BIGINT NOT NULL,
    all_in_net BIGINT NOT NULL,
    showdown BIGINT NOT NULL,
    swing BIGINT NOT NULL -- the most that he won or lost in one hand
);

-- The seats of each hand that has had a finding, so that a player's findings cost no scan of seats.
CREATE TABLE derived_finding_seats (
    batch_id INTEGER NOT NULL,
    hand_key BIGINT NOT NULL,
    seat_index INTEGER NOT NULL,
    site VARCHAR NOT NULL,
    player VARCHAR NOT NULL
);

-- What each summary or tournament hand says of a player, as in ingest/tournaments/result.py.
CREATE TABLE derived_results (
    batch_id INTEGER NOT NULL,
    hand_key BIGINT NOT NULL,
    ordinal INTEGER NOT NULL,
    site VARCHAR NOT NULL,
    tournament VARCHAR NOT NULL,
    part VARCHAR NOT NULL,
    player VARCHAR NOT NULL,
    own BOOLEAN NOT NULL,
    source VARCHAR NOT NULL,
    entry VARCHAR NOT NULL,
    name VARCHAR NOT NULL,
    started_at TIMESTAMP,
    entrants BIGINT,
    currency VARCHAR NOT NULL,
    cost BIGINT,
    by_ticket BOOLEAN NOT NULL,
    knockout BOOLEAN NOT NULL,
    entries BIGINT NOT NULL,
    rebuys BIGINT NOT NULL,
    rebuy_cost BIGINT,
    place BIGINT,
    prize BIGINT,
    bounties BIGINT,
    other_prize VARCHAR NOT NULL,
    other_value BIGINT
);
