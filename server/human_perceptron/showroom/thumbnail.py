"""Render a piece's front view as a standalone SVG image."""

from collections.abc import Callable
from functools import cache
from itertools import pairwise

from human_perceptron.showroom.catalogue import PIECES
from human_perceptron.showroom.shapes import Shape, Stroke
from perceptron_protocol.drawings import Material

# These must match the `--material` colours in the client's piece-outline.css.
COLOUR_BY_MATERIAL: dict[Material, str] = {
    "ink": "#24211b",
    "shade": "#3a2f1a2b",
    "oak": "#dcbb87",
    "walnut": "#a98258",
    "umber": "#73593f",
    "cane": "#eddfb8",
    "leather": "#c1955c",
    "iron": "#55554f",
    "steel": "#ccd1d0",
    "sage": "#a3b49a",
    "slate": "#8fa8b8",
    "linen": "#f8f3e4",
}
_IMAGE_SIZE, _IMAGE_MARGIN, _OUTLINE_WIDTH = 1000, 60, 4.5

_PointFormatter = Callable[[float, float], str]


@cache
def render_thumbnail(piece_id: int) -> str:
    """Return a square SVG.

    Every piece is scaled to fill it, so the image does not reveal the piece's size.
    """
    shapes = PIECES[piece_id].front
    nodes = [node for shape in shapes for stroke in shape.strokes for node in stroke]
    left, right = min(node.x for node in nodes), max(node.x for node in nodes)
    height = max(node.y for node in nodes)
    scale = (_IMAGE_SIZE - 2 * _IMAGE_MARGIN) / max(right - left, height)
    floor_y = (_IMAGE_SIZE + height * scale) / 2

    def format_point(x: float, y: float) -> str:
        return f"{_IMAGE_SIZE / 2 + (x - (left + right) / 2) * scale:.1f},{floor_y - y * scale:.1f}"

    shadow_radius = (right - left) * scale / 2 + 45
    paths = "".join(_render_shape(shape, format_point, scale) for shape in shapes)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_IMAGE_SIZE} {_IMAGE_SIZE}">'
        f'<ellipse cx="{_IMAGE_SIZE / 2}" cy="{floor_y:.0f}" rx="{shadow_radius:.0f}" ry="13" '
        f'fill="{COLOUR_BY_MATERIAL["shade"]}"/>'
        f'<g fill="none" stroke="{COLOUR_BY_MATERIAL["ink"]}" stroke-width="{_OUTLINE_WIDTH}" '
        f'stroke-linecap="round" stroke-linejoin="round">{paths}</g></svg>'
    )


def _render_shape(shape: Shape, format_point: _PointFormatter, scale: float) -> str:
    path = f'<path d="{"".join(_format_path_data(stroke, format_point) for stroke in shape.strokes)}"'
    colour = COLOUR_BY_MATERIAL[shape.material]
    if shape.material == "ink":
        return f'{path} stroke-width="{0.6 * _OUTLINE_WIDTH:.1f}" stroke-opacity="0.65"/>'
    if shape.material == "shade":
        return f'{path} fill="{colour}" stroke="none"/>'
    if not shape.stroke_width:
        return f'{path} fill="{colour}"/>'
    stroke_width = shape.stroke_width * scale
    return (
        f'{path} stroke-width="{stroke_width + _OUTLINE_WIDTH:.1f}"/>'
        f'{path} stroke="{colour}" stroke-width="{max(stroke_width - _OUTLINE_WIDTH, 0):.1f}"/>'
    )


def _format_path_data(stroke: Stroke, format_point: _PointFormatter) -> str:
    """Return `stroke` as SVG path data.

    A curve passes through the midpoint of two adjacent control points.
    """
    path = f"M{format_point(stroke[0].x, stroke[0].y)}"
    for previous_node, node in pairwise(stroke):
        if previous_node.is_control and node.is_control:
            path += f" {format_point((previous_node.x + node.x) / 2, (previous_node.y + node.y) / 2)}"
        command = "Q" if node.is_control else " " if previous_node.is_control else "L"
        path += command + format_point(node.x, node.y)
    return path
