"""Vector drawings of furniture, for workshops that have no real furniture to measure."""

from human_perceptron.showroom.catalogue import PIECES
from human_perceptron.showroom.distortion import build_drawing
from human_perceptron.showroom.piece import Piece
from human_perceptron.showroom.thumbnail import render_thumbnail

__all__ = ["PIECES", "Piece", "build_drawing", "render_thumbnail"]
