"""Fixtures and pytest configuration that every test suite shares."""

import os

import pytest
from hypothesis import HealthCheck, settings

from tests.support.servers import ServerProcess, run_in_process_server
from tests.support.services import Postgres
from tests.support.workshop_driver import open_workshop_driver

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """Turn a skipped test into a failure when the `CI` environment variable is set."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Nothing may be skipped in CI: {report.longrepr[-1]}"
    return report


@pytest.fixture
async def server_url(tmp_path, caplog):
    """The base URL of a server that runs in the test's process. A logged exception fails the test."""
    async with run_in_process_server(tmp_path) as base_url:
        yield base_url
    assert not [record.exc_text for record in caplog.get_records("call") if record.exc_info]


@pytest.fixture
async def driver(server_url):
    """A `WorkshopDriver` for a new two-team workshop on the in-process server."""
    async with open_workshop_driver(server_url) as workshop_driver:
        yield workshop_driver


@pytest.fixture
async def server_process(tmp_path):
    """A server in a subprocess, which the test may kill and restart. A logged warning fails the test."""
    async with ServerProcess(tmp_path) as process:
        yield process
    assert process.get_log_warnings() == []


@pytest.fixture(scope="session")
async def postgres():
    """A PostgreSQL server that the whole test session shares."""
    async with Postgres() as service:
        yield service
