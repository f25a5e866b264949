"""The playback slice."""

from msgspec import Struct


class Playback(Struct, frozen=True):
    """Playback was at `step_index` at the time `started_at`. With None, it is stopped there."""

    step_index: int = 0
    started_at: int | None = None
