"""SVG plots for reports: the graph of a bag with its lines, and line charts of a count by round."""

from collections.abc import Collection, Mapping, Sequence
from itertools import cycle, pairwise
from typing import Literal, NamedTuple
from xml.etree.ElementTree import Element

from markupsafe import Markup

from human_perceptron.features.bag.records import Axes, HeldOutObject
from human_perceptron.maths.perceptron import Card, Line
from human_perceptron.maths.viewport import Viewport, compute_viewport
from human_perceptron.reports.i18n import Translator
from human_perceptron.reports.report_data import ReportData
from human_perceptron.reports.svg import (
    BACKGROUND_COLOUR,
    FOREGROUND_COLOUR,
    LINE_COLOUR,
    MUTED_COLOUR,
    Point,
    SvgCanvas,
    estimate_text_width,
    truncate_text,
)

LineStyle = Literal["current", "previous", "dashed"]

_LINE_ATTRIBUTES: dict[LineStyle, dict[str, object]] = {
    "current": {"stroke": LINE_COLOUR, "stroke_width": 2.6},
    "previous": {"stroke": LINE_COLOUR, "stroke_width": 1.1, "stroke_dasharray": "5 4", "opacity": 0.4},
    "dashed": {"stroke": LINE_COLOUR, "stroke_width": 2.2, "stroke_dasharray": "9 5"},
}
# (fill colour, text colour) by label.
_ZONE_COLOURS = {1: ("#d9e6ef", "#1d5687"), -1: ("#fbeac0", "#7a5200")}
# (colour, dash pattern). Red is reserved for the perceptron's line, and the dashes distinguish the series in
# greyscale print.
_SERIES_STYLES = (
    ("#1d5687", "none"),
    ("#b57a08", "7 3"),
    ("#2d6a4f", "2 3"),
    ("#6b4c9a", "9 3 2 3"),
    (FOREGROUND_COLOUR, "4 4"),
)
_MAX_PREVIOUS_LINES = 24
_MAX_LABELLED_CARDS = 24
_SMALL_FONT_SIZE = 11

# (min x, min y, max x, max y)
Box = tuple[float, float, float, float]


class PlotLine(NamedTuple):
    """A line to draw on a graph, with an optional `name` to write near its end.

    The `style` "current" is solid, "previous" is faint, and "dashed" is for another team's line.
    """

    line: Line
    style: LineStyle = "current"
    name: str = ""


def _clip_half_plane(viewport: Viewport, line: Line, side: int) -> tuple[list[Point], list[Point]]:
    """Return the part of `viewport` on `side` (1 or -1) of `line`, and where `line` crosses its edges."""
    a, b, c = (float(value) * side for value in line)
    left, bottom, right, top = viewport
    polygon: list[Point] = []
    crossings: list[Point] = []
    for (x, y), (next_x, next_y) in pairwise(
        [(left, bottom), (right, bottom), (right, top), (left, top), (left, bottom)]
    ):
        score, next_score = a * x + b * y + c, a * next_x + b * next_y + c
        if score > 0:
            polygon.append((x, y))
        if (score > 0) != (next_score > 0):
            fraction = score / (score - next_score)
            crossings.append((x + fraction * (next_x - x), y + fraction * (next_y - y)))
            polygon.append(crossings[-1])
    return polygon, crossings


class _LabelLayout:
    """Positions text labels so that they overlap no marker and no earlier label."""

    def __init__(self, canvas: SvgCanvas, marker_positions: Sequence[Point]) -> None:
        self._canvas = canvas
        self._occupied_boxes: list[Box] = [(x - 6, y - 6, x + 6, y + 6) for x, y in marker_positions]

    def add_label(
        self, text: str, anchor_points: Sequence[Point], font_size: int = _SMALL_FONT_SIZE, **style: object
    ) -> None:
        """Draw `text` at the first free position beside one of `anchor_points`. Omit it if there is none."""
        canvas, text = self._canvas, truncate_text(text, 14 * font_size, font_size)
        width = estimate_text_width(text, font_size)
        offsets = ((12, 0), (-12 - width, 0), (-width / 2, -17), (-width / 2, 17), (8, -13), (-8 - width, 13))
        for x, y in ((x + dx, y + dy) for x, y in anchor_points for dx, dy in offsets):
            left, top, right, bottom = box = x, y - font_size / 2, x + width, y + font_size / 2
            is_inside = (
                canvas.left < left < canvas.right - width and canvas.top < top < canvas.bottom - font_size
            )
            if is_inside and not any(
                left < other_right and other_left < right and top < other_bottom and other_top < bottom
                for other_left, other_top, other_right, other_bottom in self._occupied_boxes
            ):
                self._occupied_boxes.append(box)
                text_anchor, text_x = ("end", right) if right <= anchor_points[0][0] else ("start", left)
                canvas.add_element(
                    "text",
                    text,
                    None,
                    x=text_x,
                    y=y + font_size / 3,
                    font_size=font_size,
                    text_anchor=text_anchor,
                    **style,
                )
                return


