-- Rows are only ever appended, a batch to a transaction, and each batch is sealed into the chain.
-- Money is a count of ten-thousandths, and times are UTC. The views turn these into an interface.
--
-- An edition is one judgement of every stored text: 0 at first, then the id of each reaudit run.

CREATE TABLE chain_batches (
    batch_id INTEGER NOT NULL,
    digest VARCHAR NOT NULL
);

CREATE TABLE chain_seals (
    batch_id INTEGER NOT NULL,
    table_name VARCHAR NOT NULL,
    column_names VARCHAR NOT NULL,
    row_count BIGINT NOT NULL,
    digest VARCHAR NOT NULL
);

CREATE TABLE chain_marks (
    batch_id INTEGER NOT NULL,
    table_name VARCHAR NOT NULL,
    subject BIGINT NOT NULL,
    mark UINTEGER NOT NULL
);

CREATE TABLE stored_runs (
    batch_id INTEGER NOT NULL,
    run_id INTEGER NOT NULL,
    kind VARCHAR NOT NULL,
    started_at TIMESTAMP NOT NULL,
    version VARCHAR NOT NULL,
    paths VARCHAR NOT NULL,
    rulebooks VARCHAR NOT NULL,
    suites VARCHAR NOT NULL
);

CREATE TABLE stored_counts (
    batch_id INTEGER NOT NULL,
    run_id INTEGER NOT NULL,
    imported BIGINT NOT NULL,
    duplicates BIGINT NOT NULL,
    set_aside BIGINT NOT NULL
);

CREATE TABLE stored_run_ends (
    batch_id INTEGER NOT NULL,
    run_id INTEGER NOT NULL,
    status VARCHAR NOT NULL,
    finished_at TIMESTAMP NOT NULL,
    message VARCHAR NOT NULL,
    errors BIGINT NOT NULL,
    warnings BIGINT NOT NULL,
    reported_for VARCHAR NOT NULL,
    edition INTEGER NOT NULL
);

CREATE TABLE stored_files (
    batch_id INTEGER NOT NULL,
    file_number INTEGER NOT NULL,
    run_id INTEGER NOT NULL,
    file VARCHAR NOT NULL,
    sha256 VARCHAR NOT NULL,
    hands BIGINT NOT NULL,
    unchanged BOOLEAN NOT NULL,
    settled BOOLEAN NOT NULL -- read to its end under this hash, so it need never be read again
);

CREATE TABLE stored_texts (
    batch_id INTEGER NOT NULL,
    hand_key BIGINT NOT NULL,
    run_id INTEGER NOT NULL,
    file_number INTEGER NOT NULL,
    file VARCHAR NOT NULL,
    line BIGINT NOT NULL,
    form VARCHAR NOT NULL,
    context VARCHAR NOT NULL,
    text VARCHAR NOT NULL USING COMPRESSION zstd
);

CREATE TABLE stored_hands (
    batch_id INTEGER NOT NULL,
    hand_key BIGINT NOT NULL,
    edition INTEGER NOT NULL,
    run_id INTEGER NOT NULL,
    identity BIGINT NOT NULL,
    play BIGINT NOT NULL,
    site VARCHAR NOT NULL,
    hand_id VARCHAR NOT NULL,
    game VARCHAR NOT NULL,
    started_at TIMESTAMP,
    verdict VARCHAR NOT NULL,
    reason VARCHAR NOT NULL,
    table_name VARCHAR NOT NULL,
    hand_number BIGINT,
    limit_type VARCHAR NOT NULL,
    stakes VARCHAR NOT NULL,
    currency VARCHAR NOT NULL,
    tournament VARCHAR NOT NULL,
    hero VARCHAR NOT NULL,
    rulebook VARCHAR NOT NULL,
    named_rulebook VARCHAR NOT NULL,
    players INTEGER NOT NULL,
    button BIGINT,
    ante BIGINT NOT NULL,
    big_blind BIGINT NOT NULL,
    big_bet BIGINT NOT NULL,
    pot BIGINT NOT NULL,
    rake BIGINT NOT NULL,
    fees BIGINT NOT NULL,
    board VARCHAR NOT NULL,
    errors INTEGER NOT NULL,
    warnings INTEGER NOT NULL,
    file VARCHAR NOT NULL,
    line BIGINT NOT NULL,
    unchecked VARCHAR NOT NULL,
    actions VARCHAR NOT NULL USING COMPRESSION zstd
);

-- A hand is corrected by withdrawing its row and findings of one batch, and appending them anew.
CREATE TABLE stored_withdrawals (
    batch_id INTEGER NOT NULL,
    hand_key BIGINT NOT NULL,
    from_batch INTEGER NOT NULL
);

