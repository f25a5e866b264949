"""Soak test that kills the server at random times.

No acknowledged action may be lost or duplicated, and play must resume quickly.
"""

import asyncio
from random import Random
from statistics import median
from time import monotonic

from tests.soak.load import run_workshop_loads, wait_for_all_progress
from tests.support.servers import ServerProcess

MAX_RESUME_SECONDS = 2


async def run_kill_soak(data_directory, kill_count, workshop_count, seed):
    """Kill and restart a loaded server `kill_count` times. Return a summary and a list of faults."""
    rng, resume_times, faults = Random(seed), [], []
    async with (
        ServerProcess(data_directory) as server,
        run_workshop_loads(server.url, workshop_count, seed) as workshops,
    ):
        await wait_for_all_progress(workshops)
        for remaining_kill_count in reversed(range(kill_count)):
            await asyncio.sleep(rng.uniform(0, 0.3))
            await server.kill_process()
            await server.start()
            # One kill in five comes while clients are still reconnecting and resending.
            if rng.random() < 0.8 or not remaining_kill_count:
                restart_time = monotonic()
                await wait_for_all_progress(workshops)
                resume_times.append(monotonic() - restart_time)
        for workshop in workshops:
            await workshop.drain_and_stop()
        for workshop in workshops:
            stored_workshop = await asyncio.to_thread(workshop.read_stored_workshop, data_directory)
            faults += workshop.find_journal_faults(stored_workshop)
            faults += await workshop.find_state_faults(stored_workshop)
    if max(resume_times) > MAX_RESUME_SECONDS:
        slow_count = sum(seconds > MAX_RESUME_SECONDS for seconds in resume_times)
        faults.append(f"play took over {MAX_RESUME_SECONDS} s to resume {slow_count} times")
    action_count = sum(
        len(recorder.acknowledgements) for workshop in workshops for recorder in workshop.recorders
    )
    summary = (
        f"{kill_count} kills, {workshop_count} workshops, {action_count:,} acknowledged actions. "
        f"All had resumed after {median(resume_times):.2f} s at the median, "
        f"and {max(resume_times):.2f} s at most."
    )
    return summary, faults + server.get_log_warnings()
