"""Commands for the inquiry, in which players guess which exercises were applied and are then told."""

from perceptron_protocol.types import BoundedRunId, ExerciseName, Id, TaggedStruct


class CloseBallot(TaggedStruct, frozen=True, tag="close-ballot"):
    """Host: close the inquiry's ballot with id `ballot`, and open the next ballot or disclose the result."""

    ballot: Id


class ShowDose(TaggedStruct, frozen=True, tag="show-dose"):
    """Host: show a disclosed `run` on every screen, simulated with `exercise` at another dose.

    `place` is an index in the `doses` of that exercise's slider. By default the armed dose is shown.
    """

    run: BoundedRunId
    exercise: ExerciseName | None = None
    place: Id | None = None


InquiryCommand = CloseBallot | ShowDose
