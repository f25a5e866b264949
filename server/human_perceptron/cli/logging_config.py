"""Configures the server's log, which goes to standard error and contains no secrets or personal data."""

import logging
import time
import traceback
from collections import Counter
from typing import Any

from human_perceptron.cli.output import replace_unprintable_characters

_MIN_WARNING_INTERVAL_SECONDS = 10


class _RedactingFormatter(logging.Formatter):
    """Formats records without control characters or exception messages."""

    def formatMessage(self, record: logging.LogRecord) -> str:
        if record.name == "asyncio" and record.exc_info:
            # asyncio's message includes the task's or callback's arguments and the exception's message.
            record.message = "a task or a callback failed"
        return replace_unprintable_characters(super().formatMessage(record))

    def formatException(self, ei: Any) -> str:
        """Return the traceback and the exception's type. Its message may quote a name or a token."""
        return "".join(traceback.format_tb(ei[2])) + getattr(ei[0], "__name__", "")


class _RateLimitFilter(logging.Filter):
    """Limits how often each source line logs a warning, so that a flood or a full disk is logged briefly."""

    def __init__(self) -> None:
        super().__init__()
        self._last_time_by_location: dict[tuple[str, int], float] = {}
        self._suppressed_count_by_location = Counter[tuple[str, int]]()

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno < logging.WARNING:
            return True
        location, now = (record.pathname, record.lineno), time.monotonic()
        if (
            location in self._last_time_by_location
            and now - self._last_time_by_location[location] < _MIN_WARNING_INTERVAL_SECONDS
        ):
            self._suppressed_count_by_location[location] += 1
            return False
        self._last_time_by_location[location] = now
        if suppressed_count := self._suppressed_count_by_location.pop(location, 0):
            record.msg = f"{record.msg} (and {suppressed_count} more like it before)"
        return True


def configure_logging() -> None:
    """Send the log to standard error, redacted and rate-limited."""
    handler = logging.StreamHandler()
    handler.setFormatter(_RedactingFormatter("%(asctime)s %(levelname)s %(message)s"))
    handler.addFilter(_RateLimitFilter())
    logging.basicConfig(handlers=[handler])
    logging.getLogger("human_perceptron").setLevel(logging.INFO)
    # A failure to write the log, as on a full disk, must not affect the workshops.
    logging.raiseExceptions = False
