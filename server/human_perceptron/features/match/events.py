"""Events about a match."""

from human_perceptron.features.match.records import MatchConfig, MatchResult
from human_perceptron.game.stored import StoredStruct
from human_perceptron.maths.perceptron import Card
from perceptron_protocol.ids import RunId, SeatId, TeamId


class MatchOpened(StoredStruct, frozen=True, tag="match-opened"):
    """`budget` is each run's maximum number of corrections. With `overall`, heights are overall heights."""

    seed: int
    budget: int
    overall: bool


class MatchRecalled(StoredStruct, frozen=True, tag="match-recalled"):
    """The past match at `index` becomes the current one again."""

    index: int


class MatchPrepared(StoredStruct, frozen=True, tag="match-prepared"):
    """Sets the match's start line and hidden test (`terms`)."""

    terms: MatchConfig


class MatchCardChosen(StoredStruct, frozen=True, tag="chose"):
    """`item` is a showroom piece's id, or the negative of a measured object's id. No `card` removes it."""

    team: TeamId
    item: int
    card: Card | None


class MatchStarted(StoredStruct, frozen=True, tag="match-started"):
    """`runs` has each team's run id, and `second` the seats that are in a second half."""

    runs: dict[TeamId, RunId]
    second: tuple[SeatId, ...]


class MatchJudged(StoredStruct, frozen=True, tag="match-judged"):
    results: dict[TeamId, MatchResult]


class TestsShown(StoredStruct, frozen=True, tag="tests-shown"):
    """The first `count` test cards are now public."""

    count: int


MatchEvent = (
    MatchOpened | MatchRecalled | MatchPrepared | MatchCardChosen | MatchStarted | MatchJudged | TestsShown
)
