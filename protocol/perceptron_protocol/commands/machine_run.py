"""The command that controls playback of the machine's run."""

from perceptron_protocol.types import Id, TaggedStruct


class Scrub(TaggedStruct, frozen=True, tag="scrub"):
    """Host: seek the machine's run to `step` on every screen, and play from there if `playing` is true."""

    step: Id
    playing: bool


MachineRunCommand = Scrub
