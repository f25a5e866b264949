"""The game's entry points. They dispatch to the registered features, and never await or do I/O."""

from collections.abc import Callable, Iterator, Set
from typing import TypeVar

from msgspec.structs import replace

from human_perceptron.features.registry import FEATURES
from human_perceptron.features.room import settings
from human_perceptron.game import events as e
from human_perceptron.game import validation
from human_perceptron.game.context import Actor, CommandContext, RefusalError
from human_perceptron.game.feature import Feature, Priority
from human_perceptron.game.jobs import BackgroundJob
from human_perceptron.game.reducers import ReducerTable
from human_perceptron.game.workshop import Workshop
from human_perceptron.lessons import loader
from perceptron_protocol import commands as c
from perceptron_protocol import limits
from perceptron_protocol.ids import SeatId, make_team_id
from perceptron_protocol.refusals import Refusal

K = TypeVar("K")
V = TypeVar("V")


def _merge_tables(get_table: Callable[[Feature], dict[K, V]]) -> dict[K, V]:
    return {key: value for feature in FEATURES for key, value in get_table(feature).items()}


def _sort_hooks(get_hooks: Callable[[Feature], dict[Priority, V]]) -> tuple[V, ...]:
    """Return all features' hooks of one kind by priority, and then in the registry's order."""
    return tuple(
        hooks[priority] for priority in Priority for hooks in map(get_hooks, FEATURES) if priority in hooks
    )


JOB_KINDS = _merge_tables(lambda feature: feature.job_kinds)
_COMMAND_HANDLERS = _merge_tables(lambda feature: feature.command_handlers)
_ENTRY_HOOKS = _merge_tables(lambda feature: feature.entry_hooks)
_REDUCERS = ReducerTable(_merge_tables(lambda feature: feature.reducers))
_AUTOMATIC_STEPS = _sort_hooks(lambda feature: feature.automatic_steps)
_JOB_FINDERS = _sort_hooks(lambda feature: feature.job_finders)
_DEADLINE_FINDERS = tuple(feature.find_deadline for feature in FEATURES if feature.find_deadline)

evolve = _REDUCERS.evolve


@_REDUCERS.register_reducer
def _apply_resumed(event: e.Resumed, workshop: Workshop, now_ms: int) -> Workshop:
    """End the pause, and move every feature's timestamps later by its length."""
    assert workshop.paused_at is not None
    pause_ms = now_ms - workshop.paused_at
    for feature in FEATURES:
        if feature.shift_timers is not None:
            workshop = feature.shift_timers(workshop, pause_ms)
    return replace(workshop, paused_at=None, is_unattended=False)


def open_workshop(command: c.CreateWorkshop, secret_seed: int) -> tuple[str, list[e.Event]] | Refusal:
    """Return a new workshop's listing title and first events. The lesson is applied as host commands."""
    try:
        title = command.title.strip() and validation.normalize_text(command.title, limits.MAX_TITLE_LENGTH)
        lesson_file = loader.select_lesson(command)
    except RefusalError as error:
        return error.refusal
    events: list[e.Event] = [
        e.WorkshopOpened(
            title, secret_seed if command.seed is None else command.seed, lesson_file.build_lesson()
        )
    ]
    team_count = command.teams or lesson_file.room.teams
    events += (e.TeamAdded(make_team_id(index + 1)) for index in range(team_count))
    for setup_command in lesson_file.iterate_setup_commands():
        result = decide(evolve(Workshop(), events, 0), Actor("host"), setup_command, frozenset())
        if isinstance(result, Refusal):
            return result
        events += result
    # Only the admin sees the listing's title. On the projector, a lesson's title could reveal its exercises.
    return title or lesson_file.title, events


def decide(
    workshop: Workshop,
    actor: Actor,
    command: c.Command,
    present_seats: frozenset[SeatId],
    transient_seats: Set[SeatId] = frozenset(),
) -> list[e.Event] | Refusal:
    """Validate `command` from `actor`, and return its events or a refusal. A no-op returns no events."""
    role, seat_id = actor.resolve_role(workshop.roster)
    allowed_roles, handler = _COMMAND_HANDLERS.get(type(command), (set(), None))
    if handler is None or role not in allowed_roles:
        return Refusal("not-allowed")
    try:
        context = CommandContext(
            workshop, present_seats, actor, role, seat_id, transient_seats, _REDUCERS, _ENTRY_HOOKS
        )
        return handler(context, command)
    except RefusalError as error:
        return error.refusal


def _list_due_events(workshop: Workshop, present_seats: frozenset[SeatId], now_ms: int) -> list[e.Event]:
    """Return the events of the first automatic step that is due. During a pause, only resuming can be due."""
    due_events = settings.list_automatic_pause_events(workshop, present_seats)
    if due_events or workshop.paused_at is not None:
        return due_events
    for list_due_events in _AUTOMATIC_STEPS:
        if due_events := list_due_events(workshop, present_seats, now_ms):
            return due_events
    return []


def advance_workshop(
    workshop: Workshop, present_seats: frozenset[SeatId], now_ms: int
) -> tuple[Workshop, list[e.Event]]:
    """Apply automatic steps, such as draws, reveals and rulings, until none is due.

    Return the resulting workshop and the events that were applied.
    """
    events: list[e.Event] = []
    while due_events := _list_due_events(workshop, present_seats, now_ms):
        events += due_events
        workshop = evolve(workshop, due_events, now_ms)
    return workshop, events


def find_next_deadline(workshop: Workshop, present_seats: frozenset[SeatId]) -> int | None:
    """Return the earliest time at which `advance_workshop` will have a step to apply, or None."""
    if workshop.paused_at is not None:
        return None
    deadlines = [find_deadline(workshop, present_seats) for find_deadline in _DEADLINE_FINDERS]
    return min((deadline for deadline in deadlines if deadline is not None), default=None)


def iterate_pending_jobs(workshop: Workshop) -> Iterator[BackgroundJob]:
    """Yield the background jobs whose results `workshop` requires, the most urgent first."""
    for find_jobs in _JOB_FINDERS:
        yield from find_jobs(workshop)
