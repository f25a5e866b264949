"""Vector drawings of showroom pieces, with the scale that the on-screen ruler needs."""

from typing import Literal

from msgspec import Struct

# "ink" is a thin line, and "shade" is a shadow with no outline. The others are fill colours, drawn with an
# ink outline.
Material = Literal[
    "ink", "shade", "oak", "walnut", "umber", "cane", "leather", "iron", "steel", "sage", "slate", "linen"
]


class Outline(Struct, frozen=True, omit_defaults=True):
    """One shape of a drawing.

    `points` is x, y, x, y, ... with y pointing down, and `nodes` has one character for each point: "m" starts
    a subpath, "l" is a point on the path, and "q" is the control point of a quadratic curve. Between two
    consecutive "q" points the curve passes through their midpoint, as in TrueType.

    If `pen` is not 0, the path is stroked with that width instead of filled. `measured` is true for a part of
    the seat or the table top.
    """

    material: Material
    nodes: str
    points: tuple[int, ...]
    pen: int = 0
    measured: bool = False


class Drawing(Struct, frozen=True):
    """The front and top views of a piece. The outlines of each view are painted in order.

    `floor` is the y coordinate of the floor in the front view. `metre` is the length of one metre, in drawing
    units.
    """

    front: tuple[Outline, ...]
    top: tuple[Outline, ...]
    floor: int
    metre: int
