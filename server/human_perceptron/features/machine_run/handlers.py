"""The handler for the host's playback controls."""

from human_perceptron.game import events as e
from human_perceptron.game.context import CommandContext, RefusalError
from perceptron_protocol import commands as c


def handle_scrub(context: CommandContext, command: c.Scrub) -> list[e.Event]:
    machine_run = context.workshop.machine_run
    if machine_run is None:
        raise RefusalError("out-of-turn")
    return [e.PlaybackMoved(min(command.step, len(machine_run.trace.steps)), command.playing)]
