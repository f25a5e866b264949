"""The feature registry is complete, has no conflicts, and keeps the order of its hooks."""

from collections import Counter
from pathlib import Path
from typing import get_args

import pytest

from human_perceptron import features
from human_perceptron.features.registry import FEATURES
from human_perceptron.game import engine
from human_perceptron.game.events import Event


def list_module_names(functions):
    return [function.__module__.removeprefix("human_perceptron.features.") for function in functions]


def test_every_feature_package_is_registered():
    assert len(set(map(id, FEATURES))) == len(list(Path(features.__file__).parent.glob("*/feature.py")))


def test_every_event_has_a_reducer():
    assert engine._REDUCERS.keys() == set(get_args(Event))


@pytest.mark.parametrize("table_name", ["command_handlers", "reducers", "entry_hooks", "job_kinds"])
def test_no_two_features_register_the_same_key(table_name):
    counts = Counter(key for feature in FEATURES for key in getattr(feature, table_name))
    assert set(counts.values()) == {1}


def test_automatic_steps_keep_their_order():
    expected = [
        "training.round_steps",
        "measuring.handlers",
        "training.run_handlers",
        "match.judging",
        "prediction.handlers",
        "piecework.auction",
    ]
    assert [name for name in list_module_names(engine._AUTOMATIC_STEPS) if name in expected] == expected


def test_jobs_keep_their_order():
    feature_names = ["training", "machine_run", "match", "inquiry", "bill", "bag", "exercises"]
    expected = [f"{feature_name}.jobs" for feature_name in feature_names]
    assert [name for name in list_module_names(engine._JOB_FINDERS) if name in expected] == expected
