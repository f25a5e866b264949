"""Registers the measuring feature with the engine."""

from human_perceptron.features.measuring import handlers, reducers, views
from human_perceptron.game.context import HOST, ORACLE_OR_HOST, PLAYER
from human_perceptron.game.feature import Feature, Priority
from perceptron_protocol import commands as c

FEATURE = Feature(
    command_handlers={
        c.SetMeasuring: (HOST, handlers.handle_set_measuring),
        c.Pick: (PLAYER, handlers.handle_pick),
        c.Measure: (PLAYER, handlers.handle_measure),
        c.DiscardMeasurement: (PLAYER, handlers.handle_discard_measurement),
        c.Index: (PLAYER, handlers.handle_index),
        c.Settle: (ORACLE_OR_HOST, handlers.handle_settle),
        c.DropObject: (ORACLE_OR_HOST, handlers.handle_drop_object),
    },
    reducers=reducers.REDUCERS,
    entry_hooks={"collect": handlers.enter_activity},
    automatic_steps={Priority.NORMAL: handlers.list_review_events},
    renderers=(views.render_objects, views.render_team_measurements),
    incremental_renderers=(views.render_selected_pieces,),
)
