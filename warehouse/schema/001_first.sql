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
    last_at TIMESTAMP,
    summed BOOLEAN NOT NULL -- he is a regular of this batch, with rows in the next two tables
);

-- The regulars' seats, added up as in warehouse/stats/summaries.py.
CREATE TABLE stored_totals (
    batch_id INTEGER NOT NULL,
    ordinal INTEGER NOT NULL,
    edition INTEGER NOT NULL,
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
    hands BIGINT NOT NULL, net BIGINT NOT NULL, rake_share BIGINT NOT NULL,
    all_in_net BIGINT NOT NULL, ante_staked BIGINT NOT NULL, ante_net BIGINT NOT NULL,
    blind_staked BIGINT NOT NULL, blind_net BIGINT NOT NULL, play_staked BIGINT NOT NULL,
    play_net BIGINT NOT NULL, trips_staked BIGINT NOT NULL, trips_net BIGINT NOT NULL,
    all_in_hands BIGINT NOT NULL, aggression_factor BIGINT NOT NULL,
    aggression_factor_chances BIGINT NOT NULL, aggression_frequency BIGINT NOT NULL,
    aggression_frequency_chances BIGINT NOT NULL, check_raise BIGINT NOT NULL,
    check_raise_chances BIGINT NOT NULL, double_bet BIGINT NOT NULL,
    double_bet_chances BIGINT NOT NULL, mistakes BIGINT NOT NULL, mistakes_chances BIGINT NOT NULL,
    vpip BIGINT NOT NULL, vpip_chances BIGINT NOT NULL, pfr BIGINT NOT NULL,
    pfr_chances BIGINT NOT NULL, three_bet BIGINT NOT NULL, three_bet_chances BIGINT NOT NULL,
    steal BIGINT NOT NULL, steal_chances BIGINT NOT NULL, steal_defence BIGINT NOT NULL,
    steal_defence_chances BIGINT NOT NULL, bring_in BIGINT NOT NULL,
    bring_in_chances BIGINT NOT NULL, complete BIGINT NOT NULL, complete_chances BIGINT NOT NULL,
    blind_open BIGINT NOT NULL, blind_open_chances BIGINT NOT NULL, blind_join BIGINT NOT NULL,
    blind_join_chances BIGINT NOT NULL, went_to_showdown BIGINT NOT NULL,
    went_to_showdown_chances BIGINT NOT NULL, won_at_showdown BIGINT NOT NULL,
    won_at_showdown_chances BIGINT NOT NULL, scoop BIGINT NOT NULL, scoop_chances BIGINT NOT NULL,
    high_only BIGINT NOT NULL, high_only_chances BIGINT NOT NULL, low_only BIGINT NOT NULL,
    low_only_chances BIGINT NOT NULL, play_preflop BIGINT NOT NULL,
    play_preflop_chances BIGINT NOT NULL, play_flop BIGINT NOT NULL,
    play_flop_chances BIGINT NOT NULL, play_river BIGINT NOT NULL,
    play_river_chances BIGINT NOT NULL, fold BIGINT NOT NULL, fold_chances BIGINT NOT NULL,
    continuation_0 BIGINT NOT NULL, continuation_0_chances BIGINT NOT NULL,
    continuation_1 BIGINT NOT NULL, continuation_1_chances BIGINT NOT NULL,
    continuation_2 BIGINT NOT NULL, continuation_2_chances BIGINT NOT NULL,
    continuation_3 BIGINT NOT NULL, continuation_3_chances BIGINT NOT NULL,
    draw_1_0 BIGINT NOT NULL, draw_1_1 BIGINT NOT NULL, draw_1_2 BIGINT NOT NULL,
    draw_1_3 BIGINT NOT NULL, draw_1_4 BIGINT NOT NULL, draw_1_5 BIGINT NOT NULL,
    draw_2_0 BIGINT NOT NULL, draw_2_1 BIGINT NOT NULL, draw_2_2 BIGINT NOT NULL,
    draw_2_3 BIGINT NOT NULL, draw_2_4 BIGINT NOT NULL, draw_2_5 BIGINT NOT NULL,
    draw_3_0 BIGINT NOT NULL, draw_3_1 BIGINT NOT NULL, draw_3_2 BIGINT NOT NULL,
    draw_3_3 BIGINT NOT NULL, draw_3_4 BIGINT NOT NULL, draw_3_5 BIGINT NOT NULL,
    units DOUBLE NOT NULL,
    squares DOUBLE NOT NULL
);

CREATE TABLE stored_sittings (
    batch_id INTEGER NOT NULL,
    ordinal INTEGER NOT NULL,
    edition INTEGER NOT NULL,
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
CREATE TABLE stored_witnesses (
    batch_id INTEGER NOT NULL,
    hand_key BIGINT NOT NULL,
    seat_index INTEGER NOT NULL,
    edition INTEGER NOT NULL,
    site VARCHAR NOT NULL,
    player VARCHAR NOT NULL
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
