"""The player bot's strategy for a match. Each team's first bot chooses the bag and rules on divergences."""

from random import Random

from human_perceptron.bots.client import Client
from human_perceptron.bots.config import BotConfig
from human_perceptron.bots.strategies.measuring import find_team_id_if_bot_at
from human_perceptron.bots.strategies.training import get_round_input
from human_perceptron.maths.perceptron import compute_next_line
from perceptron_protocol import commands as c
from perceptron_protocol import views as v

BAG_SIZE = 8


def choose_command(client: Client, config: BotConfig) -> c.Command | None:
    """Return the command that adds a piece to the bag or settles a divergence, or None."""
    match, team_id = client.get_section(v.MatchView).match, find_team_id_if_bot_at(client, config, 0)
    if match is None or team_id is None:
        return None
    if match.phase == "choosing":
        chosen_pieces = [card.piece for card in client.get_section(v.OwnBagView).chosen]
        available_pieces = [
            piece
            for piece in range(1, client.get_section(v.SurveyView).pieces + 1)
            if piece not in chosen_pieces
        ]
        rng = Random(f"{config.seed}/{team_id}/{len(chosen_pieces)}")
        if len(chosen_pieces) >= BAG_SIZE:
            return None
        return c.Choose(chosen=True, piece=rng.choice(available_pieces))
    round_view = client.find_section(v.RoundView, client.get_section(v.TeamView).team.run)
    if round_view is None or not isinstance(round_view.stage, v.Revealed):
        return None
    lines = [group.line for group in round_view.stage.comparison.groups]
    if not lines:
        return c.Redo(round_view.run, round_view.round)
    # Comparing the two halves' calculations finds the slip, unless both halves made one.
    exact_line = compute_next_line(*get_round_input(client, round_view)).format_coefficients()
    return c.Rule(round_view.run, round_view.round, exact_line if exact_line in lines else lines[0])
