"""The state of one workshop, as immutable slices. Its dicts are copied on change, and never mutated."""

from collections.abc import Collection

from msgspec import Struct

from human_perceptron.features.agenda.records import Lesson
from human_perceptron.features.bag.records import BagAnalysis
from human_perceptron.features.bag.state import Bag
from human_perceptron.features.bill.records import Bill
from human_perceptron.features.captcha.state import CaptchaState
from human_perceptron.features.exercises.state import ExerciseSetup
from human_perceptron.features.inquiry.state import Inquiry, get_disclosed_run_ids
from human_perceptron.features.light_trace.state import LightTraceState
from human_perceptron.features.machine_run.records import MachineRun
from human_perceptron.features.machine_run.state import Playback
from human_perceptron.features.match.state import Match
from human_perceptron.features.measuring.state import MeasurementState
from human_perceptron.features.piecework.state import Market
from human_perceptron.features.prediction.records import Guess
from human_perceptron.features.prediction.state import Prediction
from human_perceptron.features.room.records import Settings
from human_perceptron.features.room.state import Roster
from human_perceptron.features.training.records import Answer
from human_perceptron.features.training.state import FinishedStage, Run, SavedWorksheets, Worksheet
from human_perceptron.features.voting.state import Vote
from human_perceptron.game.events import ChatMessageSent
from human_perceptron.game.stored import Activity
from perceptron_protocol.ids import RunId, SeatId, TeamId, WorksheetId


class Workshop(Struct, frozen=True):
    """Each field is a slice: renderers name the slices that they read, and run only when one is replaced.

    `worksheets` and `answers` are keyed by worksheet id and kept apart from `runs`, so that a keystroke
    replaces one small slice. Times are milliseconds on the workshop's clock.
    """

    title: str = ""
    seed: int = 0
    settings: Settings = Settings(timer=None, oracle_delay=5000, draw_delay=6000, confirm_moves=False)
    lesson: Lesson | None = None
    activity: Activity = "welcome"
    step_index: int = 0
    lesson_started_at: int | None = None
    paused_at: int | None = None
    is_unattended: bool = False  # The pause is automatic, because no person is present.
    is_feed_enabled: bool = False
    roster: Roster = Roster()
    bag: Bag = Bag()
    bag_analysis: BagAnalysis | None = None
    measurement_state: MeasurementState = MeasurementState()
    selected_pieces: dict[SeatId, int | None] = {}  # The showroom piece that each seat is measuring.
    runs: dict[RunId, Run] = {}
    closed_runs: dict[RunId, Run] = {}
    worksheets: dict[WorksheetId, Worksheet] = {}
    answers: dict[WorksheetId, Answer] = {}
    saved_worksheets: dict[tuple[RunId, int], SavedWorksheets] = {}  # By run and by the round's index.
    machine_run: MachineRun | None = None
    playback: Playback = Playback()
    prediction: Prediction | None = None
    guesses: dict[SeatId, Guess] = {}
    last_write_times: dict[TeamId, int] = {}
    is_rematch_pending: bool = False
    match: Match | None = None
    past_matches: tuple[Match, ...] = ()
    chats: dict[TeamId, tuple[ChatMessageSent, ...]] = {}
    last_message_id: int = 0
    message_counts: dict[SeatId, int] = {}
    exercise_setup: ExerciseSetup = ExerciseSetup()
    votes: dict[SeatId, Vote] = {}
    inquiries: tuple[Inquiry, ...] = ()
    debrief_page: int = 0
    market: Market | None = None
    light_traces: LightTraceState = LightTraceState()
    captcha: CaptchaState = CaptchaState()
    bill: Bill | None = None

    @property
    def active_run_ids(self) -> list[RunId]:
        """The ids of the runs that have not finished."""
        return [run_id for run_id, run in self.runs.items() if not isinstance(run.stage, FinishedStage)]

    @property
    def matches(self) -> list[Match]:
        """All matches in the order of their runs. Those that have not started come last."""
        matches = filter(None, (*self.past_matches, self.match))
        return sorted(
            matches, key=lambda match: min(match.run_ids.values()) if match.run_ids else self.next_run_id
        )

    @property
    def all_runs(self) -> dict[RunId, Run]:
        return self.closed_runs | self.runs

    @property
    def disclosed_run_ids(self) -> Collection[RunId]:
        return get_disclosed_run_ids(self.inquiries)

    @property
    def next_run_id(self) -> RunId:
        return RunId(len(self.runs) + len(self.closed_runs) + 1)

    def find_step_index(self, activity: Activity) -> int:
        """Return the index of the lesson's next step with `activity`, or else of its last such step.

        If the lesson has none, return the current index.
        """
        steps = () if self.lesson is None else self.lesson.steps
        indices = [index for index, step in enumerate(steps) if step.activity == activity]
        return next(
            (index for index in indices if index >= self.step_index), max(indices, default=self.step_index)
        )

    def find_trained_run(self) -> tuple[RunId, Run, FinishedStage] | None:
        """Return the id, state and final stage of the latest finished run.

        In a match, return those of the winner's run.
        """
        runs = self.all_runs
        run_id = max(
            (candidate_id for candidate_id, run in runs.items() if isinstance(run.stage, FinishedStage)),
            default=None,
        )
        latest_run_match = next(
            (candidate for candidate in self.matches if run_id in (candidate.run_ids or {}).values()), None
        )
        # If the room has gone back to an earlier match, that one counts.
        match = (
            self.match
            if latest_run_match and latest_run_match.results and self.match and self.match.results
            else latest_run_match
        )
        if match is not None and match.run_ids and match.results:
            team_ids = [team_id for team_id in match.results if team_id in self.roster.teams] or list(
                match.results
            )
            run_id = match.run_ids[max(team_ids, key=match.count_correct_predictions)]
        if run_id is None or not isinstance(stage := runs[run_id].stage, FinishedStage):
            return None
        return run_id, runs[run_id], stage
