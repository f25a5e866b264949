"""The player bot's strategy for measuring: it measures showroom drawings, and labels them by size."""

import asyncio
from decimal import Decimal
from random import Random

from human_perceptron.bots.client import Client
from human_perceptron.bots.config import BotConfig
from human_perceptron.bots.strategies.drawing_measurement import measure_drawing
from human_perceptron.maths.decimals import format_decimal, round_half_up
from human_perceptron.maths.perceptron import CHAIR, TABLE, Label
from perceptron_protocol import commands as c
from perceptron_protocol import views as v

PIECES_PER_TEAM = 4


def guess_label(height: Decimal, area: Decimal, is_overall_height: bool = False) -> Label:
    """Label an object by fixed thresholds on `height` (m) and `area` (m²).

    Unusual furniture is mislabelled.
    """
    is_high = not is_overall_height and height > Decimal("0.6")
    return TABLE if is_high or area > Decimal("0.4") else CHAIR


def find_team_id_if_bot_at(client: Client, config: BotConfig, bot_index: int) -> int | None:
    """Return the bot's team id if the bot is at `bot_index` among that team's bots, else None."""
    team_view = client.find_section(v.TeamView)
    return (
        team_view.team.team
        if team_view and config.list_bot_seats(team_view)[bot_index] == client.get_section(v.SeatView).seat
        else None
    )


def choose_piece(client: Client, config: BotConfig) -> int | None:
    """Return the next piece to measure, or None. Only a team's first bot measures.

    Pieces that await a second team come first, then new pieces until the team has `PIECES_PER_TEAM`.
    """
    survey, team_id = client.get_section(v.SurveyView), find_team_id_if_bot_at(client, config, 0)
    if team_id is None or survey.measuring.where == "room":
        return None
    objects_by_piece = {
        measured_object.piece: measured_object
        for measured_object in survey.objects
        if measured_object.piece is not None
    }
    if survey.measuring.twice:
        for piece_number, measured_object in objects_by_piece.items():
            if (
                measured_object.status == "waiting"
                and len(measured_object.teams) == 1
                and team_id not in measured_object.teams
            ):
                return piece_number
    unmeasured_pieces = [
        piece_number for piece_number in range(1, survey.pieces + 1) if piece_number not in objects_by_piece
    ]
    measured_count = sum(team_id in measured_object.teams for measured_object in objects_by_piece.values())
    if not unmeasured_pieces or measured_count >= PIECES_PER_TEAM:
        return None
    return Random(f"{team_id}/{measured_count}").choice(unmeasured_pieces)


async def measure_piece(client: Client, piece_number: int, config: BotConfig) -> None:
    """Pick the showroom piece `piece_number`, measure its drawing, and submit the sizes."""
    await client.send_command(c.Pick(piece_number))
    piece_view, survey = client.get_section(v.EaselView), client.get_section(v.SurveyView)
    if piece_view.drawing is not None:
        await asyncio.sleep(3 * config.thinking_seconds)
        height, width, depth = (
            f"{size:.1f}" for size in measure_drawing(piece_view.drawing, survey.measuring.overall)
        )
        await client.send_command(c.Measure("cm", height, width, depth, piece_number, confirmed=True))


def find_unindexed_measurement(client: Client, config: BotConfig) -> v.Measurement | None:
    """Return a measurement that needs an index card, or None. Only a team's last bot writes the cards."""
    if find_team_id_if_bot_at(client, config, -1) is None:
        return None
    return next(iter(client.get_section(v.TrayView).measurements), None)


async def submit_index_card(client: Client, measurement: v.Measurement, config: BotConfig) -> None:
    """Submit the card for `measurement`: x is its height in metres, and y its area in square metres."""
    x = Decimal(measurement.sizes[0]) * Decimal(measurement.unit_m)
    y = Decimal(measurement.width_m) * Decimal(measurement.depth_m)
    label = guess_label(x, y, client.get_section(v.SurveyView).measuring.overall)
    await asyncio.sleep(config.thinking_seconds)
    await client.send_command(
        c.Index(
            measurement.object_id,
            label,
            format_decimal(round_half_up(x, 3)),
            format_decimal(round_half_up(y, 3)),
            confirmed=True,
        )
    )
