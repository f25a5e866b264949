"""Every name in the report templates resolves, which mypy cannot check.

The templates are compiled with a probe around each reference, and rendered for scenarios that reach every
branch. A probe raises an error for a stale name, and the test fails if any probe did not run. After adding
a branch to a template, extend a scenario here so that it takes that branch.
"""

import inspect

from jinja2 import BaseLoader, Undefined, UndefinedError, nodes
from jinja2.filters import make_attrgetter
from jinja2.visitor import NodeTransformer

from human_perceptron.features.match import setup as match_setup
from human_perceptron.reports import html
from human_perceptron.reports.jobs import export_team_report, export_workshop
from human_perceptron.reports.options import ExportOptions
from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from perceptron_protocol.types import MeasurementSettings
from tests.support import game_driver
from tests.support.game_driver import HOST
from tests.support.journal_builder import JournalBuilder

# For each Jinja filter that takes an attribute path positionally, the index of that argument.
PATH_INDEX_BY_FILTER = {
    "groupby": 0,
    "rejectattr": 0,
    "selectattr": 0,
    "sum": 0,
    "join": 1,
    "max": 1,
    "min": 1,
    "unique": 1,
    "sort": 2,
}
WRONG_ANSWER = {"verdict": "wrong", "a": "9", "b": "9", "c": "9", "d": "9"}


def find_attribute_path(filter_node):
    """Return the node of the attribute path that `filter_node` is given, or None."""
    index = PATH_INDEX_BY_FILTER.get(filter_node.name)
    if index is not None and index < len(filter_node.args):
        return filter_node.args[index]
    return next((keyword.value for keyword in filter_node.kwargs if keyword.key == "attribute"), None)


class ProbingLoader(BaseLoader, NodeTransformer):
    """Loads templates with a probe around each variable, attribute, subscript and attribute path.

    Its `environment` is the reports' environment, with the templates of `source_loader`.
    """

    def __init__(self, source_loader):
        self.source_loader = source_loader
        self.environment = html._environment.overlay(loader=self, cache_size=-1)
        self.environment.filters = self.environment.filters | {
            "probe_value": self.probe_value,
            "probe_items": self.probe_items,
        }
        self.probe_descriptions = []
        self.executed_probe_ids = set()

    def load(self, environment, name, globals=None):
        source, _, _ = self.source_loader.get_source(environment, name)
        tree = self.insert_probes(environment.parse(source), name).set_environment(environment)
        return environment.template_class.from_code(environment, environment.compile(tree, name), globals)

    def insert_probes(self, node, template_name, is_called=False):
        """Return `node` with probes inserted. `is_called` is true if it is the callee of a call."""

        def insert_probe(filter_name, input_node, reference, argument_node):
            arguments = [nodes.Const(len(self.probe_descriptions)), argument_node]
            self.probe_descriptions.append(f"{template_name}:{node.lineno}: {reference}")
            return nodes.Filter(input_node, filter_name, arguments, [], None, None, lineno=node.lineno)

        if isinstance(node, nodes.Call):
            callee, node.node = node.node, nodes.Const(None)
            self.generic_visit(node, template_name)
            node.node = self.insert_probes(callee, template_name, is_called=True)
            return node
        self.generic_visit(node, template_name)
        if isinstance(node, nodes.Name | nodes.Getattr | nodes.Getitem) and node.ctx == "load":
            reference = getattr(node, "name", None) or getattr(node, "attr", "[...]")
            return insert_probe("probe_value", node, reference, nodes.Const(is_called))
        if isinstance(node, nodes.Filter) and (path_node := find_attribute_path(node)):
            node.node = insert_probe("probe_items", node.node, f"{node.name}(...)", path_node)
        return node

    def probe_value(self, value, probe_id, is_called=False):
        """Record that the probe `probe_id` ran, and return `value`.

        A method that is not called is an error too: a stale `.count` on a named tuple finds `tuple.count`.
        """
        if isinstance(value, Undefined) or (inspect.isroutine(value) and not is_called):
            raise UndefinedError(f"{self.probe_descriptions[probe_id]} resolves to {value!r}")
        self.executed_probe_ids.add(probe_id)
        return value

    def probe_items(self, items, probe_id, path):
        """Probe the attribute `path` of each of `items`, and return them. An empty list proves nothing."""
        items = list(items)
        for item in items:
            self.probe_value(make_attrgetter(self.environment, path)(item), probe_id)
        return items

    def list_unexecuted_probes(self):
        """Return the description of each probe that has not run, in any template."""
        for name in self.source_loader.list_templates():
            self.environment.get_template(name)
        return [
            description
            for probe_id, description in enumerate(self.probe_descriptions)
            if probe_id not in self.executed_probe_ids
        ]


# Each scenario yields its game at every state that is to be rendered.


