"""The families of furniture, by which a line's accuracy is broken down."""

from perceptron_protocol.types import FurnitureFamily

_PIECE_IDS_BY_FAMILY: dict[FurnitureFamily, tuple[int, ...]] = {
    "chair": (7, 9, 12, 15, 22, 25, 28, 34, 37, 41, 44),
    "armchair": (5, 18, 20, 30, 39),
    "stool": (3, 14, 32, 43, 46),
    "long-seat": (17, 23, 35),
    "dining-table": (2, 16, 21, 26, 29, 33, 42),
    "desk": (6, 13, 24, 31, 45),
    "small-table": (10, 19, 36, 40),
    "low-table": (1, 4, 8, 11, 27, 38),
}
FAMILY_BY_PIECE_ID = {
    piece_id: family for family, piece_ids in _PIECE_IDS_BY_FAMILY.items() for piece_id in piece_ids
}
