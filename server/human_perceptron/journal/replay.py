"""Replays a stored workshop, event by event."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from human_perceptron.game.engine import evolve
from human_perceptron.game.events import (
    Event,
    PlayerRenamed,
    SeatAdded,
)
from human_perceptron.game.workshop import Workshop
from human_perceptron.journal.base import JournalRow, StoredWorkshop
from human_perceptron.journal.errors import CorruptJournalError
from human_perceptron.journal.serialization import deserialize_events


class ReplayStep(NamedTuple):
    """One replayed event, with its row and the workshop's state before and after it."""

    row: JournalRow
    event: Event
    before: Workshop
    after: Workshop


def replay_journal(
    stored_workshop: StoredWorkshop, is_skipped: Callable[[Event], bool] | None = None
) -> Iterator[ReplayStep]:
    """Apply the events of `stored_workshop` in order, and yield a step for each.

    Only a player's current name is stored, so the player has it from the moment of joining. An event for
    which `is_skipped` is true is neither applied nor yielded. Raise CorruptJournalError if a row is missing
    or cannot be applied.
    """
    workshop = Workshop()
    sequence = 0
    try:
        for sequence, row in enumerate(stored_workshop.rows, 1):
            if row.sequence != sequence:
                raise ValueError(f"expected sequence {sequence}, found {row.sequence}")
            for event in deserialize_events(stored_workshop, row):
                if is_skipped is not None and is_skipped(event):
                    continue
                before, workshop = workshop, evolve(workshop, [event], row.at)
                if type(event) is SeatAdded and (
                    name := stored_workshop.personal_data.get(("name", event.seat))
                ):
                    workshop = evolve(workshop, [PlayerRenamed(event.seat, name)], row.at)
                yield ReplayStep(row, event, before, workshop)
    except (ValueError, LookupError, AssertionError) as error:
        raise CorruptJournalError(f"row {sequence} cannot be replayed: {type(error).__name__}") from error
