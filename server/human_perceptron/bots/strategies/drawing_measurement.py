"""Measurement of a showroom drawing, as accurate as a careful player with the on-screen ruler."""

from collections.abc import Iterable

from perceptron_protocol.drawings import Drawing, Outline

_X, _Y = 0, 1


def measure_drawing(drawing: Drawing, use_overall_height: bool) -> tuple[float, float, float]:
    """Return the height, width and depth in centimetres, rounded to 0.5.

    The height is that of the whole piece if `use_overall_height` is true, else that of the measured surface.
    """
    top_y, _ = _compute_extent(
        (outline for outline in drawing.front if use_overall_height or outline.measured), _Y
    )
    surface_outlines = [outline for outline in drawing.top if outline.measured]

    def convert_to_centimetres(start: float, end: float) -> float:
        return round(200 * (end - start) / drawing.metre) / 2

    return (
        convert_to_centimetres(top_y, drawing.floor),
        convert_to_centimetres(*_compute_extent(surface_outlines, _X)),
        convert_to_centimetres(*_compute_extent(surface_outlines, _Y)),
    )


def _compute_extent(outlines: Iterable[Outline], axis: int) -> tuple[float, float]:
    """Return the minimum and maximum coordinate of `outlines` on `axis`, including the stroke width."""
    edges = [
        value + side * outline.pen / 2
        for outline in outlines
        for value in outline.points[axis::2]
        for side in (-1, 1)
    ]
    return min(edges), max(edges)
