"""Commands for seats, teams, settings and chat. The fields `seat`, `team` and `claim` are ids."""

from typing import Annotated

from msgspec import Meta

from perceptron_protocol.types import (
    BoundedSeatId,
    BoundedTeamId,
    Id,
    InputText,
    PlayerJob,
    Settings,
    TaggedStruct,
)


class Join(TaggedStruct, frozen=True, tag="join"):
    """Visitor: take a seat in the smallest team.

    An empty `name` is replaced by a generated one, and a name that is in use gets a suffix. If the team is
    working on a round, the seat is `waiting` until the reveal or `admit-player`.
    """

    name: InputText = ""


class ClaimSeat(TaggedStruct, frozen=True, tag="claim-seat"):
    """Visitor: ask the host for an existing `seat`, and receive the `claimable` section.

    With None, withdraw any request and receive only that section.
    """

    seat: BoundedSeatId | None = None


class AnswerClaim(TaggedStruct, frozen=True, tag="answer-claim"):
    """Host: answer a visitor's `claim`.

    If `accepted`, the seat moves from its former device to the visitor's.
    """

    claim: Id
    accepted: bool


class AdmitPlayer(TaggedStruct, frozen=True, tag="admit-player"):
    """Host: give a waiting `seat` its team's worksheet in the current round."""

    seat: BoundedSeatId


class RenameSelf(TaggedStruct, frozen=True, tag="rename-self"):
    """Seated: change the sender's name."""

    name: InputText


class Leave(TaggedStruct, frozen=True, tag="leave"):
    """Seated: give up the seat, which erases its name and messages. The sender becomes a visitor."""


class RemoveAbsent(TaggedStruct, frozen=True, tag="remove-absent"):
    """Host: remove the players who are not present, and the teams that are then empty.

    Those players may rejoin.
    """


class AddTeam(TaggedStruct, frozen=True, tag="add-team"):
    """Host: add a team. With a `slip_rate`, a bot plays it and gets that fraction of its answers wrong."""

    slip_rate: Annotated[float, Meta(ge=0, le=1)] | None = None


class RemoveTeam(TaggedStruct, frozen=True, tag="remove-team"):
    """Host: remove `team`, and move its players to the smallest of the other teams."""

    team: BoundedTeamId


class RenamePlayer(TaggedStruct, frozen=True, tag="rename-player"):
    """Host: change the name of `seat`."""

    seat: BoundedSeatId
    name: InputText


class MovePlayer(TaggedStruct, frozen=True, tag="move-player"):
    """Host: move `seat` to `team`."""

    seat: BoundedSeatId
    team: BoundedTeamId


class AssignJobs(TaggedStruct, frozen=True, tag="assign-jobs"):
    """Host: replace the jobs that `seat` has in its team."""

    seat: BoundedSeatId
    jobs: Annotated[tuple[PlayerJob, ...], Meta(max_length=3)]


class AppointOracle(TaggedStruct, frozen=True, tag="appoint-oracle"):
    """Host: make `seat` the oracle. The former oracle joins that seat's team.

    With None, the former oracle joins the smallest team, and rulings become automatic.
    """

    seat: BoundedSeatId | None


class RemovePlayer(TaggedStruct, frozen=True, tag="remove-player"):
    """Host: remove `seat` from the workshop."""

    seat: BoundedSeatId


class HandOver(TaggedStruct, frozen=True, tag="hand-over"):
    """Host: give `seat` to the device that now holds the seat `to`.

    The former device and `to` are dropped.
    """

    seat: BoundedSeatId
    to: BoundedSeatId


class Configure(TaggedStruct, frozen=True, tag="configure"):
    """Host: replace the workshop's settings."""

    settings: Settings


class Pause(TaggedStruct, frozen=True, tag="pause"):
    """Host: pause the workshop, or resume it if `paused` is false."""

    paused: bool


class Lock(TaggedStruct, frozen=True, tag="lock"):
    """Host: lock or unlock the room. A locked room gives no new seats; existing seats can still reconnect."""

    locked: bool


class SwitchFeed(TaggedStruct, frozen=True, tag="switch-feed"):
    """Host: start or stop publishing the workshop to the server's MQTT broker, if it has one."""

    on: bool


class Say(TaggedStruct, frozen=True, tag="say"):
    """Player or host: send a chat message.

    A player's goes to their team. The host's is a notice to everybody, which an empty `text` removes.
    """

    text: InputText


RoomCommand = (
    Join
    | ClaimSeat
    | AnswerClaim
    | AdmitPlayer
    | RenameSelf
    | Leave
    | RemoveAbsent
    | AddTeam
    | RemoveTeam
    | RenamePlayer
    | MovePlayer
    | AssignJobs
    | AppointOracle
    | RemovePlayer
    | HandOver
    | Configure
    | Pause
    | Lock
    | SwitchFeed
    | Say
)
