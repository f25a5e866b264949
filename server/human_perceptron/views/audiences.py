"""The whole visibility policy: each section goes to one audience, and each connection is in several."""

from collections.abc import Callable, Iterator

from human_perceptron.features.exercises.effects.round_effects import list_misprinted_worksheets
from human_perceptron.game.context import Actor
from human_perceptron.game.workshop import Workshop
from perceptron_protocol.ids import RunId, SeatId, TeamId, WorksheetId
from perceptron_protocol.views import Section

Audience = str | tuple[str, int]
Sections = Iterator[tuple[Audience, Section]]
Renderer = Callable[..., Sections]

EVERYONE = "everyone"  # Anybody with the join code.
CLAIMANTS = "claimants"  # Visitors who want their old seat.
ROOM = "room"  # Everybody except visitors, who have no seat yet.
GUESTS = "guests"  # The room without the host.
WATCHERS = "watchers"  # Those who follow every team: projector, oracle and host.
ORACLE = "oracle"
HOST = "host"


def get_seat_audience(seat_id: SeatId) -> Audience:
    return "seat", seat_id


def get_team_audience(team_id: TeamId) -> Audience:
    return "team", team_id


def get_worksheet_audience(worksheet_id: WorksheetId) -> Audience:
    return "sheet", worksheet_id


def get_run_audience(run_id: RunId) -> Audience:
    return "run", run_id


def get_chat_audience(team_id: TeamId) -> Audience:
    return "chat", team_id


def get_claim_audience(claim_id: int) -> Audience:
    return "claim", claim_id


def get_misprint_audience(run_id: RunId, worksheet_id: WorksheetId) -> Audience:
    """Return the audience that replaces the run's for a worksheet with a misprint of its own."""
    return f"run/{run_id}", worksheet_id


def _list_player_audiences(workshop: Workshop, seat_id: SeatId, team_id: TeamId) -> tuple[Audience, ...]:
    roster = workshop.roster
    run_id, worksheet_id = roster.teams[team_id].run_id, roster.get_worksheet_id(seat_id)
    audiences: tuple[Audience, ...] = (
        EVERYONE,
        ROOM,
        GUESTS,
        get_seat_audience(seat_id),
        get_team_audience(team_id),
    )
    if not roster.seats[seat_id].is_waiting:
        audiences += (get_chat_audience(team_id), get_worksheet_audience(worksheet_id))
    if run_id is None:
        return audiences
    has_misprint = worksheet_id in list_misprinted_worksheets(workshop.runs[run_id])
    run_audience = get_misprint_audience(run_id, worksheet_id) if has_misprint else get_run_audience(run_id)
    return *audiences, run_audience


def list_audiences(actor: Actor, workshop: Workshop) -> tuple[Audience, ...]:
    """Return the audiences whose sections `actor` receives."""
    roster = workshop.roster
    role, seat_id = actor.resolve_role(roster)
    if role == "visitor":
        claim = roster.claims.get(actor.id)
        return (EVERYONE,) if claim is None else (EVERYONE, CLAIMANTS, get_claim_audience(claim.id))
    if seat_id is not None and (team_id := roster.seats[seat_id].team_id) is not None:
        return _list_player_audiences(workshop, seat_id, team_id)
    watcher_audiences = (EVERYONE, ROOM, WATCHERS, *map(get_run_audience, workshop.runs))
    if seat_id is not None:
        return *watcher_audiences, GUESTS, ORACLE, get_seat_audience(seat_id)
    return *watcher_audiences, HOST if role == "host" else GUESTS
