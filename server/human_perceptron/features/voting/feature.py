"""Registers the voting feature with the engine."""

from human_perceptron.features.voting import handlers, reducers, views
from human_perceptron.game.context import SEATED
from human_perceptron.game.feature import Feature
from perceptron_protocol import commands as c

FEATURE = Feature(
    command_handlers={
        c.Vote: (SEATED, handlers.handle_vote),
    },
    reducers=reducers.REDUCERS,
    renderers=(views.render_ballot,),
    incremental_renderers=(views.render_own_votes,),
)
