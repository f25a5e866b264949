"""Handlers for the host's settings and for pauses."""

from human_perceptron.features.room.records import Settings
from human_perceptron.game import events as e
from human_perceptron.game.context import CommandContext
from human_perceptron.game.workshop import Workshop
from perceptron_protocol import commands as c
from perceptron_protocol.ids import SeatId


def handle_configure(context: CommandContext, command: c.Configure) -> list[e.Event]:
    """Convert the command's seconds to the stored milliseconds."""
    requested_settings = command.settings
    draw_delay_ms = (
        None if requested_settings.draw_delay is None else round(requested_settings.draw_delay * 1000)
    )
    settings = Settings(
        timer=None if requested_settings.timer is None else round(requested_settings.timer * 1000),
        oracle_delay=round(requested_settings.oracle_delay * 1000),
        draw_delay=draw_delay_ms,
        confirm_moves=requested_settings.confirm_moves,
        quorum=requested_settings.quorum,
        scores=requested_settings.scores,
        chat=requested_settings.chat,
    )
    return [e.SettingsChanged(settings)]


def handle_pause(context: CommandContext, command: c.Pause) -> list[e.Event]:
    """Start or end the host's own pause. An automatic pause ends only when a person is present."""
    workshop = context.workshop
    if command.paused == (workshop.paused_at is not None and not workshop.is_unattended):
        return []
    return [e.Paused() if command.paused else e.Resumed()]


def list_automatic_pause_events(workshop: Workshop, present_seats: frozenset[SeatId]) -> list[e.Event]:
    """Pause while a run is active and no person is present, so that bots and timers do not play it."""
    seats = workshop.roster.seats
    must_pause = bool(workshop.active_run_ids) and not any(
        seat_id in seats and seats[seat_id].token_hash for seat_id in present_seats
    )
    if must_pause and workshop.paused_at is None:
        return [e.Paused(automatic=True)]
    return [e.Resumed()] if workshop.is_unattended and not must_pause else []


def handle_switch_feed(context: CommandContext, command: c.SwitchFeed) -> list[e.Event]:
    return [] if command.on == context.workshop.is_feed_enabled else [e.FeedSwitched(command.on)]
