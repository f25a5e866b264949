"""Tests that the manual's tables agree with the code."""

import json
import re
import tomllib
from itertools import accumulate
from typing import get_args

import msgspec
import pytest

from human_perceptron.lessons import loader
from human_perceptron.net.transports import websocket
from human_perceptron.reports.options import MAX_IMPORT_BYTES, ExportOptions
from human_perceptron.runtime import connection, keepalive
from human_perceptron.runtime.timeouts import Timeouts
from human_perceptron.spreadsheets import limits as file_limits
from perceptron_protocol import commands as c
from perceptron_protocol import limits, types
from perceptron_protocol import views as v
from tests.integration.docs.manual import extract_numbers, list_column_names, list_table_rows, read_prose
from tests.support.journal_builder import fetch_url
from tests.support.locales import ROOT, load_catalogue_parts, load_messages
from tests.support.servers import HOST_KEY

KIB, MIB = 2**10, 2**20
MESSAGES = load_messages("en")


def load_lesson(name):
    return loader.select_lesson(c.CreateWorkshop(lesson=name))


def test_server_limits_table_matches_constants():
    assert [
        extract_numbers(f"{limit} {consequence}")
        for _, limit, consequence in list_table_rows("operating.md", "limits")
    ] == [
        [limits.MAX_MESSAGE_BYTES / KIB],
        [limits.MESSAGE_BURST, limits.MESSAGES_PER_SECOND, connection._BYTES_PER_TOKEN / KIB],
        [limits.MAX_SEATS, limits.MAX_TEAMS, limits.MAX_CARDS],
        [limits.MAX_CHAT_MESSAGES, limits.MAX_CHAT_MESSAGES_PER_SEAT],
        [limits.MAX_CONNECTIONS_PER_SEAT],
        [limits.MAX_SPECTATORS],
        [limits.MAX_CONNECTIONS],
        [limits.MAX_WORKSHOPS, limits.MAX_OPEN_WORKSHOPS],
        [
            limits.MAX_NAME_LENGTH,
            limits.MAX_TITLE_LENGTH,
            limits.MAX_CHAT_MESSAGE_LENGTH,
            limits.MAX_LESSON_LENGTH,
        ],
        [limits.HELLO_TIMEOUT_SECONDS, limits.MAX_PENDING_CONNECTIONS],
        [limits.MAX_HTTP_HEAD_BYTES / KIB],
        [file_limits.MAX_FILE_BYTES / MIB, MAX_IMPORT_BYTES / MIB],
        [limits.FAILED_ATTEMPT_BURST, 1 / limits.FAILED_ATTEMPTS_PER_SECOND],
        [
            websocket._MAX_BUFFERED_BYTES / KIB,
            Timeouts().keepalive_interval_seconds * keepalive._IDLE_CHECKS_BEFORE_CLOSE,
        ],
    ]
    readme = (ROOT / "README.md").read_text("utf-8")
    assert f"{limits.MAX_TEAMS} teams, {limits.MAX_SEATS:,} players and {limits.MAX_CARDS} cards" in readme


def test_file_limits_table_matches_constants():
    assert extract_numbers(" ".join(limit for _, limit in list_table_rows("files.md", "limits"))) == [
        file_limits.MAX_FILE_BYTES / MIB,
        file_limits.MAX_ROWS,
        file_limits.MAX_COLUMNS,
        file_limits.HEADER_SEARCH_ROWS - 1,
        file_limits.MAX_UNPACKED_BYTES / MIB,
        file_limits.MAX_CELLS,
        file_limits.MAX_DIGITS,
    ]


def test_lesson_durations_match_agendas():
    minutes_by_lesson = {
        name: sum(step.minutes for step in load_lesson(name).agenda) for name in get_args(types.LessonName)
    }
    assert {
        name.lower(): int(minutes) for name, minutes, _ in list_table_rows("lessons.md", "lessons")
    } == minutes_by_lesson


