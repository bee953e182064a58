-- What each finding leads to, kept so that its hand can be settled again when a neighbour arrives.
-- A finding from before this step has no remedy.
ALTER TABLE stored_findings ADD COLUMN remedy VARCHAR DEFAULT '';
ALTER TABLE stored_findings ADD COLUMN claim VARCHAR DEFAULT '';
ALTER TABLE stored_findings ADD COLUMN doubt VARCHAR DEFAULT '';

-- A row is stored in the same batch as its hand, and is withdrawn with it.
CREATE TABLE stored_settlements (
    batch_id INTEGER NOT NULL,
    hand_key BIGINT NOT NULL,
    edition INTEGER NOT NULL,
    basis VARCHAR NOT NULL,
    reason VARCHAR NOT NULL,
    house BIGINT NOT NULL,
    owed VARCHAR NOT NULL,
    rules VARCHAR NOT NULL
);
