"""The server's counters."""

from bisect import bisect_left
from collections import Counter

# The upper bounds of the commit duration histogram.
COMMIT_BUCKETS_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)


class ServerMetrics:
    """Plain numbers, which `/metrics` converts on request. All but `connection_count` count since startup."""

    def __init__(self) -> None:
        self.connection_count = 0
        self.hellos_by_transport = Counter[str]()
        self.request_count = 0
        self.refusals_by_code = Counter[str]()
        self.auth_failures_by_code = Counter[str]()
        self.row_count = 0
        self.failed_commit_count = 0
        self.fault_count = 0
        # The counts are not cumulative. The last is for commits slower than every bound.
        self.commits_by_bucket = [0] * (len(COMMIT_BUCKETS_SECONDS) + 1)
        self.total_commit_seconds = 0.0

    def record_commit(self, row_count: int, duration_seconds: float) -> None:
        self.row_count += row_count
        self.commits_by_bucket[bisect_left(COMMIT_BUCKETS_SECONDS, duration_seconds)] += 1
        self.total_commit_seconds += duration_seconds
