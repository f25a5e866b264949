"""The state of runs, rounds and worksheets. Times are milliseconds on the workshop's clock."""

from msgspec import Struct

from human_perceptron.features.bag.records import Plan
from human_perceptron.features.exercises.records import Exercise, Injection
from human_perceptron.features.training.records import (
    Cell,
    Comparison,
    Ruling,
    RunConfig,
    RunEnding,
    TrainingTotals,
)
from human_perceptron.maths.perceptron import Card, Line
from perceptron_protocol.ids import SeatId, TeamId, WorksheetId


class Round(Struct, frozen=True):
    """One draw: the card at `card_index`, at `draw_index` of the draw order, against `line`.

    `id` is its first round id. `member_counts` has each team that had players when the work began.
    `misprinted_cards` are by worksheet id, `common_misprint` is the card that the whole room sees, and
    `misprint_exercise` caused them. `exercises` are those that reached a worksheet. `attempts` has every
    reveal: more than one if the round was sent back. `bot_team_ids` are recorded here because the roster
    forgets a team that is removed.
    """

    id: int
    draw_index: int
    line: Line
    card_index: int
    member_counts: dict[TeamId, int]
    misprinted_cards: dict[WorksheetId, Card] = {}
    common_misprint: Card | None = None
    misprint_exercise: Exercise | None = None
    exercises: tuple[Exercise, ...] = ()
    attempts: tuple[Comparison, ...] = ()
    bot_team_ids: frozenset[TeamId] = frozenset()
    is_reopened: bool = False  # The last attempt was sent back, and the next is not revealed yet.

    @property
    def was_sent_back(self) -> bool:
        """Whether an attempt with answers was sent back."""
        return any(attempt.answers for attempt in (self.attempts if self.is_reopened else self.attempts[:-1]))

    def get_misprinted_card(self, worksheet_id: WorksheetId | None) -> Card | None:
        """Return the misprinted card on `worksheet_id` or, with None, on the projector.

        None means no misprint.
        """
        return (
            self.common_misprint
            if worksheet_id is None
            else self.misprinted_cards.get(worksheet_id, self.common_misprint)
        )


class SettledRound(Struct, frozen=True):
    """A round that has a ruling.

    `id` is its last round id, and `correction_count` the run's total after it.
    """

    id: int
    round: Round
    ruling: Ruling
    correction_count: int

    @property
    def line(self) -> Line:
        return self.round.line

    @property
    def comparison(self) -> Comparison:
        """The attempt that was ruled on."""
        return self.round.attempts[-1]


class WorkingStage(Struct, frozen=True):
    """Teams are filling in their worksheets. The timer counts from `started_at`.

    `quorum_elapsed_ms` is how long after that the quorum was reached. If the timer was set during the round,
    `prior_elapsed_ms` is the working time before then.
    """

    round: Round
    started_at: int
    quorum_elapsed_ms: int | None = None
    prior_elapsed_ms: int = 0


class RevealedStage(Struct, frozen=True):
    """The answers are shown, and await a ruling.

    A round that an undo reopened `is_held`: only a person can rule on it, or it would settle again at once.
    """

    round: Round
    started_at: int
    is_held: bool = False

    @property
    def comparison(self) -> Comparison:
        return self.round.attempts[-1]


class BetweenRoundsStage(Struct, frozen=True):
    """The last round is settled, and the next card is not drawn yet."""

    started_at: int


class MachineStage(Struct, frozen=True):
    """A background job is finishing the run."""

    started_at: int


class FinishedStage(Struct, frozen=True):
    """`line` is the run's result, and classifies `correct_count` of its cards correctly."""

    ending: RunEnding
    line: Line
    correct_count: int
    machine_totals: TrainingTotals | None


Stage = WorkingStage | RevealedStage | BetweenRoundsStage | MachineStage | FinishedStage


class Run(Struct, frozen=True):
    """One training of a line on a bag. The number of `settled_rounds` is its index in the draw order.

    `round_id` is the latest round id: a draw, a send-back and an undo each increment it. `plans` are keyed by
    the draw index from which each applies. `started_at` and `last_ruled_at` are shifted by pauses, so their
    difference is the time that people worked. `team_ids` and `step_index` (of the lesson) are those at its
    start. `interrupted_round` was open when the run was stopped.
    """

    config: RunConfig
    start_correct_count: int
    stage: Stage
    started_at: int
    last_ruled_at: int
    plans: dict[int, Plan | None]
    team_ids: tuple[TeamId, ...]
    injection: Injection | None
    settled_rounds: tuple[SettledRound, ...] = ()
    round_id: int = 0
    step_index: int = 0
    interrupted_round: Round | None = None

    @property
    def unsettled_round(self) -> Round | None:
        """The round that was drawn and has no ruling."""
        return (
            self.stage.round
            if isinstance(self.stage, WorkingStage | RevealedStage)
            else self.interrupted_round
        )

    @property
    def rounds(self) -> list[Round]:
        """The settled rounds, then the unsettled one. Rounds that an undo discarded are not among them."""
        return [
            *(settled_round.round for settled_round in self.settled_rounds),
            *filter(None, [self.unsettled_round]),
        ]

    @property
    def is_tampered(self) -> bool:
        """Whether an exercise is in force, or reached a worksheet before it was disarmed."""
        injection = self.injection
        return injection is not None and bool(
            injection.exercises or any(round_state.exercises for round_state in self.rounds)
        )

    @property
    def clean_config(self) -> RunConfig:
        """The configuration before any exercise changed it."""
        return self.config if self.injection is None else self.injection.clean

    @property
    def line(self) -> Line:
        return self.settled_rounds[-1].ruling.line if self.settled_rounds else self.config.start

    @property
    def correct_count(self) -> int:
        return self.settled_rounds[-1].ruling.right if self.settled_rounds else self.start_correct_count

    @property
    def correction_count(self) -> int:
        return self.settled_rounds[-1].correction_count if self.settled_rounds else 0


class Worksheet(Struct, frozen=True):
    """`cursors` has the cell that each seat has focused.

    `elapsed_ms` is the time from the draw to the seal.
    """

    round_id: int = 0
    cells: dict[Cell, str] = {}
    cursors: dict[SeatId, Cell] = {}
    is_sealed: bool = False
    elapsed_ms: int = 0


class SavedWorksheets(Struct, frozen=True):
    """The cells of each worksheet when `round` was left, so that an undo can restore them."""

    round: Round
    cells: dict[WorksheetId, dict[Cell, str]]
