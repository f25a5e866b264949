"""Sections that list every seat or team are sent in pages, so that a change resends only its own page."""

from perceptron_protocol.types import TaggedStruct
from perceptron_protocol.views.room import RosterView
from perceptron_protocol.views.training import ProgressView, QuietView

PagedSection = RosterView | QuietView | ProgressView


class PageView(TaggedStruct, frozen=True, tag="page"):
    """A page of a section, with `index` 1 or higher. Page 0 is sent without this wrapper.

    It replaces the previous page with the same index, section type and run.
    """

    index: int
    section: PagedSection
