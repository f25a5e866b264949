"""The section that lists a server's workshops."""

from msgspec import Struct

from perceptron_protocol.types import TaggedStruct


class ListedWorkshop(Struct, frozen=True):
    """A workshop in the admin's list. `created` is a Unix time in seconds, and `token` is the host token."""

    code: str
    title: str
    created: int
    token: str


class DeskView(TaggedStruct, frozen=True, tag="desk"):
    """To the admin: one `page`, from 0, of the server's workshops, newest first.

    `more` is true if another page follows. `token` is an admin token, which can replace the host key in a
    hello.
    """

    token: str
    page: int
    more: bool
    workshops: tuple[ListedWorkshop, ...]


AdminSection = DeskView
