"""Deliberate corruptions of a bag, which demonstrate bias in training data.

Each keeps every card at its index, with None for a removed card. For a given seed, a larger dose affects a
superset of the cards that a smaller dose affects.
"""

from collections.abc import Callable, Sequence
from decimal import Decimal
from math import ceil
from random import Random
from typing import Literal

from msgspec.structs import replace

from human_perceptron.maths.decimals import EXACT, format_decimal
from human_perceptron.maths.perceptron import CHAIR, TABLE, Card

TamperingName = Literal["skewed-sample", "wrong-labels", "bad-ruler", "wrong-unit"]
CardSlots = Sequence[Card | None]

_MAX_RULER_FACTOR = 1000


def _drop_small_tables(cards: CardSlots, share: Decimal, rng: Random) -> CardSlots:
    """Keep every chair, and the largest `share` of the tables, rounded up."""
    area_by_index = {index: card.y for index, card in enumerate(cards) if card and card.label == TABLE}
    indices_by_size = sorted(area_by_index, key=area_by_index.__getitem__, reverse=True)
    dropped_indices = set(indices_by_size[ceil(EXACT.multiply(share, len(area_by_index))) :])
    return [None if index in dropped_indices else card for index, card in enumerate(cards)]


def _transform_random_cards(
    cards: CardSlots, count: Decimal, rng: Random, transform: Callable[[Card], Card]
) -> CardSlots:
    indices = [index for index, card in enumerate(cards) if card]
    rng.shuffle(indices)
    chosen_indices = set(indices[: int(count)])
    return [transform(card) if card and index in chosen_indices else card for index, card in enumerate(cards)]


def _flip_labels(cards: CardSlots, count: Decimal, rng: Random) -> CardSlots:
    return _transform_random_cards(
        cards, count, rng, lambda card: replace(card, label=CHAIR if card.label == TABLE else TABLE)
    )


def _convert_to_centimetres(cards: CardSlots, count: Decimal, rng: Random) -> CardSlots:
    """Multiply x by 100 in `count` random cards, as if it had been recorded in centimetres."""
    return _transform_random_cards(cards, count, rng, lambda card: replace(card, x=EXACT.scaleb(card.x, 2)))


def _scale_lengths(cards: CardSlots, factor: Decimal, rng: Random) -> CardSlots:
    """Multiply every height (x) by `factor`, and every area (y) by its square."""
    area_factor = EXACT.multiply(factor, factor)
    return [
        card and replace(card, x=EXACT.multiply(card.x, factor), y=EXACT.multiply(card.y, area_factor))
        for card in cards
    ]


# In the order in which they would happen to real data.
TAMPERINGS: dict[TamperingName, Callable[[CardSlots, Decimal, Random], CardSlots]] = {
    "skewed-sample": _drop_small_tables,
    "wrong-labels": _flip_labels,
    "bad-ruler": _scale_lengths,
    "wrong-unit": _convert_to_centimetres,
}


def apply_tampering(cards: CardSlots, name: TamperingName, dose: Decimal, seed: int) -> CardSlots:
    """Return `cards` after tampering `name`. Depending on `name`, `dose` is a share, a count or a factor."""
    return TAMPERINGS[name](cards, dose, Random(f"{seed}/{name}"))


def get_max_dose(name: TamperingName, card_count: int) -> int:
    return 1 if name == "skewed-sample" else _MAX_RULER_FACTOR if name == "bad-ruler" else card_count


def find_dose_problem(
    name: TamperingName, dose: Decimal, card_count: int
) -> Literal["not-positive", "not-whole", "too-large"] | None:
    """Return why `dose` is invalid for tampering `name`, or None if it is valid.

    A count may be 0. A share may not, because no table would remain, and neither may a ruler's factor.
    """
    is_count = name in ("wrong-labels", "wrong-unit")
    if dose < 0 or not (dose or is_count):
        return "not-positive"
    if is_count and "." in format_decimal(dose):
        return "not-whole"
    return "too-large" if dose > get_max_dose(name, card_count) else None
