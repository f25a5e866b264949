"""A signal stops the server cleanly, whatever its HTTP handlers are doing."""

import signal
import sys

import psutil

from tests.support.jobs import list_worker_pids
from tests.support.raw_http import build_request_head, open_http_connection
from tests.support.servers import ServerProcess
from tests.support.waiting import wait_until
from tests.support.workshop_driver import open_workshop_driver

BLOCKING_EXPORT_SERVER_SCRIPT = """
import sys
from pathlib import Path
sys.path.append({root!r})
from human_perceptron import cli
from human_perceptron.reports import jobs
from tests.support.jobs import BlockingJob
jobs.export_workshop = BlockingJob(Path.cwd())
cli.main()
"""


async def test_sigterm_during_export_and_upload_logs_no_error(tmp_path, pytestconfig):
    command = (sys.executable, "-c", BLOCKING_EXPORT_SERVER_SCRIPT.format(root=str(pytestconfig.rootpath)))
    async with (
        ServerProcess(tmp_path, command) as server,
        open_workshop_driver(server.url) as driver,
        open_http_connection(server.url) as running_export,
        open_http_connection(server.url) as queued_export,
        open_http_connection(server.url) as partial_upload,
    ):
        partial_upload.write(build_request_head(f"/files/{driver.code}", driver.host_token, 1000) + b"a,b")
        for export in (running_export, queued_export):
            export.write(build_request_head(f"/exports/{driver.code}", driver.host_token))
        [worker_pid] = await wait_until(lambda: list_worker_pids(tmp_path), timeout_seconds=60)
        server.process.send_signal(signal.SIGTERM)
        assert (await server.process.wait(), server.get_log_warnings()) == (0, [])

        def is_worker_running():
            return psutil.pid_exists(worker_pid) and psutil.Process(worker_pid).status() != "zombie"

        await wait_until(lambda: not is_worker_running())
