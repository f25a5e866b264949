"""Handlers that edit the bag, set its start line, and choose planned or random draws."""

from collections.abc import Collection, Iterable
from decimal import Decimal
from typing import Literal

from msgspec.structs import astuple, replace

from human_perceptron.features.bag.builtin_bags import BUILTIN_BAGS
from human_perceptron.features.bag.plausibility import require_plausible_card
from human_perceptron.features.bag.records import Axes, BagEntry, Subject
from human_perceptron.features.bag.state import FURNITURE_AXES, Bag
from human_perceptron.game import events as e
from human_perceptron.game import validation
from human_perceptron.game.context import CommandContext, RefusalError, require_entry
from human_perceptron.maths.perceptron import PUBLISHED_RATE, Card
from human_perceptron.maths.scaling import compute_offsets, compute_powers, scale_reading
from human_perceptron.maths.separability import is_separable
from perceptron_protocol import commands as c
from perceptron_protocol import limits, types


def find_training_obstacle(
    cards: tuple[Card, ...],
) -> Literal["empty-bag", "one-label", "needs-budget"] | None:
    """Return the refusal code that prevents training on `cards`, or None."""
    if not cards:
        return "empty-bag"
    if len({card.label for card in cards}) == 1:
        return "one-label"
    return None if is_separable(cards) else "needs-budget"


def require_furniture_size(size: Decimal) -> Decimal:
    """Return `size`. Refuse a value that cannot be a size of furniture in any unit."""
    if size <= 0:
        raise RefusalError("not-positive", f"{size:f}")
    if size > limits.MAX_FURNITURE_SIZE:
        raise RefusalError("number-too-large", limits.MAX_FURNITURE_SIZE)
    return size


def build_bag_edit(
    bag: Bag, changes: dict[int, Card | None], axes: Axes | None = None, aside_ids: Collection[int] = ()
) -> e.BagEdited:
    """Return the event that applies `changes`: readings by entry id, with None for a removal.

    The whole bag is rescaled together, and rounded. The entries in `aside_ids` are set aside, as are those
    that were before.
    """
    axes = axes or bag.axes
    previous_readings = {entry_id: entry.reading for entry_id, entry in bag.entries.items()}
    readings = {
        entry_id: reading
        for entry_id, reading in {**previous_readings, **changes}.items()
        if reading is not None
    }
    if len(readings) > limits.MAX_CARDS:
        raise RefusalError("too-many-cards", limits.MAX_CARDS)
    if axes.subject is not None:
        offsets = compute_offsets(readings.values())
        axes = replace(axes, powers=compute_powers(readings.values(), offsets), offsets=offsets)
    entries: dict[int, BagEntry | None] = {
        entry_id: None for entry_id in bag.entries if entry_id not in readings
    }
    for entry_id, reading in readings.items():
        if axes.subject is None:
            require_furniture_size(reading.x)
            require_furniture_size(reading.y)
        previous_entry = bag.entries.get(entry_id)
        card = scale_reading(reading, axes.powers, axes.decimals, axes.offsets)
        entry = BagEntry(
            card, reading, entry_id in aside_ids or (previous_entry is not None and previous_entry.aside)
        )
        if entry != previous_entry:
            entries[entry_id] = entry
    return e.BagEdited(axes, entries)


def _parse_reading(reading: types.CardInput) -> Card:
    x, y = (validation.parse_number(text, max_magnitude=10**15) for text in (reading.x, reading.y))
    return Card(validation.normalize_text(reading.name, limits.MAX_TITLE_LENGTH), reading.label, x, y)


def _parse_axes(context: CommandContext, wire_subject: types.Subject | None, decimals: int) -> Axes:
    if wire_subject is not None and context.workshop.activity == "collect":
        raise RefusalError("not-furniture")
    subject = (
        None if wire_subject is None else Subject(*map(validation.normalize_text, astuple(wire_subject)))
    )
    if subject and subject.positive.casefold() == subject.negative.casefold():
        raise RefusalError("same-names", subject.positive)
    return Axes(subject, (0, 0), decimals)


