"""Screens keep updating while a browser's translator replaces their text nodes."""

import re

import pytest
from msgspec.structs import replace
from playwright.async_api import expect

from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from tests.support.browser import actions
from tests.support.workshop_driver import MANUAL_SETTINGS

# Translates into upper case, and again after each change. "font" replaces each text node as Chrome does,
# "text" by another text node, and "merged" replaces a run of adjacent text nodes by one element.
START_TRANSLATOR_SCRIPT = """(mode) => {
    const translated = new WeakSet();
    function translatePage() {
        const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), nodes = [];
        while (walker.nextNode()) nodes.push(walker.currentNode);
        for (const node of nodes) {
            if (!node.isConnected || !node.data.trim() || translated.has(node)) continue;
            if (node.parentElement.closest("svg, [translate=no]")) continue;
            let source = node.data;
            while (mode === "merged" && node.nextSibling instanceof Text) {
                source += node.nextSibling.data;
                node.nextSibling.remove();
            }
            const text = new Text(source.toUpperCase()), font = document.createElement("font");
            translated.add(text);
            if (mode !== "text") font.append(text);
            node.before(mode === "text" ? text : font);
            node.remove();
        }
    }
    new MutationObserver(() => setTimeout(translatePage))
        .observe(document.body, { subtree: true, childList: true, characterData: true });
    translatePage();
}"""
GET_TEXT_SCRIPT = "document.querySelector('main').textContent.replace(/\\d+:\\d\\d/, '')"


@pytest.mark.parametrize("mode", ["font", "text", "merged"])
async def test_translated_page_matches_untranslated_tab(driver, player_page, mode):
    rival = await driver.add_player()
    reference_page = await player_page.context.new_page()
    await reference_page.goto(player_page.url)
    await player_page.evaluate(START_TRANSLATOR_SCRIPT, mode)

    async def assert_same_text(heading):
        await actions.expect_heading(reference_page, heading)
        await actions.expect_connection_status(reference_page, "saved")
        expected = (await reference_page.evaluate(GET_TEXT_SCRIPT)).upper()
        try:
            await player_page.wait_for_function(
                f"(expected) => {GET_TEXT_SCRIPT}.toUpperCase() === expected", arg=expected
            )
        finally:
            assert (await player_page.evaluate(GET_TEXT_SCRIPT)).upper() == expected
        await expect(player_page.locator("h1")).to_contain_text(heading.upper())

    await driver.host.send_command(c.Configure(replace(MANUAL_SETTINGS, timer=600)))
    await driver.start_training()
    await assert_same_text("Work it out")
    timer = player_page.get_by_role("timer")
    await expect(timer).to_have_text(re.compile(r"^REVEAL IN \d+:\d\d$"))
    await expect(timer).not_to_have_text(await timer.inner_text())

    for round_number in (1, 2):
        await actions.expect_round(reference_page, round_number)
        await actions.submit_answer(reference_page)
        await driver.submit_answer(rival)
        await driver.wait_for_stage(v.Moved)
        await expect(reference_page.locator(".feedback")).to_be_visible()
        await assert_same_text("The teams agree")
        await driver.send_round_command(c.Draw)
        await assert_same_text("Work it out")
    await driver.host.send_command(c.Pause(True))
    await assert_same_text("Paused")


async def test_translated_projector_keeps_updating(driver, projector_page):
    players = [await driver.add_player(), await driver.add_player()]
    await driver.start_training()
    await actions.expect_round(projector_page, 1)
    await projector_page.evaluate(START_TRANSLATOR_SCRIPT, "font")
    await driver.play_round(players)
    await expect(projector_page.locator(".header-info b")).to_have_text("ROUND 2")
    await expect(projector_page.locator(".leaderboard li > b")).to_have_text(["50", "50"])


async def test_original_text_returns_when_translation_is_disabled(driver, player_page):
    await actions.expect_heading(player_page, "You are in team 1")
    await player_page.evaluate("""async () => {
        const text = document.querySelector("h1").firstChild, font = document.createElement("font");
        font.textContent = "Translated";
        text.replaceWith(font);
        await new Promise((resolve) => setTimeout(resolve));
        font.replaceWith(text);
    }""")
    await expect(player_page.locator("h1")).to_have_text("You are in team 1. The host will start soon.")
    await driver.host.send_command(c.Pause(True))
    await expect(player_page.locator("h1")).to_have_text("Paused by the host.")
