"""Events about an inquiry."""

from msgspec import field

from human_perceptron.features.exercises.records import Exercise
from human_perceptron.features.inquiry.records import RunAnalysis
from human_perceptron.features.voting.records import Ballot
from human_perceptron.game.stored import ExerciseName, StoredStruct
from human_perceptron.maths.perceptron import Line
from perceptron_protocol.ids import RunId


class InquiryOpened(StoredStruct, frozen=True, tag="inquiry-opened"):
    """`lines` has the final line of each examined run, and `control` is an untampered run to compare with.

    `exercises` are those that reached each run's worksheets. A run without an entry has its injection's.
    """

    lines: dict[RunId, Line]
    control: RunId | None
    ballots: tuple[Ballot, ...]
    exercises: dict[RunId, tuple[Exercise, ...]] = field(default_factory=dict)


class InquiryRecalled(StoredStruct, frozen=True, tag="inquiry-recalled"):
    """The inquiry at `index` becomes the current one again."""

    index: int


class RunAnalyzed(StoredStruct, frozen=True, tag="examined"):
    """The analysis (`findings`) of one run of an inquiry.

    `inquiry_id` is the id of the inquiry's first ballot. None means the current inquiry.
    """

    run: RunId
    findings: RunAnalysis
    inquiry_id: int | None = None


class BallotClosed(StoredStruct, frozen=True, tag="ballot-closed"):
    """`counts` has the votes for each option of the current inquiry's open ballot."""

    counts: tuple[int, ...]


class DoseShown(StoredStruct, frozen=True, tag="dose-shown"):
    """`dose_index` selects one of the analyzed doses of `exercise`.

    None selects the dose that the room had.
    """

    run: RunId
    exercise: ExerciseName | None
    dose_index: int | None = field(name="place")


InquiryEvent = InquiryOpened | InquiryRecalled | RunAnalyzed | BallotClosed | DoseShown
