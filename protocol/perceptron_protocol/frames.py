"""The frames of a connection.

A client's message is a frame or an array of frames; the server's is an array.
"""

from typing import Annotated, Literal

from msgspec import Meta

from perceptron_protocol.commands import Command
from perceptron_protocol.refusals import Refusal
from perceptron_protocol.types import Id, JoinCode, TaggedStruct
from perceptron_protocol.views import Section

PROTOCOL_VERSION = 1
# Players generate their own tokens, so the server requires a length that cannot be guessed.
MIN_PLAYER_TOKEN_LENGTH = 32


class Hello(TaggedStruct, frozen=True, tag="hello"):
    """The first frame that a client sends. It authenticates the connection, and does not create a seat.

    The role "desk" is the admin, who creates and deletes workshops. `code` is the workshop's join code.
    `token` is the host key or the admin token for the admin, and the host token for a host. A player
    generates a random token and stores it before joining, so that a lost reply cannot lose the seat. `sender`
    is a random id that stays the same across reconnections; with a request's id, it identifies a resent
    request.
    """

    role: Literal["desk", "host", "projector", "player"]
    sender: Annotated[str, Meta(min_length=1, max_length=32, pattern="^[ -~]*$")]
    code: JoinCode = ""
    token: Annotated[str, Meta(max_length=512)] = ""
    version: int = PROTOCOL_VERSION


class Request(TaggedStruct, frozen=True, tag="request"):
    """A command from a client, answered by `done` or `refused` with the same `id`.

    Ids increase. A sender waits for the reply to one request, and resends it after a reconnection, before it
    sends the next.
    """

    id: Id
    command: Command


class Ping(TaggedStruct, frozen=True, tag="ping"):
    """A keepalive from either side, answered by `pong`.

    The server sets `clock` to the workshop's clock, in ms.
    """

    clock: int | None = None


class Pong(TaggedStruct, frozen=True, tag="pong"):
    """The reply to `ping`. The server sets `clock` to the workshop's clock, in ms."""

    clock: int | None = None


class Reset(TaggedStruct, frozen=True, tag="reset"):
    """Tells the client to discard every section. All that it may now see follow in the same message.

    `clock` is the workshop's clock, in ms.
    """

    clock: int


class Done(TaggedStruct, frozen=True, tag="done"):
    """The reply to request `id`, once it is committed and the sections that it changed have been sent.

    `code` is the join code of the workshop that the request created, if any.
    """

    id: int
    code: str | None = None


class Refused(TaggedStruct, frozen=True, tag="refused"):
    """The reply to request `id` if it was refused and changed nothing.

    `id` is None if it could not be decoded.
    """

    id: int | None
    refusal: Refusal


class Bye(TaggedStruct, frozen=True, tag="bye"):
    """The server's last frame before it closes the connection.

    Repeating the hello at once would not succeed.
    """

    refusal: Refusal


ClientFrame = Hello | Request | Ping | Pong
ServerFrame = Reset | Done | Refused | Bye | Ping | Pong | Section
