"""Stateful property test of arbitrary command sequences on two concurrent runs.

After every step, the journal replays to the live state, incrementally updated views equal freshly rendered
views, and the host can finish the runs.
"""

from copy import copy
from typing import get_args

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from human_perceptron.features.exercises.effects.definitions import EXERCISE_DEFINITIONS
from human_perceptron.features.match.jobs import PrepareMatchJob
from human_perceptron.features.training import draw_order
from human_perceptron.features.training.state import (
    BetweenRoundsStage,
    FinishedStage,
    MachineStage,
    RevealedStage,
    WorkingStage,
)
from human_perceptron.game.context import Actor
from human_perceptron.game.engine import decide, iterate_pending_jobs
from human_perceptron.game.events import MatchPrepared
from human_perceptron.journal.base import JournalRow, StoredWorkshop
from human_perceptron.journal.serialization import serialize_events
from human_perceptron.views.audiences import list_audiences
from human_perceptron.views.section_cache import SectionCache
from perceptron_protocol import commands as c
from perceptron_protocol.types import Activity, ExerciseName, MeasurementSettings, Settings, Subject
from tests.support.game_driver import HOST, PROJECTOR, GameDriver, build_card_inputs, run_cached_job
from tests.support.journal_builder import replay_final_state

IDS = st.integers(1, 7)
NUMBER_TEXTS = st.sampled_from(["0", "1", "-1", "0.5", "-.25", "2,5", "", "x"])
LINES = st.tuples(NUMBER_TEXTS, NUMBER_TEXTS, NUMBER_TEXTS)
CARD_TUPLES = st.tuples(st.sampled_from([1, -1]), NUMBER_TEXTS, NUMBER_TEXTS).map(build_card_inputs)
DELAYS_SECONDS = st.sampled_from([0, 5])
EXERCISE_NAMES = st.sampled_from(get_args(ExerciseName))
INDICES = st.integers(0, 99)

ROOM_COMMANDS = st.one_of(
    st.builds(c.AddTeam, st.sampled_from([None, 0.5])),
    st.builds(c.RemoveTeam, IDS),
    st.builds(c.RenamePlayer, IDS, st.sampled_from(["", "a name"])),
    st.builds(c.MovePlayer, IDS, IDS),
    st.builds(c.AssignJobs, IDS, st.sampled_from([(), ("calculator",)])),
    st.builds(c.AppointOracle, st.none() | IDS),
    st.builds(c.RemovePlayer, IDS),
    st.builds(c.HandOver, IDS, IDS),
    st.builds(c.AdmitPlayer, IDS),
    st.builds(c.AnswerClaim, IDS, st.booleans()),
    st.just(c.RemoveAbsent()),
    st.builds(
        c.Configure,
        st.builds(
            Settings,
            st.sampled_from([None, 9]),
            DELAYS_SECONDS,
            st.none() | DELAYS_SECONDS,
            st.booleans(),
            st.sampled_from([None, 50]),
        ),
    ),
    st.builds(c.Pause, st.booleans()),
    st.builds(c.TakeBag, st.sampled_from(["classroom", "cafe"])),
    st.builds(c.DescribeBag, st.sampled_from([None, Subject("p", "n", "x", "y")])),
    st.builds(c.AddCards, CARD_TUPLES),
    st.builds(c.EditCard, IDS, CARD_TUPLES.map(lambda card_tuple: card_tuple[0])),
    st.builds(c.RemoveCards, st.tuples(IDS)),
    st.builds(c.LayThread, LINES, NUMBER_TEXTS, st.booleans()),
    st.builds(c.StartRun, st.none() | st.tuples(IDS), st.sampled_from([None, 2])),
    st.builds(c.EndRun, IDS),
    st.builds(c.CloseRun, IDS),
    st.builds(c.CallMachine, IDS),
    st.sampled_from([c.Rematch(), c.StartMatch(), c.JudgeMatch(), c.ShowTests(99), c.Say("to all")]),
    st.builds(c.PlanFor, st.sampled_from([None, 2])),
    st.builds(c.SetAside, st.integers(1, 20), st.booleans()),
    st.builds(
        c.SetMeasuring,
        st.builds(MeasurementSettings, st.just("both"), st.booleans(), st.booleans(), st.just(10)),
    ),
    st.builds(c.Settle, IDS, st.just(1), NUMBER_TEXTS, NUMBER_TEXTS),
    st.builds(c.DropObject, IDS),
    st.builds(c.RevealObject, IDS),
    st.builds(c.NextObject, IDS),
    st.builds(c.Scrub, IDS, st.booleans()),
    st.builds(c.Arm, EXERCISE_NAMES, st.sampled_from(["1", "0.5", "35"]), st.none() | IDS),
    st.builds(c.Consider, st.sampled_from([None, "bad-ruler", "misprint", "contested"]), st.none() | IDS),
    st.builds(c.Disarm, EXERCISE_NAMES),
    st.builds(c.CloseBallot, IDS),
    st.builds(c.ShowDose, IDS, st.none() | EXERCISE_NAMES, st.none() | IDS),
)
ROUND_COMMANDS = st.one_of(
    st.tuples(st.sampled_from([c.Seal, c.Unseal, c.Reveal, c.Redo, c.Skip, c.Draw, c.Rule]), st.just({})),
    st.tuples(st.just(c.Rule), st.fixed_dictionaries({"line": LINES, "confirmed": st.booleans()})),
    st.tuples(
        st.just(c.Write),
        st.fixed_dictionaries({"cell": st.sampled_from(["verdict", "a"]), "text": NUMBER_TEXTS}),
    ),
)


