"""Requests succeed at each limit, and past it the refusal names the cause.

Request sizes are tested in `tests/integration/net`.
"""

import asyncio
from contextlib import AsyncExitStack

import pytest

from human_perceptron.bots.client import Client
from human_perceptron.features.measuring.handlers import FURNITURE_PIECE_IDS
from human_perceptron.runtime import token_bucket
from human_perceptron.runtime.timeouts import Timeouts
from perceptron_protocol import commands as c
from perceptron_protocol import limits
from perceptron_protocol import views as v
from perceptron_protocol.codec import decode_server_message, encode_frame
from perceptron_protocol.frames import Bye, Done, Hello, Request
from perceptron_protocol.types import CardInput
from tests.support.raw_http import create_polling_connector, send_http_request
from tests.support.servers import run_in_process_server
from tests.support.waiting import wait_for_metric
from tests.support.workshop_driver import assert_refused, open_raw_socket, open_workshop_driver


@pytest.fixture
def clock(monkeypatch):
    """Freeze the token buckets' clock. Tests advance it by adding seconds to `clock[0]`."""
    now_seconds = [0.0]
    monkeypatch.setattr(token_bucket, "monotonic", lambda: now_seconds[0])
    return now_seconds


async def try_hello(url, hello):
    """Send `hello` on a new connection, and return the refusal code or "accepted"."""
    async with open_raw_socket(url, hello) as socket:
        return socket.hello_reply[0].refusal.code if isinstance(socket.hello_reply[0], Bye) else "accepted"


def build_cards(card_count):
    return tuple(CardInput(f"card {index}", 1, "1", "1") for index in range(card_count))


def build_lesson_file(length):
    """Return a valid lesson file, padded with a comment to `length` characters."""
    text = 'title = "a"\n[[agenda]]\nactivity = "train"\nminutes = 5\nnotes = "b"\n#'
    return text.ljust(length, "#")


# For each name in `limits`: the sender's role, a function from a size to a command, and the refusal code.
SIZE_LIMIT_CASES = {
    "MAX_TEAMS": ("desk", lambda size: c.CreateWorkshop(teams=size), "malformed"),
    "MAX_TITLE_LENGTH": ("desk", lambda size: c.CreateWorkshop("🦉" * size), "text-too-long"),
    "MAX_LESSON_LENGTH": (
        "desk",
        lambda size: c.CreateWorkshop(lesson_file=build_lesson_file(size)),
        "malformed",
    ),
    "MAX_NAME_LENGTH": ("host", lambda size: c.RenamePlayer(1, "🦉" * size), "text-too-long"),
    "MAX_CHAT_MESSAGE_LENGTH": ("player", lambda size: c.Say("🦉" * size), "text-too-long"),
    "MAX_NUMBER_LENGTH": ("player", lambda size: c.Write(1, 1, "a", "1" * size), "malformed"),
    "MAX_CARDS": ("host", lambda size: c.FillBag(None, build_cards(size)), "too-many-cards"),
    "MAX_FURNITURE_SIZE": (
        "host",
        lambda size: c.FillBag(None, (CardInput("a", 1, f"{size}", "1"),)),
        "number-too-large",
    ),
    "MAX_PLANNED_CORRECTIONS": ("host", c.PlanFor, "malformed"),
}


async def test_size_is_accepted_at_limit_and_refused_above_it(driver):
    client_by_role = {"desk": driver.admin, "host": driver.host, "player": await driver.add_player()}
    await driver.start_training()
    for limit_name, (role, build_command, expected_code) in SIZE_LIMIT_CASES.items():
        limit = getattr(limits, limit_name)
        await client_by_role[role].send_command(build_command(limit))
        with assert_refused(expected_code) as exception_info:
            await client_by_role[role].send_command(build_command(limit + 1))
        assert str(limit) in exception_info.value.refusal.about, limit_name


