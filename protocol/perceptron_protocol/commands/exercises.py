"""Commands that preview, arm and disarm exercises, which inject errors into runs."""

from perceptron_protocol.types import BoundedTeamId, DecimalText, ExerciseName, TaggedStruct


class Consider(TaggedStruct, frozen=True, tag="consider"):
    """Host: request a preview of the likely effect of `exercise` on `team`, or close the preview with None.

    The preview covers the usual doses and `dose`, and arrives in the `lab` section.
    """

    exercise: ExerciseName | None
    team: BoundedTeamId | None = None
    dose: DecimalText | None = None


class Arm(TaggedStruct, frozen=True, tag="arm"):
    """Host: apply `exercise` at `dose` to every run until an inquiry opens.

    Without `team` it applies to the whole room or, if it needs a team, to a random one. An exercise that does
    not change the bag also applies to runs in progress.
    """

    exercise: ExerciseName
    dose: DecimalText = "1"
    team: BoundedTeamId | None = None


class Disarm(TaggedStruct, frozen=True, tag="disarm"):
    """Host: cancel `exercise`.

    It also stops in runs in progress, unless it has changed their bag or test set.
    """

    exercise: ExerciseName


ExercisesCommand = Consider | Arm | Disarm
