"""The PostgreSQL journal backend, which also records the nodes' leases and each workshop's owner."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from time import monotonic
from typing import Any
from urllib.parse import urlsplit

import asyncpg
import msgspec

from human_perceptron.journal.base import (
    JOURNAL_FORMAT,
    JournalRow,
    PersonalData,
    StoredWorkshop,
    WorkshopSummary,
)
from human_perceptron.journal.errors import (
    JournalError,
    JournalFullError,
    NotOwnerError,
    UnknownCommitOutcomeError,
    WriteConflictError,
)
from human_perceptron.journal.migrations import check_format, run_postgres_script, upgrade_postgres
from human_perceptron.journal.postgres_url import ConnectionOptions, parse_postgres_url
from human_perceptron.journal.serialization import decode_batch
from perceptron_protocol import limits

_POOL_SIZE, _LEASE_POOL_SIZE = 8, 2
_SHORT_TIMEOUT_SECONDS, _LONG_TIMEOUT_SECONDS = 5, 120
_ROWS_PER_FETCH = 2000
_CREATE_QUERY = "SELECT perceptron.create_workshop($1, $2, $3, $4, $5, $6, $7)"
_SCHEMA_LOCK_ID = int.from_bytes(b"HPer")
_INVALID_URL_MESSAGE = "that is no address such as postgresql://USER:PASSWORD@HOST/NAME"
_INVALID_URL_ERRORS = (ValueError, OverflowError)
_DRIVER_ERRORS = (
    asyncpg.PostgresError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
    OSError,
    *_INVALID_URL_ERRORS,
)
# After one of these errors, the database may have committed the statement that was sent.
_DISCONNECTION_ERRORS = (asyncpg.PostgresConnectionError, asyncpg.OperatorInterventionError)


def _encode_json(records: Sequence[JournalRow] | Sequence[PersonalData]) -> str:
    return msgspec.json.encode(records).decode()


def _describe_error(error: Exception) -> str:
    """Return a description of `error` that is safe to log.

    A PostgreSQL error's detail lines can quote a row, and the driver's errors can quote the URL with its
    password.
    """
    if isinstance(error, asyncpg.PostgresError):
        return str(error).partition("\n")[0]
    if isinstance(error, TimeoutError):
        return "it did not answer in time"
    # A certificate verification error is both a ValueError and an OSError.
    if isinstance(error, _INVALID_URL_ERRORS) and not isinstance(error, OSError):
        return _INVALID_URL_MESSAGE
    return (error.strerror if isinstance(error, OSError) else None) or type(error).__name__


async def _skip_connection_reset(connection: object) -> None:
    """Do nothing. No query changes a connection's settings, so the pool can save the reset's round trip."""


async def _create_schema(db: "asyncpg.Connection[asyncpg.Record]") -> None:
    # Even with IF NOT EXISTS, CREATE SCHEMA needs a privilege on the database that this role may lack.
    if not await db.fetch("SELECT FROM pg_namespace WHERE nspname = 'perceptron'"):
        await db.execute("CREATE SCHEMA perceptron")
    await run_postgres_script(db, "postgres.sql")
    await run_postgres_script(db, "postgres_functions.sql")
    await db.execute("INSERT INTO perceptron.journal VALUES ($1)", JOURNAL_FORMAT)


async def _fetch_batches(
    db: "asyncpg.Connection[asyncpg.Record]", query: str, code: str
) -> AsyncIterator[list[asyncpg.Record]]:
    """Yield the result of `query` for the workshop `code` in batches, so that other tasks run in between."""
    cursor = await db.cursor(query, code)
    while batch := await cursor.fetch(_ROWS_PER_FETCH):
        yield batch


class PostgresJournal:
    """A `Journal` that several nodes share.

    Reading, creating and deleting need no lease. Claiming and appending need `acquire_lease` first.
    """

    def __init__(
        self,
        pool: "asyncpg.Pool[asyncpg.Record]",
        lease_pool: "asyncpg.Pool[asyncpg.Record]",
        connect_timeout_seconds: float,
    ) -> None:
        self._pool, self._lease_pool = pool, lease_pool
        self._acquire_timeout_seconds = max(_SHORT_TIMEOUT_SECONDS, connect_timeout_seconds)
        self._term: str | None = None
        self._lease_expiry_time = 0.0
        self._stored_format = JOURNAL_FORMAT

    @property
    def lease_term(self) -> str | None:
        """The current lease's id, or None once it has expired by this node's clock.

        The lease expires by that clock before it does by the database's.
        """
        return self._term if monotonic() < self._lease_expiry_time else None

    @asynccontextmanager
    async def _acquire_connection(self, *, for_lease: bool = False) -> AsyncIterator[Any]:
        """Yield a pooled connection, and convert the driver's errors to JournalError.

        A failure after the connection is acquired has an unknown outcome, unless the database rejected the
        statement.
        """
        pool, is_acquired = self._lease_pool if for_lease else self._pool, False
        try:
            async with pool.acquire(timeout=self._acquire_timeout_seconds) as connection:
                is_acquired = True
                yield connection
        except asyncpg.IntegrityConstraintViolationError as error:
            raise WriteConflictError(_describe_error(error)) from None
        except asyncpg.ConfigurationLimitExceededError as error:
            raise JournalFullError(_describe_error(error)) from None
        except _DRIVER_ERRORS as error:
            is_rejected = isinstance(error, asyncpg.PostgresError) and not isinstance(
                error, _DISCONNECTION_ERRORS
            )
            raise (UnknownCommitOutcomeError if is_acquired and not is_rejected else JournalError)(
                _describe_error(error)
            ) from None

    async def _fetch_value(
        self, query: str, *arguments: object, timeout_seconds: float = _SHORT_TIMEOUT_SECONDS
    ) -> Any:
        async with self._acquire_connection() as db:
            return await db.fetchval(query, *arguments, timeout=timeout_seconds)

    async def _fetch_lease_value(
        self, query: str, *arguments: object, timeout_seconds: float = _SHORT_TIMEOUT_SECONDS
    ) -> Any:
        """Run `query` on the lease pool, so that queued long reads cannot make the node lose its lease."""
        async with self._acquire_connection(for_lease=True) as db:
            try:
                return await db.fetchval(query, *arguments, timeout=timeout_seconds)
            except TimeoutError:
                db.terminate()  # The pool would wait for a response while the lease expires.
                # After a failover the other connections are dead too, and each would delay a commit.
                await self._pool.expire_connections()
                await self._lease_pool.expire_connections()
                raise

    async def prepare_schema(self, create: bool) -> None:
        """Check the database's encoding and format. Create or upgrade the schema only if `create` is true."""
        async with self._acquire_connection() as db, db.transaction(isolation="read_committed"):
            if (encoding := await db.fetchval("SHOW server_encoding")) != "UTF8":
                raise JournalError(f"its encoding is {encoding}, and players' names need UTF8")
            await db.execute("SELECT pg_advisory_xact_lock($1)", _SCHEMA_LOCK_ID)
            query = "SELECT FROM pg_tables WHERE schemaname = 'perceptron' AND tablename = 'journal'"
            if not await db.fetch(query):
                if not create:
                    raise JournalError("it holds no workshops")
                await _create_schema(db)
            stored_format = await db.fetchval("SELECT format FROM perceptron.journal")
            check_format(stored_format, "it")
            if not create:
                self._stored_format = stored_format
            elif stored_format < JOURNAL_FORMAT:
                await upgrade_postgres(db, stored_format)

    async def create_workshop(
        self,
        summary: WorkshopSummary,
        request_key: str,
        rows: Sequence[JournalRow],
        personal_data: Sequence[PersonalData] = (),
    ) -> str | None:
        arguments = (
            *summary,
            request_key,
            limits.MAX_WORKSHOPS,
            _encode_json(rows),
            _encode_json(personal_data),
        )
        code: str | None = await self._fetch_value(
            _CREATE_QUERY, *arguments, timeout_seconds=_LONG_TIMEOUT_SECONDS
        )
        return code

    async def create_from_batches(
        self, summary: WorkshopSummary, request_key: str, batches: Sequence[bytes]
    ) -> bool:
        async with self._acquire_connection() as db, db.transaction():
            if (
                await db.fetchval(_CREATE_QUERY, *summary, request_key, limits.MAX_WORKSHOPS, "[]", "[]")
                is None
            ):
                return False
            for batch in batches:
                rows, personal_data = decode_batch(batch, summary.code)
                await db.execute(
                    "SELECT perceptron.insert_records($1, $2)",
                    _encode_json(rows),
                    _encode_json(personal_data),
                )
        return True

    async def check_writable(self) -> None:
        # Each lease renewal is a write, so a valid lease shows that writes succeed.
        if self.lease_term is None:
            raise JournalError("the node's lease has expired")

    async def claim_workshop(self, code: str, *, take_ownership: bool = True) -> None:
        if (term := self.lease_term) is None:
            raise JournalError("this node has no lease")
        owner_term = await self._fetch_value(
            "SELECT perceptron.claim_workshop($1, $2)", term if take_ownership else None, code
        )
        if owner_term not in (None, term):
            raise NotOwnerError(owner_term)

    async def append_rows(self, rows: Sequence[JournalRow], personal_data: Sequence[PersonalData]) -> None:
        codes = list({row.code for row in rows} | {item.code for item in personal_data})
        await self._fetch_value(
            "SELECT perceptron.append($1, $2, $3, $4)",
            self._term,
            codes,
            _encode_json(rows),
            _encode_json(personal_data),
        )

    async def load_workshop(self, code: str) -> StoredWorkshop | None:
        created_at_column = "created" if self._stored_format == 1 else "created_at"
        rows: list[JournalRow] = []
        texts: dict[tuple[str, int], str] = {}
        async with (
            self._acquire_connection() as db,
            db.transaction(isolation="repeatable_read", readonly=True),
        ):
            created_at = await db.fetchval(
                f"SELECT {created_at_column} FROM perceptron.workshops WHERE code = $1", code
            )
            query = "SELECT * FROM perceptron.rows WHERE code = $1 ORDER BY sequence"
            async for batch in _fetch_batches(db, query, code):
                rows += map(JournalRow._make, batch)
            query = "SELECT kind, id, text FROM perceptron.words WHERE code = $1"
            async for batch in _fetch_batches(db, query, code):
                texts |= {(kind, text_id): text for kind, text_id, text in batch}
        return StoredWorkshop(rows, texts, created_at) if rows else None

    async def list_workshops(self, offset: int, limit: int) -> list[WorkshopSummary]:
        query = "SELECT code, title, created_at FROM perceptron.workshops ORDER BY id DESC LIMIT $1 OFFSET $2"
        async with self._acquire_connection() as db:
            return list(map(WorkshopSummary._make, await db.fetch(query, limit, offset)))

    async def delete_workshop(self, code: str) -> str | None:
        query = "DELETE FROM perceptron.workshops WHERE code = $1 RETURNING nullif(owner_term, $2)"
        owner_term: str | None = await self._fetch_value(
            query, code, self._term, timeout_seconds=_LONG_TIMEOUT_SECONDS
        )
        return owner_term

    async def acquire_lease(self, term: str, key_fingerprint: str, duration_seconds: float) -> bool:
        """Start the lease `term` for `duration_seconds`, replacing this node's previous lease.

        Return False if a live node has a different `key_fingerprint`, because host links would then work on
        only some nodes.
        """
        request_time = monotonic()
        query = """
            WITH swept AS (DELETE FROM perceptron.leases WHERE expires < clock_timestamp() OR term = $4)
            INSERT INTO perceptron.leases SELECT $1, $2, clock_timestamp() + make_interval(secs => $3), $5
            WHERE NOT EXISTS (
                SELECT FROM perceptron.leases WHERE key_print != $2 AND expires > clock_timestamp()
            )
            RETURNING true"""
        if is_acquired := bool(
            await self._fetch_lease_value(
                query, term, key_fingerprint, duration_seconds, self._term, JOURNAL_FORMAT
            )
        ):
            self._term, self._lease_expiry_time = term, request_time + duration_seconds
        return is_acquired

    async def renew_lease(self, duration_seconds: float) -> set[str]:
        """Extend this node's lease to `duration_seconds` from now, and return the terms of all live nodes.

        If this node's term is not among them, its lease has expired and cannot be renewed.
        """
        request_time = monotonic()
        query = """
            WITH renewed AS (
                UPDATE perceptron.leases SET expires = clock_timestamp() + make_interval(secs => $2)
                WHERE term = $1 AND expires > clock_timestamp() RETURNING term
            )
            SELECT array(
                SELECT term FROM renewed
                UNION SELECT term FROM perceptron.leases WHERE term != $1 AND expires > clock_timestamp()
            )"""
        live_terms = set(
            await self._fetch_lease_value(
                query, self._term, duration_seconds, timeout_seconds=duration_seconds / 2
            )
        )
        self._lease_expiry_time = request_time + duration_seconds if self.lease_term in live_terms else 0
        return live_terms

    async def release_lease(self) -> None:
        """End this node's lease, so that other nodes can claim its workshops without waiting."""
        self._lease_expiry_time = 0
        await self._fetch_lease_value(
            "DELETE FROM perceptron.leases WHERE term = $1", self._term, timeout_seconds=1
        )