async def test_seat_and_team_limits_apply_until_one_is_removed(server_url, monkeypatch):
    monkeypatch.setattr(limits, "MAX_SEATS", 3)
    async with open_workshop_driver(server_url, team_count=limits.MAX_TEAMS - 1) as driver:
        await driver.host.send_command(c.AddTeam())
        with assert_refused("too-many-teams"):
            await driver.host.send_command(c.AddTeam())
        await driver.host.send_command(c.RemoveTeam(5))
        await asyncio.gather(*(driver.add_player() for _ in range(3)))
        for seat_request in (driver.add_player(), driver.host.send_command(c.AddTeam(slip_rate=0))):
            with assert_refused("too-many-seats"):
                await seat_request
        await driver.host.send_command(c.RemovePlayer(1))
        await driver.add_player()


async def test_match_limits_team_and_card_counts(server_url):
    async with open_workshop_driver(server_url, team_count=limits.MAX_MATCH_TEAMS + 1) as driver:
        player, *_ = [await driver.add_player() for _ in range(limits.MAX_MATCH_TEAMS)]
        await driver.host.send_command(c.Begin("match"))
        await driver.add_player()
        pieces = iter(FURNITURE_PIECE_IDS)
        for _ in range(limits.MAX_MATCH_CARDS):
            await player.send_command(c.Choose(True, next(pieces)))
        with assert_refused("too-many-cards"):
            await player.send_command(c.Choose(True, next(pieces)))
        await driver.host.wait_until(lambda: driver.host.get_section(v.MatchView).match.ready)
        with assert_refused("too-many-match-teams"):
            await driver.host.send_command(c.StartMatch())
        await driver.host.send_command(c.RemovePlayer(2))
        await driver.host.send_command(c.StartMatch())


async def test_stored_workshop_limit_applies_until_one_is_deleted(driver, monkeypatch):
    monkeypatch.setattr(limits, "MAX_WORKSHOPS", 2)
    code = (await driver.admin.send_command(c.CreateWorkshop())).code
    with assert_refused("too-many-workshops"):
        await driver.admin.send_command(c.CreateWorkshop())
    await driver.add_player()
    await driver.admin.send_command(c.DeleteWorkshop(code))
    await driver.admin.send_command(c.CreateWorkshop())


