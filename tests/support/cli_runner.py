"""Helpers that run the command line in a subprocess."""

import asyncio
import os
from subprocess import PIPE, CompletedProcess

from tests.support.servers import CLI_COMMAND


async def run_cli(*arguments, key=None, program=CLI_COMMAND):
    """Run `program` with `arguments`, and return the `CompletedProcess`. `key` is the host key, if any."""
    environment = {name: value for name, value in os.environ.items() if name != "HUMAN_PERCEPTRON_KEY"}
    if key is not None:
        environment["HUMAN_PERCEPTRON_KEY"] = key
    command_line = [*program, *map(str, arguments)]
    process = await asyncio.create_subprocess_exec(*command_line, env=environment, stdout=PIPE, stderr=PIPE)
    try:
        stdout, stderr = await process.communicate()
    finally:
        if process.returncode is None:
            process.kill()
    return CompletedProcess(command_line, process.returncode, stdout.decode(), stderr.decode())


def get_error_line(result):
    """Assert that the command failed and printed only one line, on standard error. Return that line."""
    assert (result.returncode != 0, result.stdout) == (True, "")
    [line] = result.stderr.splitlines()
    return line
