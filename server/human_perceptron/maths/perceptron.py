"""Rosenblatt's perceptron rule for two features, with the `Card` and `Line` types.

A card is correctly classified ("in its own zone") when its score has the sign of its label. Otherwise a
correction adds (x, y, 1) · rate · D to the line, where D is the label. Pins are the two values from which
players draw a line on the graph. The `PUBLISHED_` constants come from the published classroom example.
"""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from typing import Final, Literal, NamedTuple

from msgspec import Struct

from human_perceptron.maths.decimals import EXACT, format_decimal

# A label is the D of the update rule. For subjects other than furniture, TABLE is the positive class.
Label = Literal[1, -1]
TABLE: Final = 1
CHAIR: Final = -1

PIN_TOLERANCE = Fraction(1, 100)


class Card(Struct, frozen=True, omit_defaults=True):
    """One labelled sample. Journals store this type, so its field names must not change.

    `stock` is true for a card that ships with the game, whose name clients can translate.
    """

    name: str
    label: Label
    x: Decimal
    y: Decimal
    stock: bool = False


class Line(NamedTuple):
    """The decision boundary a·x + b·y + c = 0. A positive score predicts TABLE, and a negative one CHAIR.

    Journals store this type, so its fields and their order must not change.
    """

    a: Decimal
    b: Decimal
    c: Decimal

    def format_coefficients(self) -> tuple[str, str, str]:
        return format_decimal(self.a), format_decimal(self.b), format_decimal(self.c)

    def swap_zones(self) -> "Line":
        """Return the same boundary with every coefficient negated, which exchanges the two classes."""
        return Line(self.a.copy_negate(), self.b.copy_negate(), self.c.copy_negate())


PUBLISHED_START = Line(Decimal(1), Decimal(-1), Decimal(0))
PUBLISHED_RATE = Decimal("0.1")


def compute_score(line: Line, card: Card) -> Decimal:
    """Return a·x + b·y + c for `card`, without rounding."""
    return EXACT.fma(line.a, card.x, EXACT.fma(line.b, card.y, line.c))


def classify_card(line: Line, card: Card) -> Literal[1, -1, 0]:
    """Return the label that `line` predicts for `card`, or 0 if the card is exactly on the line."""
    card_score = compute_score(line, card)
    return TABLE if card_score > 0 else CHAIR if card_score < 0 else 0


def is_classified_correctly(line: Line, card: Card) -> bool:
    """Return whether `line` predicts the label of `card`. A card on the line is misclassified."""
    return classify_card(line, card) == card.label


def count_correct_cards(line: Line, cards: Iterable[Card]) -> int:
    return sum(is_classified_correctly(line, card) for card in cards)


def apply_correction(line: Line, card: Card, rate: Decimal) -> Line:
    """Return line + (x, y, 1) · rate · D, even if `card` is already classified correctly."""
    step = EXACT.multiply(rate, card.label)
    return Line(EXACT.fma(card.x, step, line.a), EXACT.fma(card.y, step, line.b), EXACT.add(line.c, step))


def compute_next_line(line: Line, card: Card, rate: Decimal) -> Line:
    """Return the line after one round: corrected if `card` is misclassified, and otherwise unchanged."""
    return line if is_classified_correctly(line, card) else apply_correction(line, card, rate)


def compute_pins(line: Line) -> tuple[Fraction, ...]:
    """Return y at x = 0 and at x = 1. If b = 0, return x at y = 0 and at y = 1. If a = b = 0, return ()."""
    a, b, c = map(Fraction, line)
    if b:
        return -c / b, -(a + c) / b
    return (-c / a, -c / a) if a else ()


def is_pin_correct(submitted_pin: Decimal, exact_pin: Fraction) -> bool:
    return abs(Fraction(submitted_pin) - exact_pin) <= PIN_TOLERANCE


def round_pin(pin: Fraction) -> Decimal:
    """Round `pin` for display: to two decimal places, or three below 0.1, as in the published example."""
    decimal_places = 3 if abs(pin) < Fraction(1, 10) else 2
    scaled_magnitude = int(abs(pin) * 10**decimal_places + Fraction(1, 2))
    return EXACT.scaleb(scaled_magnitude if pin > 0 else -scaled_magnitude, -decimal_places)
