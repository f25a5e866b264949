"""The command line with injected faults, whose exceptions contain their arguments.

Tests run it to check that personal data in an exception does not reach the log.
"""

import asyncio
import logging

from human_perceptron.cli import main
from human_perceptron.net.http import routes
from human_perceptron.runtime import workshop_session
from perceptron_protocol import commands as c

decide = workshop_session.decide


def raise_error(*arguments):
    raise ValueError(arguments)


async def raise_error_async(*arguments):
    raise_error(*arguments)


def decide_with_faults(workshop, actor, command, *arguments):
    """Call `decide`, except that a `Say` command raises in a callback, in a task and in the handler."""
    if isinstance(command, c.Say):
        loop = asyncio.get_running_loop()
        loop.call_soon(raise_error, command)
        loop.create_task(raise_error_async(command))  # noqa: RUF006
        try:
            raise_error(workshop, command)
        except ValueError as error:
            raise KeyError(command) from error
    return decide(workshop, actor, command, *arguments)


if __name__ == "__main__":
    workshop_session.decide, routes.normalize_code = decide_with_faults, raise_error
    logging.getLogger("websockets").setLevel(logging.DEBUG)
    main()
