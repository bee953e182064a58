-- Money that has moved. A positive amount went to the player, and a negative one came from him.
CREATE TABLE stored_payments (
    batch_id INTEGER NOT NULL,
    ordinal INTEGER NOT NULL,
    reference VARCHAR NOT NULL,
    reverses VARCHAR NOT NULL, -- the reference of a record made in error, which this one cancels
    hand_key BIGINT NOT NULL,
    player VARCHAR NOT NULL,
    currency VARCHAR NOT NULL,
    amount BIGINT NOT NULL,
    note VARCHAR NOT NULL,
    who VARCHAR NOT NULL,
    recorded_at TIMESTAMP NOT NULL
);

-- What a person decided is owed in a hand whose record cannot say.
CREATE TABLE stored_settlement_decisions (
    batch_id INTEGER NOT NULL,
    hand_key BIGINT NOT NULL,
    errors VARCHAR NOT NULL, -- the ids of the errors that stood, for which alone it holds
    owed VARCHAR NOT NULL,
    note VARCHAR NOT NULL,
    who VARCHAR NOT NULL,
    decided_at TIMESTAMP NOT NULL
);
