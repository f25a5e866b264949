"""The command line of the soak tests."""

import argparse
import asyncio
import sys
import tempfile
from pathlib import Path

from tests.soak import kills, memory


def main():
    parser = argparse.ArgumentParser("python -m tests.soak", description="Soak a real server on loopback.")
    parser.add_argument("part", nargs="?", choices=["kills", "memory"], help="both, if none is given")
    parser.add_argument("--seed", type=int, default=1958)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--workshops", type=int, default=4, help="number of workshops in the kill test")
    parser.add_argument("--minutes", type=float, default=30, help="duration of the memory test")
    parser.add_argument(
        "--warm-up",
        type=float,
        default=10,
        help="minutes before memory growth counts, in which unloading begins",
    )
    parser.add_argument("--every", type=float, default=4, help="seconds between two workshops")
    options = parser.parse_args()
    if options.part != "kills" and options.minutes < options.warm_up + 1:
        parser.error("--minutes must be at least one more than --warm-up")
    soak_by_name = {
        "kills": lambda data_directory: kills.run_kill_soak(
            data_directory, options.kills, options.workshops, options.seed
        ),
        "memory": lambda data_directory: memory.run_memory_soak(
            data_directory, options.minutes, options.warm_up, options.every, options.seed
        ),
    }
    has_failed = False
    for name in [options.part] if options.part else soak_by_name:
        with tempfile.TemporaryDirectory() as data_directory:
            summary, faults = asyncio.run(soak_by_name[name](Path(data_directory)))
        print(summary, *(f"FAILED: {fault}" for fault in faults), sep="\n", flush=True)
        has_failed |= bool(faults)
    sys.exit(has_failed)


main()