def _draw_marker(canvas: SvgCanvas, position: Point, label: int, is_hollow: bool) -> Element:
    """Draw a card's marker at the pixel `position`. Each `label` has its own shape as well as colour."""
    x, y = position
    colour = {1: "#1d5687", -1: "#d9991c", 0: FOREGROUND_COLOUR}[label]
    stroke_colour = "#7a5200" if label < 0 else colour
    style = {
        "fill": BACKGROUND_COLOUR if is_hollow else colour,
        "stroke": stroke_colour,
        "stroke_width": 2 if is_hollow else 1,
    }
    if label > 0:
        return canvas.add_element("rect", "", None, x=x - 5, y=y - 5, width=10, height=10, **style)
    if label < 0:
        return canvas.add_element("circle", "", None, cx=x, cy=y, r=5.5, **style)
    return canvas.add_element("path", "", None, d=f"M{x:.1f},{y - 7:.1f}l7,12h-14z", **style)


def _draw_graph(
    t: Translator,
    axes: Axes,
    cards: Sequence[Card],
    lines: Sequence[PlotLine],
    ringed_cards: Collection[Card],
    test_objects: Sequence[HeldOutObject],
    size: Point,
    bounds: Box | None = None,
) -> SvgCanvas:
    """Return the canvas for `render_graph`."""
    markers = [(card, card.label, False) for card in cards] + [
        (test_object.card, test_object.label, True) for test_object in test_objects
    ]
    viewport = Viewport(*bounds) if bounds else compute_viewport([card for card, _, _ in markers])
    markers = [marker for marker in markers if marker[0].x <= viewport.right]
    canvas = SvgCanvas(viewport, size, t("graph.cards", count=len(markers)))
    positions = [canvas.convert_to_pixels(float(card.x), float(card.y)) for card, _, _ in markers]
    current_lines = [plot_line.line for plot_line in lines if plot_line.style == "current"]
    polygon_by_side = (
        {side: _clip_half_plane(viewport, current_lines[0], side)[0] for side in _ZONE_COLOURS}
        if len(current_lines) == 1
        else {}
    )
    for side, polygon in polygon_by_side.items():
        canvas.draw_path(polygon, fill=_ZONE_COLOURS[side][0])
    canvas.draw_axes(t, f"x: {t.format_axis_title(axes, 'x')}", f"y: {t.format_axis_title(axes, 'y')}")
    label_layout = _LabelLayout(canvas, positions)
    for plot_line in lines:
        crossings = _clip_half_plane(viewport, plot_line.line, 1)[1]
        canvas.draw_path(crossings, "none", **_LINE_ATTRIBUTES[plot_line.style])
        end_positions = [canvas.convert_to_pixels(*crossing) for crossing in crossings]
        for x, y in end_positions if plot_line.style == "current" else ():
            canvas.add_element("circle", cx=x, cy=y, r=3.5, fill=FOREGROUND_COLOUR)
        if plot_line.name and len(end_positions) == 2:
            (x, y), (end_x, end_y) = sorted(end_positions, reverse=True)
            points_along_line = [
                (x + (end_x - x) * step / 12, y + (end_y - y) * step / 12) for step in range(1, 12)
            ]
            label_layout.add_label(
                plot_line.name,
                points_along_line,
                12,
                fill=_LINE_ATTRIBUTES[plot_line.style]["stroke"],
                font_weight=700,
            )
    for side, polygon in polygon_by_side.items():
        if corners := [canvas.convert_to_pixels(*corner) for corner in polygon]:
            x, y = (sum(values) / len(corners) for values in zip(*corners, strict=True))
            # Start at the corner farthest from the line, where the label's zone is unambiguous.
            a, b = (float(value) * side for value in current_lines[0][:2])
            far_x, far_y = canvas.convert_to_pixels(
                *max(polygon, key=lambda corner: a * corner[0] + b * corner[1])
            )
            anchor_points = [
                (far_x + (x - far_x) * step / 8, far_y + (y - far_y) * step / 8) for step in range(1, 9)
            ]
            style = {
                "fill": _ZONE_COLOURS[side][1],
                "font_family": "Fraunces, Georgia, serif",
                "font_weight": 600,
            }
            label_layout.add_label(t.format_label(axes, side, "zone"), anchor_points, 17, **style)
    for (card, label, is_hollow), position in zip(markers, positions, strict=True):
        marker = _draw_marker(canvas, position, label, is_hollow)
        canvas.add_element("title", t.format_card_name(card), marker)
        if test_objects and not is_hollow:
            marker.set("opacity", "0.35")
        if card in ringed_cards:
            canvas.add_element(
                "circle",
                cx=position[0],
                cy=position[1],
                r=10,
                fill="none",
                stroke=FOREGROUND_COLOUR,
                stroke_width=1.8,
            )
        if card in ringed_cards or (
            (is_hollow or not test_objects) and len(test_objects or cards) <= _MAX_LABELLED_CARDS
        ):
            label_layout.add_label(t.format_card_name(card), [position], fill=MUTED_COLOUR)
    return canvas


