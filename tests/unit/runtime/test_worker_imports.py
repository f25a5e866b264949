"""A worker process preloads the jobs, and none of the views."""

import subprocess
import sys

from human_perceptron.game.engine import JOB_KINDS

LIST_WORKER_MODULES_SCRIPT = """
import sys
from human_perceptron.runtime.process_pool import _prepare_worker
_prepare_worker()
print(*sys.modules)
"""


def test_worker_imports_every_job_module_and_no_view():
    module_names = set(
        subprocess.check_output([sys.executable, "-c", LIST_WORKER_MODULES_SCRIPT], text=True).split()
    )
    assert module_names >= {job_class.__module__ for job_class in JOB_KINDS}
    assert "perceptron_protocol.views" not in module_names
