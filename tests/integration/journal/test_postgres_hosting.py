"""Tests of hosted PostgreSQL setups: behind a pooler, with a provider's URL, and with few privileges."""

import asyncio

import asyncpg
import pytest

from human_perceptron.journal.base import JournalRow, PersonalData, WorkshopSummary
from human_perceptron.journal.errors import JournalError
from human_perceptron.journal.postgres import open_postgres
from human_perceptron.journal.serialization import encode_batches
from tests.support.format_1 import TOKENS, install_postgres_journal, read_golden_workshop
from tests.support.services import PASSWORD, QUOTED_PASSWORD, PgBouncer, Postgres, require_executable

# A deferred trigger runs during COMMIT, so it sees the setting that the commit uses.
RECORD_COMMIT_SETTINGS = """
CREATE TABLE commit_settings (table_name text, setting text);
CREATE FUNCTION record_setting() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO commit_settings VALUES (TG_TABLE_NAME, current_setting('synchronous_commit'));
    RETURN NULL;
END $$;
""" + "".join(
    f"""CREATE CONSTRAINT TRIGGER record_setting AFTER INSERT OR UPDATE OR DELETE ON perceptron.{table}
    INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION record_setting();"""
    for table in ("leases", "workshops", "rows", "words")
)


@pytest.fixture(scope="module")
async def pgbouncer(postgres):
    async with PgBouncer(postgres) as pooler:
        yield pooler


def make_row(code, sequence):
    return JournalRow(code, sequence, 0, None, None, "[]")


async def run_workshop_operations(journal, code):
    """Run every journal operation on the workshop `code`, and check the results."""
    await journal.create_workshop(WorkshopSummary(code, "", 1), code, [make_row(code, 1)])
    await journal.claim_workshop(code)
    for sequence in range(2, 12):
        await journal.append_rows(
            [make_row(code, sequence)], [PersonalData(code, "name", 1, 1, f"name {sequence}")]
        )
        await journal.renew_lease(60)
    stored_workshop = await journal.load_workshop(code)
    assert (len(stored_workshop.rows), stored_workshop.personal_data) == (11, {("name", 1): "name 11"})
    assert await journal.create_from_batches(
        WorkshopSummary(f"{code}2", "", 1), f"{code}2", encode_batches(stored_workshop.rows, [])
    )
    await journal.delete_workshop(code)
    assert f"{code}2" in [summary.code for summary in await journal.list_workshops(0, 20)]


async def test_upgrade_and_concurrent_workshops_work_through_pgbouncer(postgres, pgbouncer):
    async with open_postgres(pgbouncer.get_url(await install_postgres_journal(postgres))) as journal:
        await journal.acquire_lease("term", "key", 60)
        await asyncio.gather(*(run_workshop_operations(journal, code) for code in "ABCDEF"))
        assert await journal.load_workshop(TOKENS["code"]) == read_golden_workshop()


async def test_commits_through_pgbouncer_are_synchronous_whatever_the_default(postgres, pgbouncer):
    database_name = await postgres.create_database()
    await postgres.run_sql("postgres", f"ALTER DATABASE {database_name} SET synchronous_commit = off")
    async with open_postgres(pgbouncer.get_url(database_name)) as journal:
        db = await asyncpg.connect(postgres.get_url(database_name))
        await db.execute(RECORD_COMMIT_SETTINGS)
        await db.close()
        await journal.acquire_lease("term", "key", 60)
        await run_workshop_operations(journal, "A")
        await journal.release_lease()
    settings = await postgres.run_sql(database_name, "SELECT DISTINCT * FROM commit_settings ORDER BY 1")
    assert settings == [("leases", "on"), ("rows", "on"), ("words", "on"), ("workshops", "on")]


@pytest.mark.parametrize(
    "grant", ["AUTHORIZATION {role}", "; GRANT USAGE, CREATE ON SCHEMA perceptron TO {role}"]
)
async def test_role_needs_no_privilege_on_the_database_if_the_schema_exists(postgres, grant):
    database_name = await postgres.create_database()
    role = f"{database_name}_role"
    db = await asyncpg.connect(postgres.get_url(database_name))
    await db.execute(
        f"CREATE ROLE {role} LOGIN PASSWORD '{PASSWORD}'; CREATE SCHEMA perceptron {grant.format(role=role)}"
    )
    await db.close()
    url = f"postgresql://{role}:{QUOTED_PASSWORD}@127.0.0.1:{postgres.port}/{database_name}"
    async with open_postgres(url) as journal:
        await journal.acquire_lease("term", "key", 60)
        await run_workshop_operations(journal, "A")


async def test_libpq_client_parameters_are_accepted(postgres):
    query = "connect_timeout=10&channel_binding=prefer&gssencmode=disable&keepalives=1&sslmode=disable"
    async with open_postgres(f"{postgres.get_url(await postgres.create_database())}?{query}") as journal:
        assert await journal.list_workshops(0, 1) == []


@pytest.mark.parametrize(
    ("query", "expected_message"),
    [
        ("connect_timeout=soon", "connect_timeout must be a whole number"),
        ("channel_binding=yes", "channel_binding must be disable, prefer or require"),
        ("gssencmode=require", "gssencmode=require is not supported"),
        ("secret", "NAME=VALUE"),
    ],
)
async def test_invalid_url_parameter_is_named(postgres, query, expected_message):
    with pytest.raises(JournalError, match=expected_message):
        async with open_postgres(f"{postgres.get_url()}?{query}"):
            pass


class TlsPostgres(Postgres):
    """A PostgreSQL server with TLS and a self-signed certificate for 127.0.0.1."""

    def _write_configuration(self):
        super()._write_configuration()
        self._run_command(
            *(require_executable("openssl", "openssl"), "req", "-x509", "-nodes", "-subj", "/CN=database"),
            *(
                "-newkey",
                "ec",
                "-pkeyopt",
                "ec_paramgen_curve:P-256",
                "-addext",
                "subjectAltName=IP:127.0.0.1",
            ),
            *("-addext", "keyUsage=digitalSignature,keyCertSign"),
            *("-keyout", "data/server.key", "-out", "data/server.crt"),
        )

    def _build_command(self):
        return [*super()._build_command(), "-c", "ssl=on"]


async def test_required_channel_binding_connects_only_to_a_verified_server(monkeypatch):
    async with TlsPostgres() as postgres:
        url = f"{postgres.get_url()}?sslmode=require&channel_binding=require"
        certificate_path = postgres.directory / "data" / "server.crt"
        with pytest.raises(JournalError, match="certificate verify failed"):
            async with open_postgres(url):
                pass
        async with open_postgres(f"{url}&sslrootcert={certificate_path}") as journal:
            assert await journal.list_workshops(0, 1) == []
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate_path))
        async with open_postgres(url) as journal:
            assert await journal.list_workshops(0, 1) == []