def _assign_entry_ids(bag: Bag, readings: Iterable[Card]) -> dict[int, Card | None]:
    return dict(enumerate(readings, bag.last_entry_id + 1))


def _build_refill_edit(bag: Bag, axes: Axes, readings: Iterable[Card]) -> e.BagEdited:
    return build_bag_edit(bag, dict.fromkeys(bag.entries) | _assign_entry_ids(bag, readings), axes)


def _set_newest_aside(edit: e.BagEdited, count: int) -> e.BagEdited:
    """Return `edit` with its `count` newest entries set aside."""
    newest_ids = sorted(edit.entries, reverse=True)[:count]
    aside_entries = {
        entry_id: replace(entry, aside=True) for entry_id in newest_ids if (entry := edit.entries[entry_id])
    }
    return e.BagEdited(edit.axes, edit.entries | aside_entries)


def _require_plausible_readings(bag: Bag, readings: Iterable[Card], *, is_confirmed: bool) -> None:
    if bag.axes.subject is None and not is_confirmed:
        for reading in readings:
            require_plausible_card(reading)


def handle_take_bag(context: CommandContext, command: c.TakeBag) -> list[e.Event]:
    start_line, cards = BUILTIN_BAGS[command.bag]
    bag = context.workshop.bag
    return [
        _build_refill_edit(bag, replace(FURNITURE_AXES, decimals=bag.axes.decimals), cards),
        e.StartLineSet(start_line, PUBLISHED_RATE),
    ]


def handle_fill_bag(context: CommandContext, command: c.FillBag) -> list[e.Event]:
    bag = context.workshop.bag
    axes = _parse_axes(context, command.subject, command.decimals or bag.axes.decimals)
    edit = _build_refill_edit(bag, axes, map(_parse_reading, command.cards + command.aside))
    return [_set_newest_aside(edit, len(command.aside))]


def handle_describe_bag(context: CommandContext, command: c.DescribeBag) -> list[e.Event]:
    return [build_bag_edit(context.workshop.bag, {}, _parse_axes(context, command.subject, command.decimals))]


def handle_add_cards(context: CommandContext, command: c.AddCards) -> list[e.Event]:
    bag = context.workshop.bag
    new_readings = _assign_entry_ids(bag, map(_parse_reading, command.cards + command.aside))
    edit = build_bag_edit(bag, new_readings)
    _require_plausible_readings(bag, filter(None, new_readings.values()), is_confirmed=command.confirmed)
    return [_set_newest_aside(edit, len(command.aside))]


def handle_edit_card(context: CommandContext, command: c.EditCard) -> list[e.Event]:
    bag = context.workshop.bag
    old_reading = require_entry(bag.entries, command.card).reading
    new_reading = _parse_reading(command.reading)
    is_stock = old_reading.stock and old_reading.name == new_reading.name
    edit = build_bag_edit(bag, {command.card: replace(new_reading, stock=is_stock)})
    is_confirmed = command.confirmed or (old_reading.x, old_reading.y) == (new_reading.x, new_reading.y)
    _require_plausible_readings(bag, [new_reading], is_confirmed=is_confirmed)
    return [edit]


def handle_remove_cards(context: CommandContext, command: c.RemoveCards) -> list[e.Event]:
    return [build_bag_edit(context.workshop.bag, dict.fromkeys(command.cards))]


def handle_set_aside(context: CommandContext, command: c.SetAside) -> list[e.Event]:
    bag = context.workshop.bag
    entry = replace(require_entry(bag.entries, command.card), aside=command.aside)
    return [e.BagEdited(bag.axes, {command.card: entry})]


def handle_lay_thread(context: CommandContext, command: c.LayThread) -> list[e.Event]:
    line = validation.parse_line(command.line)
    rate = validation.parse_number(command.rate, max_magnitude=10, max_decimal_places=4)
    if rate <= 0:
        raise RefusalError("not-positive", command.rate)
    return [e.StartLineSet(line.swap_zones() if command.swap else line, rate)]


def handle_plan_for(context: CommandContext, command: c.PlanFor) -> list[e.Event]:
    return (
        []
        if command.corrections == context.workshop.bag.planned_corrections
        else [e.PlanRequested(command.corrections)]
    )
