"""The records that a journal stores, and the interface that each backend implements."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Protocol

JOURNAL_FORMAT = 2


class JournalRow(NamedTuple):
    """The events of one request, or of the automatic steps that followed it. Fields are in SQL column order.

    `code` is the workshop's join code, `sequence` counts from 1 within the workshop, and `at` is in
    milliseconds on the workshop's clock. `sender` and `request` identify the client's request, if any, so
    that a resent request is not applied twice. `events` is a JSON array.
    """

    code: str
    sequence: int
    at: int
    sender: str | None
    request: int | None
    events: str


class WorkshopSummary(NamedTuple):
    """A workshop's entry in the list of workshops, in SQL column order. `created_at` is in Unix seconds."""

    code: str
    title: str
    created_at: int


class PersonalData(NamedTuple):
    """A change to what a player typed or drew, which is stored apart from the rows so that it can be erased.

    For a name or a light trace, `id` equals `seat`. A `text` of None erases the item, and the `kind` "seat"
    erases all the items of `seat`. Fields are in SQL column order.
    """

    code: str
    kind: Literal["name", "chat", "light", "seat"]
    id: int
    seat: int
    text: str | None


class StoredWorkshop(NamedTuple):
    """All that is stored of a workshop. `personal_data` maps (kind, id) to each text that is not erased."""

    rows: list[JournalRow]
    personal_data: dict[tuple[str, int], str]
    created_at: int = 0


class Journal(Protocol):
    """The interface of a storage backend. A write that returns has been flushed to disk."""

    @property
    def lease_term(self) -> str | None:
        """The id of the lease under which this node owns workshops, or None while it has no valid lease."""

    async def claim_workshop(self, code: str, *, take_ownership: bool = True) -> None:
        """Raise NotOwnerError if another node owns the workshop `code`.

        Otherwise, if `take_ownership` is true, become its owner, which `append_rows` requires.
        """

    async def create_workshop(
        self,
        summary: WorkshopSummary,
        request_key: str,
        rows: Sequence[JournalRow],
        personal_data: Sequence[PersonalData] = (),
    ) -> str | None:
        """Store a new workshop atomically, at most once for each `request_key`.

        Return the code that `request_key` created, now or earlier, or None if `summary.code` is taken.
        """

    async def create_from_batches(
        self, summary: WorkshopSummary, request_key: str, batches: Sequence[bytes]
    ) -> bool:
        """Store the result of `encode_batches` atomically, without blocking other workshops' commits.

        Return False if `summary.code` is taken. `request_key` must be new.
        """

    async def check_writable(self) -> None:
        """Raise JournalError unless a write would reach the disk now."""

    async def append_rows(self, rows: Sequence[JournalRow], personal_data: Sequence[PersonalData]) -> None:
        """Store `rows` and apply the `personal_data` changes, atomically.

        Raise WriteConflictError if a sequence number is taken, so that a writer with stale state fails.
        """

    async def load_workshop(self, code: str) -> StoredWorkshop | None:
        """Return the workshop `code`, or None if it does not exist.

        A long workshop is read in batches, so the result may include rows appended during the call.
        """

    async def list_workshops(self, offset: int, limit: int) -> list[WorkshopSummary]:
        """Return up to `limit` summaries, newest first, after skipping `offset` of them."""

    async def delete_workshop(self, code: str) -> str | None:
        """Delete the workshop `code`. Return its owner's term if another node owned it."""
