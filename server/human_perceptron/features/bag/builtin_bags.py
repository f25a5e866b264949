"""The built-in bags: heights in m and areas in m², of seats and table tops.

From its start line, each separates in three to seven corrections whatever the order of the draws,
with both signs of D.
"""

from decimal import Decimal

from human_perceptron.maths.perceptron import CHAIR, TABLE, Card, Label, Line
from perceptron_protocol.types import StockBag


def _create_card(name: str, label: Label, height: str, area: str) -> Card:
    return Card(name, label, Decimal(height), Decimal(area), stock=True)


# A start line and draws that separate the classroom bag, for the machine that introduces the workshop.
INTRODUCTION_PLAN = Line(Decimal("0.1"), Decimal("0.4"), Decimal("-0.1")), (7, 2, 4, 2, 5, 4, 6, 0)

BUILTIN_BAGS: dict[StockBag, tuple[Line, tuple[Card, ...]]] = {
    "classroom": (
        Line(Decimal("0.5"), Decimal("-0.1"), Decimal("-0.2")),
        (
            _create_card("school chair", CHAIR, "0.43", "0.15"),
            _create_card("stool", CHAIR, "0.46", "0.10"),
            _create_card("office chair", CHAIR, "0.51", "0.24"),
            _create_card("armchair", CHAIR, "0.41", "0.34"),
            _create_card("school desk", TABLE, "0.71", "0.35"),
            _create_card("writing desk", TABLE, "0.74", "0.84"),
            _create_card("computer table", TABLE, "0.76", "0.56"),
            _create_card("art table", TABLE, "0.90", "0.96"),
        ),
    ),
    "cafe": (
        Line(Decimal("0.3"), Decimal("0.1"), Decimal("-0.1")),
        (
            _create_card("bistro chair", CHAIR, "0.46", "0.16"),
            _create_card("folding chair", CHAIR, "0.44", "0.14"),
            _create_card("wicker chair", CHAIR, "0.42", "0.28"),
            _create_card("bar stool", CHAIR, "0.66", "0.12"),
            _create_card("bistro table", TABLE, "0.73", "0.36"),
            _create_card("dining table", TABLE, "0.75", "0.96"),
            _create_card("standing table", TABLE, "1.08", "0.49"),
            _create_card("coffee table", TABLE, "0.45", "0.72"),
        ),
    ),
    # These are overall heights, so only area separates the classes, and a bag without small tables misleads.
    "attic": (
        Line(Decimal("-0.1"), Decimal("0.6"), Decimal("-0.2")),
        (
            _create_card("stool", CHAIR, "0.46", "0.11"),
            _create_card("school chair", CHAIR, "0.78", "0.15"),
            _create_card("bentwood chair", CHAIR, "0.89", "0.17"),
            _create_card("office chair", CHAIR, "1.11", "0.23"),
            _create_card("bistro table", TABLE, "0.72", "0.36"),
            _create_card("sewing table", TABLE, "0.75", "0.41"),
            _create_card("school desk", TABLE, "0.71", "0.35"),
            _create_card("picnic table", TABLE, "0.74", "1.22"),
        ),
    ),
}
