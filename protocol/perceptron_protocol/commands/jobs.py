"""The command that retries background jobs."""

from perceptron_protocol.types import TaggedStruct


class RetryJobs(TaggedStruct, frozen=True, tag="retry-jobs"):
    """Host: restart every job in the `failed-jobs` section. This command is not journaled."""
