-- Each write is a single function call, so a node that freezes cannot hold a lock that another node needs.

-- Returns whether the lease with this term has not expired.
CREATE OR REPLACE FUNCTION perceptron.is_live(text) RETURNS boolean LANGUAGE sql AS $$
    SELECT EXISTS (SELECT FROM perceptron.leases WHERE term = $1 AND expires > clock_timestamp())
$$;

-- `new_rows` is a JSON array of JournalRow tuples, and `new_words` a JSON array of PersonalData tuples.
CREATE OR REPLACE FUNCTION perceptron.insert_records(new_rows json, new_words json) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    word json;
BEGIN
    INSERT INTO perceptron.rows
    SELECT r ->> 0, (r ->> 1)::bigint, (r ->> 2)::bigint, r ->> 3, (r ->> 4)::bigint, r ->> 5
    FROM json_array_elements(new_rows) AS r;
    FOR word IN SELECT json_array_elements(new_words) LOOP
        -- One statement for each case, so that each uses an index.
        IF word ->> 1 = 'seat' THEN
            DELETE FROM perceptron.words WHERE code = word ->> 0 AND seat = (word ->> 3)::bigint;
        ELSIF word ->> 4 IS NULL THEN
            DELETE FROM perceptron.words
            WHERE code = word ->> 0 AND kind = word ->> 1 AND id = (word ->> 2)::bigint;
        ELSE
            INSERT INTO perceptron.words
            VALUES (word ->> 0, word ->> 1, (word ->> 2)::bigint, (word ->> 3)::bigint, word ->> 4)
            ON CONFLICT (code, kind, id) DO UPDATE SET seat = excluded.seat, text = excluded.text;
        END IF;
    END LOOP;
END
$$;

-- Stores the records if the lease `writer` is live and owns every workshop in `codes`.
-- The row lock orders this write against a concurrent claim: either the claim waits, and the new owner reads
-- the write, or the write sees the new owner and fails.
CREATE OR REPLACE FUNCTION perceptron.append(writer text, codes text[], new_rows json, new_words json)
RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    owned bigint;
BEGIN
    PERFORM FROM perceptron.workshops WHERE code = ANY (codes) AND owner_term = writer FOR SHARE;
    GET DIAGNOSTICS owned = ROW_COUNT;
    IF owned < cardinality(codes) OR NOT perceptron.is_live(writer) THEN
        RAISE 'the writer does not hold the lease' USING ERRCODE = 'integrity_constraint_violation';
    END IF;
    PERFORM perceptron.insert_records(new_rows, new_words);
END
$$;

-- Makes the lease `claimant` the workshop's owner, unless it has a live one. Returns the owner, or null if
-- there is no such workshop. A null `claimant` takes no ownership, and only clears an expired owner.
CREATE OR REPLACE FUNCTION perceptron.claim_workshop(claimant text, workshop_code text)
RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    holder text;
BEGIN
    SELECT owner_term INTO holder FROM perceptron.workshops WHERE code = workshop_code FOR NO KEY UPDATE;
    IF NOT FOUND OR perceptron.is_live(holder) THEN
        RETURN holder;
    END IF;
    UPDATE perceptron.workshops SET owner_term = claimant WHERE code = workshop_code;
    RETURN claimant;
END
$$;

-- Returns the code that `new_request` created, now or earlier, or null if another workshop has `new_code`.
CREATE OR REPLACE FUNCTION perceptron.create_workshop(
    new_code text, new_title text, new_created_at bigint, new_request text, workshop_limit bigint,
    new_rows json, new_words json
) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO perceptron.workshops (code, title, created_at, request)
    VALUES (new_code, new_title, new_created_at, new_request) ON CONFLICT DO NOTHING;
    IF FOUND THEN
        IF (SELECT count(*) FROM perceptron.workshops) > workshop_limit THEN
            RAISE 'there are % workshops already', workshop_limit USING ERRCODE = 'configuration_limit_exceeded';
        END IF;
        PERFORM perceptron.insert_records(new_rows, new_words);
    END IF;
    RETURN (SELECT code FROM perceptron.workshops WHERE request = new_request);
END
$$;

-- Every write is flushed before it is acknowledged, whatever the default of the server, database or role.
-- The setting is made in each transaction, because a pooler neither forwards nor keeps session settings.
CREATE OR REPLACE FUNCTION perceptron.enable_synchronous_commit() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF current_setting('synchronous_commit') != 'remote_apply' THEN
        SET LOCAL synchronous_commit = on;
    END IF;
    RETURN NULL;
END
$$;

DO $$
DECLARE
    table_name text;
BEGIN
    FOREACH table_name IN ARRAY ARRAY['journal', 'leases', 'workshops', 'rows', 'words'] LOOP
        EXECUTE format(
            'DROP TRIGGER IF EXISTS synchronous_commit ON perceptron.%1$I;
            CREATE TRIGGER synchronous_commit BEFORE INSERT OR UPDATE OR DELETE ON perceptron.%1$I
            FOR EACH STATEMENT EXECUTE FUNCTION perceptron.enable_synchronous_commit()',
            table_name
        );
    END LOOP;
END
$$;
