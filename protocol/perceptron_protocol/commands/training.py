"""Commands for runs, rounds and worksheets. The fields `run`, `round` and `team` are ids."""

from typing import Annotated

from msgspec import Meta

from perceptron_protocol.types import (
    BoundedRunId,
    BoundedTeamId,
    Cell,
    DecimalText,
    Id,
    LineText,
    TaggedStruct,
)


class Practise(TaggedStruct, frozen=True, tag="practise"):
    """Seated: check `text` for one `cell` of the practice round.

    A wrong value is refused as "not-right". Nothing is stored.
    """

    cell: Cell
    text: DecimalText


class StartRun(TaggedStruct, frozen=True, tag="start-run"):
    """Host: start a run on a copy of the bag.

    `teams` defaults to every team that is not in a run. `budget` is the maximum number of corrections, with
    no limit by default. A planned run is refused as "planning" until the `outlook` section is ready.
    """

    teams: tuple[BoundedTeamId, ...] | None = None
    budget: Annotated[int, Meta(ge=1, le=10_000)] | None = None


class EndRun(TaggedStruct, frozen=True, tag="end-run"):
    """Host: stop `run`, and keep the best line that it reached."""

    run: BoundedRunId


class CallMachine(TaggedStruct, frozen=True, tag="call-machine"):
    """Host: let the machine finish `run` from its current line."""

    run: BoundedRunId


class CloseRun(TaggedStruct, frozen=True, tag="close-run"):
    """Host: remove a finished `run` from the screens, and free its teams."""

    run: BoundedRunId


class RoundCommand(TaggedStruct, frozen=True):
    """The base of commands for one round.

    The `round` id keeps a late command from applying to the next round.
    """

    run: BoundedRunId
    round: Id


class WorksheetCommand(RoundCommand, frozen=True, kw_only=True):
    """The base of commands for the sender's worksheet.

    If `team` is set, the command is refused when the sender has since been moved to another team.
    """

    team: BoundedTeamId | None = None


class Write(WorksheetCommand, frozen=True, tag="write"):
    """Player: set a `cell` of the worksheet to `text`, which may be an incomplete number."""

    cell: Cell
    text: DecimalText


class Point(WorksheetCommand, frozen=True, tag="point"):
    """Player: show team-mates which `cell` the sender has focused."""

    cell: Cell


class Seal(WorksheetCommand, frozen=True, tag="seal"):
    """Player: submit the worksheet as the team's answer, which makes it read-only."""


class Unseal(WorksheetCommand, frozen=True, tag="unseal"):
    """Player: withdraw the team's answer before the reveal, so that the worksheet can be edited."""


class Reveal(RoundCommand, frozen=True, tag="reveal"):
    """Host: close the round to answers, and show and compare those that are sealed."""


class Rule(RoundCommand, frozen=True, tag="rule"):
    """Oracle or host: settle a revealed round with `line`, or with the exact answer if it is None.

    An inexact line is refused unless `confirmed` is true. A blind oracle must give a `line`. In a paired run
    the team's players may send it, and `line` must be one of the team's answers.
    """

    line: LineText | None = None
    confirmed: bool = False


class Redo(RoundCommand, frozen=True, tag="redo"):
    """Oracle or host: send a revealed round back for new answers.

    In a paired run the team's players may send it.
    """


class Skip(RoundCommand, frozen=True, tag="skip"):
    """Host: settle a revealed round without changing the line."""


class Draw(RoundCommand, frozen=True, tag="draw"):
    """Host: draw the card that follows this settled round, without waiting for the draw delay."""


class Undo(RoundCommand, frozen=True, tag="undo"):
    """Host: reopen the last settled round. `round` is the id of that round."""


TrainingCommand = (
    Practise
    | StartRun
    | EndRun
    | CallMachine
    | CloseRun
    | Write
    | Point
    | Seal
    | Unseal
    | Reveal
    | Rule
    | Redo
    | Skip
    | Draw
    | Undo
)
