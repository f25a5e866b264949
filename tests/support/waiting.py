"""Helpers that poll for a state change which the server does not announce."""

import asyncio

from tests.support.raw_http import fetch_metrics


async def wait_until(predicate, timeout_seconds=10):
    """Poll `predicate`, which may be a coroutine function, and return its first truthy result."""
    async with asyncio.timeout(timeout_seconds):
        while True:
            value = predicate()
            if value := (await value if asyncio.iscoroutine(value) else value):
                return value
            await asyncio.sleep(0.02)


async def wait_for_metric(url, name, expected_value):
    """Poll the server at `url` until the metric `name` equals `expected_value`."""

    async def has_expected_value():
        return (await fetch_metrics(url)).get(name) == expected_value

    await wait_until(has_expected_value)
