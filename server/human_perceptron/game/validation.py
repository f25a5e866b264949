"""Parse and normalize the names and numbers that people type."""

import unicodedata
from decimal import Decimal

from human_perceptron.game.context import RefusalError
from human_perceptron.maths.decimals import count_decimal_places, parse_decimal
from human_perceptron.maths.perceptron import Line
from perceptron_protocol import limits
from perceptron_protocol.types import LineText

# Unicode classes these as letters or symbols, but they render as blank space.
_INVISIBLE_CHARACTERS = frozenset("\u115f\u1160\u2800\u3164\uffa0")
# Emoji sequences and Persian need these two; other format characters can reverse or hide a name.
_JOINERS = frozenset("\u200c\u200d")


def normalize_text(text: str, max_length: int = limits.MAX_NAME_LENGTH) -> str:
    """Return `text` as one NFC line without invisible characters. Refuse it if blank or over `max_length`."""
    visible_text = "".join(
        character
        for character in unicodedata.normalize("NFC", text)
        if character.isspace()
        or character in _JOINERS
        or (unicodedata.category(character) not in ("Cc", "Cf") and character not in _INVISIBLE_CHARACTERS)
    )
    normalized_text = " ".join(visible_text.split())
    if all(
        character in _JOINERS or unicodedata.category(character)[0] in "MZ" for character in normalized_text
    ):
        raise RefusalError("blank-text")
    if len(normalized_text) > max_length:
        raise RefusalError("text-too-long", max_length)
    return normalized_text


def parse_number(
    text: str, *, max_magnitude: int, max_decimal_places: int = limits.MAX_NUMBER_LENGTH
) -> Decimal:
    """Parse `text`. Refuse a magnitude above `max_magnitude`, or more than `max_decimal_places` decimals."""
    value = parse_decimal(text)
    if value is None:
        raise RefusalError("not-a-number", text)
    if value.copy_abs() > max_magnitude:
        raise RefusalError("number-too-large", max_magnitude)
    if count_decimal_places(value) > max_decimal_places:
        raise RefusalError("too-many-decimals", max_decimal_places)
    return value


def parse_line(texts: LineText) -> Line:
    """Parse three coefficients, bounded so that every line derived from them fits in a worksheet's cells."""
    return Line(*(parse_number(text, max_magnitude=10**9, max_decimal_places=12) for text in texts))
