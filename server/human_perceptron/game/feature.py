"""What a feature contributes to the game. `features/registry.py` lists the features."""

from collections.abc import Callable, Iterable
from enum import IntEnum

from msgspec import Struct, field

from human_perceptron.game.context import CommandHandlers, EntryHooks
from human_perceptron.game.events import Event
from human_perceptron.game.jobs import BackgroundJob
from human_perceptron.game.reducers import ReducerTable
from human_perceptron.game.workshop import Workshop
from human_perceptron.views.audiences import Renderer
from perceptron_protocol.ids import SeatId
from perceptron_protocol.views import BackgroundJobKind

JobFinder = Callable[[Workshop], Iterable[BackgroundJob]]
# Given the workshop, the seats that are present and the time in ms, returns the events that are due.
AutomaticStep = Callable[[Workshop, frozenset[SeatId], int], list[Event]]


class Priority(IntEnum):
    """The order of hooks across features. Hooks of equal priority run in the registry's order."""

    HIGH = 0
    NORMAL = 1
    LOW = 2


class Feature(Struct, frozen=True, kw_only=True):
    """A feature's handlers, reducers, hooks and renderers. All are optional, synchronous and free of I/O."""

    command_handlers: CommandHandlers = {}
    reducers: ReducerTable = field(default_factory=ReducerTable)
    entry_hooks: EntryHooks = {}
    automatic_steps: dict[Priority, AutomaticStep] = {}
    # Given the workshop and the seats that are present, returns the time at which a step is next due.
    find_deadline: Callable[[Workshop, frozenset[SeatId]], int | None] | None = None
    # Given the workshop and a pause's length in ms, moves the feature's timestamps later by that length.
    shift_timers: Callable[[Workshop, int], Workshop] | None = None
    job_finders: dict[Priority, JobFinder] = {}
    # For each job class, the name under which the host is told of its failure.
    job_kinds: dict[type, BackgroundJobKind] = {}
    renderers: tuple[Renderer, ...] = ()
    # These get only the changed entries of their first slice, so their cost does not grow with the room.
    incremental_renderers: tuple[Renderer, ...] = ()
