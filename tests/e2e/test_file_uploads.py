"""Importing cards from files and pasted cells, and creating a workshop from a lesson file."""

from playwright.async_api import expect

from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from perceptron_protocol.types import CardInput, Subject
from tests.support.browser.actions import LAPTOP, click_button, get_base_url, get_button, select_option
from tests.support.servers import HOST_KEY
from tests.unit.spreadsheets.test_workbook_reader import write_merged_xls


async def upload_file(host_page, name, content):
    await host_page.locator(".file-import input[type=file]").set_input_files(
        {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    )


async def get_graph(driver, host_page):
    """Return the bag's graph once the form has been cleared, which follows the command's reply."""
    await expect(host_page.locator(".file-import .data-table")).to_have_count(0)
    await driver.host.send_command(c.PlanFor(None))
    return driver.host.get_section(v.BagView).graph


async def test_workbook_fills_bag_and_pasted_rows_extend_it(driver, host_page):
    await host_page.get_by_text("Bring a file").click()
    await upload_file(host_page, "birds.xls", write_merged_xls())
    await expect(host_page.locator(".file-import")).to_contain_text(
        "3 cards: 1 × Wren, 2 × Robin. 1 hidden row is left out."
    )
    await click_button(host_page, "Put them in the bag")
    await get_graph(driver, host_page)

    await host_page.get_by_label("Or paste cells").fill("robin\t70\t17\nrobin\t71\t20")
    await expect(get_button(host_page, "Add them to the bag")).to_be_visible()
    await expect(host_page.locator(".file-import")).not_to_contain_text("Replace")
    await click_button(host_page, "Add them to the bag")
    graph = await get_graph(driver, host_page)
    assert graph.subject == Subject("Wren", "Robin", "wing", "mass")
    assert [(card.label, card.x) for card in graph.cards[3:]] == [(-1, "0.7"), (-1, "0.71")]

    await host_page.get_by_label("Or paste cells").fill("kind\tbeak\ttail\nwren\t1\t3")
    await click_button(host_page, "Add them to the bag")
    await expect(host_page.locator(".file-import")).to_contain_text("Are these columns “wing” and “mass”")
    await host_page.get_by_label("Or paste cells").fill("kind\twing\tmass\nowl\t300\t400\ntit\t60\t11")
    await expect(host_page.locator(".file-import")).to_contain_text(
        "cards need the bag’s labels, “Wren” and “Robin”"
    )


async def test_pickers_select_headerless_columns_and_decimal_separator(driver, host_page):
    await host_page.get_by_text("Bring a file").click()
    await host_page.get_by_label("Or paste cells").fill(
        "NO\tOslo\t1.668\t7\twet\nIT\tRome\t1.973\t16\tdry\nCH\tBern\t1.683\t9\twet"
    )
    await expect(host_page.locator(".file-import .callout")).to_contain_text("Choose the decimal sign")
    await select_option(host_page, "Decimal sign", "Comma, as in 1.234,5")
    await select_option(host_page, "Column for the name", "#2 (Oslo)")
    await expect(host_page.locator(".file-import .preview")).to_contain_text("Oslo")
    await click_button(host_page, "Put them in the bag")
    graph = await get_graph(driver, host_page)
    assert ([card.name for card in graph.cards], graph.powers) == (["Oslo", "Rome", "Bern"], (3, 1))


async def test_imported_bag_export_keeps_decimals_and_held_out_card(driver, host_page):
    await driver.host.send_command(c.FillBag(None, (CardInput("old", 1, "1", "1"),)))
    await host_page.get_by_text("Bring a file").click()
    text = "name,label,height (m),area (m²),D,set aside,x as read,y as read\n"
    text += "stool,chair,0.452,0.161,-1,0,0.4521,0.161\ndesk,table,0.74,0.98,1,1,0.74,0.98\n"
    await upload_file(host_page, "bag.csv", text.encode())
    for _ in range(2):
        await click_button(host_page, "Replace the bag’s card")
    assert [(card.name, card.x) for card in (await get_graph(driver, host_page)).cards] == [
        ("stool", "0.452")
    ]
    assert [card.aside for card in driver.host.get_section(v.SetupView).cards] == [False, True]


async def test_lesson_file_is_decoded_and_oversized_file_shows_error(server_process, create_page):
    host_page = await create_page(LAPTOP)
    await host_page.goto(f"{get_base_url(server_process.port)}/host#{HOST_KEY}")
    notes = "Les élèves mesurent la fenêtre, à côté de l’entrée."
    lesson = f'title = "Été"\n[[agenda]]\nactivity = "welcome"\nminutes = 5\nnotes = "{notes}"\n'

    async def create_workshop(content):
        file = {"name": "lesson.toml", "mimeType": "text/plain", "buffer": content}
        await host_page.get_by_label("Load a TOML file").set_input_files(file)
        await click_button(host_page, "Create workshop")

    await create_workshop(f"{lesson}# {'a' * 20_000}".encode())
    await expect(host_page.locator(".admin-screen .callout")).to_contain_text(
        "can have up to 20,000 characters"
    )
    await create_workshop(lesson.encode("cp1252"))
    await expect(host_page.locator(".notes")).to_contain_text(notes)
