"""Tests of the `check` command."""

import json
import subprocess
import sys

import pytest

PUBLISHED_ROUND = ("--line=1,-1,0", "--card=chair,0.5,0.25")


def run_check(*arguments):
    command = [sys.executable, "-m", "human_perceptron", "check", *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=60)


def get_check_output(*arguments):
    process = run_check(*arguments)
    assert (process.returncode, process.stderr) == (0, "")
    return process.stdout


@pytest.mark.parametrize(
    ("arguments", "correct", "slips"),
    [
        (["--answer=0.950,-1.025,-0.10"], True, []),
        (["--answer=1.05,-0.975,0.1"], False, ["wrong-sign"]),
        (["--answer=1.5,-0.75,1"], False, ["wrong-sign", "no-rate"]),
        (["--answer=0.87,-1.095,-0.2", "--previous-line=0.92,-1.07,-0.1"], False, ["old-line"]),
        (["--answer=3.7,0.41,-8"], False, []),
    ],
)
def test_check_exits_with_zero_for_any_verdict(arguments, correct, slips):
    result = json.loads(get_check_output(*PUBLISHED_ROUND, *arguments, "--json"))
    assert result == {"correct": correct, "exact": ["0.95", "-1.025", "-0.1"], "slips": slips}


def test_check_accepts_custom_rate_and_decimal_commas():
    text = get_check_output(
        "--line=-1;1;0", "--card=Table;0,5;0,25", "--rate", "0,2", "--answer=-0,9;1,05;0", "--json"
    )
    assert json.loads(text)["slips"] == ["constant-forgotten"]


def test_check_prints_calculations_side_by_side():
    assert get_check_output(*PUBLISHED_ROUND, "--answer=0.975,-1.05,-0.1").splitlines() == [
        "              Exact                  Team",
        "Line          1, -1, 0               1, -1, 0",
        "x, y, 1       0.5, 0.25, 1           [0.25], [0.5], 1  <- first difference",
        "Rate          0.1                    0.1",
        "D             -1                     -1",
        "Step          -0.05, -0.025, -0.1    [-0.025], [-0.05], -0.1",
        "New line      0.95, -1.025, -0.1     [0.975], [-1.05], -0.1",
        "",
        "Slip          swapped: The team exchanged x and y.",
    ]


@pytest.mark.parametrize(("answer", "verdict"), [("0.95,-1.025,-0.1", "correct"), ("3,7,9", "unexplained")])
def test_check_prints_verdict_when_no_slip_is_found(answer, verdict):
    assert verdict in get_check_output(*PUBLISHED_ROUND, f"--answer={answer}").splitlines()[-1]


@pytest.mark.parametrize(
    "invalid_option",
    ["--line=1,2", "--answer=1,x,3", "--previous-line=", "--card=sofa,1,1", "--card=chair,1", "--rate=0"],
)
def test_check_error_names_invalid_option(invalid_option):
    process = run_check(*PUBLISHED_ROUND, "--answer=1,1,1", invalid_option)
    assert (process.returncode, process.stdout) == (1, "")
    assert process.stderr.startswith(f"error: {invalid_option.partition('=')[0]} takes ")
    assert process.stderr.count("\n") == 1
