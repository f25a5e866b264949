"""Registers the agenda feature with the engine."""

from human_perceptron.features.agenda import handlers, reducers, views
from human_perceptron.game.context import HOST
from human_perceptron.game.feature import Feature
from perceptron_protocol import commands as c

FEATURE = Feature(
    command_handlers={
        c.Begin: (HOST, handlers.handle_begin),
        c.Rematch: (HOST, handlers.handle_rematch),
    },
    reducers=reducers.REDUCERS,
    shift_timers=reducers.shift_timers,
    renderers=(views.render_agenda,),
)
