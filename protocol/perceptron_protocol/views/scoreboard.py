"""Sections for teams' scores."""

from msgspec import Struct

from perceptron_protocol.ids import TeamId
from perceptron_protocol.types import TaggedStruct


class TeamScore(Struct, frozen=True):
    """A team's score. `name` is its player's name in a lecture, where each player is a team.

    `points` is for the current game, and `total` for all games. `gained` is for the last round, or None if
    the team missed it. `streak` counts consecutive correct answers.
    """

    team: TeamId
    name: str
    rank: int
    points: int
    gained: int | None
    streak: int
    total: int
    bot: bool


class ScoreboardView(TaggedStruct, frozen=True, tag="scoreboard"):
    """To the room: the top teams of the current game (`leaders`), and of all `games` together (`overall`).

    `overall` is empty until there are two games. `scored` is false, and both are empty, while scores are
    disabled.
    """

    leaders: tuple[TeamScore, ...]
    overall: tuple[TeamScore, ...]
    games: int
    scored: bool


class ScoreView(TaggedStruct, frozen=True, tag="score"):
    """To one team: its own score, or None if it is not ranked."""

    standing: TeamScore | None


ScoreboardSection = ScoreboardView | ScoreView
