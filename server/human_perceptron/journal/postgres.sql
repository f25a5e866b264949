-- The PostgreSQL journal's tables, in the current format. migrations.py upgrades older ones.

CREATE TABLE perceptron.journal (format integer PRIMARY KEY);

-- One row for each lease of each node. `term` is the lease's id, and an expired lease is never renewed.
-- `key_print` is a fingerprint of the node's host key.
-- `format` is the node's own format, so the foreign key admits only nodes of the journal's format.
CREATE TABLE perceptron.leases (
    term text PRIMARY KEY,
    key_print text NOT NULL,
    expires timestamptz NOT NULL,
    format integer NOT NULL REFERENCES perceptron.journal
);

-- `request` is the key of the request that created the workshop. `owner_term` is its owner's lease.
CREATE TABLE perceptron.workshops (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    code text NOT NULL UNIQUE,
    title text NOT NULL,
    created_at bigint NOT NULL,
    request text NOT NULL UNIQUE,
    owner_term text
);

-- The columns are the fields of JournalRow, in order.
CREATE TABLE perceptron.rows (
    code text NOT NULL REFERENCES perceptron.workshops (code) ON DELETE CASCADE,
    sequence bigint NOT NULL,
    at bigint NOT NULL,
    sender text,
    request bigint,
    events text NOT NULL,
    PRIMARY KEY (code, sequence)
);

-- Erasable names, chat and light traces. The columns are the fields of PersonalData, in order.
CREATE TABLE perceptron.words (
    code text NOT NULL REFERENCES perceptron.workshops (code) ON DELETE CASCADE,
    kind text NOT NULL,
    id bigint NOT NULL,
    seat bigint NOT NULL,
    text text NOT NULL,
    PRIMARY KEY (code, kind, id)
);

CREATE INDEX words_by_seat ON perceptron.words (code, seat);
