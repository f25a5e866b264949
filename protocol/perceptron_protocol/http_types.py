"""The bodies of HTTP responses: the results of uploads, and a workshop's replay."""

from typing import Literal

from msgspec import Struct

from perceptron_protocol.types import CardInput, Subject
from perceptron_protocol.views import Section

FileProblemCode = Literal[
    "too_large",
    "too_many_rows",
    "too_many_columns",
    "unpacks_too_large",
    "unreadable",
    "unsupported_format",
    "encrypted",
    "no_rows",
    "no_columns",
    "bad_quotes",
    "extra_cells",
    "above_header",
    "sheet_needed",
    "unknown_sheet",
    "column_needed",
    "unknown_column",
    "ambiguous_column",
    "same_column",
    "unknown_unit",
    "unit_needed",
    "one_class",
    "third_class",
    "unknown_class",
    "same_class",
    "empty_class",
    "missing_value",
    "not_a_number",
    "ambiguous_number",
    "mixed_units",
    "too_many_digits",
    "not_a_size",
]


class FileProblem(Struct, frozen=True):
    """The reason why an uploaded file yields no cards. Fields that do not apply to `code` are None or empty.

    `row` is numbered as a spreadsheet displays it, `column` is a header, and `value` is the offending text.
    `candidates` are the values that the host can choose from, `role` is the purpose of the column concerned,
    and `limit` is the limit that was exceeded.
    """

    code: FileProblemCode
    row: int | None
    column: str | None
    value: str | None
    candidates: tuple[str, ...]
    role: Literal["x", "y", "label", "name"] | None
    limit: int | None


class FileAddition(Struct, frozen=True):
    """A file's cards for an `add-cards` command, converted to the labels and axes of the bag in the request.

    `aside` are the cards to hold out for prediction. `features_match` is false if the file's headers name
    other features than the bag has.
    """

    cards: tuple[CardInput, ...]
    aside: tuple[CardInput, ...]
    features_match: bool


class FileCards(Struct, frozen=True):
    """A file's cards, for a `fill-bag` command.

    `subject` is None for furniture. `aside` are the cards to hold out for prediction: those that the file
    sets aside, or else a few rows from outside a sample. `total` is the number of training cards in the file;
    if it exceeds a bag's limit and no sample was requested, `cards` is empty.

    Four fields count skipped rows: `other_class` those of neither class, `missing_value` those with an empty
    cell, `hidden_rows` those hidden in the spreadsheet, and `summary_rows` totals, notes and repeated
    headers. `decimals` is the number of decimal places of an exported bag. `addition` is set if the cards can
    be added to the bag in the request.
    """

    subject: Subject | None
    cards: tuple[CardInput, ...]
    aside: tuple[CardInput, ...]
    total: int
    other_class: int
    missing_value: int
    hidden_rows: int
    summary_rows: int
    decimals: int | None
    addition: FileAddition | None


class FilePreview(Struct, frozen=True):
    """The response to `POST /files`: the file's first `rows`, and either its cards (`found`) or a `problem`.

    `classes` are distinct values of the label column.
    """

    headers: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    classes: tuple[str, ...]
    found: FileCards | None
    problem: FileProblem | None


class LessonText(Struct, frozen=True):
    """The response to `POST /lessons`: either the lesson file's `text`, or a `problem`.

    The text is for a `create-workshop` command. `limit` is its maximum length, in characters.
    """

    text: str | None
    problem: Literal["too_long", "not_text"] | None
    limit: int


ImportProblemCode = Literal[
    "too_large",
    "not_json",
    "not_a_workshop",
    "newer",
    "malformed",
    "past_limit",
    "impossible",
    "too_slow",
]


class ImportProblem(Struct, frozen=True):
    """The reason why an exported workshop cannot be imported.

    `about` is a detail for `code`. `row` is a 1-based position in the file's `rows`.
    """

    code: ImportProblemCode
    about: str = ""
    row: int | None = None


class Imported(Struct, frozen=True):
    """The response to `POST /imports`: either the new workshop's join `code`, or a `problem`."""

    code: str | None
    problem: ImportProblem | None


class Moment(Struct, frozen=True):
    """One step of a replay: the projector's sections that changed or, if `reset` is true, all of them.

    `at` is the time on the workshop's clock, in ms. `opens` is true for the first step of an activity, a
    round or an object to predict.
    """

    at: int
    opens: bool
    reset: bool
    sections: tuple[Section, ...]
