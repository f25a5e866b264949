"""Run a function in a child process that sends itself SIGKILL at a chosen line."""

import asyncio
import multiprocessing
import os
import signal
import sys

from human_perceptron.journal.backends import open_journal

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(
    ["pytest", __name__, "human_perceptron.journal.postgres", "human_perceptron.journal.sqlite"]
)


def _run_until_line(source_path, line_count, function, arguments):
    visited_lines = set()

    def trace_line(frame, event, _):
        if frame.f_code.co_filename != source_path:
            return None
        visited_lines.add(frame.f_lineno)
        if len(visited_lines) == line_count:
            os.kill(os.getpid(), signal.SIGKILL)
        return trace_line

    sys.settrace(trace_line)
    asyncio.run(function(*arguments))


async def run_and_kill(module, line_count, function, *arguments):
    """Kill `function` when it reaches its `line_count`th distinct line of `module`.

    Return True if it was killed, or False if it finished first.
    """
    process = _CONTEXT.Process(
        target=_run_until_line, args=(module.__file__, line_count, function, arguments)
    )
    process.start()
    await asyncio.to_thread(process.join)
    assert process.exitcode in (0, -signal.SIGKILL)
    return process.exitcode != 0


async def open_and_close_journal(data_directory, database_url):
    async with open_journal(data_directory, database_url):
        pass
