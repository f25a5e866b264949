"""The stored types of the room."""

from typing import Literal

from human_perceptron.game.stored import StoredStruct

PlayerJob = Literal["measurer", "indexer", "calculator"]


class Settings(StoredStruct, frozen=True):
    """The settings that the protocol's `Settings` describes, with times in milliseconds, not seconds."""

    timer: int | None
    oracle_delay: int
    draw_delay: int | None
    confirm_moves: bool
    quorum: int | None = None
    scores: bool = True
    chat: bool = True
