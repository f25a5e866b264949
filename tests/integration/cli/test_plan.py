"""Tests of the `plan` command."""

import json
import os
import subprocess
import sys
from fractions import Fraction

import pytest

HEADER = "name,class,height_m,area_m2\n"
FURNITURE_CSV = HEADER + (
    "stool,chair,0.845,0.2249\ndesk,table,0.75,0.7\nfauteuil à bras,chair,0.9,0.33\n"
    "banquet,table,0.74,2.405\nfolding,chair,0.78,0.19\ncafé,table,0.72,0.48\n"
)
INSEPARABLE_CSV = HEADER + "far,table,5,5\na,table,1,1\nb,table,2,2.2\nc,chair,1,2\nd,chair,2,1\n"


@pytest.fixture
def run_plan(tmp_path):
    def run_command(csv_text, *arguments, encoding="utf-8"):
        csv_path = tmp_path / "cards.csv"
        csv_path.write_text(csv_text, encoding="utf-8")
        command = [sys.executable, "-m", "human_perceptron", "plan", csv_path, *arguments]
        environment = os.environ | {"PYTHONIOENCODING": encoding}
        return subprocess.run(command, capture_output=True, encoding=encoding, env=environment, timeout=60)

    return run_command


def get_stdout(process):
    assert process.returncode == 0, process.stderr
    return process.stdout


def parse_json_output(process):
    return json.loads(get_stdout(process))


def count_corrections(plan_json, positive="table", rate="0.1"):
    """Return the plan's correction count. Assert that only its last round separates the cards."""
    cards = [
        [(1 if card["label"] == positive else -1) * Fraction(value) for value in (card["x"], card["y"], 1)]
        for card in plan_json["cards"]
    ]
    line, correction_count = list(map(Fraction, plan_json["start"])), 0

    def is_right(card):
        return sum(weight * value for weight, value in zip(line, card, strict=True)) > 0

    for index in plan_json["order"]:
        assert not all(map(is_right, cards))
        if not is_right(cards[index]):
            line = [weight + Fraction(rate) * value for weight, value in zip(line, cards[index], strict=True)]
            correction_count += 1
    assert all(map(is_right, cards))
    return correction_count


def test_plan_defaults_to_six_corrections_and_rounds_furniture_without_scaling(run_plan):
    plan_json = parse_json_output(run_plan(FURNITURE_CSV, "--json"))
    assert set(plan_json) == {
        "cards",
        "skipped",
        "separable",
        "conflict",
        "planned",
        "start",
        "order",
        "forecast",
    }
    assert (plan_json["separable"], plan_json["conflict"], plan_json["planned"]) == (True, [], True)
    assert plan_json["cards"][0] == {"name": "stool", "label": "chair", "x": "0.85", "y": "0.22"}
    assert plan_json["cards"][3]["y"] == "2.41"
    assert count_corrections(plan_json) == 6
    assert list(plan_json["forecast"]) == ["p10", "median", "p90"]
    assert 0 < plan_json["forecast"]["p10"] <= plan_json["forecast"]["median"] <= plan_json["forecast"]["p90"]
    assert parse_json_output(run_plan(FURNITURE_CSV, "--json", "--seed", "0")) == plan_json
    assert parse_json_output(run_plan(FURNITURE_CSV, "--json", "--seed", "1"))["order"] != plan_json["order"]


def test_plan_applies_corrections_rate_and_start_options(run_plan):
    plan_json = parse_json_output(
        run_plan(FURNITURE_CSV, "--json", "--corrections", "9", "--rate", "0.25", "--start", "0,1,-0.4")
    )
    assert count_corrections(plan_json, rate="0.25") == 9
    assert plan_json["forecast"] == {"p10": 0, "median": 0, "p90": 0}


def test_plan_scales_other_data_and_counts_skipped_rows(run_plan):
    csv_text = "kind,mass,tilt\npear,1505,-0.045\nfig,400,0.12\npear,1800,0.01\nfig,650,0.09\nplum,1,1\n"
    arguments = "--x", "mass", "--y", "tilt", "--label", "kind", "--positive", "fig", "--negative", "pear"
    plan_json = parse_json_output(run_plan(csv_text, "--json", *arguments))
    assert (plan_json["cards"][0]["x"], plan_json["cards"][0]["y"]) == ("1.51", "-0.45")
    assert plan_json["skipped"] == {"other_class": 1, "missing_value": 0}
    assert count_corrections(plan_json, "fig") == 6
    assert "x = mass / 1,000, y = tilt * 10," in get_stdout(run_plan(csv_text, *arguments))


