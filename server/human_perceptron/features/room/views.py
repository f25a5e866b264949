"""Renderers for the room's status, the host's settings, each seat, chat and failed jobs."""

from collections.abc import Iterable
from itertools import chain

from human_perceptron.features.agenda.records import Lesson
from human_perceptron.features.match.state import Match
from human_perceptron.features.room.completion import can_save_team_report, is_ending
from human_perceptron.features.room.player_names import get_display_name
from human_perceptron.features.room.records import Settings
from human_perceptron.features.room.state import Roster
from human_perceptron.features.training.state import Run
from human_perceptron.game.events import ChatMessageSent
from human_perceptron.game.stored import Activity
from human_perceptron.game.workshop import Workshop
from human_perceptron.views.audiences import (
    EVERYONE,
    HOST,
    ROOM,
    Sections,
    get_chat_audience,
    get_seat_audience,
)
from perceptron_protocol import types
from perceptron_protocol import views as v
from perceptron_protocol.ids import NO_SEAT, NO_TEAM, RunId, TeamId

_MAX_HOST_MESSAGES = 60


def render_room(
    code: str,
    title: str,
    activity: Activity,
    paused_at: int | None,
    is_unattended: bool,
    roster: Roster,
    match: Match | None,
    lesson: Lesson | None,
    step_index: int,
    runs: dict[RunId, Run],
    closed_runs: dict[RunId, Run],
) -> Sections:
    partial_workshop = Workshop(
        activity=activity,
        match=match,
        lesson=lesson,
        step_index=step_index,
        runs=runs,
        closed_runs=closed_runs,
    )
    is_over, can_save_report = is_ending(partial_workshop), can_save_team_report(partial_workshop)
    room_view = v.RoomView(
        code, title, activity, paused_at, roster.is_locked, is_over, can_save_report, is_unattended
    )
    yield EVERYONE, room_view


def render_controls(settings: Settings) -> Sections:
    wire_settings = types.Settings(
        timer=None if settings.timer is None else settings.timer / 1000,
        oracle_delay=settings.oracle_delay / 1000,
        draw_delay=None if settings.draw_delay is None else settings.draw_delay / 1000,
        confirm_moves=settings.confirm_moves,
        quorum=settings.quorum,
        scores=settings.scores,
        chat=settings.chat,
    )
    yield HOST, v.ControlsView(wire_settings)


def render_feed(is_feed_enabled: bool, feed_topic: str | None) -> Sections:
    yield HOST, v.FeedView(is_feed_enabled, feed_topic)


def render_seats(roster: Roster) -> Sections:
    for seat_id, seat in roster.seats.items():
        seat_view = v.SeatView(seat_id, get_display_name(seat_id, seat), seat.team_id, seat.is_waiting)
        yield get_seat_audience(seat_id), seat_view


def render_failed_jobs(failed_jobs: tuple[v.FailedJob, ...]) -> Sections:
    yield HOST, v.FailedJobsView(failed_jobs)


def render_chat(
    chats: dict[TeamId, tuple[ChatMessageSent, ...]], roster: Roster, settings: Settings
) -> Sections:
    """Send each team its own messages, the host the latest of all teams, and the room the host's notice."""

    def build_chat_view(messages: Iterable[ChatMessageSent]) -> v.ChatView:
        return v.ChatView(
            tuple(
                v.ChatMessage(
                    message.id,
                    message.team,
                    message.seat,
                    get_display_name(message.seat, roster.seats[message.seat]),
                    message.text,
                )
                for message in messages
            )
        )

    messages_by_team = {team_id: messages for team_id, messages in chats.items() if team_id}
    for team_id, messages in messages_by_team.items():
        yield get_chat_audience(team_id), build_chat_view(messages if settings.chat else ())
    all_messages = sorted(chain(*messages_by_team.values()), key=lambda message: message.id)
    yield (HOST, build_chat_view(all_messages[-_MAX_HOST_MESSAGES:]))
    notice = chats[NO_TEAM][-1] if chats.get(NO_TEAM) else ChatMessageSent(0, NO_TEAM, NO_SEAT)
    yield ROOM, v.NoticeView(notice.id, notice.text, settings.chat)
