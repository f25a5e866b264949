"""The stored types of the captcha."""

from typing import Literal

from human_perceptron.game.stored import StoredStruct

CaptchaTrial = Literal["rhythm", "line", "hold"]


class CaptchaAttempt(StoredStruct, frozen=True):
    """`error` is in the unit of its trial's entry in `MAX_ERRORS`."""

    error: int
    passed: bool
