CREATE SCHEMA IF NOT EXISTS perceptron;

CREATE TABLE perceptron.journal (format integer NOT NULL);

-- One row for each term of each node. A term that has expired is never renewed.
CREATE TABLE perceptron.leases (
    term text PRIMARY KEY,
    key_print text NOT NULL,
    expires timestamptz NOT NULL
);

CREATE TABLE perceptron.workshops (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    code text NOT NULL UNIQUE,
    title text NOT NULL,
    created bigint NOT NULL,
    request text NOT NULL UNIQUE,
    owner text
);

CREATE TABLE perceptron.rows (
    code text NOT NULL REFERENCES perceptron.workshops (code) ON DELETE CASCADE,
    sequence bigint NOT NULL,
    at bigint NOT NULL,
    sender text,
    request bigint,
    events text NOT NULL,
    PRIMARY KEY (code, sequence)
);

CREATE TABLE perceptron.words (
    code text NOT NULL REFERENCES perceptron.workshops (code) ON DELETE CASCADE,
    kind text NOT NULL,
    id bigint NOT NULL,
    seat bigint NOT NULL,
    text text NOT NULL,
    PRIMARY KEY (code, kind, id)
);

-- Each change is one call of one function, so that a node which freezes holds no lock.

CREATE FUNCTION perceptron.is_live(text) RETURNS boolean LANGUAGE sql AS $$
    SELECT EXISTS (SELECT FROM perceptron.leases WHERE term = $1 AND expires > clock_timestamp())
$$;

CREATE FUNCTION perceptron.put(new_rows json, new_words json) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    word json;
BEGIN
    INSERT INTO perceptron.rows
    SELECT r ->> 0, (r ->> 1)::bigint, (r ->> 2)::bigint, r ->> 3, (r ->> 4)::bigint, r ->> 5
    FROM json_array_elements(new_rows) AS r;
    FOR word IN SELECT json_array_elements(new_words) LOOP
        DELETE FROM perceptron.words
        WHERE code = word ->> 0 AND CASE word ->> 1
            WHEN 'seat' THEN seat = (word ->> 3)::bigint
            ELSE kind = word ->> 1 AND id = (word ->> 2)::bigint
        END;
        INSERT INTO perceptron.words
        SELECT word ->> 0, word ->> 1, (word ->> 2)::bigint, (word ->> 3)::bigint, word ->> 4
        WHERE word ->> 4 IS NOT NULL;
    END LOOP;
END
$$;

-- The lock makes a claim wait for this write, so the next owner reads it; or else this write finds the claim.
CREATE FUNCTION perceptron.append(writer text, codes text[], new_rows json, new_words json)
RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    owned bigint;
BEGIN
    PERFORM FROM perceptron.workshops WHERE code = ANY (codes) AND owner = writer FOR SHARE;
    GET DIAGNOSTICS owned = ROW_COUNT;
    IF owned < cardinality(codes) OR NOT perceptron.is_live(writer) THEN
        RAISE 'the writer does not hold the lease' USING ERRCODE = 'integrity_constraint_violation';
    END IF;
    PERFORM perceptron.put(new_rows, new_words);
END
$$;

-- Returns the owner, or null if there is no such workshop. A null claimant only asks, and leaves it with none.
CREATE FUNCTION perceptron.claim(claimant text, wanted text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    holder text;
BEGIN
    SELECT owner INTO holder FROM perceptron.workshops WHERE code = wanted FOR NO KEY UPDATE;
    IF NOT FOUND OR perceptron.is_live(holder) THEN
        RETURN holder;
    END IF;
    UPDATE perceptron.workshops SET owner = claimant WHERE code = wanted;
    RETURN claimant;
END
$$;

-- Returns the code that this request made, now or before; or null if another workshop has the code.
CREATE FUNCTION perceptron.shelve(
    new_code text, new_title text, made bigint, asked text, most bigint, new_rows json, new_words json
) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO perceptron.workshops (code, title, created, request)
    VALUES (new_code, new_title, made, asked) ON CONFLICT DO NOTHING;
    IF FOUND THEN
        IF (SELECT count(*) FROM perceptron.workshops) > most THEN
            RAISE 'there are % workshops already', most USING ERRCODE = 'configuration_limit_exceeded';
        END IF;
        PERFORM perceptron.put(new_rows, new_words);
    END IF;
    RETURN (SELECT code FROM perceptron.workshops WHERE request = asked);
END
$$;
