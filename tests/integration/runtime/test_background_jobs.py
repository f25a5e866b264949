"""Timeouts, retries, cancellation and fair scheduling of jobs in worker processes."""

import asyncio
import os
import sys
from contextlib import AsyncExitStack
from typing import get_args

import psutil
import pytest

from human_perceptron.features.bag.jobs import AnalyzeBagJob
from human_perceptron.features.exercises.jobs import PreviewExerciseJob
from human_perceptron.features.machine_run.jobs import TraceMachineRunJob
from human_perceptron.features.training.jobs import FinishRunJob
from human_perceptron.net.http import upload_routes
from human_perceptron.runtime import job_runner, process_pool
from human_perceptron.runtime.job_queue import JobQueue, QueueLimits
from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from tests.support.jobs import BlockingJob, FailingJob, list_worker_pids
from tests.support.locales import load_messages
from tests.support.raw_http import build_request_head, open_http_connection, send_http_request
from tests.support.servers import CLI_COMMAND, ServerProcess, run_in_process_server
from tests.support.waiting import wait_until
from tests.support.workshop_driver import open_workshop_driver


@pytest.fixture
def job_replacements(monkeypatch):
    """Return a dict from a job's class to the callable that the worker runs instead of that job."""
    replacements = {}

    def run_replacement(function, *arguments, **options):
        return process_pool.run_in_process(replacements.get(type(function), function), *arguments, **options)

    monkeypatch.setattr(job_runner, "run_in_process", run_replacement)
    monkeypatch.setattr(job_runner, "ATTEMPT_DELAYS_SECONDS", (0, 0, 0))
    return replacements


def get_failed_jobs(client):
    return client.get_section(v.FailedJobsView).jobs


def count_blocked_workers(directory):
    return sum(map(psutil.pid_exists, list_worker_pids(directory)))


async def wait_for_worker_exit(directory):
    await wait_until(lambda: not count_blocked_workers(directory))


async def test_failing_job_is_attempted_three_times_then_reported_and_can_be_retried(
    tmp_path, job_replacements
):
    attempt_log = tmp_path / "attempts"
    job_replacements[AnalyzeBagJob] = FailingJob(attempt_log)
    async with run_in_process_server(tmp_path) as url, open_workshop_driver(url, corrections=6) as driver:
        await driver.host.send_command(c.TakeBag("classroom"))
        assert await driver.host.wait_until(lambda: get_failed_jobs(driver.host)) == (
            v.FailedJob("plan", "error"),
        )
        await driver.host.send_command(c.Begin("introduce"))
        await driver.host.wait_until(lambda: driver.host.get_section(v.MachineView).machine)
        assert attempt_log.read_text().count("attempt") == 3
        assert (
            get_failed_jobs(await driver.connect_client("host", driver.host_token))
            == get_failed_jobs(driver.host)
            != ()
        )
        for client in (await driver.connect_client("projector"), await driver.add_oracle()):
            assert client.find_section(v.FailedJobsView) is None
        job_replacements.clear()
        await driver.host.send_command(c.RetryJobs())
        assert get_failed_jobs(driver.host) == ()
        await driver.host.wait_until(lambda: driver.host.get_section(v.OutlookView).plan)


async def test_timed_out_job_is_killed_and_its_failure_clears_when_job_is_no_longer_needed(
    tmp_path, job_replacements, monkeypatch
):
    monkeypatch.setattr(job_runner, "ATTEMPT_DELAYS_SECONDS", (0,))
    async with run_in_process_server(tmp_path) as url, open_workshop_driver(url) as driver:
        await driver.add_player()
        await driver.start_training()
        monkeypatch.setattr(job_runner, "TIMEOUT_SECONDS", 0.1)
        job_replacements[FinishRunJob] = BlockingJob(tmp_path)
        await driver.host.send_command(c.CallMachine(1))
        failed_jobs = await driver.host.wait_until(lambda: get_failed_jobs(driver.host))
        assert failed_jobs == (v.FailedJob("machine-finish", "timeout"),)
        await wait_until(lambda: list_worker_pids(tmp_path))
        await wait_for_worker_exit(tmp_path)
        await driver.host.send_command(c.EndRun(1))
        assert (get_failed_jobs(driver.host), type(driver.round_view.stage)) == ((), v.Finished)


