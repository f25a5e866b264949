"""An SVG canvas with axes and a grid. Styles are attributes, so that every program renders it alike."""

import re
from collections.abc import Iterable
from decimal import Decimal
from math import ceil, floor, log10
from unicodedata import east_asian_width
from xml.etree.ElementTree import Element, SubElement, tostring

from markupsafe import Markup

from human_perceptron.maths.viewport import Viewport
from human_perceptron.reports.i18n import Translator

Point = tuple[float, float]

BACKGROUND_COLOUR = "#fffdf6"
FOREGROUND_COLOUR = "#24211b"
MUTED_COLOUR = "#625a49"
BORDER_COLOUR = "#857a63"
LINE_COLOUR = "#c4122f"
FONT_SIZE = 13
_LEFT_MARGIN, _TOP_MARGIN, _BOTTOM_MARGIN = 52, 24, 42
_INVALID_XML_CHARACTERS = re.compile("[\x00-\x1f\ufffe\uffff]")


def _estimate_character_width(character: str) -> float:
    """Return the approximate width of `character`, in em."""
    if character in "MWmw@%ÆŒæœ—…" or east_asian_width(character) in "WF":
        return 1
    return 0.72 if character.isupper() else 0.56


def estimate_text_width(text: str, font_size: float = FONT_SIZE) -> float:
    """Return the width of `text` in pixels. It is an estimate, because the reader's fonts are unknown."""
    return font_size * sum(map(_estimate_character_width, text))


def truncate_text(text: str, max_width: float, font_size: float = FONT_SIZE) -> str:
    """Return `text`, shortened with an ellipsis if it is wider than `max_width`."""
    while estimate_text_width(text, font_size) > max_width and len(text) > 1:
        text = text[:-2] + "…"
    return text


def _compute_ticks(minimum: float, maximum: float, integers_only: bool) -> list[Decimal]:
    """Return ticks from `minimum` to `maximum`, at a step of 1, 2 or 5 times a power of ten."""
    min_step = max((maximum - minimum) / 7, 1 if integers_only else 0)
    power = Decimal(10) ** floor(log10(min_step))
    step = next(power * multiplier for multiplier in (1, 2, 5, 10) if power * multiplier >= min_step)
    return [step * index for index in range(ceil(minimum / float(step)), floor(maximum / float(step)) + 1)]


class SvgCanvas:
    """An SVG plot under construction.

    `viewport` is in data units. All other lengths are in pixels, including the plot area's edges: `left`,
    `top`, `right` and `bottom`.
    """

    def __init__(self, viewport: Viewport, size: Point, description: str, right_margin: float = 14) -> None:
        self.viewport = viewport
        self.width, self.height = size
        self.left, self.top = _LEFT_MARGIN, _TOP_MARGIN
        self.right, self.bottom = self.width - right_margin, self.height - _BOTTOM_MARGIN
        self.root = Element("svg", xmlns="http://www.w3.org/2000/svg", role="img", direction="ltr")
        self.root.attrib |= {"font-family": "system-ui, 'Noto Sans', sans-serif", "font-size": str(FONT_SIZE)}
        self.add_element("title", description)

    def add_element(
        self, tag: str, text: str = "", parent: Element | None = None, /, **attributes: object
    ) -> Element:
        """Append an element to `parent` or the root, and return it.

        Underscores in `attributes` become hyphens.
        """
        svg_attributes = {
            name.replace("_", "-"): f"{value:.5g}" if isinstance(value, float) else str(value)
            for name, value in attributes.items()
        }
        element = SubElement(self.root if parent is None else parent, tag, svg_attributes)
        element.text = _INVALID_XML_CHARACTERS.sub("", text)
        return element

    def convert_to_pixels(self, x: float, y: float) -> Point:
        """Return the pixel position of the point (`x`, `y`), which is in data units."""
        left, bottom, right, top = self.viewport
        return (
            self.left + (x - left) / (right - left) * (self.right - self.left),
            self.bottom - (y - bottom) / (top - bottom) * (self.bottom - self.top),
        )

    def draw_path(self, points: Iterable[Point], fill: str = "none", **style: object) -> None:
        """Draw a polyline through `points`, which are in data units."""
        if coordinates := " ".join(
            "{:.1f},{:.1f}".format(*self.convert_to_pixels(*point)) for point in points
        ):
            self.add_element("path", d=f"M{coordinates}", fill=fill, **style)

    def draw_axes(self, t: Translator, x_title: str, y_title: str, integers_only: bool = False) -> None:
        """Draw the grid, the tick labels, the border and the axis titles."""
        left, bottom, right, top = self.viewport
        for tick in _compute_ticks(left, right, integers_only):
            x = float(tick)
            self.draw_path([(x, bottom), (x, top)], stroke=FOREGROUND_COLOUR, opacity=0.1 if tick else 0.5)
            position = {"x": self.convert_to_pixels(x, 0)[0], "y": self.bottom + 16}
            self.add_element(
                "text", t.format_decimal(tick), None, fill=MUTED_COLOUR, text_anchor="middle", **position
            )
        for tick in _compute_ticks(bottom, top, integers_only):
            y = float(tick)
            self.draw_path([(left, y), (right, y)], stroke=FOREGROUND_COLOUR, opacity=0.1 if tick else 0.5)
            position = {"x": self.left - 6, "y": self.convert_to_pixels(0, y)[1] + 4}
            self.add_element(
                "text", t.format_decimal(tick), None, fill=MUTED_COLOUR, text_anchor="end", **position
            )
        self.draw_path(
            [(left, bottom), (left, top), (right, top), (right, bottom), (left, bottom)], stroke=BORDER_COLOUR
        )
        plot_width = self.right - self.left
        self.add_element(
            "text",
            truncate_text(x_title, plot_width),
            x=self.right,
            y=self.bottom + 35,
            fill=FOREGROUND_COLOUR,
            text_anchor="end",
        )
        self.add_element(
            "text", truncate_text(y_title, plot_width), x=self.left, y=self.top - 9, fill=FOREGROUND_COLOUR
        )

    def render_markup(self) -> Markup:
        self.root.set("viewBox", f"0 0 {self.width:g} {self.height:g}")
        return Markup(tostring(self.root, "unicode"))
