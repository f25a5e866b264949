"""Tests of the showroom's catalogue, drawings and thumbnails."""

import re
from collections import Counter
from decimal import Decimal
from pathlib import Path
from typing import get_args
from xml.etree import ElementTree

import msgspec
import pytest

from human_perceptron.bots.strategies.drawing_measurement import measure_drawing
from human_perceptron.maths.perceptron import CHAIR, TABLE, Card
from human_perceptron.maths.separability import is_separable
from human_perceptron.showroom import PIECES, build_drawing, render_thumbnail
from human_perceptron.showroom.thumbnail import COLOUR_BY_MATERIAL
from perceptron_protocol.drawings import Drawing, Material

CLIENT_DIRECTORY = Path(__file__).parents[3] / "clients/web/src"
FURNITURE = [piece for piece in PIECES.values() if piece.kind != "swan"]
ORDINARY_FURNITURE = [piece for piece in FURNITURE if piece.kind == "ordinary"]
VIEWERS = [f"seat {index}" for index in range(12)]

parametrize_pieces = pytest.mark.parametrize("piece", FURNITURE, ids=lambda piece: piece.name)


def build_card(piece, relative_error=0):
    """Return the card of `piece`, mismeasured by `relative_error` towards the other label."""
    factor = 1 - Decimal(relative_error) * piece.label
    x, y = factor * piece.height / 100, factor**2 * piece.width * piece.depth / 10_000
    return Card(name=piece.name, label=piece.label, x=round(x, 2), y=round(y, 2))


def test_catalogue_has_enough_pieces_of_each_kind():
    counts = Counter((piece.kind, piece.label) for piece in PIECES.values())
    assert min(counts["ordinary", TABLE], counts["ordinary", CHAIR]) >= 15
    assert min(counts["odd", TABLE], counts["odd", CHAIR], counts["swan", None]) >= 5
    assert len(counts) == 5


def test_piece_numbers_are_contiguous_and_do_not_reveal_labels():
    assert [piece.number for piece in FURNITURE] == list(range(1, len(FURNITURE) + 1))
    assert list(PIECES)[len(FURNITURE) :] == list(range(101, 101 + len(PIECES) - len(FURNITURE)))
    for subset in FURNITURE[::2], FURNITURE[1::2], FURNITURE[:15], FURNITURE[-15:]:
        assert 0.25 < sum(piece.label == TABLE for piece in subset) / len(subset) < 0.75
        assert {piece.kind for piece in subset} == {"ordinary", "odd"}


def test_piece_names_are_unique_and_translated_once():
    text = "".join(
        path.read_text(encoding="utf-8") for path in (CLIENT_DIRECTORY / "locales/en").glob("*.json")
    )
    assert len({piece.name for piece in PIECES.values()}) == len(PIECES)
    for piece in PIECES.values():
        assert piece.name.islower()
        assert text.count(f'"object.{piece.name}":') == 1, piece.name


def test_ordinary_pieces_are_separable_despite_measurement_error():
    assert is_separable([build_card(piece, error) for piece in ORDINARY_FURNITURE for error in ("0", "0.1")])


def test_odd_pieces_make_catalogue_inseparable():
    assert not is_separable([build_card(piece) for piece in FURNITURE])


@parametrize_pieces
def test_drawing_measurements_match_piece_sizes(piece):
    for viewer in VIEWERS:
        viewer_drawing = build_drawing(piece.number, viewer)
        for is_overall, height in (False, piece.height), (True, piece.overall_height):
            assert measure_drawing(viewer_drawing, is_overall) == pytest.approx(
                (height, piece.width, piece.depth), rel=0.025
            )


@parametrize_pieces
def test_drawing_is_determined_by_viewer(piece):
    drawings = [build_drawing(piece.number, viewer) for viewer in VIEWERS]
    assert len(set(drawings)) == len(VIEWERS)
    assert len({measure_drawing(viewer_drawing, False) for viewer_drawing in drawings}) > 1
    assert build_drawing(piece.number, VIEWERS[0]) == drawings[0]


@parametrize_pieces
def test_encoded_drawing_is_small_and_contains_no_exact_size(piece):
    sizes = [
        size * unit
        for size in (piece.height, piece.overall_height, piece.width, piece.depth)
        for unit in (1, 10)
    ]
    for viewer in VIEWERS[:3]:
        viewer_drawing = build_drawing(piece.number, viewer)
        message = msgspec.msgpack.encode(viewer_drawing)
        assert len(message) < 4096
        assert msgspec.msgpack.decode(message, type=Drawing) == viewer_drawing
        assert piece.name.encode() not in message
        numbers = {0, viewer_drawing.floor, viewer_drawing.metre}
        for outline in viewer_drawing.front + viewer_drawing.top:
            assert re.fullmatch("(m[lq]*l)+", outline.nodes)
            assert len(outline.points) == 2 * len(outline.nodes)
            numbers.update(outline.points, [outline.pen])
        assert not any(number + size in numbers for number in numbers for size in sizes)


def test_thumbnails_are_square_svgs_without_text_or_styles():
    for piece_number in PIECES:
        svg = ElementTree.fromstring(render_thumbnail(piece_number))
        assert svg.attrib == {"viewBox": "0 0 1000 1000"}
        for element in svg.iter():
            assert element.tag.removeprefix("{http://www.w3.org/2000/svg}") in {"svg", "g", "path", "ellipse"}
            assert not element.text
            assert not {"style", "class", "id"} & set(element.attrib)


def test_client_stylesheet_matches_material_colours():
    styles = (CLIENT_DIRECTORY / "features/measuring/piece-outline.css").read_text(encoding="utf-8")
    assert set(COLOUR_BY_MATERIAL) == set(get_args(Material))
    assert dict(re.findall(r"\.material-(\w+) \{\s*--material: (#?\w+);", styles)) == COLOUR_BY_MATERIAL | {
        "ink": "none"
    }
