"""The event that turns the debrief's page."""

from human_perceptron.game.stored import StoredStruct


class DebriefPageShown(StoredStruct, frozen=True, tag="theme-shown"):
    """`theme` is the page's index."""

    theme: int


DebriefEvent = DebriefPageShown
