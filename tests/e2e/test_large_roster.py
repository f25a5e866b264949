"""A roster that the server sends in more than one page."""

from playwright.async_api import expect

from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from perceptron_protocol.paging import PAGE_SIZE


async def test_host_page_merges_roster_pages(driver, host_page):
    players = [await driver.add_player(f"P{seat_id}") for seat_id in range(1, PAGE_SIZE + 4)]
    await driver.host.send_command(c.AppointOracle(PAGE_SIZE + 3))

    async def assert_members_match_roster():
        teams = driver.host.get_section(v.RosterView).teams
        await expect(host_page.locator(".roster-panel .team")).to_have_count(len(teams))
        for index, team in enumerate(teams):
            names = host_page.locator(".roster-panel .team").nth(index).locator(".members summary")
            await expect(names).to_contain_text([member.name for member in team.members])
            await expect(names).to_have_count(len(team.members))

    assert sum(len(team.members) for team in driver.host.get_section(v.RosterView).teams) == len(players) - 1
    await assert_members_match_roster()
    await expect(host_page.locator(".roster-panel > .members summary")).to_contain_text([f"P{PAGE_SIZE + 3}"])
    for seat_id in (PAGE_SIZE + 1, PAGE_SIZE + 2):
        await driver.host.send_command(c.RemovePlayer(seat_id))
    await assert_members_match_roster()
