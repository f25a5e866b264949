"""A seat's latest vote."""

from msgspec import Struct


class Vote(Struct, frozen=True):
    ballot_id: int
    option_index: int
