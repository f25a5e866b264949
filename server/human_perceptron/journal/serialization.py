"""Converts events to journal rows and back, and encodes whole workshops for worker processes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar, cast

import msgspec
from msgspec.structs import replace

from human_perceptron.features.light_trace.records import LightPoints
from human_perceptron.game.events import (
    ChatMessageSent,
    Event,
    LightRemoved,
    LightShown,
    PlayerRenamed,
    SeatRemoved,
    StoredEvent,
)
from human_perceptron.journal.base import JournalRow, PersonalData, StoredWorkshop

T = TypeVar("T")

_BATCH_BYTES = 64 * 1024
# The storage cost of a row or a text, in addition to its own length.
_RECORD_OVERHEAD_BYTES = 64

_encoder = msgspec.json.Encoder()
_decoder = msgspec.json.Decoder(list[StoredEvent])


def serialize_events(code: str, events: Sequence[Event]) -> tuple[str, list[PersonalData]]:
    """Return `events` as the JSON of a row, and the personal data that was removed from them."""
    stored_events: list[StoredEvent] = []
    personal_data = []
    for event in events:
        if type(event) is PlayerRenamed:
            personal_data.append(PersonalData(code, "name", event.seat, event.seat, event.name))
        elif type(event) is ChatMessageSent:
            personal_data.append(PersonalData(code, "chat", event.id, event.seat, event.text))
            stored_events.append(replace(event, text=""))
        elif type(event) is LightShown:
            personal_data.append(
                PersonalData(code, "light", event.seat, event.seat, _encoder.encode(event.points).decode())
            )
            stored_events.append(replace(event, points=()))
        else:
            if type(event) is LightRemoved:
                personal_data.append(PersonalData(code, "light", event.seat, event.seat, None))
            elif type(event) is SeatRemoved:
                personal_data.append(PersonalData(code, "seat", event.seat, event.seat, None))
            stored_events.append(cast(StoredEvent, event))
    return _encoder.encode(stored_events).decode(), personal_data


def deserialize_events(stored_workshop: StoredWorkshop, row: JournalRow) -> list[Event]:
    """Return the events of `row`, with the chat and light traces that are not erased restored."""
    events: list[Event] = list(_decoder.decode(row.events))
    for index, event in enumerate(events):
        if type(event) is ChatMessageSent:
            events[index] = replace(event, text=stored_workshop.personal_data.get(("chat", event.id), ""))
        elif type(event) is LightShown and (
            points := stored_workshop.personal_data.get(("light", event.seat))
        ):
            events[index] = replace(event, points=msgspec.json.decode(points, type=LightPoints))
    return events


def encode_workshop(stored_workshop: StoredWorkshop) -> bytes:
    """Encode `stored_workshop` for a worker process. Pickling each row would hold the GIL far longer."""
    return msgspec.msgpack.encode(stored_workshop)


def decode_workshop(data: bytes) -> StoredWorkshop:
    """Decode the result of `encode_workshop`."""
    return msgspec.msgpack.decode(data, type=StoredWorkshop)


def _split_by_size(records: Iterable[T], get_text: Callable[[T], str | None]) -> Iterator[list[T]]:
    """Yield `records` in order, in batches of about `_BATCH_BYTES`."""
    batch: list[T] = []
    byte_count = 0
    for record in records:
        batch.append(record)
        byte_count += len(get_text(record) or "") + _RECORD_OVERHEAD_BYTES
        if byte_count >= _BATCH_BYTES:
            yield batch
            batch, byte_count = [], 0
    if batch:
        yield batch


def encode_batches(rows: Sequence[JournalRow], personal_data: Sequence[PersonalData]) -> list[bytes]:
    """Split a workshop into batches that each take a few milliseconds to decode and store."""
    # Texts are stored by seat, so a batch that has few seats touches few pages.
    sorted_personal_data = sorted(personal_data, key=lambda item: item.seat)
    return [
        *(msgspec.msgpack.encode((batch, [])) for batch in _split_by_size(rows, lambda row: row.events)),
        *(
            msgspec.msgpack.encode(([], batch))
            for batch in _split_by_size(sorted_personal_data, lambda item: item.text)
        ),
    ]


def decode_batch(batch: bytes, code: str) -> tuple[list[JournalRow], list[PersonalData]]:
    """Decode one of `encode_batches`' results, as part of the workshop `code`."""
    rows, personal_data = msgspec.msgpack.decode(batch, type=tuple[list[JournalRow], list[PersonalData]])
    return (
        [JournalRow(code, *row[1:]) for row in rows],
        [PersonalData(code, *item[1:]) for item in personal_data],
    )
