"""Parse the meaning and the unit of a column header in English, French, German or Spanish."""

import re
import unicodedata
from decimal import Decimal
from typing import Literal, NamedTuple

from human_perceptron.maths.decimals import EXACT

# A "class" column is preferred to a "kind", and a "name" to an "identifier". "nombre" is only an identifier,
# because it means "name" in Spanish but "number" in French.
Meaning = Literal[
    "name", "identifier", "class", "kind", "x", "y", "height", "area", "width", "depth", "length"
]
SIZE_MEANINGS = ("height", "area", "width", "depth", "length")

_WORDS_BY_MEANING: dict[Meaning, str] = {
    "name": "name nom bezeichnung designation denominacion",
    "identifier": "id object objet objekt gegenstand item article artikel objeto articulo nombre",
    "class": "class label classe etiquette klasse etikett clase etiqueta",
    "kind": "type kind category species target categorie espece sorte typ art kategorie tipo categoria",
    "x": "x",
    "y": "y",
    "height": "height hauteur hohe hoehe sitzhohe sitzhoehe gesamthohe gesamthoehe altura alto",
    "area": "area footprint surface aire superficie flache flaeche grundflache grundflaeche sitzflache",
    "width": "width largeur breite sitzbreite ancho anchura",
    "depth": "depth profondeur tiefe sitztiefe fondo profundidad",
    "length": "length longueur lange laenge largo longitud",
}
_MEANING_BY_WORD = {word: meaning for meaning, words in _WORDS_BY_MEANING.items() for word in words.split()}
_UNIT_NAMES_BY_METRES = {
    "1": "m meter meters metre metres metern metro metros",
    "0.1": "dm",
    "0.01": "cm centimeter centimeters centimetre centimetres zentimeter zentimetern centimetro centimetros",
    "0.001": "mm millimeter millimeters millimetre millimetres millimetern milimetro milimetros",
    "0.0254": "in inch inches pouce pouces po zoll pulgada pulgadas",
    "0.3048": "ft foot feet pied pieds fuss pie pies",
}
_METRES_BY_UNIT = {
    word: Decimal(metres) for metres, words in _UNIT_NAMES_BY_METRES.items() for word in words.split()
}
_AREA_UNIT_PATTERN = re.compile(r"(square|sq|quadrat|q)? ?([a-z]+) ?(2|squared|carres?|cuadrad[oa]s?)?")
_STOP_WORD_PATTERN = re.compile(
    r"overall|total|totale|gesamt|seat|top|assise|plateau|floor|sol|of|the|en|au|d|de|du|l|del|asiento"
)


class ParsedHeader(NamedTuple):
    """A header's meaning. For a size, `unit` is the remaining words, which need not be a known unit."""

    meaning: Meaning | None
    unit: str = ""

    def get_metric_factor(self) -> Decimal | None:
        """Return the factor that converts the column to m or m², or None if the unit is unknown."""
        if not self.unit:
            return Decimal(1)
        if self.unit in _METRES_BY_UNIT:
            metres = _METRES_BY_UNIT[self.unit]
        elif (
            self.meaning == "area"
            and (match := _AREA_UNIT_PATTERN.fullmatch(self.unit))
            and match[2] in _METRES_BY_UNIT
        ):
            metres = _METRES_BY_UNIT[match[2]]
        else:
            return None
        return EXACT.multiply(metres, metres) if self.meaning == "area" else metres


def split_words(text: str) -> list[str]:
    """Split `text` into words without case, accents or punctuation.

    `Fläche (m²)`, `flache_m2` and `FlacheM2` all give the same result.
    """
    spaced_text = re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", text)
    decomposed_text = unicodedata.normalize("NFKD", re.sub('["″”]', " inch ", spaced_text)).casefold()
    return re.findall(
        r"[^\W_]+",
        "".join(character for character in decomposed_text if not unicodedata.combining(character)),
    )


def parse_header(text: str) -> ParsedHeader:
    """Return the meaning and the unit of `text`. The meaning is None if it is unknown or ambiguous."""
    header_words = [word for word in split_words(text[:200]) if not _STOP_WORD_PATTERN.fullmatch(word)]
    meanings = {_MEANING_BY_WORD.get(word) for word in header_words}
    sizes = meanings.intersection(SIZE_MEANINGS)
    if len(sizes) == 1:
        size = sizes.pop()
        return ParsedHeader(
            size, _join_unit_words([word for word in header_words if _MEANING_BY_WORD.get(word) != size])
        )
    if len(meanings) == 2:
        meanings.discard("identifier")  # An "object name" is a name, and an "item type" a type.
        if None in meanings:
            return ParsedHeader(None)
    return ParsedHeader(meanings.pop() if len(meanings) == 1 else None)


def append_unit(header: str, unit: str) -> str:
    """Return `header` with `unit` in parentheses, unless `unit` is empty or `header` ends with it."""
    unit_words = split_words(unit)
    if not unit or (unit_words and split_words(header)[1:][-len(unit_words) :] == unit_words):
        return header
    return f"{header} ({unit})"


def is_unit(text: str) -> bool:
    unit = _join_unit_words(split_words(text[:200]))
    return bool(unit) and ParsedHeader("area", unit).get_metric_factor() is not None


def _join_unit_words(unit_words: list[str]) -> str:
    # "in" is a preposition in "height in cm", and the unit in "height (in)" and "area (in^2)".
    if unit_words[:1] == ["in"] and unit_words[1:] not in ([], ["2"], ["squared"]):
        unit_words = unit_words[1:]
    return " ".join(dict.fromkeys(unit_words))  # A row of units may repeat the header's unit.
