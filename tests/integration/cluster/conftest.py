"""Fixtures for cluster tests: an MQTT broker, and three nodes that share it and one database."""

import pytest

from tests.support.cluster import open_cluster
from tests.support.services import PASSWORD, QUOTED_PASSWORD, Mosquitto


@pytest.fixture
async def broker():
    async with Mosquitto() as mosquitto:
        yield mosquitto


@pytest.fixture
async def cluster(tmp_path, postgres, broker):
    """A three-node cluster. No node's output may contain a traceback or a password."""
    async with open_cluster(tmp_path, postgres, broker) as running_cluster:
        yield running_cluster
    for node in running_cluster.nodes:
        output = node.startup_output + node.log_path.read_text()
        assert [text for text in ("human_perceptron/", PASSWORD, QUOTED_PASSWORD) if text in output] == [], (
            output
        )
