"""Player screens: tied votes, results, the chat log, the saboteur's instructions and the home page."""

from playwright.async_api import expect

from human_perceptron.runtime import bot_supervisor
from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from tests.support.browser.actions import (
    click_button,
    expect_heading,
    get_base_url,
    get_button,
    join_workshop,
    submit_answer,
)
from tests.support.workshop_driver import MANUAL_SETTINGS, open_workshop_driver


async def test_tied_votes_are_reported_as_tie(driver, player_page):
    voters = [await driver.add_player() for _ in range(3)]
    await driver.start_training()
    await driver.host.send_command(c.Arm("saboteur", "1", 2))
    await driver.play_round(voters[:2])
    await driver.host.send_command(c.EndRun(1))
    await driver.host.send_command(c.Begin("inquiry"))
    options = driver.host.get_section(v.InquiryView).inquiry.options
    for voter, name in zip(voters, ("bad-ruler", "saboteur", "wrong-unit"), strict=True):
        await voter.send_command(c.Vote(1, options.index(name)))
    await driver.host.send_command(c.CloseBallot(1))
    for choice, voter in enumerate(voters[:2]):
        await voter.send_command(c.Vote(2, choice))
    await driver.host.send_command(c.CloseBallot(2))
    vote_summary = player_page.locator(".vote-summary")
    for expected_text in ("The vote was a tie", "A bad ruler", "A saboteur", "A wrong unit"):
        await expect(vote_summary).to_contain_text(expected_text)
    await expect(vote_summary).to_contain_text("The vote on the saboteur was a tie.")
    await expect(vote_summary).not_to_contain_text("Most said")

    await driver.host.send_command(c.Begin("predict"))
    await expect_heading(player_page, "never seen this")
    for voter, label, predicted_label in zip(voters, (1, -1, 0), (1, 1, -1), strict=True):
        await voter.send_command(c.Guess(1, label, predicted_label))
    await driver.host.send_command(c.RevealObject(1))
    label_votes, call_votes = (player_page.locator(".votes .muted").nth(index) for index in (0, 1))
    await expect(label_votes).to_have_text("1 of 3 said so · a tie")
    await expect(call_votes).not_to_contain_text("tie")


async def test_match_legend_reports_early_stop(driver, player_page):
    """test_match.py checks that the legend of a completed match omits this sentence."""
    await driver.add_player()
    await driver.host.send_command(c.Begin("match"))
    await driver.host.wait_until(lambda: driver.host.get_section(v.MatchView).match.ready)
    await driver.host.send_command(c.StartMatch())
    await driver.host.send_command(c.JudgeMatch())
    await driver.host.send_command(c.ShowTests(20))
    await expect(player_page.get_by_role("columnheader", name="time")).to_be_visible()
    await expect(player_page.get_by_text("Cards lost")).to_contain_text("Time: the match was stopped")


async def test_podium_marks_bots(server_url, create_page, monkeypatch):
    monkeypatch.setattr(bot_supervisor, "_THINKING_SECONDS", 0)
    async with open_workshop_driver(server_url, team_count=None, lesson="solo") as driver:
        player_page = await join_workshop(await create_page(), f"{server_url}/{driver.code}")
        await driver.host.send_command(c.Configure(MANUAL_SETTINGS))
        await driver.start_training()
        await submit_answer(player_page)
        if isinstance((await driver.wait_for_stage(v.Revealed, v.Moved)).stage, v.Revealed):
            await driver.send_round_command(c.Rule)
        await driver.host.send_command(c.EndRun(1))
        names = player_page.locator(".podium bdi")
        await expect(names).to_have_count(3)
        assert sorted(await names.all_inner_texts()) == ["Team 1", "Team 2 (bot)", "Team 3 (bot)"]


async def test_chat_log_autoscrolls_only_when_at_bottom(driver, player_page):
    _, teammate = await driver.add_player(), await driver.add_player()
    log = player_page.get_by_role("log")

    async def post_teammate_message(text):
        """Post `text`, and return the log's distance from its bottom, in pixels."""
        await teammate.send_command(c.Say(text))
        await expect(log).to_contain_text(text.strip())
        return await log.evaluate("(log) => log.scrollHeight - log.scrollTop - log.clientHeight")

    for index in range(4):
        assert await post_teammate_message(f"{index} {'long message ' * 20}") <= 1
    await log.evaluate("(log) => log.scrollTop = 10")
    await post_teammate_message("while reading")
    assert await log.evaluate("(log) => [log.scrollTop, log.clientHeight]") == [10, 320]

    await player_page.get_by_label("Write to your team").fill("my own")
    await click_button(player_page, "Send")
    await expect(log).to_contain_text("my own")
    assert await post_teammate_message("after my own") <= 1


async def test_saboteur_can_reopen_instructions(driver, player_page):
    await driver.add_player()
    await driver.start_training()
    await driver.host.send_command(c.Arm("saboteur", "2", 1))
    await click_button(player_page, "Hide this")
    await player_page.reload()
    await expect(get_button(player_page, "Read your note again")).to_be_visible()
    await expect(player_page.locator("main")).not_to_contain_text("saboteur")
    await click_button(player_page, "Read your note again")
    await expect(player_page.get_by_text("You are a saboteur")).to_be_in_viewport()


async def test_home_page_accepts_pasted_link_and_forgets_deleted_workshop(
    server_process, driver, player_page
):
    workshop_url = player_page.url
    return_link = player_page.get_by_role("link", name="Back to your seat")
    full_width_code = "".join(chr(ord(character) + 0xFEE0) for character in driver.code.lower())
    for pasted_text in (f"{workshop_url}?lang=en", full_width_code):
        await player_page.goto(get_base_url(server_process.port))
        await expect(return_link).to_be_visible()
        await player_page.get_by_label("Workshop code").focus()
        await player_page.keyboard.insert_text(pasted_text)
        await click_button(player_page, "Continue")
        await expect(player_page.locator(".own-name")).to_have_text("Vega")

    await player_page.goto("about:blank")
    await driver.admin.send_command(c.DeleteWorkshop(driver.code))
    await player_page.goto(get_base_url(server_process.port))
    await player_page.wait_for_function("() => !localStorage.getItem('perceptron:last-workshop')")
    await expect(return_link).to_have_count(0)
