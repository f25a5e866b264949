"""Tests of the `bias` command."""

import json
from fractions import Fraction

import pytest

from tests.support.cli_runner import get_error_line, run_cli

BAG_ROWS = (
    "a,chair,0.87,0.265 b,table,0.74,0.9 c,chair,0.76,0.23 d,table,0.72,0.36 e,table,0.75,1 f,chair,1,0.2"
)
TEST_CARDS = [(-1, "0.8", "0.2"), (1, "0.73", "0.5"), (1, "0.75", "1"), (-1, "1", "0.3")]


@pytest.fixture
def file_arguments(tmp_path):
    header = "name,class,height_m,area_m2\n"
    (tmp_path / "bag.csv").write_text(header + BAG_ROWS.replace(" ", "\n"))
    rows = (f"t,{'table' if label > 0 else 'chair'},{x},{y}\n" for label, x, y in TEST_CARDS)
    (tmp_path / "test.csv").write_text(header + "".join(rows))
    return tmp_path / "bag.csv", "--test", tmp_path / "test.csv"


async def run_bias(file_arguments, exercise, dose, *extra_arguments):
    result = await run_cli(
        "bias", *file_arguments, "--exercise", exercise, "--dose", dose, "--json", *extra_arguments
    )
    assert (result.returncode, result.stderr) == (0, "")
    return json.loads(result.stdout)


async def test_bias_evaluates_both_lines_on_unchanged_test_file(file_arguments):
    output = await run_bias(file_arguments, "bad-ruler", "3.28")
    assert output["tampered"]["cards"][0] == {"name": "a", "label": "chair", "x": "2.8536", "y": "2.850976"}
    for variant in output.values():
        a, b, c = map(Fraction, variant["line"])
        assert (
            variant["accuracy"]
            == sum(d * (a * Fraction(x) + b * Fraction(y) + c) > 0 for d, x, y in TEST_CARDS) / 4
        )
    assert output["clean"]["accuracy"] > output["tampered"]["accuracy"]


async def test_bias_keeps_card_order_and_clean_run_matches_train_command(file_arguments):
    output = await run_bias(file_arguments, "skewed-sample", "0,5", "--seed", 4)
    assert "".join(card["name"] for card in output["tampered"]["cards"]) == "abcef"
    train_output = json.loads(
        (await run_cli("train", file_arguments[0], "--order", "random", "--seed", 4, "--json")).stdout
    )
    assert (output["clean"]["cards"], output["clean"]["line"]) == (
        train_output["cards"],
        train_output["best_line"],
    )


async def test_bias_zero_dose_changes_nothing_and_summary_lists_both_classes(file_arguments):
    output = await run_bias(file_arguments, "wrong-labels", "0")
    assert output["clean"] == output["tampered"]
    summary = (await run_cli("bias", *file_arguments, "--exercise", "wrong-unit", "--dose", 2)).stdout
    assert all(
        expected_text in summary for expected_text in ("2 of 6 cards", "  table", "  chair", "Flipped")
    )


@pytest.mark.parametrize(
    ("exercise", "dose", "cause"),
    [
        ("skewed-sample", "0", "above 0 and at most 1"),
        ("wrong-labels", "7", "from 0 to 6"),
        ("wrong-unit", "1.5", "whole number"),
        ("bad-ruler", "nan", "a factor"),
        ("arson", "1", "--exercise"),
    ],
)
async def test_bias_reports_invalid_dose_in_one_line(file_arguments, exercise, dose, cause):
    assert cause in get_error_line(
        await run_cli("bias", *file_arguments, "--exercise", exercise, "--dose", dose)
    )


async def test_bias_accepts_test_file_with_one_class_but_not_other_classes(file_arguments):
    file_arguments[2].write_text("class,height_m,area_m2\nchair,0.8,0.2\nchair,0.9,0.25\n")
    assert (await run_bias(file_arguments, "wrong-labels", "1"))["clean"]["accuracy"] == 1
    file_arguments[2].write_text("class,height_m,area_m2\nowl,0.8,0.2\ntit,0.9,0.25\n")
    line = get_error_line(await run_cli("bias", *file_arguments, "--exercise", "bad-ruler", "--dose", 2))
    assert ("test.csv" in line, "owl" in line or "tit" in line) == (True, True)
