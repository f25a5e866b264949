"""Events about the workshop's settings, teams, seats and chat."""

from human_perceptron.features.agenda.records import Lesson
from human_perceptron.features.room.records import PlayerJob, Settings
from human_perceptron.game.stored import StoredStruct
from perceptron_protocol.ids import RunId, SeatId, TeamId


class WorkshopOpened(StoredStruct, frozen=True, tag="opened"):
    title: str
    seed: int
    lesson: Lesson | None = None


class SettingsChanged(StoredStruct, frozen=True, tag="configured"):
    settings: Settings


class Paused(StoredStruct, frozen=True, tag="paused"):
    """An `automatic` pause lasts while no person is present. A second `Paused` makes it the host's pause."""

    automatic: bool = False


class Resumed(StoredStruct, frozen=True, tag="resumed"):
    pass


class RoomLocked(StoredStruct, frozen=True, tag="locked"):
    locked: bool


class FeedSwitched(StoredStruct, frozen=True, tag="feed-switched"):
    on: bool


class TeamAdded(StoredStruct, frozen=True, tag="team-added"):
    """The new team joins the active `run`, if there is one. Only a bot team has a `slip_rate`."""

    team: TeamId
    run: RunId | None = None
    slip_rate: float | None = None


class TeamRemoved(StoredStruct, frozen=True, tag="team-removed"):
    team: TeamId


class SeatAdded(StoredStruct, frozen=True, tag="seated"):
    """A player or a bot takes a new seat.

    `token` is the hash of the player's token, or None for a bot. `second` is the second half of a paired
    team. A `waiting` seat gets no worksheet in the current round.
    """

    seat: SeatId
    team: TeamId
    jobs: tuple[PlayerJob, ...]
    token: str | None = None
    second: bool = False
    waiting: bool = False


class SeatMoved(StoredStruct, frozen=True, tag="reseated"):
    """With `team` None, the seat becomes the oracle. `second` is the second half of a paired team."""

    seat: SeatId
    team: TeamId | None
    second: bool = False


class JobsAssigned(StoredStruct, frozen=True, tag="jobs-assigned"):
    seat: SeatId
    jobs: tuple[PlayerJob, ...]


class SeatRemoved(StoredStruct, frozen=True, tag="unseated"):
    """With `may_rejoin`, the seat's token is forgotten instead of being refused from then on."""

    seat: SeatId
    may_rejoin: bool = False


class SeatAdmitted(StoredStruct, frozen=True, tag="admitted"):
    """A waiting seat gets its team's worksheet at once."""

    seat: SeatId


class SeatClaimed(StoredStruct, frozen=True, tag="seat-claimed"):
    """The visitor with this `token` asks for `seat` or, with None, for the list of seats."""

    id: int
    token: str
    seat: SeatId | None
    declined: bool = False


class SeatHandedOver(StoredStruct, frozen=True, tag="handed-over"):
    seat: SeatId
    token: str


class PlayerRenamed(StoredStruct, frozen=True):
    """The name is stored apart from the journal's rows, so that it can be erased. None erases it."""

    seat: SeatId
    name: str | None


class ChatMessageSent(StoredStruct, frozen=True, tag="said"):
    """A message to `team` or, with `team` and `seat` 0, the host's notice to the room.

    `text` is stored apart from the journal's rows, so that it can be erased.
    """

    id: int
    team: TeamId
    seat: SeatId
    text: str = ""


RoomEvent = (
    WorkshopOpened
    | SettingsChanged
    | Paused
    | Resumed
    | RoomLocked
    | FeedSwitched
    | TeamAdded
    | TeamRemoved
    | SeatAdded
    | SeatMoved
    | JobsAssigned
    | SeatRemoved
    | SeatAdmitted
    | SeatClaimed
    | SeatHandedOver
    | ChatMessageSent
)
