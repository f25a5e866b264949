"""Objects to test a trained line on: cards that were set aside, and pieces from the showroom."""

from collections.abc import Collection
from decimal import Decimal
from random import Random
from statistics import median

from human_perceptron.features.bag.records import HeldOutObject
from human_perceptron.features.training.records import RunConfig
from human_perceptron.game.workshop import Workshop
from human_perceptron.maths.perceptron import CHAIR, TABLE, Card
from human_perceptron.maths.scaling import scale_reading
from human_perceptron.showroom import PIECES

MATCH_TEST_SIZE = 20
# No seat is this high, so a bag whose chairs are was measured overall.
_MAX_SEAT_HEIGHT = Decimal("0.65")


def build_held_out_piece(
    piece_id: int, use_overall_height: bool, decimals: int = 2, scale: Decimal = Decimal(1)
) -> HeldOutObject:
    """Return the showroom piece `piece_id`, with its lengths multiplied by `scale`."""
    piece = PIECES[piece_id]
    x = scale * (piece.overall_height if use_overall_height else piece.height) / 100
    y = scale**2 * piece.width * piece.depth / 10_000
    card = scale_reading(Card(piece.name, piece.label or TABLE, x, y, stock=True), (0, 0), decimals)
    return HeldOutObject(card, piece.label or 0, piece_id)


def list_piece_ids(kind: str, label: int | None = None) -> list[int]:
    return [
        piece_id for piece_id, piece in PIECES.items() if piece.kind == kind and label in (None, piece.label)
    ]


def shuffle_piece_ids(
    kind: str, rng: Random, excluded_names: Collection[str], label: int | None = None
) -> list[int]:
    """Return the ids of the pieces of `kind` whose names are not in `excluded_names`, shuffled."""
    piece_ids = list_piece_ids(kind, label)
    rng.shuffle(piece_ids)
    return [piece_id for piece_id in piece_ids if PIECES[piece_id].name not in excluded_names]


def list_set_aside_objects(workshop: Workshop, config: RunConfig) -> tuple[HeldOutObject, ...]:
    """Return the cards that are set aside, scaled to the axes of `config`, and shuffled."""
    if workshop.bag.axes.subject != config.axes.subject:
        return ()
    axes = config.axes
    piece_by_entry = {
        measured_object.entry_id: measured_object.piece_id
        for measured_object in workshop.measurement_state.objects.values()
    }
    objects = [
        HeldOutObject(card, card.label, piece_by_entry.get(entry_id))
        for entry_id, entry in workshop.bag.entries.items()
        # A card that was set aside after the run started was used in training.
        if entry.aside
        and (card := scale_reading(entry.reading, axes.powers, axes.decimals, axes.offsets))
        not in config.cards
    ]
    Random(config.seed).shuffle(objects)  # Files are often sorted by label.
    return tuple(objects)


def uses_overall_heights(workshop: Workshop, config: RunConfig) -> bool:
    """Return whether the bag's heights are overall heights, so that test pieces are measured the same way."""
    measured_count = sum(
        measured_object.entry_id in workshop.bag.entries
        for measured_object in workshop.measurement_state.objects.values()
    )
    if 2 * measured_count > len(config.cards):
        return workshop.measurement_state.settings.overall
    return median(card.x for card in config.cards if card.label == CHAIR) > _MAX_SEAT_HEIGHT
