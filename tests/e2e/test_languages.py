"""Language selection, and the completeness of translated screens."""

import html
import re

from playwright.async_api import expect

from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from tests.support.browser import actions
from tests.support.browser.actions import LAPTOP, PHONE, click_button, expect_heading, get_base_url
from tests.support.locales import extract_words, load_messages, load_vocabulary
from tests.support.workshop_driver import compute_exact_cells, open_workshop_driver

FRENCH_MESSAGES, GERMAN_MESSAGES = load_messages("fr"), load_messages("de")
# Returns the page's visible text, input values and accessible labels.
GET_ALL_TEXT_SCRIPT = """() => [document.title, document.body.innerText,
    ...[...document.querySelectorAll("body *")]
    .flatMap((node) => [node.ariaLabel, node.placeholder, node.alt, node.matches("input") && node.value])]
    .filter(Boolean).join("\\n")"""


def assert_text_is_french(text):
    """Assert that `text` has no English-only word and no decimal point."""
    assert extract_words(text) & load_vocabulary("en") - load_vocabulary("fr") - {"english"} == set()
    assert re.findall(r"\d\.\d+", text) == []


async def assert_page_is_french(page):
    assert_text_is_french(await page.evaluate(GET_ALL_TEXT_SCRIPT))


async def assert_page_language(page, language):
    await expect_heading(page, load_messages(language)["welcome.prompt"])
    await expect(page.locator("html")).to_have_attribute("lang", language)


async def test_players_in_one_workshop_each_get_fully_translated_screens(
    server_process, driver, create_page, tmp_path
):
    french_page = await create_page(locale="fr-CA")
    await french_page.goto(f"{get_base_url(server_process.port)}/{driver.code}")
    await expect_heading(french_page, FRENCH_MESSAGES["join.prompt"])
    await assert_page_is_french(french_page)
    await click_button(french_page, FRENCH_MESSAGES["join.join"])
    await expect_heading(french_page, "équipe 1")
    await assert_page_is_french(french_page)
    english_page = await actions.join_workshop(
        await create_page(), f"{get_base_url(server_process.port)}/{driver.code}"
    )
    await driver.start_training()
    seat_client = await driver.connect_client(
        "player", await actions.read_seat_token(french_page, driver.code)
    )
    cells = compute_exact_cells(seat_client)

    await click_button(french_page, FRENCH_MESSAGES["verdict.wrong"])
    await click_button(french_page, FRENCH_MESSAGES["sheet.seal"])
    await expect(french_page.get_by_role("alert")).to_contain_text("Avant de sceller")
    await assert_page_is_french(french_page)
    await french_page.get_by_role("button", name="+1" if cells["d"] == "1" else "−1").click()
    for cell in ("b", "c", "pin0", "pin1"):
        await french_page.locator(f"#cell-{cell}").fill(cells[cell].replace(".", "," if cell != "c" else "."))
    # Write a cell with a decimal point, as a teammate in another locale would.
    await seat_client.send_command(c.Write(1, driver.round_view.round, "b", cells["b"]))
    await french_page.locator("#cell-a").click()
    for key in cells["a"].replace(".", ".0"):
        await click_button(
            french_page,
            {"-": FRENCH_MESSAGES["keypad.minus"], ".": FRENCH_MESSAGES["keypad.point"]}.get(key, key),
        )
    await expect(french_page.locator("#cell-a")).to_have_value(re.compile(r"\d,0\d"))
    await assert_page_is_french(french_page)
    await click_button(french_page, FRENCH_MESSAGES["sheet.seal"])
    await actions.submit_answer(english_page)

    await expect_heading(french_page, FRENCH_MESSAGES["outcome.diverged"])
    await expect_heading(english_page, "The teams diverge.")
    await assert_page_is_french(french_page)
    await driver.send_round_command(c.Rule)
    await expect(french_page.locator(".feedback")).to_contain_text(FRENCH_MESSAGES["feedback.wrong"])
    await expect(french_page.locator(".feedback b").first).to_be_visible()
    assert seat_client.find_section(v.TaskView).feedback.slips == ("a",)
    await assert_page_is_french(french_page)

    await driver.host.send_command(c.EndRun(1))
    await driver.host.send_command(c.Begin("conclude"))
    await expect(french_page.locator(".perceptron-diagram")).to_be_visible()
    await assert_page_is_french(french_page)
    report_html = (
        await actions.download_file(french_page, FRENCH_MESSAGES["keepsake.save"], tmp_path)
    ).read_text("utf-8")
    assert '<html lang="fr"' in report_html
    assert_text_is_french(
        html.unescape(re.sub(r"<style>.*?</style>|<[^>]*>", " ", report_html, flags=re.DOTALL))
    )
    assert '<html lang="en"' in (
        await actions.download_file(english_page, "Save our page", tmp_path)
    ).read_text("utf-8")


async def test_page_uses_first_supported_browser_language_until_switched(server_process, create_page):
    player_page = await create_page(PHONE, locale="nl")
    await player_page.goto(get_base_url(server_process.port))
    await assert_page_language(player_page, "en")
    await player_page.add_init_script(
        'Object.defineProperty(navigator, "languages", {value: ["nl", "es-MX", "de"]})'
    )
    await player_page.reload()
    await assert_page_language(player_page, "es")
    await player_page.get_by_label("Idioma").select_option(label="Deutsch")
    await assert_page_language(player_page, "de")
    await player_page.goto(get_base_url(server_process.port))
    await assert_page_language(player_page, "de")


async def test_projector_language_is_independent_and_builtin_lesson_uses_host_language(
    server_process, create_page
):
    async with open_workshop_driver(server_process.url, lesson="classroom") as driver:
        laptop_page = await create_page(LAPTOP, locale="de-CH")
        for query in ("&lang=fr", ""):
            await laptop_page.goto(f"{get_base_url(server_process.port)}/projector?code={driver.code}{query}")
            await expect_heading(laptop_page, FRENCH_MESSAGES["wall.lobby"])
        await laptop_page.goto(
            f"{get_base_url(server_process.port)}/host?code={driver.code}#{driver.host_token}"
        )
        await expect(laptop_page.locator(".notes")).to_contain_text(GERMAN_MESSAGES["lesson.classroom"])
        await expect(laptop_page.locator(".notes")).to_contain_text(GERMAN_MESSAGES["notes.welcome"])
