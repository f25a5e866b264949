"""What a hello must prove, and what only the admin may do."""

import pytest

from human_perceptron.runtime.credentials import Credentials
from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from perceptron_protocol.frames import Bye, Hello
from tests.support.servers import HOST_KEY
from tests.support.workshop_driver import assert_refused, open_raw_socket, open_workshop_driver


async def test_invalid_hello_is_rejected_with_refusal_code(driver):
    async with open_workshop_driver(driver.url) as other_driver:
        for hello, expected_code in [
            (Hello("desk", "s"), "wrong-key"),
            (Hello("desk", "s", token=driver.host_token), "wrong-key"),
            (Hello("desk", "s", token="clé"), "wrong-key"),
            (Hello("host", "s", driver.code), "wrong-key"),
            (Hello("host", "s", driver.code, other_driver.host_token), "wrong-key"),
            (Hello("player", "s", driver.code, "short"), "malformed"),
            (Hello("projector", "s", "AAAAAA"), "unknown-workshop"),
            (Hello("desk", "s", token=HOST_KEY, version=99), "other-protocol"),
        ]:
            async with open_raw_socket(driver.url, hello) as socket:
                [bye] = socket.hello_reply
                assert (type(bye), bye.refusal.code) == (Bye, expected_code)
                await socket.connection.wait_closed()


@pytest.mark.parametrize("role", ["host", "projector", "player"])
async def test_only_admin_can_create_list_and_delete_workshops(driver, role):
    client = await driver.connect_client(role, driver.host_token)
    for command in (c.CreateWorkshop(), c.ListWorkshops(0), c.DeleteWorkshop(driver.code)):
        with assert_refused("not-allowed"):
            await client.send_command(command)


async def test_player_connection_takes_no_seat_before_join(driver):
    visitor = await driver.connect_client("player")
    await driver.host.send_command(c.AddTeam())
    assert visitor.find_section(v.SeatView) is None
    assert [team.members for team in driver.host.find_section(v.RosterView).teams] == [(), (), ()]


async def test_join_code_ignores_case_spaces_and_hyphens(driver):
    typed_code = f" {driver.code[:3]}-{driver.code[3:]} ".lower()
    async with open_raw_socket(driver.url, Hello("projector", "s", typed_code)) as socket:
        assert socket.hello_reply[1].code == driver.code


async def test_workshop_list_is_paginated_newest_first(driver):
    for index in range(21):
        await driver.admin.send_command(c.CreateWorkshop(f"workshop {index}"))
    first_page = driver.admin.find_section(v.DeskView)
    await driver.admin.send_command(c.ListWorkshops(1))
    second_page = driver.admin.find_section(v.DeskView)
    assert (first_page.workshops[0].title, len(first_page.workshops), first_page.more) == (
        "workshop 20",
        20,
        True,
    )
    assert (second_page.workshops[-1].code, len(second_page.workshops), second_page.more) == (
        driver.code,
        2,
        False,
    )


def test_admin_ticket_is_redeemable_repeatedly_by_one_sender_only():
    credentials = Credentials(HOST_KEY)
    ticket = credentials.issue_ticket()
    assert [credentials.redeem_ticket(ticket, sender) for sender in ("first", "second", "first")] == [
        True,
        False,
        True,
    ]
