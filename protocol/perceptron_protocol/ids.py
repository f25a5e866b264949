"""The types of the game's ids. They are plain integers at run time, on the wire and in the journal."""

from typing import NewType

SeatId = NewType("SeatId", int)
RunId = NewType("RunId", int)
# A team's first worksheet has the team's id, so a TeamId is also a WorksheetId. In a match, the worksheet of
# the team's second half has the negative of that id. Journals store this encoding.
WorksheetId = NewType("WorksheetId", int)
TeamId = NewType("TeamId", WorksheetId)

# Ids start at 1, so these match no seat and no team.
NO_SEAT = SeatId(0)
NO_TEAM = TeamId(WorksheetId(0))


def make_team_id(value: int) -> TeamId:
    return TeamId(WorksheetId(value))


def get_team_id(worksheet_id: WorksheetId) -> TeamId:
    """Return the id of the team that owns `worksheet_id`."""
    return TeamId(WorksheetId(abs(worksheet_id)))


def get_second_worksheet_id(team_id: TeamId) -> WorksheetId:
    """Return the id of the worksheet that the second half of `team_id` has in a match."""
    return WorksheetId(-team_id)
