"""CPU and memory measurement of a server's processes."""

import asyncio
import os
from contextlib import contextmanager

import psutil

CORES = sorted(os.sched_getaffinity(0))


@contextmanager
def pin_server_core():
    """Pin processes started in the block to the first core. Afterwards, pin this process to the last core."""
    os.sched_setaffinity(0, CORES[:1])
    try:
        yield
    finally:
        os.sched_setaffinity(0, CORES[-1:])


class ProcessUsage:
    """The resource usage of the process `pid` and its descendants."""

    def __init__(self, pid):
        self._process = psutil.Process(pid)

    def _list_processes(self):
        return [self._process, *self._process.children(recursive=True)]

    def get_cpu_seconds(self):
        return sum(sum(process.cpu_times()[:4]) for process in self._list_processes())

    def get_main_rss_bytes(self):
        return self._process.memory_info().rss

    def get_total_rss_bytes(self):
        return sum(process.memory_info().rss for process in self._list_processes())

    async def wait_until_idle(self):
        """Wait until the processes are almost idle, for at most two seconds."""
        for _ in range(10):
            start_cpu_seconds = self.get_cpu_seconds()
            await asyncio.sleep(0.2)
            if self.get_cpu_seconds() - start_cpu_seconds < 0.025:
                return
