"""Sections for runs, rounds and worksheets.

A worksheet's id is its team's id. In a paired run a team has two worksheets, and the second has the negated
id.
"""

from typing import Literal

from msgspec import Struct

from perceptron_protocol.ids import RunId, SeatId
from perceptron_protocol.types import Cell, LineText, TaggedStruct, Verdict, WorksheetPart
from perceptron_protocol.views.common import Card, ExactAnswer, Graph, Tally, Thread, TrainingTotals

# How a round's answers compare with each other and with the exact answer.
Outcome = Literal["agreed", "diverged", "agreed-wrong", "uncompared", "unanswered"]
# Who or what settled a round.
RulingSource = Literal["agreement", "oracle", "automatic", "host", "team", "skipped"]
RunEnding = Literal["separated", "budget", "stopped", "machine"]
# The arithmetic errors that a diagnosis can identify.
SlipName = Literal[
    "wrong-sign",
    "no-rate",
    "swapped",
    "constant-forgotten",
    "no-correction",
    "needless-correction",
    "step-only",
    "decimal-shift",
    "dropped-minus",
    "transposed-digits",
    "rounded",
    "one-digit",
    "old-line",
    "added-magnitudes",
]


class AnswerGroup(Struct, frozen=True):
    """One distinct answer, which `count` worksheets gave. `teams` has the first few of their ids.

    A worksheet's id is its team's id. In a paired run, the team's second worksheet has the negated id.
    """

    verdict: Verdict
    line: LineText
    teams: tuple[int, ...]
    count: int


class Comparison(Struct, frozen=True):
    """The revealed answers to a round.

    `groups` are the largest groups of equal answers, largest first, and `others` counts the worksheets in
    none of them. `differing` are the cells in which the answers differ. `outcome` is "uncompared" if there
    was only one answer.
    """

    outcome: Outcome
    groups: tuple[AnswerGroup, ...]
    differing: tuple[Cell, ...]
    others: int


class Calculation(Struct, frozen=True):
    """The arithmetic of a correction: result = start + step, where step = inputs × rate × d.

    `d` is 0 if there is no correction.
    """

    start: LineText
    inputs: LineText
    rate: str
    d: int
    step: LineText
    result: LineText


class Diagnosis(Struct, frozen=True):
    """The explanation of a wrong answer.

    `theirs` is a calculation with `slips` that gives that answer, or None if none was found. `exact` is the
    correct calculation.
    """

    slips: tuple[SlipName, ...]
    theirs: Calculation | None
    exact: Calculation


class SettledRound(Struct, frozen=True):
    """A settled round. `round` is its id, and `number` counts the run's rounds from 1.

    `line` is the line before it, and `result` the line after it, which differs from the exact line only after
    an inexact ruling or a skip. `exact` is None in a paired run, where nobody is told the exact answer.
    `outcome` is that of the last attempt, and `by` is the source of the ruling. If the round was `sent_back`,
    points are for the first answers.
    """

    round: int
    number: int
    card: Card
    line: LineText
    result: LineText
    exact: ExactAnswer | None
    outcome: Outcome
    by: RulingSource
    sent_back: bool


class Working(TaggedStruct, frozen=True, tag="working"):
    """The stage in which teams fill in their worksheets.

    `ends_at` is the timestamp of the automatic reveal, if any. `close_call` is true if the card is too near
    the line for its zone to be judged by eye.
    """

    ends_at: int | None
    close_call: bool


class Revealed(TaggedStruct, frozen=True, tag="revealed"):
    """The stage in which the answers are shown and await a ruling.

    `ends_at` is the timestamp of the automatic ruling, if any. `held` is true if `undo` reopened the round.
    """

    comparison: Comparison
    held: bool
    ends_at: int | None


class Moved(TaggedStruct, frozen=True, tag="moved"):
    """The stage between a ruling and the next draw. `ends_at` is the timestamp of the automatic draw, if any.

    `pin_slips` has the ids of the first few worksheets with the exact line and a wrong pin.
    """

    comparison: Comparison
    pin_slips: tuple[int, ...]
    ends_at: int | None


class WithMachine(TaggedStruct, frozen=True, tag="with-machine"):
    """The stage in which the machine is finishing the run."""


class Finished(TaggedStruct, frozen=True, tag="finished"):
    """The stage of a run that has ended, for the reason `ending`.

    If the machine finished it, `machine` has the machine's totals. Otherwise `comparison` is that of the last
    settled round, if any.
    """

    ending: RunEnding
    comparison: Comparison | None
    machine: TrainingTotals | None


class Feedback(Struct, frozen=True):
    """A worksheet's first answer in the last settled round, which is the scored one.

    `slips` are its wrong cells. If the team answered again after a send-back, `retry_exact` says whether its
    last answer was exact.
    """

    verdict: Verdict
    line: LineText
    pins: tuple[str | None, str | None]
    slips: tuple[Cell, ...]
    diagnosis: Diagnosis | None
    retry_exact: bool | None


