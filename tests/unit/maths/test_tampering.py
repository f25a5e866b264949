"""Tests of the tamperings, and of the furniture families by which their effect is reported."""

from decimal import Decimal
from itertools import pairwise

import pytest

from human_perceptron.features.bag.builtin_bags import BUILTIN_BAGS
from human_perceptron.maths.tampering import apply_tampering
from human_perceptron.showroom import PIECES
from human_perceptron.showroom.families import FAMILY_BY_PIECE_ID

_, CARDS = BUILTIN_BAGS["classroom"]


@pytest.mark.parametrize(
    ("share", "areas"),
    [("0.01", "0.96"), ("0.25", "0.96"), ("0.26", "0.84 0.96"), ("1", "0.35 0.84 0.56 0.96")],
)
def test_skewed_sample_keeps_largest_tables_and_all_chairs(share, areas):
    remaining_cards = list(filter(None, apply_tampering(CARDS, "skewed-sample", Decimal(share), 0)))
    assert (remaining_cards[:4], [str(card.y) for card in remaining_cards[4:]]) == (
        list(CARDS[:4]),
        areas.split(),
    )


@pytest.mark.parametrize("name", ["wrong-labels", "wrong-unit"])
def test_incrementing_dose_changes_exactly_one_more_card(name):
    bags = [apply_tampering(CARDS, name, Decimal(count), 5) for count in range(9)]
    for before, after in pairwise(bags):
        [(old_card, new_card)] = [pair for pair in zip(before, after, strict=True) if pair[0] != pair[1]]
        expected = (
            (-old_card.label, old_card.x, old_card.y)
            if name == "wrong-labels"
            else (old_card.label, old_card.x * 100, old_card.y)
        )
        assert (old_card in CARDS, (new_card.label, new_card.x, new_card.y)) == (True, expected)
    assert apply_tampering(CARDS, name, Decimal(3), 6) != bags[3]


def test_bad_ruler_scales_area_by_squared_factor():
    first_card = apply_tampering(CARDS, "bad-ruler", Decimal("3.28"), 0)[0]
    assert (first_card.x, first_card.y) == (Decimal("1.4104"), Decimal("1.61376"))


def test_families_cover_all_furniture_and_have_one_label_each():
    assert FAMILY_BY_PIECE_ID.keys() == {piece_id for piece_id, piece in PIECES.items() if piece.label}
    assert len({(family, PIECES[piece_id].label) for piece_id, family in FAMILY_BY_PIECE_ID.items()}) == len(
        set(FAMILY_BY_PIECE_ID.values())
    )
