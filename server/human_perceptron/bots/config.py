"""The parameters of player bots."""

from typing import NamedTuple

from perceptron_protocol.views import TeamView


class BotConfig(NamedTuple):
    """The parameters that all bots of a team share, so that they reach the same answer, slips included.

    The team may have human players too. Bots divide the work only among `bot_seat_ids`.
    """

    seed: int
    slip_rate: float
    thinking_seconds: float
    bot_seat_ids: frozenset[int]

    def list_bot_seats(self, team_view: TeamView) -> list[int]:
        """Return the seat ids of the bots in `team`, in the team's order."""
        return [member.seat for member in team_view.team.members if member.seat in self.bot_seat_ids]
