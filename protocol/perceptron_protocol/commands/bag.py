"""Commands that edit the bag and prepare the next run."""

from typing import Annotated

from msgspec import Meta

from perceptron_protocol import limits
from perceptron_protocol.types import CardInput, DecimalText, Id, LineText, StockBag, Subject, TaggedStruct

_Precision = Annotated[int, Meta(ge=1, le=4)]


class TakeBag(TaggedStruct, frozen=True, tag="take-bag"):
    """Host: replace the cards, start line and rate with those of a built-in `bag`.

    The decimal places stay.
    """

    bag: StockBag


class DescribeBag(TaggedStruct, frozen=True, tag="describe-bag"):
    """Host: set the bag's `subject` (None for furniture) and the number of decimal places on its cards."""

    subject: Subject | None
    decimals: _Precision = 2


class AddCards(TaggedStruct, frozen=True, tag="add-cards"):
    """Host: add training `cards`, and cards that are held out for prediction (`aside`).

    If `confirmed` is false, an implausible size of furniture is refused.
    """

    cards: tuple[CardInput, ...]
    aside: tuple[CardInput, ...] = ()
    confirmed: bool = True


class FillBag(TaggedStruct, frozen=True, tag="fill-bag"):
    """Host: replace the bag's subject and all its cards, as when loading a file.

    `aside` are held out for prediction. If `decimals` is None, the number of decimal places stays.
    """

    subject: Subject | None
    cards: tuple[CardInput, ...]
    aside: tuple[CardInput, ...] = ()
    decimals: _Precision | None = None


class SetAside(TaggedStruct, frozen=True, tag="set-aside"):
    """Host: hold the card with id `card` out for prediction, or return it if `aside` is false."""

    card: Id
    aside: bool


class EditCard(TaggedStruct, frozen=True, tag="edit-card"):
    """Host: replace the values of the card with id `card` with `reading`.

    If `confirmed` is false, an implausible size of furniture is refused.
    """

    card: Id
    reading: CardInput
    confirmed: bool = True


class RemoveCards(TaggedStruct, frozen=True, tag="remove-cards"):
    """Host: remove the cards with these ids from the bag."""

    cards: tuple[Id, ...]


class LayThread(TaggedStruct, frozen=True, tag="lay-thread"):
    """Host: set the start `line` and the learning `rate`.

    With `swap`, the two zones of `line` are exchanged.
    """

    line: LineText
    rate: DecimalText
    swap: bool = False


class PlanFor(TaggedStruct, frozen=True, tag="plan-for"):
    """Host: request a start line and a draw order with which the next run takes this many `corrections`.

    With None, the run uses the host's start line and random draws.
    """

    corrections: Annotated[int, Meta(ge=1, le=limits.MAX_PLANNED_CORRECTIONS)] | None


BagCommand = (
    TakeBag | DescribeBag | AddCards | FillBag | SetAside | EditCard | RemoveCards | LayThread | PlanFor
)