def select_option(options, index):
    """Return the element of `options` at `index`, modulo their count."""
    options = list(options)
    return options[index % len(options)]


class CommandSequenceMachine(RuleBasedStateMachine):
    """Sends arbitrary commands to one game. Most rules ignore refusals, which are a valid outcome."""

    @initialize(
        seed=st.integers(0, 20),
        corrections=st.sampled_from([None, 3]),
        exercise_names=st.lists(EXERCISE_NAMES, max_size=3),
    )
    def start_two_runs(self, seed, corrections, exercise_names):
        self.game = game = GameDriver(team_count=4, player_count=5, seed=seed, corrections=corrections)
        for name in exercise_names:
            game.send(HOST, c.Arm(name, str(EXERCISE_DEFINITIONS[name].doses[-1])))
        game.start_training(teams=(1, 2))
        game.send(HOST, c.PlanFor(None))
        game.send(HOST, c.TakeBag("cafe"))
        game.send(HOST, c.StartRun())
        self.actors = [HOST, PROJECTOR, game.add_oracle(), *game.players]
        self.section_cache = SectionCache("CODE")
        self.received_by_actor = {}

    @rule(command=ROOM_COMMANDS)
    def send_host_command(self, command):
        self.game.try_command(HOST, command)

    @rule(command=ROOM_COMMANDS)
    def send_command_and_pause_in_one_commit(self, command):
        for batched_command in (command, c.Pause(True)):
            events = decide(self.game.workshop, HOST, batched_command, self.game.present_seat_ids)
            if isinstance(events, list):
                self.game.apply_events(events)
        self.game.render_frames(HOST)
        self.game.send(HOST, c.Pause(False))

    @precondition(lambda self: len(self.game.history) > 40)
    @rule(activity=st.sampled_from(get_args(Activity)))
    def end_runs_and_begin_activity(self, activity):
        for run_id in self.game.workshop.runs:
            self.game.send(HOST, c.EndRun(run_id))
        self.game.try_command(HOST, c.Begin(activity))

    @precondition(lambda self: self.game.workshop.activity == "collect")
    @rule(
        actor_index=INDICES,
        piece=st.integers(1, 2),
        label=st.sampled_from([1, -1]),
        x=st.sampled_from(["0.5", "50"]),
    )
    def measure_and_index_piece(self, actor_index, piece, label, x):
        actor = select_option(self.actors, actor_index)
        for command in (c.Pick(piece), c.Measure("cm", "50", "50", "50", piece)):
            self.game.try_command(actor, command)
        for object_id in self.game.workshop.measurement_state.objects:
            self.game.try_command(actor, c.Index(object_id, label, x, "0.25", confirmed=True))

    @precondition(lambda self: self.game.workshop.prediction)
    @rule(actor_index=INDICES)
    def send_guess(self, actor_index):
        self.game.try_command(
            select_option(self.actors, actor_index),
            c.Guess(self.game.workshop.prediction.open_object_id or 0, 0, 1),
        )

    @rule(
        actor_index=INDICES,
        command=st.sampled_from(
            [
                c.Say("hello"),
                c.Choose(True, 1),
                c.Choose(True, 7),
                c.Choose(False, 1),
                c.Vote(1, 0),
                c.Vote(2, 1),
                c.Leave(),
                c.ClaimSeat(2),
                c.DiscardMeasurement(1),
            ]
        ),
    )
    def send_player_command(self, actor_index, command):
        self.game.try_command(select_option(self.actors, actor_index), command)

    @precondition(lambda self: len(self.game.history) > 60 and self.game.workshop.match is None)
    @rule()
    def start_match(self):
        self.end_runs_and_begin_activity("match")
        self.game.apply_events([MatchPrepared(run_cached_job(PrepareMatchJob(1, 3, False)).terms)])
        self.game.try_command(HOST, c.StartMatch())

    @rule()
    def complete_next_job(self):
        if job := next(iterate_pending_jobs(self.game.workshop), None):
            self.game.apply_events([run_cached_job(job)])
            self.game.advance_clock()

    @rule(name=st.sampled_from(["", "another name"]))
    def add_player(self, name):
        self.actors.append(Actor("guest", f"late {len(self.actors)}"))
        self.game.send(self.actors[-1], c.Join(name))

    @precondition(lambda self: self.game.workshop.runs)
    @rule(actor_index=st.just(0) | INDICES, run_index=INDICES, command=ROUND_COMMANDS)
    def send_round_command(self, actor_index, run_index, command):
        command_type, fields = command
        self.game.try_round_command(
            command_type,
            select_option(self.actors, actor_index),
            select_option(self.game.workshop.runs, run_index),
            **fields,
        )

    @precondition(lambda self: self.game.workshop.runs and self.game.workshop.paused_at is None)
    @rule(run_index=INDICES, slip_flags=st.lists(st.booleans(), min_size=1, max_size=3))
    def seal_answers(self, run_index, slip_flags):
        game = self.game
        run_id = select_option(game.workshop.runs, run_index)
        round_id, teams = game.workshop.runs[run_id].round_id, game.workshop.roster.list_run_teams(run_id)
        players = [
            actor for actor in self.actors if game.get_seat_id(actor) and game.get_team_id(actor) in teams
        ]
        for player, has_slip in zip(players, slip_flags, strict=False):
            can_write = game.try_command(player, c.Write(run_id, round_id, "score", "")) is None
            if can_write:
                game.submit_answer(
                    player, run_id, **({"verdict": "wrong", "a": "9", "b": "0", "c": "0"} if has_slip else {})
                )

    @precondition(lambda self: any(run.settled_rounds for run in self.game.workshop.runs.values()))
    @rule(run_index=INDICES)
    def undo_last_round(self, run_index):
        run_id, run = select_option(
            [pair for pair in self.game.workshop.runs.items() if pair[1].settled_rounds], run_index
        )
        assert self.game.try_command(HOST, c.Undo(run_id, run.settled_rounds[-1].id)) in (None, "out-of-turn")

    @rule(duration_ms=st.sampled_from([1, 6000, 60_000]), absent_seats=st.sets(IDS, max_size=3))
    def advance_time(self, duration_ms, absent_seats):
        self.game.absent_seat_ids = absent_seats
        self.game.advance_clock(duration_ms)

    @invariant()
    def check_replay_equals_live_state(self):
        rows, personal_data = [], {}
        for sequence, (at_ms, events) in enumerate(self.game.history, 1):
            serialized_events, extracted_data = serialize_events("CODE", events)
            rows.append(JournalRow("CODE", sequence, at_ms, None, None, serialized_events))
            for entry in extracted_data:
                personal_data = {
                    key: existing_entry
                    for key, existing_entry in personal_data.items()
                    if (entry.kind, entry.seat) != ("seat", existing_entry.seat)
                }
                personal_data[entry.kind, entry.id] = entry
        texts = {key: entry.text for key, entry in personal_data.items() if entry.text is not None}
        assert replay_final_state(StoredWorkshop(rows, texts)) == self.game.workshop

    @invariant()
    def check_incremental_views_equal_fresh_views(self):
        game = self.game
        changes = self.section_cache.render_changes(
            game.workshop, game.present_seat_ids, game.present_seat_ids
        )
        for actor in self.actors:
            audiences = list_audiences(actor, game.workshop)
            previous_audiences, frames = self.received_by_actor.get(actor, ((), {}))
            if previous_audiences != audiences:
                frames = self.section_cache.get_frames(audiences)
            for audience in audiences:
                frames |= changes.get(audience, {})
            self.received_by_actor[actor] = audiences, frames
            assert frames == game.render_frames(actor)

    @invariant()
    def check_host_can_finish_and_restart(self):
        game = copy(self.game)
        game.history = []
        game.send(HOST, c.Pause(False))
        for run_id in list(game.workshop.runs):
            # The host must be able to complete the current round, not only to end the run.
            pending_run = game.workshop.runs[run_id]
            if (
                isinstance(pending_run.stage, MachineStage)
                or draw_order.get_plan_status(pending_run) == "searching"
            ):
                for job in iterate_pending_jobs(game.workshop):
                    if getattr(job, "run_id", None) == run_id:
                        game.apply_events([run_cached_job(job)])
            settled_count = len(game.workshop.runs[run_id].settled_rounds)
            for stage, command in [
                (BetweenRoundsStage, c.Draw),
                (WorkingStage, c.Reveal),
                (RevealedStage, c.Skip),
            ]:
                if isinstance(game.workshop.runs[run_id].stage, stage):
                    assert game.try_round_command(command, run=run_id) is None
            run = game.workshop.runs[run_id]
            assert (
                isinstance(run.stage, FinishedStage | MachineStage) or len(run.settled_rounds) > settled_count
            )
            game.send(HOST, c.EndRun(run_id))
        game.advance_clock()
        game.send(HOST, c.Begin("welcome"))
        for run_id in list(game.workshop.runs):
            game.send(HOST, c.CloseRun(run_id))
        disarm_commands = [
            c.Disarm(exercise.name) for exercise in game.workshop.exercise_setup.armed_exercises
        ]
        for command in (*disarm_commands, c.TakeBag("cafe"), c.Begin("train"), c.PlanFor(None)):
            game.send(HOST, command)
        for object_id, measured_object in game.workshop.measurement_state.objects.items():
            if measured_object.status == "disputed":
                game.send(HOST, c.DropObject(object_id))
        game.start_training()
        assert [type(run.stage) for run in game.workshop.runs.values()] == [WorkingStage]


TestCommandSequences = CommandSequenceMachine.TestCase
TestCommandSequences.settings = settings(max_examples=60, stateful_step_count=50)