def describe_url(url: str) -> str:
    """Return a description of the database at `url` that contains no credentials."""
    with suppress(ValueError):
        parts = urlsplit(url)
        # If the password has an unescaped "/" or "?", the parsed host is part of the credentials.
        if parts.hostname and "@" not in parts.path + parts.query + parts.fragment:
            return f"PostgreSQL at {parts.netloc.rpartition('@')[2]}{parts.path}"
    return "PostgreSQL"


@asynccontextmanager
async def _open_pool(
    options: ConnectionOptions, max_size: int
) -> "AsyncIterator[asyncpg.Pool[asyncpg.Record]]":
    pool = await asyncpg.create_pool(
        options.dsn,
        min_size=0,
        max_size=max_size,
        timeout=options.connect_timeout_seconds,
        command_timeout=_LONG_TIMEOUT_SECONDS,
        reset=_skip_connection_reset,
        # A pooler may run each transaction on a different connection, without the prepared statements.
        statement_cache_size=0,
        server_settings={"application_name": "human-perceptron"},
    )
    try:
        yield pool
    finally:
        try:
            await asyncio.wait_for(pool.close(), 1)
        except TimeoutError:
            pool.terminate()


@asynccontextmanager
async def open_postgres(url: str, *, create: bool = True) -> AsyncIterator[PostgresJournal]:
    """Connect to the database at `url`, and yield its journal. See `prepare_schema` for `create`."""
    if not url:  # Probably an unset variable. The driver would connect to the local default database.
        raise JournalError(f"PostgreSQL cannot be opened: {_INVALID_URL_MESSAGE}")
    async with AsyncExitStack() as exit_stack:
        try:
            options = parse_postgres_url(url)
            pool = await exit_stack.enter_async_context(_open_pool(options, _POOL_SIZE))
            lease_pool = await exit_stack.enter_async_context(_open_pool(options, _LEASE_POOL_SIZE))
            journal = PostgresJournal(pool, lease_pool, options.connect_timeout_seconds)
            await journal.prepare_schema(create)
        except JournalError as error:
            raise JournalError(f"{describe_url(url)} cannot be opened: {error}") from None
        yield journal
