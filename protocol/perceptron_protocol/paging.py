"""Split a section into pages, and merge them again."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import cast

from msgspec.structs import replace

from perceptron_protocol.views import (
    Member,
    PagedSection,
    PageView,
    ProgressView,
    QuietView,
    RosterView,
    RunSection,
    Section,
    Team,
)

PAGE_SIZE = 16
# Seat ids are never reused, so page indices wrap around to keep the number of pages bounded.
PAGE_COUNT = 64


def _get_page_index(entry_id: int) -> int:
    return (abs(entry_id) - 1) // PAGE_SIZE % PAGE_COUNT


def _split_roster(roster: RosterView, indices: Iterable[int]) -> dict[int, PagedSection]:
    """Return the pages of `roster` by index. A team is on the page of its id and on each member's page."""
    teams_by_page = defaultdict[int, list[Team]](list, {index: [] for index in indices})
    for team in roster.teams:
        members_by_page = defaultdict[int, list[Member]](list, {_get_page_index(team.team): []})
        for member in team.members:
            members_by_page[_get_page_index(member.seat)].append(member)
        for index, page_members in members_by_page.items():
            teams_by_page[index].append(replace(team, members=tuple(page_members)))
    return {
        index: RosterView(tuple(page_teams), None if index else roster.oracle)
        for index, page_teams in teams_by_page.items()
    }


def split_section(section: PagedSection, previous_indices: Iterable[int] = ()) -> dict[int, PagedSection]:
    """Return the pages by index. Page 0 and those in `previous_indices` are included even if empty."""
    indices = [0, *previous_indices]
    if isinstance(section, RosterView):
        return _split_roster(section, indices)
    if isinstance(section, QuietView):
        entries = defaultdict[int, list[tuple[int, int]]](list, {index: [] for index in indices})
        for entry in section.since:
            entries[_get_page_index(entry[0])].append(entry)
        return {index: QuietView(tuple(page_entries)) for index, page_entries in entries.items()}
    columns = defaultdict[int, tuple[list[int], list[int]]](lambda: ([], []), {i: ([], []) for i in indices})
    for column, teams in enumerate((section.sealed, section.waiting)):
        for team in teams:
            columns[_get_page_index(team)][column].append(team)
    return {
        index: ProgressView(section.run, tuple(sealed), tuple(waiting))
        for index, (sealed, waiting) in columns.items()
    }


def _merge_rosters(pages: Sequence[RosterView]) -> RosterView:
    """Merge roster `pages` into one roster, with teams and members sorted by id."""
    teams_by_id: dict[int, Team] = {}
    for team in chain.from_iterable(page.teams for page in pages):
        members = team.members + (teams_by_id[team.team].members if team.team in teams_by_id else ())
        teams_by_id[team.team] = replace(team, members=tuple(sorted(members, key=lambda member: member.seat)))
    return replace(pages[0], teams=tuple(teams_by_id[team_id] for team_id in sorted(teams_by_id)))


def _merge_pages(pages: Sequence[Section]) -> Section:
    """Merge `pages`, which are of one type and sorted by index.

    Fields that are not lists come from page 0.
    """
    first_page = pages[0]
    if isinstance(first_page, RosterView):
        return _merge_rosters(cast(Sequence[RosterView], pages))
    field_names = ("since",) if isinstance(first_page, QuietView) else ("sealed", "waiting")
    merged_fields = {
        field_name: tuple(entry for page in pages for entry in getattr(page, field_name))
        for field_name in field_names
    }
    return replace(first_page, **merged_fields)


class SectionStore:
    """The latest sections that a client has received."""

    def __init__(self, sections: Iterable[Section] = ()) -> None:
        self._pages: dict[tuple[type, int | None], dict[int, Section]] = {}
        for section in sections:
            self.add_section(section)

    def __len__(self) -> int:
        return len(self._pages)

    def add_section(self, section: Section) -> None:
        """Store `section`, replacing the previous one with the same type, run and page index."""
        index, page = (section.index, section.section) if isinstance(section, PageView) else (0, section)
        key = type(page), page.run if isinstance(page, RunSection) else None
        self._pages.setdefault(key, {})[index] = page

    def get_section(self, section_type: type, run_id: int | None = None) -> Section | None:
        """Return the section of `section_type` and `run_id` with its pages merged, or None if absent."""
        pages = self._pages.get((section_type, run_id))
        if pages is None:
            return None
        return pages[0] if len(pages) == 1 else _merge_pages([pages[index] for index in sorted(pages)])
