-- Names that the user says are one person's. Like the tokens, this is no evidence: it changes in
-- place and is outside the chain.
CREATE TABLE joined_names (
    person VARCHAR NOT NULL,
    site VARCHAR NOT NULL,
    player VARCHAR NOT NULL
);
