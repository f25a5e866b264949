"""The host's preview of an exercise, and its agreement with the run that is then played."""

import pytest

from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from tests.support.exercise_scenarios import create_armed_game, play_armed_game, run_inquiry
from tests.support.game_driver import HOST, GameDriver

EXERCISE_DOSES = [
    ("skewed-sample", "0.25"),
    ("odd-test", "10"),
    ("wrong-labels", "3"),
    ("bad-ruler", "2"),
    ("wrong-unit", "2"),
]


def compute_preview(game, *arguments):
    """Send `Consider(*arguments)`, run the jobs, and return the host's preview."""
    game.send(HOST, c.Consider(*arguments))
    game.run_pending_jobs()
    return game.get_section(HOST, v.LabView).preview


def get_accuracy_percent(evaluation):
    return round(100 * evaluation.right / evaluation.count)


@pytest.mark.parametrize("corrections", [4, None])
@pytest.mark.parametrize(("name", "dose"), EXERCISE_DOSES)
def test_preview_and_clean_simulation_match_exact_play(name, dose, corrections):
    preview = compute_preview(create_armed_game(corrections=corrections), name)
    comparison = run_inquiry(play_armed_game((name, dose), corrections=corrections)).contrast
    [estimate] = [estimate for estimate in preview.prospects if estimate.dose == dose]
    assert (get_accuracy_percent(comparison.clean), get_accuracy_percent(comparison.tampered)) == (
        preview.expected,
        estimate.expected,
    )
    assert (
        comparison.clean.thread
        == play_armed_game(corrections=corrections).get_section(HOST, v.RoundView).thread
    )


def test_preview_suggests_lowest_visible_dose_and_flags_invisible_doses():
    preview = compute_preview(create_armed_game(), "bad-ruler", None, "1,01")
    is_visible_by_dose = {estimate.dose: estimate.shows for estimate in preview.prospects}
    assert (
        is_visible_by_dose["1.01"],
        is_visible_by_dose["3.28"],
        is_visible_by_dose[preview.suggested],
    ) == (False, True, True)
    assert not any(
        estimate.shows and estimate.visible >= 70
        for estimate in preview.prospects
        if float(estimate.dose) < float(preview.suggested)
    )
    assert compute_preview(create_armed_game(), "skewed-sample").suggested is None


def test_copycat_and_blind_oracle_previews_depend_on_workshop():
    one_team_estimate, five_team_estimate = (
        compute_preview(create_armed_game(team_count=5, player_count=player_count), "copycat").prospects[0]
        for player_count in (1, 5)
    )
    assert one_team_estimate.visible > 40 > five_team_estimate.visible
    assert not compute_preview(create_armed_game(), "blind-oracle").prospects[0].shows
    assert (
        compute_preview(create_armed_game(("copycat", "1", 1), player_count=1), "blind-oracle")
        .prospects[0]
        .shows
    )


def test_preview_is_recomputed_when_bag_changes():
    game = GameDriver(corrections=4)
    assert (compute_preview(game, "bad-ruler"), game.get_section(HOST, v.LabView).no_bag) == (None, True)
    game.send(HOST, c.TakeBag("classroom"))
    first_preview = compute_preview(game, "bad-ruler")
    game.send(HOST, c.TakeBag("attic"))
    assert game.get_section(HOST, v.LabView).preview is None
    assert compute_preview(game, "bad-ruler") not in (None, first_preview)


def test_odd_test_dose_is_capped_at_number_of_pieces_tested():
    disclosure = run_inquiry(play_armed_game(("odd-test", "14")))
    added_count = str(disclosure.contrast.tampered.count - disclosure.contrast.clean.count)
    preview_dose = compute_preview(create_armed_game(), "odd-test").prospects[-1].dose
    assert (disclosure.exercises[0].dose, disclosure.contrast.slider.doses[-1], preview_dose) == (
        added_count,
    ) * 3
