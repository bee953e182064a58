-- How strong an integrity lead was when somebody decided about it. The decision is in the same batch.
CREATE TABLE stored_lead_evidence (
    batch_id INTEGER NOT NULL,
    finding_id VARCHAR NOT NULL,
    evidence DOUBLE NOT NULL
);
