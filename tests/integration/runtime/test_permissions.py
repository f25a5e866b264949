"""Every command, sent by every role.

The allowed roles are written out here, so that the test is independent of the server's own table.
"""

from typing import get_args

from msgspec.structs import replace

from human_perceptron.bots.client import RefusedError
from human_perceptron.journal.sqlite_file import read_workshop
from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from perceptron_protocol.codec import decode_server_message
from perceptron_protocol.frames import Bye, Hello, Request
from perceptron_protocol.types import CardInput, MeasurementSettings
from tests.support.raw_websocket import build_message_frame
from tests.support.workshop_driver import MANUAL_SETTINGS, open_raw_socket, open_workshop_driver

ADMIN, HOST, PLAYER = {"desk"}, {"host"}, {"player"}
SEATED, HOST_OR_ORACLE = {"player", "oracle"}, {"host", "oracle"}
CARD = CardInput("a", 1, "1", "1")
# An id that matches nothing, so that an allowed command does not remove the seats that later rows need.
UNUSED_ID = 99
UNEXPECTED_REFUSALS = ("not-allowed", "malformed", "server-fault")

PERMISSIONS = [
    (c.CreateWorkshop(), ADMIN),
    (c.DeleteWorkshop("AAAAAA"), ADMIN),
    (c.ListWorkshops(0), ADMIN),
    (c.Join(" "), SEATED | {"visitor"}),  # A blank name, so that the visitor gets no seat.
    (c.ClaimSeat(UNUSED_ID), {"visitor"}),
    (c.AnswerClaim(UNUSED_ID, accepted=True), HOST),
    (c.AdmitPlayer(UNUSED_ID), HOST),
    (c.RenameSelf(" "), SEATED),
    (c.RemoveAbsent(), HOST),
    (c.AddTeam(), HOST),
    (c.RemoveTeam(UNUSED_ID), HOST),
    (c.RenamePlayer(1, "a"), HOST),
    (c.MovePlayer(1, 1), HOST),
    (c.AssignJobs(UNUSED_ID, ()), HOST),
    (c.AppointOracle(UNUSED_ID), HOST),
    (c.RemovePlayer(UNUSED_ID), HOST),
    (c.HandOver(1, UNUSED_ID), HOST),
    (c.Configure(replace(MANUAL_SETTINGS, scores=False)), HOST),
    (c.Pause(False), HOST),
    (c.Lock(False), HOST),
    (c.SwitchFeed(False), HOST),
    (c.RetryJobs(), HOST),
    (c.Begin("train"), HOST),
    (c.Say("a"), HOST | PLAYER),
    (c.SetMeasuring(MeasurementSettings("both", overall=False, twice=False, tolerance=5)), HOST),
    (c.Pick(1), PLAYER),
    (c.Measure("cm", "45", "40", "40", name="a"), PLAYER),
    (c.Index(1, 1, "1", "1"), PLAYER),
    (c.DiscardMeasurement(UNUSED_ID), PLAYER),
    (c.Settle(1, 1, "1", "1"), HOST_OR_ORACLE),
    (c.DropObject(1), HOST_OR_ORACLE),
    (c.TakeBag("cafe"), HOST),
    (c.DescribeBag(None), HOST),
    (c.AddCards((CARD,)), HOST),
    (c.FillBag(None, (CARD,)), HOST),
    (c.SetAside(1, aside=True), HOST),
    (c.EditCard(1, CARD), HOST),
    (c.RemoveCards((1,)), HOST),
    (c.LayThread(("1", "1", "1"), "1"), HOST),
    (c.PlanFor(None), HOST),
    (c.Practise("a", "1"), SEATED),
    (c.StartRun(), HOST),
    (c.EndRun(UNUSED_ID), HOST),
    (c.CallMachine(UNUSED_ID), HOST),
    (c.CloseRun(UNUSED_ID), HOST),
    (c.Write(1, 1, "a", "1"), PLAYER),
    (c.Point(1, 1, "a"), PLAYER),
    (c.Seal(1, 1), PLAYER),
    (c.Unseal(1, 1), PLAYER),
    (c.Reveal(1, UNUSED_ID), HOST),
    # A player rules only in a match, which the round handlers enforce.
    (c.Rule(1, UNUSED_ID), HOST | SEATED),
    (c.Redo(1, UNUSED_ID), HOST | SEATED),
    (c.Skip(1, UNUSED_ID), HOST),
    (c.Draw(1, UNUSED_ID), HOST),
    (c.Undo(1, UNUSED_ID), HOST),
    (c.Rematch(), HOST),
    (c.Choose(True, 1), PLAYER),
    (c.StartMatch(), HOST),
    (c.JudgeMatch(), HOST),
    (c.ShowTests(1), HOST),
    (c.Guess(1, 1, 1), SEATED),
    (c.RevealObject(1), HOST),
    (c.NextObject(1), HOST),
    (c.Scrub(0, playing=False), HOST),
    (c.Consider(None), HOST),
    (c.Arm("misprint", team=UNUSED_ID), HOST),
    (c.Disarm("misprint"), HOST),
    (c.Vote(1, 0), SEATED),
    (c.CloseBallot(1), HOST),
    (c.ShowDose(1), HOST),
    (c.ShowTheme(1), HOST),
    (c.OpenMarket(), HOST),
    (c.CloseMarket(), HOST),
    (c.TakeTask(1), SEATED),
    (c.HandIn(1, "1"), SEATED),
    (c.GiveBack(1), SEATED),
    (c.TryRhythm((100,) * 7), SEATED),
    (c.TryLine((0,) * 20), SEATED),
    (c.TryHold(100), SEATED),
    (c.ShowLight(((0, 0, 0, 1), (1, 1, 1, 0))), SEATED),
    (c.WithdrawLight(), SEATED),
    (c.TakeDownLight(1), HOST),
    (c.Leave(), SEATED),  # Last, because it frees the seats.
]


