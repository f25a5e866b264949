"""Registers the inquiry feature with the engine."""

from human_perceptron.features.inquiry import (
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
        c.CloseBallot: (HOST, handlers.handle_close_ballot),
        c.ShowDose: (HOST, handlers.handle_show_dose),
    },
    reducers=reducers.REDUCERS,
    entry_hooks={"inquiry": handlers.enter_activity},
    job_finders={Priority.NORMAL: jobs.iterate_pending_jobs},
    job_kinds={jobs.AnalyzeRunJob: "inquiry"},
    renderers=(views.render_inquiry,),
)
