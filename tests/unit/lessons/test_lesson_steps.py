"""Every key of a lesson applies at every position in the agenda, and each step keeps its own results."""

import pytest
from msgspec.structs import replace

from human_perceptron.features.training.state import WorkingStage
from perceptron_protocol import commands as c
from perceptron_protocol import limits
from perceptron_protocol import views as v
from perceptron_protocol.types import MeasurementSettings, Settings
from tests.integration.docs.manual import DOCS_DIRECTORY
from tests.support.exercise_scenarios import run_inquiry
from tests.support.game_driver import HOST, PROJECTOR, GameDriver

PRECEDING_STEPS = [
    (),
    ("welcome",),
    ("welcome", "introduce"),
    ("train",),
    ("match",),
    ("train", "conclude", "match"),
]
SETTINGS_TOML = """
[room]
teams = 3
team_size = 1
bots = 1
slip_rate = 0.5
scores = false
chat = false
[measuring]
where = "showroom"
overall = true
twice = true
tolerance = 7
[training]
bag = "cafe"
corrections = 3
timer = 90
quorum = 75
oracle_delay = 2
draw_delay = "host"
confirm_moves = true
"""


def build_lesson_file(*steps, settings='[training]\nbag = "classroom"\n'):
    """Return a lesson's TOML. Each of `steps` is an activity, then optionally a space and more TOML."""
    agenda_tables = (
        f'[[agenda]]\nminutes = 7\nactivity = "{activity}"\n{extra_toml}\n'
        for activity, _, extra_toml in (step.partition(" ") for step in steps)
    )
    return f'title = "Test"\n{settings}{"".join(agenda_tables)}'


def enter_step(game, index):
    game.send(HOST, c.Begin(game.workshop.lesson.steps[index].activity, index))
    game.run_pending_jobs()


def finish_step(game):
    """Start the current step's run or match, and end it immediately."""
    if game.workshop.activity == "train":
        game.send(HOST, c.StartRun())
        game.send(HOST, c.EndRun(max(game.workshop.runs)))
    elif game.workshop.activity == "match":
        for command in (c.StartMatch(), c.JudgeMatch(), c.ShowTests(99)):
            game.send(HOST, command)


def create_game_at_last_step(*steps, player_count=2, **options):
    """Create a game whose lesson has `steps`, finish all but the last step, and enter that one."""
    game = GameDriver(
        team_count=None, player_count=player_count, lesson_file=build_lesson_file(*steps, **options)
    )
    for index in range(len(steps) - 1):
        enter_step(game, index)
        finish_step(game)
    enter_step(game, len(steps) - 1)
    return game


def get_latest_run(game):
    return game.workshop.runs[max(game.workshop.runs)]


@pytest.mark.parametrize("preceding_steps", PRECEDING_STEPS, ids=str)
@pytest.mark.parametrize("draws", ["planned", "original"])
def test_training_step_keys_apply(preceding_steps, draws):
    step = 'train corrections = 2\nexercises = ["bad-ruler"]\nnotes = "Go on"'
    game = create_game_at_last_step(
        *preceding_steps, step, settings=f'[training]\nbag = "classroom"\ndraws = "{draws}"\n'
    )
    agenda = game.get_section(HOST, v.AgendaView)
    assert agenda.steps[agenda.place] == v.LessonStep("train", 7, "Go on", ("bad-ruler",))
    assert agenda.ends_at == 7 * 60_000 * (1 + sum(name != "welcome" for name in preceding_steps))
    assert game.get_section(HOST, v.LabView).considered == "bad-ruler"
    game.send(HOST, c.StartRun())
    assert get_latest_run(game).config.plan.corrections == 2


@pytest.mark.parametrize("preceding_steps", [*PRECEDING_STEPS, ("train corrections = 2",)], ids=str)
@pytest.mark.parametrize("draws", ["planned", "original"])
def test_match_step_keys_apply(preceding_steps, draws):
    settings = f'[training]\nbag = "classroom"\ndraws = "{draws}"\ncorrections = 3\n'
    game = create_game_at_last_step(*preceding_steps, 'match exercises = ["misprint"]', settings=settings)
    match = game.get_section(HOST, v.MatchView).match
    assert (match.phase, match.budget, game.get_section(HOST, v.LabView).considered) == (
        "choosing",
        3,
        "misprint",
    )


@pytest.mark.parametrize("preceding_steps", PRECEDING_STEPS, ids=str)
def test_lesson_level_keys_apply(preceding_steps):
    game = create_game_at_last_step(*preceding_steps, "train", player_count=4, settings=SETTINGS_TOML)
    game.send(HOST, c.StartRun())
    assert game.get_section(HOST, v.ControlsView).settings == Settings(90, 2, None, True, 75, False, False)
    assert game.get_section(HOST, v.SurveyView).measuring == MeasurementSettings("showroom", True, True, 7)
    assert [team.slip_rate for team in game.workshop.roster.teams.values()] == [None, None, None, 0.5, None]
    config = get_latest_run(game).config
    assert (config.cards[0].name, config.plan.corrections) == ("bistro chair", 3)