class TaskView(TaggedStruct, frozen=True, tag="task"):
    """To one worksheet's players: the current `card`, and feedback on their last answer.

    `card` includes any misprint. `missed` is true if the worksheet had players and no answer in the last
    settled round.
    """

    card: Card | None
    feedback: Feedback | None
    missed: bool


class SheetView(TaggedStruct, frozen=True, tag="sheet"):
    """To one worksheet's players: the text of its `cells` in the round with id `round`.

    `hands` has (seat id, focused cell) for each player.
    """

    round: int
    cells: dict[Cell, str]
    sealed: bool
    hands: tuple[tuple[int, Cell], ...]


class DealView(TaggedStruct, frozen=True, tag="deal"):
    """To one worksheet's players: the `seats` that share it, and how the work is divided.

    `parts` has the seat whose turn it is for each part, and is empty unless several players can take turns.
    `half` identifies the worksheet in a paired run.
    """

    seats: tuple[int, ...]
    parts: dict[WorksheetPart, SeatId]
    half: Literal["a", "b"] | None


class RunSection(TaggedStruct, frozen=True):
    """The base of sections that exist once for each run. `run` is the run's id."""

    run: RunId


class BoardView(RunSection, frozen=True, tag="board"):
    """To a run: its cards, its learning `rate`, and its `budget`, the maximum number of corrections.

    In a `paired` run, the two halves of one team work separately, and settle their own divergences.
    """

    paired: bool
    graph: Graph
    rate: str
    budget: int | None


class RoundView(RunSection, frozen=True, tag="round"):
    """To a run: its current round and line.

    `round` is an id that is never reused, and `number` counts the draws. `card` is the drawn card's index in
    the `board` section's graph. `traces` are a few previous lines, latest first. `right` counts the cards
    that the line classifies correctly. `planned` is true if the run has a planned draw order. `last` is the
    last settled round. `sent_back` is true if the open round has been revealed before.
    """

    round: int
    number: int
    card: int | None
    thread: Thread
    traces: tuple[LineText, ...]
    corrections: int
    right: int
    planned: bool
    stage: Working | Revealed | Moved | WithMachine | Finished
    last: SettledRound | None
    sent_back: bool


class TallyView(RunSection, frozen=True, tag="tally"):
    """To a run: how many worksheets are sealed in the current round, and how many are awaited."""

    tally: Tally


class ProgressView(RunSection, frozen=True, tag="progress"):
    """To watchers: the ids of the worksheets that are `sealed` and that are awaited (`waiting`).

    It is sent in pages.
    """

    sealed: tuple[int, ...]
    waiting: tuple[int, ...]


class CaseView(RunSection, frozen=True, tag="case"):
    """To the host and the oracle: the exact answer to a revealed round. It is empty in other stages.

    `slips`, the wrong cells, and `diagnoses` have one entry for each group in the round's comparison.
    `pin_slips` has the ids of the first few worksheets with the exact line and a wrong pin. If `blind` is
    true, the oracle has a round to rule on, and an exercise withholds all of these. A paired run's is always
    empty.
    """

    round: int
    blind: bool
    exact: ExactAnswer | None
    slips: tuple[tuple[Cell, ...], ...]
    diagnoses: tuple[Diagnosis | None, ...]
    pin_slips: tuple[int, ...]


class LedgerView(RunSection, frozen=True, tag="ledger"):
    """To the host: the run's latest settled rounds, newest first, with their true cards and exact answers."""

    moves: tuple[SettledRound, ...]


class CourseView(RunSection, frozen=True, tag="course"):
    """To the host: the `status` of the run's plan.

    `time_for` is the number of corrections that was originally planned, and `needed` is the total at the end
    of the current plan, if there is one. After an inexact ruling or a skipped correction the status is
    "searching", and then "replanned", or "past-budget" if no new plan fits in `time_for`. A "tampered" run is
    never replanned.
    """

    status: Literal["unplanned", "on-plan", "searching", "replanned", "past-budget", "tampered"]
    time_for: int | None
    needed: int | None


class PracticeView(TaggedStruct, frozen=True, tag="practice"):
    """To the room: the practice round, which is the published example.

    Its card is the first in `graph`. `before` and `after` are the lines before and after the correction.
    """

    graph: Graph
    rate: str
    before: Thread
    after: Thread


class QuietView(TaggedStruct, frozen=True, tag="quiet"):
    """To the host: how long each team has been inactive. It is sent in pages.

    `since` has (team id, timestamp): the approximate time of the team's last write, or else the start of its
    round.
    """

    since: tuple[tuple[int, int], ...]


TrainingSection = (
    TaskView
    | SheetView
    | DealView
    | BoardView
    | RoundView
    | TallyView
    | ProgressView
    | CaseView
    | LedgerView
    | CourseView
    | PracticeView
    | QuietView
)
