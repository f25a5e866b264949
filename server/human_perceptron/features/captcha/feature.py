"""Registers the captcha feature with the engine."""

from human_perceptron.features.captcha import handlers, reducers, views
from human_perceptron.game.context import SEATED
from human_perceptron.game.feature import Feature
from perceptron_protocol import commands as c

FEATURE = Feature(
    command_handlers={
        c.TryRhythm: (SEATED, handlers.handle_try_rhythm),
        c.TryLine: (SEATED, handlers.handle_try_line),
        c.TryHold: (SEATED, handlers.handle_try_hold),
    },
    reducers=reducers.REDUCERS,
    renderers=(views.render_captcha,),
)
