"""Registers the light trace feature with the engine."""

from human_perceptron.features.light_trace import handlers, reducers, views
from human_perceptron.game.context import HOST, SEATED
from human_perceptron.game.feature import Feature
from perceptron_protocol import commands as c

FEATURE = Feature(
    command_handlers={
        c.ShowLight: (SEATED, handlers.handle_show_light),
        c.WithdrawLight: (SEATED, handlers.handle_withdraw_light),
        c.TakeDownLight: (HOST, handlers.handle_take_down_light),
    },
    reducers=reducers.REDUCERS,
    entry_hooks={"chronocyclegraph": handlers.enter_activity},
    renderers=(views.render_light_traces,),
)