def test_every_documented_key_is_tested():
    rows = (
        line.split("|")[1]
        for line in (DOCS_DIRECTORY / "lessons.md").read_text().splitlines()
        if line.startswith("| `")
    )
    documented_keys = {key.strip(" `").rpartition(".")[2] for row in rows for key in row.split(",")}
    tested_keys = {line.partition(" = ")[0] for line in SETTINGS_TOML.splitlines() if " = " in line}
    assert documented_keys == tested_keys | {"activity", "minutes", "notes", "exercises", "draws"}


def test_correction_count_follows_step_in_any_navigation_order():
    game = GameDriver(
        lesson_file=build_lesson_file("welcome", "train corrections = 2", "train corrections = 4", "train")
    )
    game.run_pending_jobs()
    game.send(HOST, c.StartRun())
    game.send(HOST, c.EndRun(1))
    correction_counts = [game.run.config.plan.corrections]
    for index in (3, 1, 2):
        enter_step(game, index)
        correction_counts.append(game.get_section(HOST, v.SetupView).corrections)
    assert correction_counts == [2, 4, 2, 4]


def test_lesson_stored_in_format_1_applies_step_corrections_on_entry():
    game = GameDriver(lesson_file=build_lesson_file("welcome", "train corrections = 2"))
    game.send(HOST, c.PlanFor(4))
    game.workshop = replace(game.workshop, lesson=replace(game.workshop.lesson, corrections=None))
    for index in (1, 0):
        enter_step(game, index)
        assert game.get_section(HOST, v.SetupView).corrections == 2


def test_host_correction_count_survives_unscheduled_activity():
    game = create_game_at_last_step("welcome", "train corrections = 2")
    for command in (c.PlanFor(5), c.Begin("captcha"), c.Begin("welcome"), c.Begin("train")):
        game.send(HOST, command)
    assert game.get_section(HOST, v.SetupView).corrections == 5


def test_each_match_step_keeps_separate_match():
    game = create_game_at_last_step("match", "conclude", "match")
    assert game.get_section(PROJECTOR, v.MatchView).match.phase == "choosing"
    finish_step(game)
    second_view = game.get_section(PROJECTOR, v.MatchView)
    enter_step(game, 0)
    first_view = game.get_section(PROJECTOR, v.MatchView)
    assert (
        first_view.match.phase,
        first_view != second_view,
        game.get_section(PROJECTOR, v.ScoreboardView).games,
    ) == (
        "over",
        True,
        2,
    )
    enter_step(game, 1)
    assert game.workshop.machine_run.run in game.workshop.match.run_ids.values()
    enter_step(game, 2)
    assert game.get_section(PROJECTOR, v.MatchView) == second_view


def test_each_step_keeps_its_inquiry_and_debrief_includes_all():
    exercise_names = ["bad-ruler", "wrong-labels", "wrong-unit", "skewed-sample"]
    game = GameDriver(lesson_file=build_lesson_file(*["train corrections = 2", "inquiry"] * 4, "debrief"))
    for index, name in enumerate(exercise_names):
        enter_step(game, 2 * index)
        game.send(HOST, c.Arm(name, "0.5" if name == "skewed-sample" else "2"))
        finish_step(game)
        # The host leaves the step before the analysis job has run.
        game.send(HOST, c.Begin("inquiry", 2 * index + 1))
        game.send(HOST, c.CloseBallot(index + 1))
    for index in (1, 0, 3, 2):
        enter_step(game, 2 * index + 1)
        assert [entry.exercise for entry in run_inquiry(game).exercises] == [exercise_names[index]]
    enter_step(game, 8)
    experiments = game.get_section(PROJECTOR, v.DebriefView).debrief.errors.experiments
    assert [experiment.exercises for experiment in experiments] == [(name,) for name in exercise_names]


def test_returning_to_welcome_resets_agenda_clock():
    game = create_game_at_last_step("welcome", "introduce")
    game.advance_clock(86_400_000)
    enter_step(game, 0)
    assert game.get_section(HOST, v.AgendaView).ends_at is None
    enter_step(game, 1)
    assert game.get_section(HOST, v.AgendaView).ends_at == game.now_ms + 7 * 60_000


@pytest.mark.parametrize("last_activity", ["predict", "inquiry", "captcha"])
def test_team_report_is_available_at_any_last_step(last_activity):
    room_view = create_game_at_last_step("train", last_activity).get_section(PROJECTOR, v.RoomView)
    assert (room_view.over, room_view.saveable) == (True, True)


def test_match_with_too_many_teams_is_refused_before_bags_are_chosen():
    game = GameDriver(player_count=limits.MAX_MATCH_TEAMS + 2, lesson="lecture")
    assert game.try_command(HOST, c.Begin("match")) == "too-many-match-teams"
    for seat in (1, 2):
        game.send(HOST, c.RemovePlayer(seat))
    for command in (c.RemoveAbsent(), c.Begin("match")):
        game.send(HOST, command)
    game.add_player()
    game.run_pending_jobs()
    game.send(HOST, c.StartMatch())
    assert [type(run.stage) for run in game.workshop.runs.values()] == [WorkingStage] * limits.MAX_MATCH_TEAMS
