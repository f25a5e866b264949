"""Handlers that measure objects, index them as cards, and settle disputes between teams."""

from collections.abc import Collection
from decimal import Decimal
from operator import attrgetter
from typing import Literal

from msgspec.structs import astuple, replace

from human_perceptron.features.bag.handlers import build_bag_edit, require_furniture_size
from human_perceptron.features.bag.plausibility import require_plausible_card, require_plausible_measurement
from human_perceptron.features.bag.state import Bag
from human_perceptron.features.measuring.records import Measurement, MeasurementSettings
from human_perceptron.features.measuring.state import MeasuredObject
from human_perceptron.features.room.roster import require_job
from human_perceptron.game import events as e
from human_perceptron.game import validation
from human_perceptron.game.context import CommandContext, RefusalError, require_entry
from human_perceptron.game.workshop import Workshop
from human_perceptron.maths.decimals import round_half_up
from human_perceptron.maths.perceptron import Card
from human_perceptron.showroom import PIECES
from perceptron_protocol import commands as c
from perceptron_protocol import limits
from perceptron_protocol.ids import SeatId

METRES_PER_UNIT = {"cm": Decimal("0.01"), "in": Decimal("0.0254")}
FURNITURE_PIECE_IDS = [piece_id for piece_id, piece in PIECES.items() if piece.kind != "swan"]

# Two cards that were rounded separately may differ by this much, however small their values.
_ROUNDING_TOLERANCE = Decimal("0.02")
_get_values = attrgetter("label", "x", "y")


def enter_activity(workshop: Workshop) -> list[e.Event]:
    if workshop.bag.axes.subject is not None:
        raise RefusalError("not-furniture")
    return []


def _parse_size(text: str) -> Decimal:
    return require_furniture_size(
        validation.parse_number(text, max_magnitude=limits.MAX_FURNITURE_SIZE, max_decimal_places=8)
    )


def _compute_mean(values: Collection[Decimal]) -> Decimal:
    return sum(values, Decimal(0)) / len(values)


def _exceeds_tolerance(values: Collection[Decimal], tolerance_percent: int) -> bool:
    return max(values) - min(values) > max(
        _ROUNDING_TOLERANCE, _compute_mean(values) * tolerance_percent / 100
    )


def list_differing_fields(
    cards: Collection[Card], tolerance_percent: int
) -> tuple[Literal["label", "x", "y"], ...]:
    fields: list[Literal["label", "x", "y"]] = []
    if len({card.label for card in cards}) > 1:
        fields.append("label")
    if _exceeds_tolerance([card.x for card in cards], tolerance_percent):
        fields.append("x")
    if _exceeds_tolerance([card.y for card in cards], tolerance_percent):
        fields.append("y")
    return tuple(fields)


def handle_set_measuring(context: CommandContext, command: c.SetMeasuring) -> list[e.Event]:
    return [e.MeasurementSettingsChanged(MeasurementSettings(*astuple(command.measuring)))]


def _require_piece_name(piece_id: int) -> str:
    if piece_id not in FURNITURE_PIECE_IDS:
        raise RefusalError("gone")
    return PIECES[piece_id].name


def handle_pick(context: CommandContext, command: c.Pick) -> list[e.Event]:
    context.require_activity("collect")
    seat_id, _ = require_job(context, "measurer")
    if command.piece is not None:
        _require_piece_name(command.piece)
    return [e.PieceSelected(seat_id, command.piece)]


def handle_measure(context: CommandContext, command: c.Measure) -> list[e.Event]:
    context.require_activity("collect")
    seat_id, team_id = require_job(context, "measurer")
    objects = context.workshop.measurement_state.objects
    if command.object_id is not None:
        object_id, measured_object = command.object_id, require_entry(objects, command.object_id)
        if measured_object.status == "dropped":
            raise RefusalError("gone")
        name, piece_id = measured_object.name, measured_object.piece_id
    else:
        piece_id = command.piece
        name = validation.normalize_text(command.name) if piece_id is None else _require_piece_name(piece_id)
        active_objects = {
            object_id: candidate for object_id, candidate in objects.items() if candidate.status != "dropped"
        }
        object_id = next(
            (
                candidate_id
                for candidate_id, candidate in active_objects.items()
                if piece_id and candidate.piece_id == piece_id
            ),
            len(objects) + 1,
        )
        if object_id not in objects and len(active_objects) >= limits.MAX_CARDS:
            raise RefusalError("too-many-cards", limits.MAX_CARDS)
    if object_id in objects and objects[object_id].status == "settled":
        raise RefusalError("already-settled")
    measurement = Measurement(command.unit, *map(_parse_size, (command.height, command.width, command.depth)))
    if not command.confirmed:
        sizes = (measurement.height, measurement.width, measurement.depth)
        require_plausible_measurement(*(size * METRES_PER_UNIT[measurement.unit] for size in sizes))
    measured_event = e.ObjectMeasured(object_id, name, piece_id, team_id, measurement)
    return [measured_event] if piece_id is None else [measured_event, e.PieceSelected(seat_id, None)]


def handle_discard_measurement(context: CommandContext, command: c.DiscardMeasurement) -> list[e.Event]:
    """Remove the team's measurement, and the object too if nobody else has measured it."""
    context.require_activity("collect")
    assert context.seat_id is not None
    team_id = context.workshop.roster.seats[context.seat_id].team_id
    assert team_id is not None
    measured_object = require_entry(context.workshop.measurement_state.objects, command.object_id)
    require_entry(measured_object.measurements, team_id)
    discarded_event = e.MeasurementDiscarded(command.object_id, team_id)
    is_last = len(measured_object.measurements) == 1 and not measured_object.cards
    return [discarded_event, e.ObjectReviewed(command.object_id, "dropped")] if is_last else [discarded_event]


