"""The section that reports failures of background jobs, the server's computations for a workshop."""

from typing import Literal

from msgspec import Struct

from perceptron_protocol.types import TaggedStruct

BackgroundJobKind = Literal[
    "plan", "replan", "machine-finish", "machine-show", "match", "inquiry", "bill", "preview"
]


class FailedJob(Struct, frozen=True):
    """A background job that failed repeatedly. `cause` is that of the last attempt."""

    kind: BackgroundJobKind
    cause: Literal["timeout", "error"]


class FailedJobsView(TaggedStruct, frozen=True, tag="failed-jobs"):
    """To the host: jobs that the workshop still needs, and that run again only after `retry-jobs`."""

    jobs: tuple[FailedJob, ...]
