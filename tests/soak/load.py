"""Continuously played workshops, whose clients record acknowledgements for comparison with the journal."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import count

from msgspec.structs import replace

from human_perceptron.bots.client import Client, create_websocket_connector
from human_perceptron.bots.config import BotConfig
from human_perceptron.bots.host_bot import get_run_ending
from human_perceptron.bots.player_bot import run_player_bot
from human_perceptron.journal.serialization import deserialize_events
from human_perceptron.journal.sqlite_file import read_workshop
from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from tests.support.journal_builder import replay_final_state
from tests.support.raw_http import create_polling_connector
from tests.support.workshop_driver import MANUAL_SETTINGS, open_workshop_driver

FAST_SETTINGS = replace(MANUAL_SETTINGS, oracle_delay=0.05, draw_delay=0.05)
_EVENT_TAG_BY_COMMAND = {c.Join: "seated", c.Say: "said", c.Write: "written", c.Seal: "sealed"}


class AcknowledgementRecorder(Client):
    """A client that records (request id, event tag, text) for each acknowledged command."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.acknowledgements = []

    async def send_command(self, command):
        reply = await super().send_command(command)
        self.acknowledgements.append(
            (reply.id, _EVENT_TAG_BY_COMMAND[type(command)], getattr(command, "text", None))
        )
        return reply

    @property
    def sent_messages(self):
        return [text for _, event_tag, text in self.acknowledgements if event_tag == "said"]


class WorkshopLoad:
    """A workshop in which two bots play one run after another while a second tab of each sends chat messages.

    One of the `chat_clients` uses long polling.
    """

    def __init__(self, driver, players, chat_clients):
        self.driver, self.players, self.chat_clients = driver, players, chat_clients
        self.recorders = [*players, *chat_clients]
        self._is_chat_stopped = False

    def start(self, seed):
        config = BotConfig(
            seed, 0.2, 0.15, frozenset(bot.get_section(v.SeatView).seat for bot in self.players)
        )
        self._chat_tasks = [
            asyncio.create_task(self._send_chat_messages(chat_client)) for chat_client in self.chat_clients
        ]
        coroutines = [self._host_runs(), *(run_player_bot(bot, config) for bot in self.players)]
        self.tasks = [*self._chat_tasks, *map(asyncio.create_task, coroutines)]

    async def _send_chat_messages(self, chat_client):
        for index in count():
            if self._is_chat_stopped:
                return
            await chat_client.send_command(c.Say(f"{chat_client.hello.sender} {index}"))
            await asyncio.sleep(0.02)

    async def _host_runs(self):
        host = self.driver.host
        for run_id in count(1):
            await host.wait_until(
                lambda run_id=run_id: (
                    get_run_ending(host, run_id) or host.get_section(v.RoundView, run_id).number > 20
                )
            )
            if not get_run_ending(host, run_id):
                await host.send_command(c.EndRun(run_id))
            await host.send_command(c.CloseRun(run_id))
            await host.wait_until(lambda: host.get_section(v.OutlookView).ready)
            await host.send_command(c.StartRun())

    async def wait_for_progress(self):
        """Wait until each chat client has an acknowledgement for a request that it sent after this call."""
        targets = [(chat_client, len(chat_client.acknowledgements) + 2) for chat_client in self.chat_clients]
        while any(len(chat_client.acknowledgements) < target_count for chat_client, target_count in targets):
            for task in self.tasks:
                if task.done():
                    task.result()
            await asyncio.sleep(0.01)

    async def drain_and_stop(self):
        """Wait for the chat messages in flight to be acknowledged, then stop all tasks."""
        self._is_chat_stopped = True
        await asyncio.gather(*self._chat_tasks)
        await self.stop()

    async def stop(self):
        for task in self.tasks:
            task.cancel()
        await asyncio.gather(*self.tasks, return_exceptions=True)

    def read_stored_workshop(self, data_directory):
        return read_workshop(data_directory / "journal.sqlite3", self.driver.code)

    def find_journal_faults(self, stored_workshop):
        """Check that each sender's rows are its acknowledged requests in order, plus at most one more."""
        faults = []
        for recorder in self.recorders:
            stored_requests = [
                (row.request, event.__struct_config__.tag, getattr(event, "text", None))
                for row in stored_workshop.rows
                if (row.sender or "").endswith(recorder.hello.sender)
                for event in deserialize_events(stored_workshop, row)
            ]
            acknowledgements = recorder.acknowledgements
            unacknowledged_requests = stored_requests[len(acknowledgements) :]
            if stored_requests[: len(acknowledgements)] != acknowledgements:
                faults.append(
                    f"some of {len(acknowledgements)} acknowledged requests are lost, repeated or reordered"
                )
            elif len(unacknowledged_requests) > 1 or (
                unacknowledged_requests and unacknowledged_requests[0][0] <= acknowledgements[-1][0]
            ):
                faults.append(f"in the journal and never acknowledged: {unacknowledged_requests[:3]}")
        return faults

    async def find_state_faults(self, stored_workshop):
        """Check the workshop's message count, and the chat that a new client sees.

        Call `drain_and_stop` first.
        """
        faults = []
        sent_count = sum(len(chat_client.sent_messages) for chat_client in self.chat_clients)
        if (stored_count := replay_final_state(stored_workshop).last_message_id) != sent_count:
            faults.append(f"{sent_count} messages were acknowledged, and the workshop counts {stored_count}")
        for chat_client in self.chat_clients:
            new_client = await self.driver.connect_client("player", chat_client.hello.token)
            visible_messages = [message.text for message in new_client.get_section(v.ChatView).messages]
            if (
                not visible_messages
                or visible_messages != chat_client.sent_messages[-len(visible_messages) :]
            ):
                faults.append("a team's chat differs from its acknowledged messages")
        return faults


@asynccontextmanager
async def run_workshop_loads(url, workshop_count, seed=0):
    """Start `workshop_count` workshops on the server at `url`, and yield their `WorkshopLoad`s."""
    async with AsyncExitStack() as exit_stack:
        workshops = []
        for index in range(workshop_count):
            driver = await exit_stack.enter_async_context(
                open_workshop_driver(url, seed=seed + index, settings=FAST_SETTINGS)
            )
            players, chat_clients = [], []
            for connect in (create_websocket_connector([url]), create_polling_connector(url)):
                player = await exit_stack.enter_async_context(
                    AcknowledgementRecorder(create_websocket_connector([url]), "player", driver.code)
                )
                await player.send_command(c.Join())
                players.append(player)
                chat_client = AcknowledgementRecorder(connect, "player", driver.code, player.hello.token)
                chat_clients.append(await exit_stack.enter_async_context(chat_client))
            await driver.start_training()
            workshops.append(WorkshopLoad(driver, players, chat_clients))
        for workshop in workshops:
            workshop.start(seed)
            exit_stack.push_async_callback(workshop.stop)
        yield workshops


async def wait_for_all_progress(workshops):
    async with asyncio.timeout(30):
        await asyncio.gather(*(workshop.wait_for_progress() for workshop in workshops))
