"""Leaves superseded keystrokes and focus changes out of an export."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from human_perceptron.game import events as e
from human_perceptron.journal.base import JournalRow
from human_perceptron.journal.replay import ReplayStep
from perceptron_protocol.ids import SeatId, WorksheetId


class _WorksheetEdits:
    """The indices of the events that last set each of a worksheet's cells, and each seat's focused cell."""

    def __init__(self) -> None:
        self.index_by_cell: dict[str, int] = {}
        self.index_by_seat: dict[SeatId, int] = {}

    def iterate_indices(self) -> Iterator[int]:
        yield from self.index_by_cell.values()
        yield from self.index_by_seat.values()


def _changes_only_worksheets(step: ReplayStep) -> bool:
    # A keystroke after a period of inactivity also records that its team is active.
    return replace(step.after, worksheets=step.before.worksheets) == step.before


def compact_history(steps: Iterable[ReplayStep]) -> list[tuple[JournalRow, e.Event]]:
    """Drop each CellWritten and CellFocused event that is overwritten before any other event can read it.

    Chat reads no worksheet, and a seal reads only its own. Any other event is assumed to read them all, so
    the state at each such event, and the final state, are the same as with the full history.
    """
    events: list[tuple[JournalRow, e.Event]] = []
    retained_indices: set[int] = set()
    pending_edits: dict[WorksheetId, _WorksheetEdits] = {}

    def retain_edits(worksheet_ids: Iterable[WorksheetId]) -> None:
        for worksheet_id in list(worksheet_ids):
            if edits := pending_edits.pop(worksheet_id, None):
                retained_indices.update(edits.iterate_indices())

    for index, step in enumerate(steps):
        event = step.event
        events.append((step.row, event))
        if isinstance(event, e.CellWritten | e.CellFocused):
            edits = pending_edits.setdefault(event.team, _WorksheetEdits())
            edits.index_by_seat[event.seat] = index
            if isinstance(event, e.CellWritten):
                edits.index_by_cell[event.cell] = index
            if _changes_only_worksheets(step):
                continue
        elif isinstance(event, e.WorksheetSealed | e.WorksheetUnsealed):
            retain_edits([event.team])
        elif not isinstance(event, e.ChatMessageSent):
            retain_edits(pending_edits)
        retained_indices.add(index)
    retain_edits(pending_edits)
    return [events[index] for index in sorted(retained_indices)]
