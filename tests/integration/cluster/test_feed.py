"""The public MQTT feed: its topics, its privacy, and recovery from broker failures."""

import asyncio
import json
import sys
from pathlib import Path

import pytest

from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from tests.support.servers import BlackholeProxy, ServerProcess
from tests.support.services import Mosquitto
from tests.support.workshop_driver import MANUAL_SETTINGS, open_workshop_driver

EXAMPLE_SUBSCRIBER_PATH = Path(__file__).parents[3] / "docs" / "examples" / "pins.py"


class FeedSubscriber:
    """Records the feed messages that `client` receives, as `(subtopic, payload)` pairs."""

    def __init__(self, client, driver):
        self._client, self._topic = client, driver.host.get_section(v.FeedView).topic
        self.received_messages = []

    def get_latest_payload(self, subtopic):
        """Return the last payload of `subtopic`, decoded, or None if it is missing or cleared."""
        return next(
            (
                json.loads(payload or b"null")
                for topic, payload in reversed(self.received_messages)
                if topic == subtopic
            ),
            None,
        )

    async def wait_for_topic(self, subtopic, predicate=bool):
        """Receive messages until the last payload of `subtopic` satisfies `predicate`, and return it."""
        while not predicate(self.get_latest_payload(subtopic)):
            message = await anext(self._client.messages)
            self.received_messages.append(
                (message.topic.value.removeprefix(f"{self._topic}/"), message.payload)
            )
        return self.get_latest_payload(subtopic)


@pytest.fixture
async def driver(tmp_path, broker):
    """A started run with two players, on one SQLite server that uses `broker` only for the feed."""
    async with (
        ServerProcess(tmp_path, options=broker.server_options) as server,
        open_workshop_driver(server.url, lesson="lecture") as driver,
    ):
        await driver.host.send_command(c.Configure(MANUAL_SETTINGS))
        driver.players = [await driver.add_player("Zoë"), await driver.add_player("Kai")]
        await driver.start_training()
        yield driver


async def test_feed_publishes_round_without_sealed_answers_or_personal_data(driver, broker):
    async with broker.create_client() as client:
        await client.subscribe("#")
        feed = FeedSubscriber(client, driver)
        await driver.host.send_command(c.SwitchFeed(True))
        line, card = await feed.wait_for_topic("run/1/line"), await feed.wait_for_topic("run/1/card")
        expected_line = driver.round_view.thread
        drawn_card = driver.host.get_section(v.BoardView, 1).graph.cards[driver.round_view.card]
        assert [line[name] for name in "abc"] == list(map(float, expected_line.line))
        assert line["pins"] == [{"x": x, "y": float(y)} for x, y in enumerate(expected_line.pins)]
        assert (card["name"], card["d"], card["x"]) == (
            drawn_card.name,
            drawn_card.label,
            float(drawn_card.x),
        )

        await driver.submit_answer(driver.players[0], verdict="wrong", a="7.77", b="1", c="1")
        await driver.host.send_command(c.Pause(True))
        await feed.wait_for_topic("room", lambda state: state and state["paused"])
        assert not [topic for topic, payload in feed.received_messages if b"7.77" in payload]
        await driver.host.send_command(c.Pause(False))
        await driver.submit_answer(driver.players[1])
        divergence = await feed.wait_for_topic("run/1/divergence")
        assert (divergence["outcome"], divergence["answers"][0]["a"]) == ("diverged", 7.77)
        await driver.wait_for_stage(v.Revealed)
        await driver.send_round_command(c.Rule)
        assert (await feed.wait_for_topic("run/1/ruling"))["by"] == "host"
        scores = await feed.wait_for_topic("scores", lambda state: state and state["teams"])
        assert [score["team"] for score in scores["teams"]] == [2, 1]
        assert [topic for topic, _ in feed.received_messages].count("run/1/divergence") == 1
        published_text = (
            repr([(topic, payload.decode()) for topic, payload in feed.received_messages])
            + driver.host.get_section(v.FeedView).topic
        )
        assert [secret for secret in ("Zoë", "Kai", driver.code) if secret in published_text] == []

        await driver.host.send_command(c.SwitchFeed(False))
        for name in ("run/1/line", "scores", "room"):
            await feed.wait_for_topic(name, lambda state: state is None)


