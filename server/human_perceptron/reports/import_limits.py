"""Applies the limits of commands to imported events, which bypass the command handlers.

Events are checked field by field, so a new event type gets the default limits without being listed here.
"""

from decimal import Decimal
from unicodedata import normalize

from msgspec import Struct

from human_perceptron.features.agenda.records import Lesson, LessonStep
from human_perceptron.features.bag.records import Subject
from human_perceptron.features.machine_run.records import MachineRun
from human_perceptron.features.training.records import RunConfig
from human_perceptron.game import events as e
from human_perceptron.game import validation
from human_perceptron.game.context import RefusalError
from human_perceptron.game.workshop import Workshop
from human_perceptron.maths.perceptron import Card
from perceptron_protocol import limits

# Text that users type, which must also be normalized. Keys are (struct type, field name).
_MAX_TEXT_LENGTHS: dict[tuple[type, str], int] = {
    (e.WorkshopOpened, "title"): limits.MAX_TITLE_LENGTH,
    (e.ChatMessageSent, "text"): limits.MAX_CHAT_MESSAGE_LENGTH,
    (e.PlayerRenamed, "name"): limits.MAX_NAME_LENGTH,
    (e.ObjectMeasured, "name"): limits.MAX_NAME_LENGTH,
    (Card, "name"): limits.MAX_TITLE_LENGTH,
    **{(Subject, field): limits.MAX_NAME_LENGTH for field in Subject.__struct_fields__},
}
_MAX_LENGTHS: dict[tuple[type, str], int] = {
    (e.CellWritten, "text"): limits.MAX_NUMBER_LENGTH,
    (Lesson, "title"): limits.MAX_TITLE_LENGTH,
    (LessonStep, "notes"): 2000,
    (RunConfig, "cards"): limits.MAX_CARDS,
    (MachineRun, "cards"): limits.MAX_CARDS,
}
_RANGES_BY_FIELD: dict[str, tuple[int, int]] = {
    "seed": (-(2**63), 2**64),
    "powers": (-40, 40),
    "decimals": (0, 12),
    "slip_rate": (0, 1),
    **dict.fromkeys(("seat", "team", "run", "round", "id", "object_id"), (-(2**31), 2**31)),
}
_DEFAULT_RANGE = (-(2**53), 2**53)  # The integers that JavaScript represents exactly.
_DEFAULT_MAX_LENGTH = limits.MAX_MESSAGE_BYTES
_MAX_DECIMAL_EXPONENT = 80


class LimitExceededError(Exception):
    """A value exceeds its limit. The message is the field's name."""


def _is_normalized(text: str, max_length: int) -> bool:
    """Return True if `text` is empty, or a command handler would accept it unchanged (apart from NFC)."""
    try:
        return not text or validation.normalize_text(text, max_length) == normalize("NFC", text)
    except RefusalError:
        return False


def check_value_limits(value: object, struct_type: type = object, field_name: str = "") -> None:
    """Raise LimitExceededError if `value`, or anything in it, exceeds the limit for its field.

    `struct_type` and `field_name` identify the field that holds `value`.
    """
    if isinstance(value, Struct):
        for name in value.__struct_fields__:
            check_value_limits(getattr(value, name), type(value), name)
        return
    is_within_limits = True
    if isinstance(value, int | float):
        minimum, maximum = _RANGES_BY_FIELD.get(field_name, _DEFAULT_RANGE)
        is_within_limits = minimum <= value <= maximum
    elif isinstance(value, Decimal):
        # Formatting a value such as 1e999999999 would exhaust the memory.
        exponent = value.as_tuple().exponent
        is_within_limits = (
            isinstance(exponent, int)
            and exponent >= -_MAX_DECIMAL_EXPONENT
            and value.adjusted() <= _MAX_DECIMAL_EXPONENT
        )
    elif isinstance(value, str) and (struct_type, field_name) in _MAX_TEXT_LENGTHS:
        is_within_limits = _is_normalized(value, _MAX_TEXT_LENGTHS[struct_type, field_name])
    elif isinstance(value, str | bytes | tuple | list | frozenset | dict):
        is_within_limits = len(value) <= _MAX_LENGTHS.get((struct_type, field_name), _DEFAULT_MAX_LENGTH)
        if not isinstance(value, str | bytes):
            for item in value.items() if isinstance(value, dict) else value:
                check_value_limits(item, struct_type, field_name)
    if not is_within_limits:
        raise LimitExceededError(field_name)


def check_workshop_limits(workshop: Workshop) -> None:
    """Raise LimitExceededError if the count of teams, seats, cards or planned corrections is out of range."""
    roster, bag = workshop.roster, workshop.bag
    if len(roster.teams) > limits.MAX_TEAMS:
        raise LimitExceededError("teams")
    if len(roster.seats) > limits.MAX_SEATS:
        raise LimitExceededError("seats")
    if len(bag.entries) > limits.MAX_CARDS:
        raise LimitExceededError("cards")
    if (
        bag.planned_corrections is not None
        and not 0 < bag.planned_corrections <= limits.MAX_PLANNED_CORRECTIONS
    ):
        raise LimitExceededError("corrections")