CREATE TABLE stored_seats (
    batch_id INTEGER NOT NULL,
    hand_key BIGINT NOT NULL,
    seat_index INTEGER NOT NULL,
    edition INTEGER NOT NULL,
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
    showed BOOLEAN NOT NULL,
    stack BIGINT,
    net BIGINT NOT NULL,
    cards VARCHAR NOT NULL,
    up_cards VARCHAR NOT NULL,
    chances INTEGER NOT NULL,
    taken INTEGER NOT NULL,
    tallies BIGINT NOT NULL,
    position TINYINT NOT NULL,
    door TINYINT NOT NULL,
    unit_kind TINYINT NOT NULL,
    unit BIGINT NOT NULL,
    rake_share BIGINT NOT NULL,
    all_in_net BIGINT NOT NULL,
    ante_staked BIGINT NOT NULL,
    ante_net BIGINT NOT NULL,
    blind_staked BIGINT NOT NULL,
    blind_net BIGINT NOT NULL,
    play_staked BIGINT NOT NULL,
    play_net BIGINT NOT NULL,
    trips_staked BIGINT NOT NULL,
    trips_net BIGINT NOT NULL,
    trips_edge BIGINT NOT NULL
);

CREATE TABLE stored_findings (
    batch_id INTEGER NOT NULL,
    hand_key BIGINT NOT NULL,
    ordinal INTEGER NOT NULL,
    edition INTEGER NOT NULL,
    run_id INTEGER NOT NULL,
    finding_id VARCHAR NOT NULL,
    origin VARCHAR NOT NULL,
    site VARCHAR NOT NULL,
    hand_id VARCHAR NOT NULL,
    game VARCHAR NOT NULL,
    started_at TIMESTAMP,
    table_name VARCHAR NOT NULL,
    stakes VARCHAR NOT NULL,
    currency VARCHAR NOT NULL,
    rulebook VARCHAR NOT NULL,
    rule VARCHAR NOT NULL,
    severity VARCHAR NOT NULL,
    street VARCHAR NOT NULL,
    player VARCHAR NOT NULL,
    file VARCHAR NOT NULL,
    line BIGINT NOT NULL,
    event INTEGER,
    expected VARCHAR NOT NULL,
    actual VARCHAR NOT NULL,
    amount BIGINT NOT NULL,
    message VARCHAR NOT NULL,
    setting VARCHAR NOT NULL,
    owed VARCHAR NOT NULL
);

-- What the rules that span hands need to know of a hand, kept for neighbours that arrive later.
CREATE TABLE stored_links (
    batch_id INTEGER NOT NULL,
    hand_key BIGINT NOT NULL,
    edition INTEGER NOT NULL,
    table_key BIGINT NOT NULL,
    place BIGINT NOT NULL,
    reach INTEGER NOT NULL,
    own_unchecked VARCHAR NOT NULL,
    link VARCHAR NOT NULL USING COMPRESSION zstd
);

CREATE TABLE stored_set_aside (
    batch_id INTEGER NOT NULL,
    hand_key BIGINT NOT NULL,
    edition INTEGER NOT NULL,
    run_id INTEGER NOT NULL,
    identity BIGINT NOT NULL,
    play BIGINT NOT NULL,
    site VARCHAR NOT NULL,
    hand_id VARCHAR NOT NULL,
    game VARCHAR NOT NULL,
    started_at TIMESTAMP,
    table_name VARCHAR NOT NULL,
    verdict VARCHAR NOT NULL,
    reason VARCHAR NOT NULL,
    file VARCHAR NOT NULL,
    line BIGINT NOT NULL
);

-- Hands counted by the hour. A correction appends a negative row and a positive one.
CREATE TABLE stored_tallies (
    batch_id INTEGER NOT NULL,
    ordinal INTEGER NOT NULL,
    edition INTEGER NOT NULL,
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
CREATE TABLE stored_players (
    batch_id INTEGER NOT NULL,
    ordinal INTEGER NOT NULL,
    edition INTEGER NOT NULL,
    site VARCHAR NOT NULL,
    player VARCHAR NOT NULL,
    hands BIGINT NOT NULL,
    hero_hands BIGINT NOT NULL,
    first_at TIMESTAMP,
    last_at TIMESTAMP
);

CREATE TABLE stored_gate_results (
    batch_id INTEGER NOT NULL,
    ordinal INTEGER NOT NULL,
    run_id INTEGER NOT NULL,
    suite VARCHAR NOT NULL,
    expectation VARCHAR NOT NULL,
    description VARCHAR NOT NULL,
    blocking BOOLEAN NOT NULL,
    success BOOLEAN NOT NULL,
    checked BIGINT NOT NULL,
    failed BIGINT NOT NULL,
    blocked BIGINT NOT NULL
);

CREATE TABLE stored_triage (
    batch_id INTEGER NOT NULL,
    finding_id VARCHAR NOT NULL,
    status VARCHAR NOT NULL,
    note VARCHAR NOT NULL,
    who VARCHAR NOT NULL,
    decided_at TIMESTAMP NOT NULL
);

-- Access, not evidence: this table is updated in place and is outside the chain.
CREATE TABLE api_tokens (
    name VARCHAR NOT NULL,
    role VARCHAR NOT NULL,
    site VARCHAR,
    player VARCHAR,
    hash VARCHAR NOT NULL,
    created_at TIMESTAMP NOT NULL,
    revoked_at TIMESTAMP
);
