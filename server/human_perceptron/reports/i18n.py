"""Translation and locale-aware formatting for exports, with the same message catalogues as the client."""

import re
from collections.abc import Iterable
from datetime import datetime
from decimal import Decimal
from functools import cache

import msgspec
from babel import Locale, UnknownLocaleError
from babel.dates import format_date
from babel.lists import format_list
from babel.numbers import format_decimal, format_percent, get_decimal_symbol

from human_perceptron.assets import WEB_DIRECTORY
from human_perceptron.features.bag.records import Axes
from human_perceptron.maths import decimals
from human_perceptron.maths.perceptron import Card, Line
from perceptron_protocol import views
from perceptron_protocol.ids import TeamId

Catalogue = dict[str, str | dict[str, str]]


@cache
def _load_catalogue(language: str) -> Catalogue:
    return msgspec.json.decode((WEB_DIRECTORY / "locales" / f"{language}.json").read_bytes(), type=Catalogue)


class Translator:
    """Translates messages and formats values in one language, falling back to English.

    Instances are named `t`.
    """

    def __init__(self, language: str) -> None:
        self.language = language
        self._messages = _load_catalogue("en") | _load_catalogue(language)
        try:
            self._locale = Locale.parse(language, sep="-")
        except (UnknownLocaleError, ValueError):
            self._locale = Locale("en")
        self.direction = self._locale.text_direction
        self.decimal_sign = get_decimal_symbol(self._locale)

    def __call__(self, key: str, /, **values: object) -> str:
        """Return the message `key` with `values` in its placeholders.

        The value `count` selects a plural form.
        """
        message = self._messages[key]
        if isinstance(message, dict):
            count = values["count"]
            assert isinstance(count, int)
            message = message.get(self._locale.plural_form(count), message["other"])
        return re.sub(r"\{(\w+)\}", lambda match: self._format_value(values[match[1]]), message)

    def _format_value(self, value: object) -> str:
        if isinstance(value, Decimal):
            return self.format_decimal(value)
        return self.format_number(value) if isinstance(value, int | float) else str(value)

    def format_decimal(self, value: Decimal) -> str:
        """Return `value` with the locale's decimal sign and a typographic minus, and its digits unchanged."""
        return decimals.format_decimal(value).replace("-", "−").replace(".", self.decimal_sign)

    def format_number(self, value: float) -> str:
        """Return `value` with the locale's grouping and rounding."""
        return format_decimal(value, locale=self._locale).replace("-", "−")

    def format_percent(self, numerator: float, denominator: float = 1) -> str:
        """Return `numerator / denominator` as a percentage, which is 0% if `denominator` is 0."""
        return format_percent(numerator / denominator if denominator else 0, locale=self._locale)

    def format_list(self, items: Iterable[str]) -> str:
        # Babel's other list styles lack patterns in some languages.
        return format_list(list(items), "standard", self._locale)

    def format_date(self, unix_seconds: int) -> str:
        return format_date(datetime.fromtimestamp(unix_seconds), "long", self._locale)

    def format_equation(self, line: Line) -> str:
        b, c = (f"{'−' if value < 0 else '+'} {self.format_decimal(value.copy_abs())}" for value in line[1:])
        return f"{self.format_decimal(line.a)} x {b} y {c} = 0"

    def format_teams(self, team_ids: Iterable[TeamId]) -> str:
        """Return a phrase that lists `team_ids`, such as "Teams 1 and 2"."""
        id_texts = [str(team_id) for team_id in team_ids]
        return self("team.several", count=len(id_texts), teams=self.format_list(id_texts))

    def format_card_name(self, card: Card | views.Card) -> str:
        """Return the name of `card`, translated if it is a built-in card."""
        key = f"object.{card.name}"
        return self(key) if card.stock and key in self._messages else card.name

    def format_label(self, axes: Axes, label: int, key_prefix: str = "label") -> str:
        """Return the name of the class `label` or, if `key_prefix` is "zone", the name of its zone."""
        if not label:
            return self("label.neither")
        if axes.subject is not None:
            return axes.subject.positive if label > 0 else axes.subject.negative
        return self(f"{key_prefix}.{'table' if label > 0 else 'chair'}")

    def format_axis_title(self, axes: Axes, axis: str) -> str:
        """Return the title of `axis` ("x" or "y"), with the offset and scale that the graph applies to it."""
        name: str = self(f"feature.{axis}") if axes.subject is None else getattr(axes.subject, axis)
        power, offset = axes.powers["xy".index(axis)], axes.offsets["xy".index(axis)]
        if offset:
            name = f"{name} {'−' if offset > 0 else '+'} {self.format_decimal(offset.copy_abs())}"
            name = f"({name})" if power else name
        if not power:
            return name
        return self("axis.divided" if power > 0 else "axis.multiplied", name=name, factor=10 ** abs(power))