def test_plan_offsets_narrow_range_before_scaling(run_plan):
    csv_text = "kind,length,tilt\na,186,-1.02\na,196,-1.01\nb,204,-1.02\nb,210,-1.01\n"
    plan_json = parse_json_output(run_plan(csv_text, "--json"))
    assert (plan_json["separable"], plan_json["offsets"], plan_json["powers"]) == (
        True,
        ["180", "-1.02"],
        [2, -2],
    )
    assert [card["x"] for card in plan_json["cards"]] == ["0.06", "0.16", "0.24", "0.3"]
    assert "x = (length - 180) / 100, y = (tilt + 1.02) * 100," in get_stdout(run_plan(csv_text))


@pytest.mark.parametrize("size", ["0", "-0.4"])
def test_plan_rejects_non_positive_furniture_size(run_plan, size):
    process = run_plan(FURNITURE_CSV + f"flat,chair,{size},0.2\n")
    assert process.returncode != 0
    assert f"row 8, column 'height (m)': '{size}' cannot be a size" in process.stderr


def test_plan_selects_columns_by_position_and_reports_ignored_rows(run_plan):
    csv_text = "Oslo;9;3.250;1;a\nRome;9;1.100;2;b\nBern;9;1.200;2;b\nTotal;27;5.550;5;\n"
    arguments = "--x", "3", "--y", "4", "--label", "5", "--name", "1", "--decimal", "comma"
    process = run_plan(csv_text, "--json", *arguments)
    assert parse_json_output(process)["cards"][0] == {"name": "Oslo", "label": "a", "x": "0.33", "y": "1"}
    assert parse_json_output(process)["ignored"] == {"hidden": 0, "summary": 1}
    assert process.stderr == "ignored 1 row of totals, notes or repeated headers\n"


def test_plan_keeps_decimals_of_exported_bag(run_plan):
    csv_text = "name,label,height (m),area (m²),D,set aside,x as read,y as read\n"
    csv_text += "a,table,0.751,0.3,1,0,0.7512,0.3\nb,chair,0.749,0.3,-1,0,0.749,0.3\n"
    assert [card["x"] for card in parse_json_output(run_plan(csv_text, "--json"))["cards"]] == [
        "0.751",
        "0.749",
    ]
    assert (
        "no card with the label 'table' that is not set aside"
        in run_plan(csv_text.replace(",1,0,", ",1,1,")).stderr
    )


def test_plan_reports_conflict_as_successful_result(run_plan):
    plan_json = parse_json_output(run_plan(INSEPARABLE_CSV, "--json"))
    assert (plan_json["separable"], len(plan_json["conflict"]), plan_json["conflict"][-2:]) == (
        False,
        4,
        [3, 4],
    )
    assert (plan_json["planned"], plan_json["start"], plan_json["order"], plan_json["forecast"]) == (
        False,
        None,
        [],
        None,
    )
    summary = get_stdout(run_plan(INSEPARABLE_CSV))
    assert "no line can separate" in summary
    assert "card 3: c, chair at (1, 2)" in summary


def test_plan_reports_conflict_caused_by_rounding(run_plan):
    assert parse_json_output(run_plan(HEADER + "a,table,0.751,0.3\nb,chair,0.749,0.3\n", "--json"))[
        "conflict"
    ] == [0, 1]


def test_plan_reports_when_no_plan_is_found(run_plan):
    summary = get_stdout(run_plan(FURNITURE_CSV, "--rate", "0.000000000001"))
    assert "no plan found for 6 corrections" in summary
    assert "a median of 2,000 or more" in summary


def test_plan_summary_lists_rounds_on_ascii_console(run_plan):
    summary = get_stdout(run_plan(FURNITURE_CSV, encoding="ascii"))
    assert "planned: 6 corrections in 9 rounds" in summary
    assert (summary.count("\nRound "), summary.count("no change")) == (9, 3)


@pytest.mark.parametrize(
    ("option", "value"), [("--corrections", "0"), ("--corrections", "31"), ("--rate", "0")]
)
def test_plan_reports_invalid_option_in_one_line(run_plan, option, value):
    process = run_plan(FURNITURE_CSV, option, value)
    [line] = process.stderr.splitlines()
    assert (process.returncode != 0, process.stdout, option in line) == (True, "", True)
