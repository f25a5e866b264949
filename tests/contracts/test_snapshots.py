"""What clients, other nodes and stored journals depend on changes only deliberately."""

import pytest

from tests.contracts.snapshots import SNAPSHOT_BUILDERS, SNAPSHOT_DIRECTORY, render_snapshot


@pytest.mark.parametrize("name", SNAPSHOT_BUILDERS)
def test_interface_matches_snapshot(name):
    expected_lines = (SNAPSHOT_DIRECTORY / f"{name}.json").read_text("utf-8").splitlines()
    assert render_snapshot(name).splitlines() == expected_lines
