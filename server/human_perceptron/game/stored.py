"""The base class of stored values, and the stored types that several features share.

Any change to a stored type, including a default or a `Literal` value, needs a new journal format.
"""

from typing import Literal

from msgspec import Struct


class StoredStruct(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Base of every event and record. Field names, types and defaults are part of the journal format."""


Activity = Literal[
    "welcome",
    "introduce",
    "collect",
    "train",
    "match",
    "predict",
    "conclude",
    "captcha",
    "piecework",
    "chronocyclegraph",
    "bill",
    "inquiry",
    "debrief",
]
ExerciseName = Literal[
    "skewed-sample",
    "odd-test",
    "wrong-labels",
    "contested",
    "bad-ruler",
    "wrong-unit",
    "misprint",
    "common-misprint",
    "saboteur",
    "copycat",
    "blind-oracle",
]
PredictedLabel = Literal[1, -1, 0]
