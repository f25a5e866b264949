"""Registers the bill feature with the engine."""

from human_perceptron.features.bill import jobs, reducers, views
from human_perceptron.features.training.run_handlers import require_trained_run
from human_perceptron.game.feature import Feature, Priority

FEATURE = Feature(
    reducers=reducers.REDUCERS,
    entry_hooks={"bill": require_trained_run},
    job_finders={Priority.NORMAL: jobs.iterate_pending_jobs},
    job_kinds={jobs.ComputeBillJob: "bill"},
    renderers=(views.render_bill,),
)
