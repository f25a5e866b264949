"""A piece of the catalogue, and a constructor for each label."""

from dataclasses import dataclass, field
from typing import Literal

from human_perceptron.showroom.shapes import Shape
from perceptron_protocol.types import Label

PieceKind = Literal["ordinary", "odd", "swan"]
# Height, overall height, width, depth.
PieceSizes = tuple[int, int, int, int]


@dataclass(frozen=True)
class Piece:
    """One object, with the shapes of its `front` and `top` views in painting order.

    `number` is the catalogue number that players see, which other modules call `piece_id`.

    Sizes are in centimetres. Except for `overall_height`, they are those of the seat or the table top. An
    "odd" piece has sizes that are untypical of its label, and a "swan" (a black swan) has no label.
    """

    number: int
    name: str
    label: Label | None
    kind: PieceKind
    height: int
    overall_height: int
    width: int
    depth: int
    front: tuple[Shape, ...] = field(repr=False)
    top: tuple[Shape, ...] = field(repr=False)


def build_chair(
    number: int,
    name: str,
    sizes: PieceSizes,
    front: list[Shape],
    top: list[Shape],
    kind: PieceKind = "ordinary",
) -> Piece:
    return Piece(number, name, -1, kind, *sizes, tuple(front), tuple(top))


def build_table(
    number: int,
    name: str,
    sizes: PieceSizes,
    front: list[Shape],
    top: list[Shape],
    kind: PieceKind = "ordinary",
) -> Piece:
    return Piece(number, name, 1, kind, *sizes, tuple(front), tuple(top))


def build_swan(number: int, name: str, sizes: PieceSizes, front: list[Shape]) -> Piece:
    """Return a black swan. `sizes` are what a player would record if asked to measure its seat or top."""
    return Piece(number, name, None, "swan", *sizes, tuple(front), ())
