"""Registers the bag feature with the engine."""

from human_perceptron.features.bag import (
    handlers,
    jobs,
    reducers,
    views,
)
from human_perceptron.game.context import HOST
from human_perceptron.game.feature import Feature, Priority
from perceptron_protocol import commands as c

FEATURE = Feature(
    command_handlers={
        c.FillBag: (HOST, handlers.handle_fill_bag),
        c.SetAside: (HOST, handlers.handle_set_aside),
        c.PlanFor: (HOST, handlers.handle_plan_for),
        c.TakeBag: (HOST, handlers.handle_take_bag),
        c.DescribeBag: (HOST, handlers.handle_describe_bag),
        c.AddCards: (HOST, handlers.handle_add_cards),
        c.EditCard: (HOST, handlers.handle_edit_card),
        c.RemoveCards: (HOST, handlers.handle_remove_cards),
        c.LayThread: (HOST, handlers.handle_lay_thread),
    },
    reducers=reducers.REDUCERS,
    job_finders={Priority.LOW: jobs.iterate_pending_jobs},
    job_kinds={jobs.AnalyzeBagJob: "plan"},
    renderers=(views.render_bag, views.render_setup, views.render_bag_analysis, views.render_kit),
)
