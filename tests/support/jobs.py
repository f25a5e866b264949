"""Jobs for worker processes, which import this module to unpickle them."""

import os
import time
from pathlib import Path

from msgspec import Struct


class BlockingJob(Struct, frozen=True):
    """Record the worker's pid as a file in `directory`, then block until the worker is killed."""

    directory: Path

    def __call__(self, *_):
        (self.directory / f"{os.getpid()}.pid").touch()
        time.sleep(100)


class FailingJob(Struct, frozen=True):
    """Append one line to `attempt_log`, then raise."""

    attempt_log: Path

    def __call__(self):
        with self.attempt_log.open("a") as log:
            log.write("attempt\n")
        raise ArithmeticError


def list_worker_pids(directory):
    return [int(path.stem) for path in directory.glob("*.pid")]
