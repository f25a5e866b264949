"""The handler that turns the debrief's page."""

from human_perceptron.game import events as e
from human_perceptron.game.context import CommandContext
from perceptron_protocol import commands as c


def handle_show_theme(context: CommandContext, command: c.ShowTheme) -> list[e.Event]:
    context.require_activity("debrief")
    return [e.DebriefPageShown(command.theme)]
