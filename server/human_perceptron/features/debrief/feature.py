"""Registers the debrief feature with the engine."""

from human_perceptron.features.debrief import handlers, reducers, views
from human_perceptron.features.training.run_handlers import require_trained_run
from human_perceptron.game.context import HOST
from human_perceptron.game.feature import Feature
from perceptron_protocol import commands as c

FEATURE = Feature(
    command_handlers={
        c.ShowTheme: (HOST, handlers.handle_show_theme),
    },
    reducers=reducers.REDUCERS,
    entry_hooks={"debrief": require_trained_run},
    renderers=(views.render_debrief, views.render_debrief_page),
)
