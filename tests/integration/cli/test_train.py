"""Tests of the `train` command."""

import json
import os
import subprocess
import sys

import pytest

HEADER = "name,class,height_m,area_m2\n"
PUBLISHED_CSV = HEADER + "stool,chair,0.5,0.250\ndesk,table,0.75,0.7\n"
INSEPARABLE_CSV = HEADER + "a,table,0,0\nb,table,1,1\nc,chair,0,1\nd,chair,1,0\n"


@pytest.fixture
def run_train(tmp_path):
    def run_command(csv_text, *arguments, **environment):
        csv_path = tmp_path / "cards.csv"
        if csv_text is not None:
            csv_path.write_text(csv_text, encoding="utf-8")
        command = [sys.executable, "-m", "human_perceptron", "train", csv_path, *arguments]
        environment = os.environ | {"PYTHONIOENCODING": "utf-8"} | environment
        return subprocess.run(command, capture_output=True, encoding="utf-8", env=environment, timeout=60)

    return run_command


def parse_json_output(process):
    assert process.returncode == 0, process.stderr
    return json.loads(process.stdout)


def test_train_reproduces_published_example(run_train):
    process = run_train(PUBLISHED_CSV, "--max-draws", "1", "--json")
    assert process.stderr == ""
    assert parse_json_output(process) == {
        "cards": [
            {"name": "stool", "label": "chair", "x": "0.5", "y": "0.25"},
            {"name": "desk", "label": "table", "x": "0.75", "y": "0.7"},
        ],
        "skipped": {"other_class": 0, "missing_value": 0},
        "separable": True,
        "separated": False,
        "draws": 1,
        "corrections": 1,
        "line": ["0.95", "-1.025", "-0.1"],
        "best_line": ["1", "-1", "0"],
    }


def test_train_stops_when_separated_and_result_needs_no_more_draws(run_train):
    first_output = parse_json_output(run_train(PUBLISHED_CSV, "--json"))
    assert first_output["separated"]
    assert first_output["line"] == first_output["best_line"]
    second_output = parse_json_output(
        run_train(PUBLISHED_CSV, "--json", "--start=" + ",".join(first_output["line"]))
    )
    assert (second_output["separated"], second_output["draws"], second_output["line"]) == (
        True,
        0,
        first_output["line"],
    )


def test_train_runs_to_draw_limit_on_inseparable_bag(run_train):
    output = parse_json_output(run_train(INSEPARABLE_CSV, "--json"))
    assert (output["separable"], output["separated"], output["draws"]) == (False, False, 100_000)


def test_train_accepts_decimal_commas_in_start_and_rate(run_train):
    output = parse_json_output(
        run_train(PUBLISHED_CSV, "--start", "−0,5;2;0", "--rate", "0,2", "--max-draws=1", "--json")
    )
    assert output["line"] == ["-0.6", "1.95", "-0.2"]


def test_train_is_deterministic_for_a_seed(run_train):
    runs = [
        parse_json_output(run_train(INSEPARABLE_CSV, "--order", "random", "--seed", seed, "--json"))
        for seed in "112"
    ]
    assert runs[0] == runs[1] != runs[2]


def test_train_uses_selected_columns_and_reports_skipped_rows(run_train):
    csv_text = "bird,site,wing,mass,year\nWren,a,48,9,1\nTit,a,63,11,1\nRobin,b,72,18,1\nRobin,b,NA,17,1\n"
    column_arguments = "--label bird --x mass --y wing --positive robin --negative wren"
    process = run_train(csv_text, *column_arguments.split(), "--json")
    assert parse_json_output(process)["cards"] == [
        {"name": "1", "label": "Wren", "x": "9", "y": "48"},
        {"name": "3", "label": "Robin", "x": "18", "y": "72"},
    ]
    assert parse_json_output(process)["skipped"] == {"other_class": 1, "missing_value": 1}
    assert process.stderr == "skipped 2 rows: 1 of other classes, 1 with missing values\n"


@pytest.mark.parametrize(("encoding", "expected_label"), [("utf-8", "猫"), ("ascii", "?")])
def test_train_summary_is_plain_text_in_any_encoding(run_train, encoding, expected_label):
    process = run_train("class,x,y\n[red]\x1b\u202ea,0,1\n猫,1,0\n", PYTHONIOENCODING=encoding)
    assert f"2: 1 {expected_label} (+1), 1 [red]  a (-1)" in process.stdout
    assert "every card is in its own zone" in process.stdout


@pytest.mark.parametrize(
    ("text", "arguments", "cause"),
    [
        (None, [], "cards.csv: No such file"),
        (HEADER + "a,chair,1,1\nb,Chair,2,1\n", [], "only one label"),
        (PUBLISHED_CSV + "bed,table,tall,2\n", [], "row 4, column 'height_m': 'tall' is not a number"),
        (PUBLISHED_CSV, ["--start=1,2"], "--start takes three"),
        (PUBLISHED_CSV, ["--rate", "0"], "--rate takes"),
        (PUBLISHED_CSV, ["--rate", "1e999999999"], "--rate takes"),
        (PUBLISHED_CSV, ["--order", "sorted"], "--order"),
        (PUBLISHED_CSV, ["--max-draws", "-1"], "--max-draws"),
    ],
)
def test_train_reports_error_in_one_line(run_train, text, arguments, cause):
    process = run_train(text, *arguments, "--json")
    assert process.returncode != 0
    assert process.stdout == ""
    [line] = process.stderr.splitlines()
    assert cause in line