def play_measuring_and_training():
    """Cover an open dispute, chat, the oracle, a send-back, a machine run and two predictions."""
    game = JournalBuilder(corrections=2)
    yield game
    game.send(HOST, c.TakeBag("classroom"))
    game.send(HOST, c.SetAside(next(iter(game.workshop.bag.entries)), True))
    game.send(HOST, c.SetMeasuring(MeasurementSettings("both", overall=False, twice=True, tolerance=10)))
    game.send(HOST, c.Begin("collect"))
    game.send(game.players[0], c.Measure("cm", "44", "40", "45", name="Blue chair"))
    game.send(game.players[0], c.Index(1, -1, "0.44", "0.18"))
    game.send(game.players[1], c.Measure("cm", "52", "40", "45", object_id=1))
    game.send(game.players[1], c.Index(1, -1, "0.52", "0.18"))
    yield game
    game.send(HOST, c.Settle(1, -1, "0.44", "0.18"))
    game.send(HOST, c.Begin("train"))
    game.run_pending_jobs()
    game.send(HOST, c.StartRun())
    game.send(HOST, c.Say("a notice"))
    game.send(game.players[0], c.Say("a message"))
    game.submit_answer(game.players[0])
    game.submit_answer(game.players[1], **WRONG_ANSWER)
    assert game.try_round_command(c.Redo) is None
    yield game
    game.play_training(slip_rate=0.5)
    game.play_prediction()
    game.send(HOST, c.Begin("train"))
    game.send(HOST, c.CloseRun(1))
    game.run_pending_jobs()
    game.send(HOST, c.StartRun())
    game.send(HOST, c.CallMachine(2))
    game.run_pending_jobs()
    game.play_prediction(object_count=1)
    game.add_oracle()
    yield game


def play_degenerate_line():
    """Cover more teams than a heading lists, and a line that predicts no label."""
    game = JournalBuilder(team_count=13, player_count=13)
    for command in (c.TakeBag("classroom"), c.LayThread(("0", "0", "0"), "0.1"), c.StartRun(), c.EndRun(1)):
        game.send(HOST, command)
    game.play_prediction(object_count=1)
    yield game


def play_matches():
    """Cover a match that is judged early, and one that is played to its end by halves that disagree."""
    game = JournalBuilder(player_count=4)
    game.play_match()
    yield game
    game.send(HOST, c.Rematch())
    game.run_pending_jobs()
    game.send(HOST, c.StartMatch())
    run_id = game.workshop.match.run_ids[1]
    first_half, second_half = (player for player in game.players if game.get_team_id(player) == 1)
    game.submit_answer(first_half, run_id)
    game.submit_answer(second_half, run_id, **WRONG_ANSWER)
    assert game.try_round_command(c.Redo, run=run_id) is None
    game.play_to_end()
    if game.workshop.match.results is None:
        game.send(HOST, c.JudgeMatch())
    game.send(HOST, c.ShowTests(99))
    yield game


def play_labour_activities():
    """Cover the captcha, two piecework markets, the bill and the debrief."""
    game = JournalBuilder(corrections=2).start_training()
    game.play_to_end()
    game.send(HOST, c.Begin("captcha"))
    for command in (c.TryHold(2004), c.TryRhythm((400,) * 7), c.TryLine((0,) * 20)):
        game.send(game.players[0], command)
    game.send(HOST, c.Begin("piecework"))
    for _ in range(2):
        game.send(HOST, c.OpenMarket(6))
        game.advance_clock(6000)
        game.send(HOST, c.CloseMarket())
    game.send(HOST, c.Begin("debrief"))
    game.run_pending_jobs()
    yield game


def play_inquiries():
    """Cover inquiries into no exercise, into exercises for the room, and into one with a control run."""
    for exercises in ((), (c.Arm("misprint"), c.Arm("saboteur")), (c.Arm("wrong-labels", "3", 1),)):
        game = JournalBuilder(team_count=3, player_count=3, corrections=2)
        for command in exercises:
            game.send(HOST, command)
        game.start_training()
        game.play_to_end()
        game.send(HOST, c.Begin("inquiry"))
        while ballot := game.get_section(HOST, v.BallotView).ballot:
            game.send(game.players[0], c.Vote(ballot.id, 0))
            game.send(HOST, c.CloseBallot(ballot.id))
        game.run_pending_jobs()
        yield game


SCENARIOS = (
    play_measuring_and_training,
    play_degenerate_line,
    play_matches,
    play_labour_activities,
    play_inquiries,
)


def test_every_template_reference_resolves(monkeypatch):
    # Planning a match's start line takes seconds, and the fallback line is sufficient. The job cache is
    # replaced so that no other test receives such a match.
    monkeypatch.setattr(match_setup, "find_plan", lambda *_: None)
    monkeypatch.setattr(game_driver, "_job_results", {})
    loader = ProbingLoader(html._environment.loader)
    monkeypatch.setattr(html, "_environment", loader.environment)
    options = ExportOptions(names=True, chat=True)
    for play_scenario in SCENARIOS:
        for game in play_scenario():
            encoded_workshop = game.serialize_journal()
            export_workshop(options, encoded_workshop)
            export_team_report(options, 1, encoded_workshop)
    unexecuted_probes = loader.list_unexecuted_probes()
    assert not unexecuted_probes, "no scenario evaluates:\n" + "\n".join(unexecuted_probes)
