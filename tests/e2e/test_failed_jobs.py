"""The host's view of a background job that fails."""

from playwright.async_api import expect

from human_perceptron.runtime import job_runner, process_pool
from perceptron_protocol import commands as c
from tests.support.browser.actions import LAPTOP, click_button, get_button
from tests.support.servers import run_in_process_server
from tests.support.workshop_driver import open_workshop_driver


async def test_failed_plan_is_shown_to_host_and_can_be_retried(tmp_path, create_page, monkeypatch):
    async def raise_timeout(*arguments, **options):
        raise TimeoutError

    monkeypatch.setattr(job_runner, "run_in_process", raise_timeout)
    monkeypatch.setattr(job_runner, "ATTEMPT_DELAYS_SECONDS", (0,))
    async with run_in_process_server(tmp_path) as url, open_workshop_driver(url, corrections=6) as driver:
        await driver.add_player()
        await driver.host.send_command(c.TakeBag("classroom"))
        page = await create_page(LAPTOP)
        await page.goto(f"{url}/host?code={driver.code}#{driver.host_token}")
        alert = page.get_by_role("alert").filter(has_text="took too long")
        await expect(alert).to_contain_text("The run could not be planned.")
        await expect(page.get_by_role("main")).not_to_contain_text("Planning")
        monkeypatch.setattr(job_runner, "run_in_process", process_pool.run_in_process)
        await click_button(page, "Try again")
        await expect(alert).to_have_count(0)
        await expect(get_button(page, "Start training")).to_be_enabled()
