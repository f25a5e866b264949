"""The options of an export, and the result types of exports and imports."""

from typing import Literal, NamedTuple

from msgspec import Struct

from human_perceptron.journal.base import JournalRow, PersonalData
from perceptron_protocol.http_types import ImportProblem

# This limit applies only to uploads. The `import` command reads a file of any size.
MAX_IMPORT_BYTES = 50 * 2**20
IMPORT_TOO_LARGE = ImportProblem("too_large", str(MAX_IMPORT_BYTES // 2**20))

TableName = Literal["ledger", "bag", "scores", "match-results", "match-bags", "match-tests"]


class ExportOptions(Struct, frozen=True):
    """What to export. The field names are the query keys of the HTTP endpoints.

    `table` applies only to CSV. `names` and `chat` include the players' names and messages.
    """

    format: Literal["html", "csv", "xlsx", "svg", "json"] = "html"
    table: TableName = "ledger"
    names: bool = False
    chat: bool = False
    language: str = "en"


class ExportFile(NamedTuple):
    """An exported file, with the name that a browser saves it under."""

    name: str
    media_type: str
    content: bytes


class ValidatedImport(NamedTuple):
    """An imported workshop that passed validation.

    The `code` of its rows and personal data is still empty.
    """

    title: str
    created_at: int
    rows: list[JournalRow]
    personal_data: list[PersonalData]


class PreparedImport(NamedTuple):
    """A `ValidatedImport` after `encode_batches`.

    Unpickling an object for each row would block the server.
    """

    title: str
    created_at: int
    batches: list[bytes]
