"""Build the drawing of a piece that one viewer measures, with a simulated measurement error."""

from random import Random

from human_perceptron.showroom.catalogue import PIECES
from human_perceptron.showroom.shapes import Shape
from perceptron_protocol.drawings import Drawing, Outline

# The maximum relative error of a viewer's drawing along each axis.
_MAX_RELATIVE_ERROR = 0.011
# Every coordinate is a multiple of a prime that divides none of the piece's sizes, so no size can be read
# directly from the message.
_PRIMES = (7, 11, 13, 17, 19)


def build_drawing(piece_id: int, viewer: str) -> Drawing:
    """Return a piece's drawing with a scale, an offset and a slight distortion that `viewer` determines."""
    piece = PIECES[piece_id]
    rng = Random(f"{piece_id} {viewer}")
    sizes = piece.height, piece.overall_height, piece.width, piece.depth
    grid_step = next(prime for prime in _PRIMES if all(size % prime for size in sizes))
    scale = rng.uniform(12, 16)
    width_scale, height_scale, depth_scale = (
        scale * rng.uniform(1 - _MAX_RELATIVE_ERROR, 1 + _MAX_RELATIVE_ERROR) for _ in range(3)
    )
    centre_x, floor_y = rng.randrange(1800, 2200), rng.randrange(3300, 3700)

    def build_outline(shape: Shape, y_scale: float) -> Outline:
        nodes, points = "", list[int]()
        for stroke in shape.strokes:
            nodes += "m" + "".join("q" if node.is_control else "l" for node in stroke[1:])
            for x, y, _ in stroke:
                points += (
                    grid_step * round(centre_x + x * width_scale),
                    grid_step * round(floor_y - y * y_scale),
                )
        return Outline(
            shape.material,
            nodes,
            tuple(points),
            grid_step * round(shape.stroke_width * scale),
            shape.is_measured,
        )

    return Drawing(
        front=tuple(build_outline(shape, height_scale) for shape in piece.front),
        top=tuple(build_outline(shape, depth_scale) for shape in piece.top),
        floor=grid_step * floor_y,
        metre=grid_step * round(100 * scale),
    )