@pytest.mark.parametrize(
    ("section_anchor", "lesson_name"),
    [("a-classroom", "classroom"), ("a-call", "remote"), ("a-lecture", "lecture")],
)
def test_run_sheet_matches_lesson(section_anchor, lesson_name):
    lesson_file = load_lesson(lesson_name)
    *start_minutes, total_minutes = accumulate((step.minutes for step in lesson_file.agenda), initial=0)
    assert f"The {MESSAGES[lesson_file.title]} lesson: {total_minutes} minutes" in read_prose(
        "run-sheets.md", section_anchor
    )
    for row, start, step in zip(
        list_table_rows("run-sheets.md", section_anchor), start_minutes, lesson_file.agenda, strict=True
    ):
        minute, activity, advice = row
        assert (int(minute), activity) == (start, MESSAGES[f"activity.{step.activity}"])
        assert all(exercise in advice for exercise in step.exercises)
        if step.activity == "train":
            pace_settings = [
                setting for setting in (lesson_file.training.quorum, lesson_file.training.timer) if setting
            ]
            assert extract_numbers(advice) == [
                step.corrections or lesson_file.training.corrections,
                *pace_settings,
            ]


def test_lesson_keys_and_defaults_match_schema():
    lesson_file = msgspec.to_builtins(
        loader.parse_lesson('title = ""\nagenda = [{activity = "train", minutes = 1}]')
    )
    del lesson_file["title"]
    [lesson_file["agenda"]] = lesson_file["agenda"]
    defaults = {f"{table}.{key}": value for table, keys in lesson_file.items() for key, value in keys.items()}
    assert sorted(list_column_names("lessons.md", "writing-one")) == sorted(defaults)
    for keys, default_text, meaning in list_table_rows("lessons.md", "writing-one"):
        if keys == "agenda.activity":
            assert set(re.findall(r"\w+", meaning)) >= set(get_args(types.Activity))
        elif default_text:
            actual_defaults = [None if defaults[key] == () else defaults[key] for key in keys.split(", ")]
            documented_defaults = json.loads(f"[{default_text.replace('None', 'null')}]")
            assert actual_defaults in (documented_defaults, documented_defaults * len(actual_defaults)), keys


def test_tables_list_every_activity_exercise_slip_and_format():
    activities = {MESSAGES[f"activity.{name}"] for name in get_args(types.Activity)}
    assert set(list_column_names("hosting.md", "the-agenda")) == activities
    assert set(list_column_names("exercises.md", "exercises", 1)) == set(get_args(types.ExerciseName))
    assert set(list_column_names("rules.md", "slips")) == set(get_args(v.SlipName))
    formats = get_args(ExportOptions.__annotations__["format"])
    assert set(list_column_names("exports.md", "taking-a-workshop-home")) == set(formats)
    assert set(list_column_names("exports.md", "tables")) == set(
        get_args(ExportOptions.__annotations__["table"])
    )


def test_layer_and_catalogue_tables_match_project():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    package_contract, feature_contract, *_ = project["tool"]["importlinter"]["contracts"]
    package_rows = list_table_rows("architecture.md", "packages")
    assert [row[0].replace(",", " |") for row in package_rows] == package_contract["layers"]
    feature_names = [name for name in list_column_names("architecture.md", "features") if "." not in name]
    assert ["registry", *reversed(feature_names)] == feature_contract["layers"]
    assert set(list_column_names("languages.md", "catalogues")) == load_catalogue_parts("en").keys()


async def test_metrics_table_matches_served_metrics(server_url):
    _, _, page = await fetch_url(f"{server_url}/metrics", HOST_KEY)
    served_names = re.findall(r"^# TYPE perceptron_(\w+)", page.decode(), re.M)
    assert {name.partition("{")[0] for name in list_column_names("operating.md", "metrics")} == set(
        served_names
    )
