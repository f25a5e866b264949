"""Exports a whole workshop as JSON.

The file holds the journal's events, so its version is `JOURNAL_FORMAT`.
"""

import re
from itertools import groupby
from typing import Annotated

import msgspec
from msgspec import Meta, Raw, Struct

from human_perceptron.game.events import ChatMessageSent
from human_perceptron.journal.base import JOURNAL_FORMAT, StoredWorkshop
from human_perceptron.journal.replay import replay_journal
from human_perceptron.reports.compaction import compact_history
from perceptron_protocol.ids import (
    SeatId,
)

FILE_FORMAT_NAME = "human-perceptron workshop"

# In compact JSON, this matches exactly the fields named "token", in any event.
_TOKEN_FIELD_PATTERN = re.compile(r'"token":"(?:[^"\\]|\\.)*"')


class FileHeader(Struct, frozen=True):
    """The fields that identify a file's format, which are checked before the rest is decoded."""

    format: str
    version: int


class ExportedRow(Struct, frozen=True, forbid_unknown_fields=True):
    """A journal row: its time on the workshop's clock in milliseconds, and its events as undecoded JSON."""

    at: Annotated[int, Meta(ge=0, le=2**45)]
    events: Raw


class WorkshopFile(FileHeader, frozen=True, forbid_unknown_fields=True):
    """A whole exported file.

    `title` is only for people who read the file, and `created` is in Unix seconds. `names` is keyed by seat
    id. Chat messages are in their events.
    """

    title: str
    created: Annotated[int, Meta(ge=0, le=2**33)]
    names: dict[SeatId, str]
    rows: list[ExportedRow]


class TokenAnonymizer:
    """Replaces each distinct token hash in events' JSON with "person N".

    No token has such a hash, so nobody can sign in to those seats, and they still count as people's seats,
    not bots'.
    """

    def __init__(self) -> None:
        self._index_by_token: dict[str, int] = {}

    def __call__(self, events_json: str) -> str:
        return _TOKEN_FIELD_PATTERN.sub(self._replace_token, events_json)

    def _replace_token(self, match: re.Match[str]) -> str:
        return f'"token":"person {self._index_by_token.setdefault(match[0], len(self._index_by_token) + 1)}"'


def export_json(stored_workshop: StoredWorkshop, title: str, include_chat: bool) -> bytes:
    """Return `stored_workshop` as a JSON file, without tokens or the rows' senders.

    Each row is on its own line, for line-oriented tools.
    """
    anonymize_tokens = TokenAnonymizer()
    encoded_rows = []
    steps = replay_journal(
        stored_workshop, None if include_chat else lambda event: type(event) is ChatMessageSent
    )
    for row, row_events in groupby(compact_history(steps), lambda pair: pair[0]):
        encoded_events = msgspec.json.encode([event for _, event in row_events]).decode()
        encoded_rows.append(f'{{"at":{row.at},"events":{anonymize_tokens(encoded_events)}}}')
    names = {
        SeatId(seat): name
        for (kind, seat), name in sorted(stored_workshop.personal_data.items())
        if kind == "name"
    }
    empty_file_json = msgspec.json.encode(
        WorkshopFile(FILE_FORMAT_NAME, JOURNAL_FORMAT, title, stored_workshop.created_at, names, [])
    ).decode()
    return (empty_file_json.removesuffix("]}") + "\n" + ",\n".join(encoded_rows) + "\n]}\n").encode()
