"""The inquiry slice."""

from collections.abc import Collection
from typing import cast

from msgspec import Struct

from human_perceptron.features.exercises.records import Exercise
from human_perceptron.features.inquiry.records import RunAnalysis
from human_perceptron.features.voting.records import Ballot
from human_perceptron.game.stored import ExerciseName
from human_perceptron.maths.perceptron import Line
from perceptron_protocol.ids import RunId


class Inquiry(Struct, frozen=True):
    """An inquiry into the runs that ended on `lines`.

    It is disclosed once every ballot has its `vote_counts`. The `shown_` fields select what the screens show;
    without a dose index, the dose that the room had. `lines`, `exercises` and `analyses` are by run id.
    `step_index` is the lesson's step at which it opened, or None if its runs came from a later one.
    """

    lines: dict[RunId, Line]
    control_run_id: RunId | None
    ballots: tuple[Ballot, ...]
    shown_run_id: RunId
    exercises: dict[RunId, tuple[Exercise, ...]]
    step_index: int | None
    round_ids: dict[RunId, int]  # Each run's last round id, which an undo changes.
    vote_counts: tuple[tuple[int, ...], ...] = ()
    analyses: dict[RunId, RunAnalysis] = {}
    shown_exercise: ExerciseName | None = None
    shown_dose_index: int | None = None

    @property
    def id(self) -> int:
        return self.ballots[0].id

    @property
    def open_ballot(self) -> Ballot | None:
        return self.ballots[len(self.vote_counts)] if len(self.vote_counts) < len(self.ballots) else None


def get_disclosed_run_ids(inquiries: tuple[Inquiry, ...]) -> Collection[RunId]:
    """Return the ids of the runs whose exercises are public: all up to the last that an inquiry disclosed."""
    run_ids = (run_id for inquiry in inquiries if inquiry.open_ballot is None for run_id in inquiry.lines)
    # A range takes constant time and memory, however large a run id in an imported file is.
    return cast(Collection[RunId], range(1, max(run_ids, default=0) + 1))