def handle_index(context: CommandContext, command: c.Index) -> list[e.Event]:
    context.require_activity("collect")
    _, team_id = require_job(context, "indexer")
    measured_object = require_entry(context.workshop.measurement_state.objects, command.object_id)
    measurement = require_entry(measured_object.measurements, team_id)
    card = _parse_card(measured_object, command)
    if not command.confirmed:
        require_plausible_card(card)
        metres_per_unit = METRES_PER_UNIT[measurement.unit]
        if _exceeds_tolerance([card.x, measurement.height * metres_per_unit], 5):
            raise RefusalError("unlike-measurement", "x")
        if _exceeds_tolerance([card.y, measurement.width * measurement.depth * metres_per_unit**2], 5):
            raise RefusalError("unlike-measurement", "y")
    return [e.ObjectIndexed(command.object_id, team_id, card)]


def _parse_card(measured_object: MeasuredObject, command: c.Index | c.Settle) -> Card:
    return Card(
        measured_object.name,
        command.label,
        _parse_size(command.x),
        _parse_size(command.y),
        stock=measured_object.piece_id is not None,
    )


def _list_acceptance_events(
    bag: Bag,
    object_id: int,
    measured_object: MeasuredObject,
    status: Literal["agreed", "settled"],
    card: Card,
) -> list[e.Event]:
    """Return the events that put `card` in the bag, and record the object's `status`."""
    if bag.axes.subject is not None:
        raise RefusalError("not-furniture")
    entry_id = measured_object.entry_id or bag.last_entry_id + 1
    return [
        build_bag_edit(bag, {entry_id: card}, aside_ids=[entry_id] if measured_object.is_set_aside else []),
        e.ObjectReviewed(object_id, status, entry_id, card),
    ]


def handle_settle(context: CommandContext, command: c.Settle) -> list[e.Event]:
    measured_object = require_entry(context.workshop.measurement_state.objects, command.object_id)
    if measured_object.status != "disputed":
        raise RefusalError("out-of-turn")
    card = _parse_card(measured_object, command)
    # A team's own card had its plausibility checked when it was indexed.
    team_points = [(team_card.x, team_card.y) for team_card in measured_object.cards.values()]
    if not command.confirmed and (card.x, card.y) not in team_points:
        require_plausible_card(card)
    return _list_acceptance_events(context.workshop.bag, command.object_id, measured_object, "settled", card)


def handle_drop_object(context: CommandContext, command: c.DropObject) -> list[e.Event]:
    measured_object = require_entry(context.workshop.measurement_state.objects, command.object_id)
    if measured_object.entry_id in context.workshop.bag.entries or (
        context.role != "host" and measured_object.status != "disputed"
    ):
        raise RefusalError("out-of-turn")
    return [e.ObjectReviewed(command.object_id, "dropped")]


def list_review_events(workshop: Workshop, present_seats: frozenset[SeatId], now_ms: int) -> list[e.Event]:
    """Review one object that has enough cards. After the measuring activity, one card is enough."""
    measurement_state, bag = workshop.measurement_state, workshop.bag
    required_count = 2 if measurement_state.settings.twice and workshop.activity == "collect" else 1
    for object_id, measured_object in measurement_state.objects.items():
        if measured_object.entry_id is not None:
            # The host's edits take precedence: removing a card drops its object, and editing one settles it.
            if (entry := bag.entries.get(measured_object.entry_id)) is None:
                return [e.ObjectReviewed(object_id, "dropped")]
            if entry.reading != measured_object.card and measured_object.status != "settled":
                # A new name alone leaves the object open to the teams that are still measuring it.
                reviewed_card = measured_object.card
                if reviewed_card is None or _get_values(entry.reading) != _get_values(reviewed_card):
                    return [e.ObjectReviewed(object_id, "settled", measured_object.entry_id, entry.reading)]
                if measured_object.status == "agreed":
                    return [e.ObjectReviewed(object_id, "agreed", measured_object.entry_id, entry.reading)]
        min_card_count = required_count if measured_object.entry_id is None else 1
        if measured_object.status != "waiting" or len(measured_object.cards) < min_card_count:
            continue
        cards = list(measured_object.cards.values())
        if list_differing_fields(cards, measurement_state.settings.tolerance):
            is_set_aside = (
                measured_object.is_set_aside
                if measured_object.entry_id is None
                else bag.entries[measured_object.entry_id].aside
            )
            disputed_event = e.ObjectReviewed(object_id, "disputed", aside=is_set_aside)
            return (
                [disputed_event]
                if measured_object.entry_id is None
                else [build_bag_edit(bag, {measured_object.entry_id: None}), disputed_event]
            )
        x, y = (
            round_half_up(_compute_mean(values), 8)
            for values in ([card.x for card in cards], [card.y for card in cards])
        )
        named_card = (
            cards[0] if measured_object.entry_id is None else bag.entries[measured_object.entry_id].reading
        )
        try:
            return _list_acceptance_events(
                bag, object_id, measured_object, "agreed", replace(named_card, label=cards[0].label, x=x, y=y)
            )
        except RefusalError:
            continue  # The bag is full, or is no longer furniture. The object stays pending.
    return []
