"""The stored form of a ballot."""

from typing import Literal

from human_perceptron.game.stored import StoredStruct


class Ballot(StoredStruct, frozen=True):
    """Depending on `question`, `options` are labels, indices into `SUSPICIONS`, or seat ids."""

    id: int
    question: Literal["label", "exercise", "saboteur"]
    options: tuple[int, ...]
