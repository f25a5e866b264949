"""The built-in lessons, and the validation of lesson files."""

import pytest

from human_perceptron.game.engine import open_workshop
from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from tests.support.game_driver import HOST, PROJECTOR, GameDriver

STEP_TOML = '[[agenda]]\nactivity = "train"\nminutes = 5\n'


def list_team_sizes(game):
    return [len(team.members) for team in game.get_section(HOST, v.RosterView).teams]


@pytest.mark.parametrize(("lesson", "expected_minutes"), [("classroom", 50), ("remote", 90), ("bias", 60)])
def test_builtin_lesson_has_expected_duration_and_notes(lesson, expected_minutes):
    game = GameDriver(team_count=None, lesson=lesson)
    steps = game.get_section(HOST, v.AgendaView).steps
    assert (sum(step.minutes for step in steps), all(step.notes for step in steps)) == (
        expected_minutes,
        True,
    )
    assert game.get_section(PROJECTOR, v.AgendaView) is None


def test_teams_are_added_as_players_join():
    assert list_team_sizes(GameDriver(team_count=None, player_count=28, lesson="classroom")) == [4] * 7
    assert list_team_sizes(GameDriver(team_count=None, player_count=5, lesson="lecture")) == [1] * 5
    assert list_team_sizes(GameDriver(team_count=None, player_count=2, lesson="solo")) == [2, 1, 1]


def test_agenda_clock_starts_when_welcome_ends():
    game = GameDriver(team_count=None, lesson="classroom")
    game.advance_clock(3_600_000)
    assert game.get_section(HOST, v.AgendaView).ends_at is None
    game.send(HOST, c.Begin("introduce"))
    game.advance_clock(999_000)
    game.send(HOST, c.Begin("collect"))
    assert game.get_section(HOST, v.AgendaView).ends_at == 3_600_000 + (3 + 10) * 60_000


def test_original_lesson_uses_published_line_and_random_draws():
    workshop = GameDriver(team_count=None, lesson="original").workshop
    assert (workshop.bag.start_line, workshop.bag.planned_corrections, workshop.settings.confirm_moves) == (
        (1, -1, 0),
        None,
        True,
    )


@pytest.mark.parametrize(
    ("lesson_toml", "expected_code", "expected_detail"),
    [
        ("title = ", "lesson-syntax", "1"),
        ('title = "t"\n\n[room\nteams = 2', "lesson-syntax", "3"),
        pytest.param("title = " + "9" * 5000, "bad-lesson", "", id="huge"),
        (STEP_TOML, "lesson-lacks", "title"),
        ('title = "t"\nagenda = []', "lesson-lacks", "agenda"),
        ('title = "t"\n[[agenda]]\nactivity = "train"', "lesson-lacks", "agenda[0].minutes"),
        (
            f'title = "t"\n{STEP_TOML.replace("train", "dance")}',
            "lesson-value",
            "agenda[0].activity = 'dance'",
        ),
        (f'title = "t"\n{STEP_TOML.replace("5", "true")}', "lesson-value", "agenda[0].minutes"),
        (f'title = "t"\n{STEP_TOML.replace("5", "0")}', "lesson-bound", "agenda[0].minutes ≥ 1"),
        (f'title = "t"\n{STEP_TOML}notes = "{"n" * 2001}"', "lesson-bound", "len(agenda[0].notes) ≤ 2000"),
        (
            f'title = "t"\n{STEP_TOML}exercises = ["arson"]',
            "lesson-value",
            "agenda[0].exercises[0] = 'arson'",
        ),
        (
            f'title = "t"\n{STEP_TOML.replace("train", "collect")}corrections = 2',
            "lesson-misplaced",
            "agenda[0].corrections",
        ),
        (
            f'title = "t"\n{STEP_TOML.replace("train", "inquiry")}',
            "lesson-too-early",
            "agenda[0].activity = 'inquiry'",
        ),
        (
            f'title = "t"\n{STEP_TOML.replace("train", "predict")}',
            "lesson-too-early",
            "agenda[0].activity = 'predict'",
        ),
        (f'title = "t"\n[room]\nteem_size = 4\n{STEP_TOML}', "lesson-unknown-key", "room.teem_size"),
        (f'title = "t"\n[room]\nteams = 1\n{STEP_TOML}', "lesson-bound", "2 ≤ room.teams + room.bots ≤ 300"),
        (f'title = "t"\n[training]\ntimer = nan\n{STEP_TOML}', "lesson-bound", "training.timer ≥ 1"),
    ],
)
def test_invalid_lesson_is_refused_with_key_and_cause(lesson_toml, expected_code, expected_detail):
    refusal = open_workshop(c.CreateWorkshop(lesson_file=lesson_toml), 0)
    assert (refusal.code, refusal.about) == (expected_code, expected_detail)


def test_lecture_scoreboard_shows_player_names():
    game = GameDriver(team_count=None, player_count=0, lesson="lecture")
    player = game.add_player("Zoë")
    game.start_training().submit_answer(player)
    assert [standing.name for standing in game.get_section(PROJECTOR, v.ScoreboardView).leaders] == ["Zoë"]


def test_latecomers_after_finished_run_share_new_team():
    game = GameDriver(team_count=None, player_count=8, lesson="classroom").start_training()
    game.send(HOST, c.EndRun(1))
    for _ in range(4):
        game.add_player()
    assert list_team_sizes(game) == [4, 4, 4]


@pytest.mark.parametrize("lesson", ["classroom", "remote", "bias"])
def test_later_training_step_clears_runs_and_previews_visible_exercise(lesson):
    game = GameDriver(team_count=None, lesson=lesson)
    if not game.workshop.bag.cards:
        game.send(HOST, c.TakeBag("classroom"))
    game.run_pending_jobs()
    game.send(HOST, c.StartRun())
    game.play_to_end()
    game.send(HOST, c.Begin("predict"))
    game.send(HOST, c.Begin("train"))
    game.run_pending_jobs()
    agenda, exercise_setup = game.get_section(HOST, v.AgendaView), game.get_section(HOST, v.LabView)
    assert (game.workshop.runs, exercise_setup.armed) == ({}, ())
    assert ((exercise_setup.considered,), bool(exercise_setup.preview.suggested)) == (
        agenda.steps[agenda.place].exercises,
        True,
    )
    [suggested_estimate] = [
        estimate
        for estimate in exercise_setup.preview.prospects
        if estimate.dose == exercise_setup.preview.suggested
    ]
    assert suggested_estimate.rounds > 1
    assert [step.activity for step in agenda.steps[-2:]] == ["inquiry", "debrief"]


def test_returning_to_earlier_step_keeps_its_run():
    game = GameDriver(team_count=None, lesson="bias")
    game.run_pending_jobs()
    for command in (c.StartRun(), c.EndRun(1), c.Begin("predict"), c.Begin("train", 2)):
        game.send(HOST, command)
    assert (list(game.workshop.runs), game.get_section(HOST, v.AgendaView).place) == ([1], 2)
    assert game.try_command(HOST, c.Begin("train", 3)) == "gone"


def test_labour_lesson_takes_about_fifty_minutes():
    steps = GameDriver(team_count=None, lesson="labour").get_section(HOST, v.AgendaView).steps
    assert 45 <= sum(step.minutes for step in steps) <= 55
