"""Erasable text (names, chat and light traces) in SQLite.

`secure_delete` zeroes a deleted row and its overflow pages. It does not zero the copy that is left in a
b-tree page when rebalancing moves a row to another. Overflow pages never move, so each row here starts with a
page of padding, which puts all its text into overflow pages. Erasing is then a plain UPDATE or DELETE, whose
cost does not depend on the size of the table. To spread the padding's cost, a row is a block of several
texts of one seat and kind.
"""

import sqlite3
from collections.abc import Iterable
from itertools import groupby

import msgspec

from human_perceptron.journal.base import PersonalData
from human_perceptron.journal.errors import CorruptJournalError

# `texts` is a JSON object keyed by id. A block holds the ids from its `first_id` up to the next block's.
SCHEMA = """
CREATE TABLE text_blocks (
    code TEXT NOT NULL REFERENCES workshops (code) ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    kind TEXT NOT NULL,
    first_id INTEGER NOT NULL,
    padding BLOB NOT NULL,
    texts BLOB NOT NULL,
    UNIQUE (code, seat, kind, first_id)
)
"""
# Once a block has this many characters, the next new text starts another block.
_FULL_BLOCK_CHARACTERS = 4000

BlockKey = tuple[int, str, int]  # (seat, kind, first_id)
FIRST_BLOCK_KEY: BlockKey = (-(2**63), "", 0)


def _decode_block(encoded_texts: bytes) -> dict[int, str]:
    try:
        return msgspec.json.decode(encoded_texts, type=dict[int, str])
    except (ValueError, TypeError) as error:
        raise CorruptJournalError("a text block is not a JSON object of strings") from error


def _write_block(db: sqlite3.Connection, code: str, key: BlockKey, texts: dict[int, str]) -> None:
    """Replace the block `key` with `texts`, or delete it if `texts` is empty."""
    db.execute("DELETE FROM text_blocks WHERE (code, seat, kind, first_id) = (?,?,?,?)", [code, *key])
    if texts:
        db.execute(
            "INSERT INTO text_blocks SELECT ?, ?, ?, ?, zeroblob(page_size), ? FROM pragma_page_size",
            [code, *key, msgspec.json.encode(texts)],
        )


def _update_blocks(
    db: sqlite3.Connection, code: str, seat: int, kind: str, changes: list[PersonalData]
) -> bool:
    """Apply `changes`, which are sorted by id, starting at the block that holds the first of them.

    Return True if a stored text was replaced or erased.
    """
    query = """
        SELECT first_id, texts FROM text_blocks WHERE (code, seat, kind) = (?,?,?) AND first_id <= ?
        ORDER BY first_id DESC LIMIT 1"""
    blocks = db.execute(query, [code, seat, kind, changes[0].id]).fetchall()
    first_id, texts = (blocks[0][0], _decode_block(blocks[0][1])) if blocks else (changes[0].id, {})
    has_erased, character_count = False, sum(map(len, texts.values()))
    for change in changes:
        if texts.pop(change.id, None) is not None:
            has_erased = True
        elif character_count >= _FULL_BLOCK_CHARACTERS:
            _write_block(db, code, (seat, kind, first_id), texts)
            first_id, texts, character_count = change.id, {}, 0
        if change.text is not None:
            texts[change.id] = change.text
            character_count += len(change.text)
    _write_block(db, code, (seat, kind, first_id), texts)
    return has_erased


def write_texts(db: sqlite3.Connection, personal_data: Iterable[PersonalData]) -> bool:
    """Store, replace and erase texts. Return True if a stored text was replaced or erased.

    A seat has one name and one light trace, and its chat ids only ascend.
    """
    has_erased = False
    sorted_changes = sorted(personal_data, key=lambda change: (change.code, change.seat))
    for (code, seat), seat_changes in groupby(sorted_changes, lambda change: (change.code, change.seat)):
        changes_by_kind: dict[str, list[PersonalData]] = {}
        for change in seat_changes:
            if change.kind == "seat":
                changes_by_kind.clear()
                cursor = db.execute("DELETE FROM text_blocks WHERE code = ? AND seat = ?", [code, seat])
                has_erased |= cursor.rowcount > 0
            else:
                changes_by_kind.setdefault(change.kind, []).append(change)
        for kind, changes in changes_by_kind.items():
            has_erased |= _update_blocks(db, code, seat, kind, sorted(changes, key=lambda change: change.id))
    return has_erased


def read_texts(
    db: sqlite3.Connection, code: str, after_key: BlockKey = FIRST_BLOCK_KEY, block_limit: int = -1
) -> tuple[dict[tuple[str, int], str], BlockKey | None]:
    """Read up to `block_limit` blocks (all, if it is -1) that follow `after_key`.

    Return their texts by (kind, id), and the `after_key` for the next call, or None if no block is left.
    """
    query = """
        SELECT seat, kind, first_id, texts FROM text_blocks
        WHERE code = ? AND (seat, kind, first_id) > (?,?,?) ORDER BY seat, kind, first_id LIMIT ?"""
    blocks = db.execute(query, [code, *after_key, block_limit]).fetchall()
    texts = {
        (kind, text_id): text
        for _, kind, _, block in blocks
        for text_id, text in _decode_block(block).items()
    }
    return texts, blocks[-1][:3] if len(blocks) == block_limit else None