def test_every_command_has_permission_row():
    assert {type(command) for command, _ in PERMISSIONS} == set(get_args(c.Command))


async def try_command(client, command):
    """Send `command`, and return its refusal code, or None if it succeeds."""
    try:
        await client.send_command(command)
    except RefusedError as error:
        return error.refusal.code
    return None


async def send_command_with_rejected_hello(url, hello, command):
    """Return the code of the `Bye` that answers `hello`.

    `command` is written together with `hello`, so it arrives before the server can reject the connection.
    """
    async with open_raw_socket(url) as socket:
        socket.connection.transport.write(
            build_message_frame(hello) + build_message_frame(Request(1, command))
        )
        [bye] = decode_server_message(await socket.connection.recv())
        assert isinstance(bye, Bye)
        return bye.refusal.code


async def test_each_command_is_allowed_only_for_its_roles(server_url, tmp_path):
    def read_client_writes():
        stored_workshops = (
            read_workshop(tmp_path / "journal.sqlite3", workshop_driver.code)
            for workshop_driver in (driver, other_driver)
        )
        return [
            ([row for row in workshop.rows if row.sender], workshop.personal_data)
            for workshop in stored_workshops
        ]

    async with open_workshop_driver(server_url) as driver, open_workshop_driver(server_url) as other_driver:
        player = await driver.add_player()
        await driver.add_player()
        oracle = await driver.add_oracle()
        removed_player = await driver.add_player()
        await driver.host.send_command(c.RemovePlayer(removed_player.get_section(v.SeatView).seat))
        await driver.start_training()
        other_workshop_player = await other_driver.add_player()
        clients = [
            ("desk", driver.admin),
            ("host", driver.host),
            ("projector", await driver.connect_client("projector", driver.host_token)),
            ("visitor", await driver.connect_client("player")),
            ("visitor", await driver.connect_client("player", driver.host_token)),
            ("visitor", await driver.connect_client("player", other_workshop_player.hello.token)),
            ("player", player),
            ("oracle", oracle),
        ]
        rejected_hellos = [
            (Hello("player", "s", driver.code, removed_player.hello.token), "removed"),
            (Hello("host", "s", driver.code, other_driver.host_token), "wrong-key"),
            (Hello("host", "s", driver.code, player.hello.token), "wrong-key"),
        ]
        for command, allowed_roles in PERMISSIONS:
            writes_before = read_client_writes()
            for hello, expected_code in rejected_hellos:
                assert await send_command_with_rejected_hello(server_url, hello, command) == expected_code
            for role, client in clients:
                if role not in allowed_roles:
                    assert await try_command(client, command) == "not-allowed", (role, command)
            assert read_client_writes() == writes_before, command
            for role, client in clients:
                if role in allowed_roles:
                    assert await try_command(client, command) not in UNEXPECTED_REFUSALS, (role, command)
            assert read_client_writes()[1] == writes_before[1], command
