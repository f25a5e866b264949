"""The command that navigates the debrief."""

from typing import Annotated

from msgspec import Meta

from perceptron_protocol.types import TaggedStruct


class ShowTheme(TaggedStruct, frozen=True, tag="show-theme"):
    """Host: show the debrief page with index `theme`."""

    theme: Annotated[int, Meta(ge=0, le=3)]


DebriefCommand = ShowTheme
