"""Registers the prediction feature with the engine."""

from human_perceptron.features.prediction import handlers, reducers, views
from human_perceptron.game.context import HOST, SEATED
from human_perceptron.game.feature import Feature, Priority
from perceptron_protocol import commands as c

FEATURE = Feature(
    command_handlers={
        c.Guess: (SEATED, handlers.handle_guess),
        c.RevealObject: (HOST, handlers.handle_reveal_object),
        c.NextObject: (HOST, handlers.handle_next_object),
    },
    reducers=reducers.REDUCERS,
    entry_hooks={"predict": handlers.enter_activity},
    automatic_steps={Priority.NORMAL: handlers.list_reveal_events},
    renderers=(views.render_prediction, views.render_guess_count),
    incremental_renderers=(views.render_own_guesses,),
)
