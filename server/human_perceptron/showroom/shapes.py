"""The drawing primitives from which the catalogue builds its pieces.

Lengths are in centimetres, with x = 0 at the centre. In a front view y rises from the floor. In a top view it
runs from the front edge of the seat or table top to the back. A path is written "0,0 ~5,9 10,0 | 3,3 7,3":
"~" marks the control point of a quadratic curve, and "|" starts a new stroke.

A piece's extent is computed from all its points, so a control point must not lie outside the measured sizes.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from perceptron_protocol.drawings import Material


class PathNode(NamedTuple):
    """A point of a stroke: on the outline, or the control point of a curve."""

    x: float
    y: float
    is_control: bool = False


Stroke = tuple[PathNode, ...]
# The outline of a lathe-turned part: pairs of position along the axis, from 0 to 1, and relative thickness.
Profile = tuple[tuple[float, float], ...]

BALUSTER_PROFILE: Profile = (
    (0, 0.6),
    (0.08, 0.5),
    (0.22, 1.5),
    (0.42, 0.3),
    (0.5, 1.2),
    (0.55, 0.4),
    (0.64, 1.2),
)
VASE_PROFILE: Profile = (
    (0, 0.7),
    (0.06, 0.2),
    (0.12, 0.9),
    (0.18, 0.2),
    (0.45, 0.4),
    (0.72, 1.4),
    (0.9, 0.2),
)
CIGAR_PROFILE: Profile = ((0, 0.5), (0.5, 1.5))


@dataclass(frozen=True)
class Shape:
    """Strokes of one material: a filled area or, with a `stroke_width`, a rod of that thickness.

    `is_measured` marks the seat or the table top.
    """

    material: Material
    strokes: tuple[Stroke, ...]
    stroke_width: float = 0
    is_measured: bool = False


def _parse_path(path: str) -> tuple[Stroke, ...]:
    def parse_node(token: str) -> PathNode:
        x, y = token.lstrip("~").split(",")
        return PathNode(float(x), float(y), token.startswith("~"))

    return tuple(tuple(map(parse_node, stroke.split())) for stroke in path.split("|"))


def _build_area(material: Material, *strokes: Stroke) -> Shape:
    """Return a filled shape, closing each of `strokes` that is open."""
    return Shape(
        material, tuple(stroke if stroke[0] == stroke[-1] else (*stroke, stroke[0]) for stroke in strokes)
    )


def _mirror_stroke(stroke: Stroke) -> Stroke:
    return tuple(PathNode(-x, y, is_control) for x, y, is_control in reversed(stroke))


def draw_area(material: Material, path: str) -> Shape:
    return _build_area(material, *_parse_path(path))


def draw_symmetric_area(material: Material, half_path: str) -> Shape:
    """Return a symmetrical area, given the path of its right half."""
    return _build_area(
        material, *(stroke + _mirror_stroke(stroke)[stroke[-1].x == 0 :] for stroke in _parse_path(half_path))
    )


def draw_rod(material: Material, stroke_width: float, path: str) -> Shape:
    """Return `path` as a rod of thickness `stroke_width`."""
    return Shape(material, _parse_path(path), stroke_width)


def draw_symmetric_rod(material: Material, stroke_width: float, half_path: str) -> Shape:
    """Return a symmetrical rod, given its path from the centre outwards."""
    return Shape(
        material,
        tuple(_mirror_stroke(stroke) + stroke[1:] for stroke in _parse_path(half_path)),
        stroke_width,
    )


def draw_ink(path: str) -> Shape:
    """Return `path` as a thin detail line."""
    return Shape("ink", _parse_path(path))


def draw_box(
    material: Material, left: float, bottom: float, right: float, top: float, radius: float = 0
) -> Shape:
    """Return a rectangle whose corners are rounded to `radius`."""
    if not radius:
        return draw_area(material, f"{left},{bottom} {left},{top} {right},{top} {right},{bottom}")
    inner_left = left + radius
    inner_bottom = bottom + radius
    inner_right = right - radius
    inner_top = top - radius
    return draw_area(
        material,
        f"{left},{inner_top} ~{left},{top} {inner_left},{top} "
        f"{inner_right},{top} ~{right},{top} {right},{inner_top} "
        f"{right},{inner_bottom} ~{right},{bottom} {inner_right},{bottom} "
        f"{inner_left},{bottom} ~{left},{bottom} {left},{inner_bottom}",
    )


def draw_centred_box(material: Material, width: float, bottom: float, top: float, radius: float = 0) -> Shape:
    """Return a rectangle that is centred on x = 0."""
    return draw_box(material, -width / 2, bottom, width / 2, top, radius)


def draw_ellipse(material: Material, x: float, y: float, width: float, height: float = 0) -> Shape:
    """Return an ellipse centred on (x, y), approximated by quadratic curves.

    Without `height`, it is a circle.
    """
    half_side = math.tan(math.pi / 8)
    half_octagon = [(1, half_side), (half_side, 1), (-half_side, 1), (-1, half_side)]
    octagon = half_octagon + [(-u, -v) for u, v in half_octagon]
    control_nodes = (PathNode(x + u * width / 2, y + v * (height or width) / 2, True) for u, v in octagon)
    return _build_area(material, (PathNode(x + width / 2, y), *control_nodes))


def draw_leg(material: Material, axis: str, top_width: float, foot_width: float = 0) -> Shape:
    """Return a straight leg with horizontal ends, along `axis` from its top to its foot."""
    ((top, foot),) = _parse_path(axis)
    top_radius, foot_radius = top_width / 2, (foot_width or top_width) / 2
    corners = (top.x - top_radius, top.y), (top.x + top_radius, top.y), (foot.x + foot_radius, foot.y)
    return _build_area(
        material, (*(PathNode(*corner) for corner in corners), PathNode(foot.x - foot_radius, foot.y))
    )


def draw_turned_part(
    material: Material, axis: str, thickness: float, profile: Profile = BALUSTER_PROFILE
) -> Shape:
    """Return a lathe-turned part with `profile`, from one end of `axis` to the other."""
    ((start, end),) = _parse_path(axis)
    dx, dy = end.x - start.x, end.y - start.y
    # An upright part has horizontal ends, so that a splayed foot is flat on the floor.
    u, v = (thickness / 2, 0.0) if abs(dy) > abs(dx) else (0.0, thickness / 2)

    def build_side(sign: int) -> Stroke:
        return tuple(
            PathNode(
                start.x + position * dx + sign * relative_width * u,
                start.y + position * dy + sign * relative_width * v,
                0 < position < 1,
            )
            for position, relative_width in (*profile, (1, 0.5))
        )

    return _build_area(material, build_side(1) + build_side(-1)[::-1])


def interpolate_paths(first_path: str, last_path: str, count: int) -> str:
    """Return `count` evenly spaced strokes from `first_path` to `last_path`, such as slats."""
    (first_stroke,), (last_stroke,) = _parse_path(first_path), _parse_path(last_path)

    def interpolate_stroke(fraction: float) -> str:
        return " ".join(
            f"{'~' * a.is_control}{a.x + fraction * (b.x - a.x)},{a.y + fraction * (b.y - a.y)}"
            for a, b in zip(first_stroke, last_stroke, strict=True)
        )

    return "|".join(interpolate_stroke(index / (count - 1)) for index in range(count))


def draw_wood_grain(left: float, bottom: float, right: float, top: float) -> Shape:
    """Return a wood grain pattern that is stretched over the given rectangle."""
    pattern = draw_ink(
        "0,.9 ~.3,.8 ~.6,.98 1,.88 | .05,.72 ~.45,.76 ~.9,.55 ~.5,.3 0,.34 | .12,.6 ~.4,.62 ~.62,.53 "
        "~.35,.44 .08,.47 | .1,.14 ~.4,.08 ~.7,.3 1,.24 | .55,.06 ~.8,.12 .96,.07 | .8,.72 ~.9,.68 1,.7"
    )
    return _transform_points(pattern, lambda x, y: (left + x * (right - left), bottom + y * (top - bottom)))


def _transform_points(shape: Shape, transform: Callable[[float, float], tuple[float, float]]) -> Shape:
    strokes = tuple(
        tuple(PathNode(*transform(x, y), is_control) for x, y, is_control in stroke)
        for stroke in shape.strokes
    )
    return replace(shape, strokes=strokes)


def _mirror_shape(shape: Shape) -> Shape:
    """Return `shape` mirrored about x = 0."""
    return replace(shape, strokes=tuple(map(_mirror_stroke, shape.strokes)))


def add_mirror_image(shape: Shape) -> Shape:
    """Return `shape` together with its mirror image about x = 0."""
    return replace(shape, strokes=shape.strokes + _mirror_shape(shape).strokes)


def repeat_shape(shape: Shape, count: int, dx: float, dy: float = 0) -> Shape:
    """Return `count` copies of `shape`, each offset by (dx, dy) from the previous one."""

    def translate_copy(index: int) -> Shape:
        return _transform_points(shape, lambda x, y: (x + index * dx, y + index * dy))

    return replace(
        shape, strokes=tuple(stroke for index in range(count) for stroke in translate_copy(index).strokes)
    )


def repeat_around(shape: Shape, count: int, centre_y: float) -> Shape:
    """Return `count` copies of `shape`, rotated evenly around the point (0, centre_y)."""

    def rotate_copy(index: int) -> Shape:
        cos, sin = math.cos(math.tau * index / count), math.sin(math.tau * index / count)
        return _transform_points(
            shape, lambda x, y: (x * cos - (y - centre_y) * sin, centre_y + x * sin + (y - centre_y) * cos)
        )

    return replace(
        shape, strokes=tuple(stroke for index in range(count) for stroke in rotate_copy(index).strokes)
    )


def mark_measured(shape: Shape) -> Shape:
    """Mark `shape` as part of the seat or the table top, which players measure."""
    return replace(shape, is_measured=True)
