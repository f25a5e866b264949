"""All pieces, by number.

Journals store the numbers, so none may change. They are shuffled so that a number does not reveal a label,
which players must judge by eye.
"""

from human_perceptron.showroom.catalogue import (
    armchairs,
    desks,
    metal_chairs,
    odd_seats,
    odd_tables,
    swans,
    tables,
    wooden_chairs,
)
from human_perceptron.showroom.piece import Piece

_MODULES = armchairs, desks, metal_chairs, odd_seats, odd_tables, swans, tables, wooden_chairs

PIECES: dict[int, Piece] = dict(
    sorted((piece.number, piece) for module in _MODULES for piece in module.PIECES)
)
