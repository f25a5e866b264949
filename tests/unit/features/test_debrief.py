"""The debrief summarizes the workshop's own runs, and omits what has not been revealed."""

from msgspec.structs import replace

from human_perceptron.game.events import MatchPrepared
from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from tests.support.exercise_scenarios import create_armed_game, play_armed_game, run_inquiry
from tests.support.game_driver import HOST, PROJECTOR, GameDriver


def test_debrief_counts_work_and_hides_undisclosed_errors():
    game = create_armed_game(("common-misprint", "2"), ("blind-oracle",))
    game.send(HOST, c.StartRun())
    game.play_to_end()
    game.send(HOST, c.Begin("debrief"))
    debrief = game.get_section(PROJECTOR, v.DebriefView).debrief
    assert debrief.errors == v.ErrorSummary(0, 0, 0, 0, None, (), (), sampled=False)
    assert (debrief.toil.rounds, debrief.toil.answers) == (
        len(game.run.settled_rounds),
        2 * len(game.run.settled_rounds),
    )
    assert {debrief.reduction.graph.cards[index].name for index in debrief.reduction.nearest} == {
        "school desk",
        "office chair",
    }
    run_inquiry(game)
    game.send(HOST, c.Begin("debrief"))
    errors = game.get_section(PROJECTOR, v.DebriefView).debrief.errors
    assert (errors.wrong, errors.agreed_wrong, errors.passed, errors.commonest) == (4, 2, 2, None)
    assert errors.experiments[0].exercises == ("common-misprint", "blind-oracle")


def test_debrief_reports_commonest_slip_and_misclassified_objects():
    game = create_armed_game()
    game.send(HOST, c.StartRun())
    game.play_to_end(lambda player, run: {"verdict": "own"} if player is game.players[0] else {})
    game.send(HOST, c.Begin("predict"))
    for object_id in range(1, 10):
        game.send(HOST, c.RevealObject(object_id))
        game.send(HOST, c.NextObject(object_id))
    game.send(HOST, c.Begin("debrief"))
    debrief = game.get_section(PROJECTOR, v.DebriefView).debrief
    assert (debrief.errors.commonest, debrief.errors.diverged) == (("no-correction", 4), 4)
    generalization = debrief.unforeseen
    assert (
        generalization.predicted,
        generalization.ordinary[1],
        generalization.odd[1],
        generalization.swans,
    ) == (
        True,
        4,
        3,
        2,
    )
    assert [misclassified_object.label for misclassified_object in generalization.strangers[:2]] == [0, 0]


def test_debrief_reports_each_tampered_team_separately():
    game = play_armed_game(("wrong-labels", "3", 1), ("bad-ruler", "3.28", 2))
    run_inquiry(game)
    game.send(HOST, c.Begin("debrief"))
    experiments = game.get_section(PROJECTOR, v.DebriefView).debrief.errors.experiments
    assert [experiment.exercises for experiment in experiments] == [("wrong-labels",), ("bad-ruler",)]


def test_debrief_counts_slips_of_one_team_despite_misprint_for_another():
    game = create_armed_game(("misprint", "4", 1))
    game.send(HOST, c.StartRun())
    game.play_to_end(lambda player, run: {"verdict": "own"} if player is game.players[1] else {})
    game.send(HOST, c.Begin("debrief"))
    assert game.get_section(PROJECTOR, v.DebriefView).debrief.errors.commonest == ("no-correction", 4)


def test_debrief_does_not_leak_unrevealed_match_test():
    game = GameDriver()
    game.send(HOST, c.Begin("match"))
    game.run_pending_jobs()
    for command in (c.StartMatch(), c.JudgeMatch(), c.Begin("debrief")):
        game.send(HOST, command)
    frames_before, match = game.render_frames(PROJECTOR), game.workshop.match
    altered_test = (
        tuple(replace(test_object, label=-test_object.label) for test_object in match.config.test[:3])
        + match.config.test[3:]
    )
    game.apply_events([MatchPrepared(replace(match.config, test=altered_test))])
    assert game.render_frames(PROJECTOR) == frames_before


def test_debrief_includes_every_market():
    game = GameDriver().start_training()
    for command in (c.EndRun(1), c.Begin("piecework")):
        game.send(HOST, command)
    last_wages = []
    for offer_count in (1, 3):
        game.send(HOST, c.OpenMarket())
        for _ in range(offer_count):
            game.advance_clock(6000)
        game.send(HOST, c.CloseMarket())
        last_wages.append(game.get_section(HOST, v.MarketView).figures.last)
    game.send(HOST, c.Begin("debrief"))
    markets = game.get_section(HOST, v.DebriefView).debrief.toil.markets
    assert [market.last for market in markets] == last_wages == [115, 153]
