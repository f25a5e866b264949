"""Registers the piecework feature with the engine."""

from human_perceptron.features.piecework import (
    auction,
    handlers,
    reducers,
    views,
)
from human_perceptron.game.context import HOST, SEATED
from human_perceptron.game.feature import Feature, Priority
from perceptron_protocol import commands as c

FEATURE = Feature(
    command_handlers={
        c.OpenMarket: (HOST, handlers.handle_open_market),
        c.CloseMarket: (HOST, handlers.handle_close_market),
        c.TakeTask: (SEATED, handlers.handle_take_task),
        c.HandIn: (SEATED, handlers.handle_hand_in),
        c.GiveBack: (SEATED, handlers.handle_give_back),
    },
    reducers=reducers.REDUCERS,
    automatic_steps={Priority.NORMAL: auction.list_market_events},
    find_deadline=auction.find_deadline,
    shift_timers=reducers.shift_timers,
    renderers=(views.render_market, views.render_workers),
)
