"""Tests that the report's stylesheet, which must be self-contained, uses the client's colours."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[3]


def read_colour_variables(path):
    return set(re.findall(r"--([\w-]+): (#\w+)", (ROOT / path).read_text(encoding="utf-8")))


def test_report_colours_match_client_colours():
    report_colours = read_colour_variables("server/human_perceptron/reports/templates/page.css")
    assert report_colours
    assert report_colours <= read_colour_variables("clients/web/src/styles/tokens.css")
