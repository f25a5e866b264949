"""The event that changes the activity."""

from human_perceptron.game.stored import Activity, StoredStruct


class ActivityStarted(StoredStruct, frozen=True, tag="begun"):
    """`step` is the index of the lesson's step."""

    activity: Activity
    step: int = 0


AgendaEvent = ActivityStarted
