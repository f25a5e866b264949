"""Sections for the room's status, seats, teams, settings and chat.

The fields `seat`, `team` and `run` are ids.
"""

from msgspec import Struct

from perceptron_protocol.ids import RunId, SeatId, TeamId
from perceptron_protocol.types import Activity, PlayerJob, Settings, TaggedStruct


class RoomView(TaggedStruct, frozen=True, tag="room"):
    """To every client, including visitors: the workshop's status.

    `paused_at` is the timestamp at which the current pause began. An `unattended` pause is automatic, and
    ends when a person is present. `over` is true when the room has reached the workshop's closing part.
    `saveable` is true if players may download their team's report.
    """

    code: str
    title: str
    activity: Activity
    paused_at: int | None
    locked: bool
    over: bool
    saveable: bool
    unattended: bool


class SeatView(TaggedStruct, frozen=True, tag="seat"):
    """To one seat: its id, name and team. The oracle has no `team`.

    A `waiting` seat joined during a round, and is sent no worksheet and no chat until it is admitted.
    """

    seat: SeatId
    name: str
    team: TeamId | None
    waiting: bool


class ListedSeat(Struct, frozen=True):
    """A seat in a list. The oracle has no `team`."""

    seat: SeatId
    name: str
    team: TeamId | None


class ClaimView(TaggedStruct, frozen=True, tag="claim"):
    """To one visitor: their request for `seat`, whose id is `claim`.

    `declined` is true if the host refused their latest request.
    """

    claim: int
    seat: SeatId | None
    declined: bool


class ClaimableView(TaggedStruct, frozen=True, tag="claimable"):
    """To visitors who have sent `claim-seat`: the seats that can be claimed. Bots' seats are excluded."""

    seats: tuple[ListedSeat, ...]


class ArrivalsView(TaggedStruct, frozen=True, tag="arrivals"):
    """To the host: the latest `claims`, as (claim id, seat), and the oldest `waiting` seats."""

    claims: tuple[tuple[int, ListedSeat], ...]
    waiting: tuple[ListedSeat, ...]


class ControlsView(TaggedStruct, frozen=True, tag="controls"):
    """To the host: the workshop's settings."""

    settings: Settings


class FeedView(TaggedStruct, frozen=True, tag="feed"):
    """To the host: whether the MQTT feed is `on`. `topic` is None if the server has no broker."""

    on: bool
    topic: str | None


class ChatMessage(Struct, frozen=True):
    """A chat message to `team`. `seat` and `name` identify its author."""

    id: int
    team: TeamId
    seat: SeatId
    name: str
    text: str


class ChatView(TaggedStruct, frozen=True, tag="chat"):
    """To one team: its latest messages, oldest first. The host gets the latest messages of all teams."""

    messages: tuple[ChatMessage, ...]


class NoticeView(TaggedStruct, frozen=True, tag="notice"):
    """To the room: the host's notice, with empty `text` if none, and whether team `chat` is enabled."""

    id: int
    text: str
    chat: bool


class Member(Struct, frozen=True):
    """A seat and its assigned `jobs`.

    `may` has the jobs that it may do: those, and any that no present member has.
    """

    seat: SeatId
    name: str
    jobs: tuple[PlayerJob, ...]
    online: bool
    may: tuple[PlayerJob, ...]


class Team(Struct, frozen=True):
    """A team and its members.

    `run` is the id of the run that it is in, and `bot` is true if a bot plays it.
    """

    team: TeamId
    run: RunId | None
    bot: bool
    members: tuple[Member, ...]


class TeamView(TaggedStruct, frozen=True, tag="team"):
    """To one team: its own members."""

    team: Team


class RosterView(TaggedStruct, frozen=True, tag="roster"):
    """To watchers: every team, and the oracle if one is appointed. It is sent in pages."""

    teams: tuple[Team, ...]
    oracle: Member | None


RoomSection = (
    RoomView
    | SeatView
    | ClaimView
    | ClaimableView
    | ArrivalsView
    | ControlsView
    | FeedView
    | ChatView
    | NoticeView
    | TeamView
    | RosterView
)
