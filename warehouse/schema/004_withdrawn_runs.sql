-- An import that was taken back. Its rows stay, and stored_withdrawals ends each of its results.
CREATE TABLE stored_withdrawn_runs (
    batch_id INTEGER NOT NULL,
    run_id INTEGER NOT NULL,
    reason VARCHAR NOT NULL,
    who VARCHAR NOT NULL,
    withdrawn_at TIMESTAMP NOT NULL
);

-- Where a run met the very text of a stored hand, which is known by its hash.
CREATE TABLE stored_repeats (
    batch_id INTEGER NOT NULL,
    ordinal INTEGER NOT NULL,
    run_id INTEGER NOT NULL,
    file_number INTEGER NOT NULL,
    file VARCHAR NOT NULL,
    line BIGINT NOT NULL,
    play BIGINT NOT NULL
);

-- The lists of a run's rulebooks. Only the first row with a hash has its text.
CREATE TABLE stored_lists (
    batch_id INTEGER NOT NULL,
    ordinal INTEGER NOT NULL,
    run_id INTEGER NOT NULL,
    file VARCHAR NOT NULL,
    sha256 VARCHAR NOT NULL,
    text VARCHAR NOT NULL USING COMPRESSION zstd
);
