"""Events about the computer's run and its playback."""

from human_perceptron.features.machine_run.records import MachineRun
from human_perceptron.game.stored import StoredStruct


class MachineRunTraced(StoredStruct, frozen=True, tag="traced"):
    """The result of `TraceMachineRunJob`. `show` is the run to play back."""

    show: MachineRun


class PlaybackMoved(StoredStruct, frozen=True, tag="scrubbed"):
    """Playback is at the trace's index `step`, and advances from there if `playing`."""

    step: int
    playing: bool


MachineRunEvent = MachineRunTraced | PlaybackMoved