async def test_loaded_workshop_limit_applies_until_one_is_idle(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_OPEN_WORKSHOPS", 2)
    async with (
        run_in_process_server(tmp_path, Timeouts(idle_unload_seconds=0.1)) as url,
        open_workshop_driver(url) as driver,
    ):
        third_workshop_hello = Hello(
            "projector", "s", (await driver.admin.send_command(c.CreateWorkshop())).code
        )
        async with open_workshop_driver(url):
            assert await try_hello(url, third_workshop_hello) == "server-full"
            await driver.add_player()
        await wait_for_metric(url, "workshops", 1)
        assert await try_hello(url, third_workshop_hello) == "accepted"


async def test_connection_limit_exempts_host(driver, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CONNECTIONS", 3)
    player = await driver.add_player()
    assert await try_hello(driver.url, Hello("projector", "s", driver.code)) == "server-full"
    assert await try_hello(driver.url, Hello("host", "s", driver.code, driver.host_token)) == "accepted"
    await player.__aexit__()
    await wait_for_metric(driver.url, "links", 2)
    await driver.add_player()


async def test_seat_connection_limit_closes_oldest_connection(driver):
    oldest_tab = await driver.add_player()
    tabs = [
        await driver.connect_client("player", oldest_tab.hello.token)
        for _ in range(limits.MAX_CONNECTIONS_PER_SEAT - 1)
    ]
    await oldest_tab.send_command(c.Say("still here"))
    tabs.append(await driver.connect_client("player", oldest_tab.hello.token))
    with assert_refused("too-many-tabs"):
        await oldest_tab.wait_until(lambda: False)
    for tab in tabs:
        await tab.send_command(c.Say("and so am I"))


async def test_spectator_limit_neither_counts_nor_blocks_players(driver, monkeypatch):
    monkeypatch.setattr(limits, "MAX_SPECTATORS", 3)
    player = await driver.add_player()
    for _ in range(4):
        await driver.connect_client("player", player.hello.token)
    projector, _, visitor = [
        await driver.connect_client(role) for role in ("projector", "projector", "player")
    ]
    for role in ("projector", "player"):
        with assert_refused("too-many-onlookers"):
            await driver.connect_client(role)
    await driver.connect_client("player", player.hello.token)
    await driver.connect_client("host", driver.host_token)
    await visitor.send_command(c.Join())
    await driver.connect_client("projector")
    await projector.__aexit__()
    await wait_for_metric(driver.url, "links", 12)
    await driver.add_player()


async def send_request_burst(socket, first_request_id, request_count):
    """Send `request_count` requests and return how many succeed. Assert that all others are "too-fast"."""
    for request_id in range(first_request_id, first_request_id + request_count):
        await socket.connection.send(encode_frame(Request(request_id, c.Join())))
    replies = []
    while len(replies) < request_count:
        replies += [
            frame for frame in decode_server_message(await socket.connection.recv()) if hasattr(frame, "id")
        ]
    assert {reply.refusal.code for reply in replies if not isinstance(reply, Done)} <= {"too-fast"}
    return sum(isinstance(reply, Done) for reply in replies)


async def test_rate_limit_is_shared_by_seat_connections_and_survives_reconnection(clock, driver):
    other_player, player = await driver.add_player(), await driver.add_player()
    await player.__aexit__()
    first_hello, second_hello = (
        Hello("player", tab, driver.code, player.hello.token) for tab in ("first", "second")
    )
    clock[0] += 3600
    async with (
        open_raw_socket(driver.url, first_hello) as first_socket,
        open_raw_socket(driver.url, second_hello) as second_socket,
    ):
        await second_socket.exchange_message(Request(0, c.Join()))
        await first_socket.send_command(0, c.Join())
        assert (
            await send_request_burst(first_socket, 1, 200) + await send_request_burst(second_socket, 1, 200)
            == limits.MESSAGE_BURST - 2
        )
    await wait_for_metric(driver.url, "links", 3)
    async with open_raw_socket(driver.url, first_hello) as new_socket:
        assert await send_request_burst(new_socket, 300, 10) == 0
        await other_player.send_command(c.Say("I notice nothing"))
        clock[0] += 1
        assert await send_request_burst(new_socket, 400, 100) == limits.MESSAGES_PER_SECOND


async def test_long_messages_consume_more_rate_limit_tokens(clock, driver):
    async with open_raw_socket(driver.url, Hello("projector", "s", driver.code)) as socket:
        long_request = Request(1, c.AddCards((CardInput("a" * 1000, 1, "1", "1"),) * 125))
        codes = [(await socket.send_request(long_request)).refusal.code for _ in range(6)]
        assert codes == ["not-allowed"] * 5 + ["too-fast"]
        clock[0] += 1
        assert (await socket.send_request(long_request)).refusal.code == "not-allowed"


async def test_polling_client_over_rate_limit_is_refused_then_disconnected(clock, driver, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGE_BURST", 10)
    ticket = (
        await send_http_request(
            driver.url, "/poll/open", "new", encode_frame(Hello("projector", "s", driver.code))
        )
    ).body
    statuses = [
        (await send_http_request(driver.url, "/poll/receive", ticket.decode(), b"0")).status
        for _ in range(20)
    ]
    assert statuses == [200] * 9 + [429] * 11
    await wait_for_metric(driver.url, "links", 2)


def build_player_hello(code, player_index):
    return Hello("player", "s", code, f"{player_index:032}")


async def test_300_players_can_mistype_join_and_reconnect_from_one_address(clock, server_url):
    async with open_workshop_driver(server_url) as driver:
        pass

    async def join_and_reconnect(player_index):
        assert (
            await try_hello(server_url, build_player_hello(f"A{player_index}", player_index))
            == "unknown-workshop"
        )
        async with open_raw_socket(
            server_url, build_player_hello(driver.code, player_index), max_queue=None
        ) as socket:
            assert await socket.send_command(1, c.Join()) == Done(1)
        async with open_raw_socket(
            server_url, build_player_hello(driver.code, player_index), max_queue=None
        ) as socket:
            return next(frame.seat for frame in socket.hello_reply if isinstance(frame, v.SeatView))

    assert sorted(await asyncio.gather(*map(join_and_reconnect, range(300)))) == list(range(1, 301))


async def test_code_guessing_is_throttled_without_leaking_codes_or_blocking_players(
    clock, driver, monkeypatch
):
    unused_code = (await driver.admin.send_command(c.CreateWorkshop())).code
    clock[0] += 3600
    results = [
        await try_hello(driver.url, build_player_hello(f"A{index}", 0))
        for index in range(limits.FAILED_ATTEMPT_BURST + 1)
    ]
    assert results == ["unknown-workshop"] * limits.FAILED_ATTEMPT_BURST + ["too-many-guesses"]

    async def collect_responses(code):
        responses = []
        for hello in (
            build_player_hello(code, 0),
            Hello("projector", "s", code),
            Hello("host", "s", code, "guess"),
        ):
            async with open_raw_socket(driver.url, hello) as socket:
                responses.append(socket.hello_reply)
        for route in ("keepsakes", "exports", "replays"):
            response = await send_http_request(driver.url, f"/{route}/{code}", "guess")
            responses.append((response.status, response.body))
        return responses

    assert await collect_responses(unused_code) == await collect_responses("AAAAAA")
    assert (
        await send_http_request(
            driver.url, "/metrics", "guess", extra_headers="X-Forwarded-For: 192.0.2.1\r\n"
        )
    ).status == 429
    await asyncio.gather(*(driver.add_player() for _ in range(30)))
    clock[0] += 1 / limits.FAILED_ATTEMPTS_PER_SECOND
    results = [
        await try_hello(driver.url, build_player_hello(code, 0))
        for code in (unused_code, "AA", "AB", unused_code)
    ]
    assert results == ["accepted", "unknown-workshop", "too-many-guesses", "accepted"]


async def test_locked_workshop_refuses_new_players_after_restart(tmp_path):
    async with run_in_process_server(tmp_path) as url, open_workshop_driver(url) as driver:
        token = (await driver.add_player()).hello.token
        await driver.host.send_command(c.Lock(True))
    async with run_in_process_server(tmp_path) as url, AsyncExitStack() as stack:
        host, player, newcomer = [
            await stack.enter_async_context(
                Client(create_polling_connector(url), role, driver.code, client_token)
            )
            for role, client_token in [("host", driver.host_token), ("player", token), ("player", None)]
        ]
        with assert_refused("locked"):
            await newcomer.send_command(c.Join())
        await player.send_command(c.Say("back"))
        await host.send_command(c.Lock(False))
        await newcomer.send_command(c.Join())


async def test_removed_player_token_is_refused_on_every_route(driver):
    token = (await driver.add_player()).hello.token
    polling_client = Client(create_polling_connector(driver.url), "player", driver.code, token)
    team_report_path = f"/keepsakes/{driver.code}"
    assert (await send_http_request(driver.url, team_report_path, token)).status == 409
    async with polling_client:
        await driver.host.send_command(c.RemovePlayer(1))
        with assert_refused("removed"):
            await polling_client.wait_until(lambda: False)
    with assert_refused("removed"):
        await driver.connect_client("player", token)
    with assert_refused("removed"):
        await Client(create_polling_connector(driver.url), "player", driver.code, token).__aenter__()
    assert (await send_http_request(driver.url, team_report_path, token)).status == 403
