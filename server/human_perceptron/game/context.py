"""The context that a command handler receives, the roles that may send a command, and refusals."""

from collections.abc import Callable, Iterable, Mapping, Set
from typing import Any, Literal, TypeVar

from msgspec import Struct

from human_perceptron.features.room.state import Roster
from human_perceptron.game.events import Event
from human_perceptron.game.reducers import ReducerTable
from human_perceptron.game.stored import Activity
from human_perceptron.game.workshop import Workshop
from perceptron_protocol.ids import SeatId
from perceptron_protocol.refusals import Refusal, RefusalCode

K = TypeVar("K")
V = TypeVar("V")
Role = Literal["host", "projector", "visitor", "player", "oracle"]
# For each activity that has a hook, the function that returns its opening events or refuses to open it.
EntryHooks = dict[Activity, Callable[[Workshop], list[Event]]]


class Actor(Struct, frozen=True):
    """The identity behind a connection. `id` is a guest's token hash, or a bot's seat id.

    The field names are part of the messages between nodes.
    """

    kind: Literal["host", "projector", "guest", "bot"]
    id: str = ""

    def resolve_role(self, roster: Roster) -> tuple[Role, SeatId | None]:
        """Return the actor's role in `roster`, and its seat id if it has a seat."""
        if self.kind == "host" or self.kind == "projector":
            return self.kind, None
        seat_id = roster.seat_by_token_hash.get(self.id) if self.kind == "guest" else SeatId(int(self.id))
        if not isinstance(seat_id, int) or seat_id not in roster.seats:
            return "visitor", None
        return "oracle" if seat_id == roster.oracle_seat_id else "player", seat_id


class CommandContext(Struct, frozen=True):
    """The workshop that a command applies to, and the sender's identity.

    `present_seats` are connected now or were within the presence timeout. `transient_seats` disconnected
    right after joining, and never sent another command.
    """

    workshop: Workshop
    present_seats: frozenset[SeatId]
    actor: Actor
    role: Role
    seat_id: SeatId | None
    transient_seats: Set[SeatId]
    reducers: ReducerTable
    entry_hooks: EntryHooks

    def preview_events(self, events: Iterable[Event]) -> Workshop:
        """Return the workshop as it would be after `events`. Timestamps in the result are meaningless."""
        return self.reducers.evolve(self.workshop, events, 0)

    def require_activity(self, *activities: Activity) -> None:
        """Refuse unless the current activity is one of `activities`.

        During a pause, refuse all but the host.
        """
        if self.workshop.activity not in activities:
            raise RefusalError("out-of-turn")
        if self.workshop.paused_at is not None and self.role != "host":
            raise RefusalError("paused")


# For each command class, the roles that may send it and its handler.
CommandHandlers = dict[type, tuple[set[Role], Callable[[CommandContext, Any], list[Event]]]]

HOST: set[Role] = {"host"}
PLAYER: set[Role] = {"player"}
SEATED: set[Role] = {"player", "oracle"}
ORACLE_OR_HOST: set[Role] = {"oracle", "host"}


class RefusalError(Exception):
    """Raised by a handler to refuse its command. `decide` catches it, and returns `refusal` as a value."""

    def __init__(self, code: RefusalCode, detail: object = "") -> None:
        self.refusal = Refusal(code, str(detail))


def require_entry(entries: Mapping[K, V], key: K) -> V:
    """Return `entries[key]`, or refuse with "gone"."""
    if key not in entries:
        raise RefusalError("gone")
    return entries[key]
