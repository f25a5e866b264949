"""Registers the scoreboard feature with the engine."""

from human_perceptron.features.scoreboard import views
from human_perceptron.game.feature import Feature

FEATURE = Feature(
    renderers=(views.render_scores,),
)
