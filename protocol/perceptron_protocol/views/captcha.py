"""Sections for the captcha: three trials that require a machine's precision."""

from typing import Literal

from msgspec import Struct

from perceptron_protocol.types import TaggedStruct
from perceptron_protocol.views.common import Tally


class CaptchaView(TaggedStruct, frozen=True, tag="captcha"):
    """To the room: the captcha's parameters and overall result.

    `limits` has the largest passing error for each trial: thousandths of the mean interval for "rhythm",
    thousandths of the pad's width for "line", and ms for "hold". `hold` is the target duration in ms.
    `robots` counts the players who have tried all three trials: as `done` if they passed all, and otherwise
    as `waiting`.
    """

    limits: dict[str, int]
    hold: int
    robots: Tally


class TrialCount(Struct, frozen=True):
    """The numbers of players who `tried` and `passed` a trial.

    `closest` is the smallest error in any attempt.
    """

    trial: Literal["rhythm", "line", "hold"]
    tried: int
    passed: int
    closest: int | None


class TrialCountsView(TaggedStruct, frozen=True, tag="trial-counts"):
    """To watchers: the results of each trial.

    `finished` players have tried all three, and `robots` passed all.
    """

    trials: tuple[TrialCount, ...]
    finished: int
    robots: int


class TrialAttempt(Struct, frozen=True):
    """The result of one attempt. `error` is in the unit of the trial's limit in the `captcha` section."""

    error: int
    passed: bool


class AttemptsView(TaggedStruct, frozen=True, tag="attempts"):
    """To one seat: its latest attempt at each trial, by trial name."""

    trials: dict[str, TrialAttempt]


CaptchaSection = CaptchaView | TrialCountsView | AttemptsView
