"""The player bot's strategy for a ballot."""

from random import Random

from human_perceptron.bots.client import Client
from human_perceptron.bots.config import BotConfig
from perceptron_protocol import commands as c
from perceptron_protocol import views as v


def choose_vote(client: Client, config: BotConfig) -> c.Vote | None:
    """Return a random vote for the open ballot, or None if there is nothing to vote on.

    A bot team added by the host does not vote, because random votes would dilute those of human players.
    """
    ballot, vote_view, team_view = (
        client.get_section(v.BallotView).ballot,
        client.find_section(v.VoteView),
        client.find_section(v.TeamView),
    )
    if ballot is None or (team_view and team_view.team.bot) or (vote_view and vote_view.ballot == ballot.id):
        return None
    rng = Random(f"{config.seed}/{ballot.id}/{client.get_section(v.SeatView).seat}")
    return c.Vote(ballot.id, rng.randrange(len(ballot.options)))
