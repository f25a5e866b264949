"""Commands that submit attempts at the captcha's three trials."""

from typing import Annotated

from msgspec import Meta

from perceptron_protocol.types import TaggedStruct

_PenOffset = Annotated[int, Meta(ge=-60_000, le=60_000)]


class TryRhythm(TaggedStruct, frozen=True, tag="try-rhythm"):
    """Seated: attempt the rhythm trial. `gaps` are the seven intervals between eight taps, in ms."""

    gaps: Annotated[tuple[Annotated[int, Meta(ge=1, le=60_000)], ...], Meta(min_length=7, max_length=7)]


class TryLine(TaggedStruct, frozen=True, tag="try-line"):
    """Seated: attempt the line trial.

    `offsets` are the pen's distances from the guide at even steps along it, in thousandths of the pad's
    width.
    """

    offsets: Annotated[tuple[_PenOffset, ...], Meta(min_length=20, max_length=20)]


class TryHold(TaggedStruct, frozen=True, tag="try-hold"):
    """Seated: attempt the hold trial. `milliseconds` is how long the button was held."""

    milliseconds: Annotated[int, Meta(ge=0, le=60_000)]


CaptchaCommand = TryRhythm | TryLine | TryHold
