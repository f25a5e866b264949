"""Timing helpers that the benchmarks share."""

import statistics
from time import perf_counter

REPEAT_COUNT = 5


async def measure_median_seconds(operation):
    """Await `operation()` `REPEAT_COUNT` times, and return the median duration."""
    durations = []
    for _ in range(REPEAT_COUNT):
        start_time = perf_counter()
        await operation()
        durations.append(perf_counter() - start_time)
    return statistics.median(durations)