def render_graph(
    t: Translator,
    axes: Axes,
    cards: Sequence[Card],
    lines: Sequence[PlotLine] = (),
    ringed_cards: Collection[Card] = (),
    test_objects: Sequence[HeldOutObject] = (),
    size: Point = (640, 400),
    bounds: Box | None = None,
) -> Markup:
    """Render `cards` and `lines` as an SVG graph of `size` pixels.

    The graph covers `bounds`, or else is fitted to the cards. The zones are shaded if exactly one line has
    the style "current". `test_objects` have hollow markers.
    """
    return _draw_graph(t, axes, cards, lines, ringed_cards, test_objects, size, bounds).render_markup()


def build_plot_lines(line: Line, previous_lines: Sequence[Line]) -> list[PlotLine]:
    """Return `line` as the current line, after an even sample of `previous_lines` as faint ones."""
    return [
        *(
            PlotLine(previous_line, "previous")
            for previous_line in previous_lines[:: len(previous_lines) // _MAX_PREVIOUS_LINES + 1]
        ),
        PlotLine(line),
    ]


def render_chart(
    t: Translator,
    series: Mapping[str, Sequence[int]],
    y_title: str,
    min_y_limit: int = 0,
    size: Point = (340, 210),
    x_title: str = "",
) -> Markup:
    """Render a line chart of each of `series`, which are counts by round, starting at round 0.

    A series' name, unless it is empty, is written at its end. The y axis reaches at least `min_y_limit`.
    """
    y_limit = max(1, min_y_limit, *(value for values in series.values() for value in values))
    round_count = max(1, *(len(values) - 1 for values in series.values()))
    right_margin = max(estimate_text_width(name, _SMALL_FONT_SIZE) for name in series) + 14
    canvas = SvgCanvas(Viewport(0, 0, round_count, y_limit * 1.08), size, y_title, right_margin=right_margin)
    canvas.draw_axes(t, x_title or t("ledger.round"), y_title, integers_only=True)
    label_y = 0.0
    sorted_series = sorted(series.items(), key=lambda pair: -pair[1][-1])
    for (name, values), (colour, dashes) in zip(sorted_series, cycle(_SERIES_STYLES)):
        canvas.draw_path(enumerate(values), stroke=colour, stroke_width=2, stroke_dasharray=dashes)
        for x, y in (canvas.convert_to_pixels(*point) for point in enumerate(values) if round_count <= 30):
            canvas.add_element("circle", cx=x, cy=y, r=2.5, fill=colour)
        if name:
            label_y = max(label_y + _SMALL_FONT_SIZE + 1, canvas.convert_to_pixels(0, values[-1])[1] + 4)
            canvas.add_element(
                "text", name, x=canvas.right + 6, y=label_y, fill=colour, font_size=_SMALL_FONT_SIZE
            )
    return canvas.render_markup()


def export_svg(report_data: ReportData, t: Translator) -> bytes:
    """Return the main run's graph as a standalone SVG file, or the bag's graph if there is no run."""
    run, bag = report_data.main_run, report_data.workshop.bag
    if run is None:
        canvas = _draw_graph(t, bag.axes, bag.cards, (), (), (), (800, 540))
    else:
        lines = build_plot_lines(run.line, run.previous_lines)
        canvas = _draw_graph(t, run.config.axes, run.config.cards, lines, (), (), (800, 540))
        canvas.add_element(
            "text", t.format_equation(run.line), x=canvas.left, y=canvas.height - 7, fill=LINE_COLOUR
        )
    canvas.height += 10
    canvas.root.attrib |= {"width": f"{canvas.width:g}", "height": f"{canvas.height:g}"}
    canvas.root.insert(1, Element("rect", width="100%", height="100%", fill=BACKGROUND_COLOUR))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{canvas.render_markup()}\n'.encode()