async def test_game_continues_without_broker_and_state_is_republished(driver, broker):
    await driver.host.send_command(c.SwitchFeed(True))
    await broker.stop()
    assert await driver.play_to_end(driver.players) == "separated"
    await broker.start()
    for must_be_retained in (False, True):
        async with broker.create_client() as client:
            await client.subscribe("perceptron/feed/+/run/1/line")
            message = await anext(client.messages)
            assert (json.loads(message.payload)["finished"], message.retain or not must_be_retained) == (
                True,
                True,
            )


async def test_feed_subscriber_cannot_read_relay_or_publish(cluster):
    async with cluster.broker.create_client() as client, open_workshop_driver(cluster.urls[0]) as driver:
        await client.subscribe("#")
        await client.publish("perceptron/feed/forged/room", b"{}")
        await driver.add_player(url=cluster.urls[1])
        await driver.host.send_command(c.SwitchFeed(True))
        first_message = await anext(client.messages)
        assert first_message.topic.value.startswith(driver.host.get_section(v.FeedView).topic)


async def test_example_subscriber_prints_pins(tmp_path):
    async with (
        Mosquitto(is_insecure=True) as broker,
        ServerProcess(tmp_path, options=broker.server_options) as server,
        open_workshop_driver(server.url) as driver,
    ):
        await driver.start_training()
        await driver.host.send_command(c.SwitchFeed(True))
        subscriber_process = await asyncio.create_subprocess_exec(
            sys.executable,
            EXAMPLE_SUBSCRIBER_PATH,
            "127.0.0.1",
            str(broker.port),
            stdout=asyncio.subprocess.PIPE,
        )
        try:
            assert (await subscriber_process.stdout.readline()).decode() == "(0, -2) (1, 3)\n"
        finally:
            subscriber_process.kill()
            await subscriber_process.wait()


async def test_topic_removal_lost_on_dead_connection_is_resent(tmp_path):
    async with (
        Mosquitto(is_insecure=True) as broker,
        BlackholeProxy(broker.port) as proxy,
        ServerProcess(tmp_path, options=("--broker", f"mqtt://127.0.0.1:{proxy.port}")) as server,
        open_workshop_driver(server.url) as driver,
        broker.create_client() as client,
    ):
        await client.subscribe("#")
        feed = FeedSubscriber(client, driver)
        await driver.host.send_command(c.SwitchFeed(True))
        await feed.wait_for_topic("room")
        proxy.drop_traffic()
        proxy.resume_traffic()
        await driver.host.send_command(c.SwitchFeed(False))
        async with asyncio.timeout(20):
            await feed.wait_for_topic("room", lambda state: state is None)


async def test_stale_retained_card_from_earlier_server_is_cleared(driver, broker):
    await driver.play_to_end(driver.players)
    async with (
        broker.create_client() as client,
        broker.create_client("node") as earlier_server,
        asyncio.timeout(5),
    ):
        await client.subscribe("#")
        feed = FeedSubscriber(client, driver)
        await earlier_server.publish(
            f"{driver.host.get_section(v.FeedView).topic}/run/1/card", b'{"run": 1}', retain=True
        )
        await feed.wait_for_topic("run/1/card")
        await driver.host.send_command(c.SwitchFeed(True))
        await feed.wait_for_topic("run/1/card", lambda state: state is None)


async def test_match_publishes_line_per_team_and_clears_closed_run(driver, broker):
    async with broker.create_client() as client:
        await client.subscribe("#")
        feed = FeedSubscriber(client, driver)
        await driver.host.send_command(c.SwitchFeed(True))
        for command in (c.EndRun(1), c.Begin("match")):
            await driver.host.send_command(command)
        await driver.host.wait_until(lambda: driver.host.get_section(v.MatchView).match.ready)
        await driver.host.send_command(c.StartMatch())
        for run_id in (2, 3):
            assert (await feed.wait_for_topic(f"run/{run_id}/line"))["run"] == run_id
        await feed.wait_for_topic("run/1/line", lambda state: state is None)