async def test_blocked_jobs_delay_no_other_job_and_are_killed_when_no_longer_needed(
    driver, tmp_path, job_replacements, monkeypatch
):
    """One workshop's preview, upload and machine run all block in their workers."""
    job_replacements[PreviewExerciseJob] = job_replacements[TraceMachineRunJob] = BlockingJob(tmp_path)
    monkeypatch.setattr(upload_routes, "build_preview", BlockingJob(tmp_path))
    async with AsyncExitStack() as stack:
        upload = await stack.enter_async_context(open_http_connection(driver.url))
        upload.write(build_request_head(f"/files/{driver.code}", driver.host_token, 3) + b"a,b")
        for command in (c.TakeBag("classroom"), c.Consider("common-misprint"), c.Begin("introduce")):
            await driver.host.send_command(command)
        await wait_until(lambda: count_blocked_workers(tmp_path) == 3, timeout_seconds=60)
        other_driver = await stack.enter_async_context(open_workshop_driver(driver.url, corrections=6))
        await other_driver.start_training()
        assert count_blocked_workers(tmp_path) == 3
        await driver.host.send_command(c.TakeBag("cafe"))
        await driver.host.wait_until(lambda: driver.host.get_section(v.OutlookView).ready)
        assert get_failed_jobs(driver.host) == ()
        for command in (c.Consider(None), c.Begin("welcome")):
            await driver.host.send_command(command)
    await wait_for_worker_exit(tmp_path)


async def test_upload_is_refused_on_timeout(driver, tmp_path, monkeypatch):
    monkeypatch.setattr(upload_routes, "build_preview", BlockingJob(tmp_path))
    monkeypatch.setattr(upload_routes, "TIMEOUT_SECONDS", 0.1)
    assert (
        await send_http_request(driver.url, f"/files/{driver.code}", driver.host_token, b"a,b")
    ).status == 503


async def test_queue_alternates_between_workshops_and_skips_cancelled_jobs():
    queue = JobQueue(QueueLimits(max_short_jobs=1, max_total_jobs=3, max_jobs_per_workshop=2))
    started_jobs = []

    async def run_job(name):
        slot = await queue.acquire_slot(name[0])
        started_jobs.append(name)
        await asyncio.sleep(0)
        slot.release()

    tasks = {name: asyncio.create_task(run_job(name)) for name in ("A1", "A2", "A3", "B1", "B2", "C1", "D1")}
    await asyncio.sleep(0)
    tasks["C1"].cancel()
    await asyncio.wait(tasks.values())
    assert started_jobs == ["A1", "B1", "D1", "A2", "B2", "A3"]


async def test_queue_bounds_long_running_jobs_in_total_and_per_workshop():
    queue, slots = JobQueue(QueueLimits(max_short_jobs=1, max_total_jobs=3, max_jobs_per_workshop=2)), {}

    async def start_long_job(name):
        slots[name] = await queue.acquire_slot(name[0])
        slots[name].mark_long_running()

    tasks = {name: asyncio.create_task(start_long_job(name)) for name in ("A1", "A2", "A3", "B1", "C1")}
    await tasks["B1"]
    assert list(slots) == ["A1", "A2", "B1"]
    slots["A1"].release()
    await tasks["C1"]
    assert "A3" not in slots
    slots["B1"].release()
    await tasks["A3"]


def test_every_job_kind_has_failure_message():
    kinds = set(get_args(v.BackgroundJobKind))
    assert set(job_runner.JOB_KINDS.values()) == kinds
    assert {f"jobs.failed.{kind}" for kind in kinds} <= load_messages("en").keys()


@pytest.mark.parametrize(
    "command", [CLI_COMMAND, [os.path.join(os.path.dirname(sys.executable), "human-perceptron")]]
)
async def test_workers_do_not_import_from_current_directory(tmp_path, command, monkeypatch):
    monkeypatch.delenv("PYTHONSAFEPATH", raising=False)
    for module in ("math", "anyio", "msgspec"):
        (tmp_path / f"{module}.py").write_text("raise ImportError(__file__)")
    async with (
        ServerProcess(tmp_path, command) as server,
        open_workshop_driver(server.url, corrections=6) as driver,
    ):
        await driver.host.send_command(c.TakeBag("classroom"))
        await driver.host.wait_until(
            lambda: driver.host.get_section(v.OutlookView).ready or get_failed_jobs(driver.host)
        )
    assert server.get_log_warnings() == []
