"""Benchmark of the player's page on a throttled network and CPU: `python -m tests.benchmarks.pages`.

A first load has an empty cache, and joins a run in progress. It is timed from navigation until the worksheet
is painted, with Join tapped immediately. A long frame is a gap of over 50 ms between two animation frames.

Chromium's throttling delays neither new connections nor WebSocket messages. Each load is therefore also timed
through a proxy that delays both, with Chromium limiting only the throughput.
"""

import argparse
import asyncio
import json
import os
import re
import shutil
import statistics
import tempfile
from contextlib import asynccontextmanager, suppress
from itertools import pairwise
from pathlib import Path

from playwright.async_api import async_playwright, expect

from perceptron_protocol import commands as c
from tests.support.browser import actions
from tests.support.servers import ServerProcess
from tests.support.workshop_driver import open_workshop_driver

CPU_SLOWDOWN = 4
LATENCY_MS = 150
NETWORK_CONDITIONS = {"offline": False, "downloadThroughput": 1.6e6 / 8, "uploadThroughput": 750e3 / 8}
LONG_FRAME_MS = 50
DRAG_STEP_COUNT = 120

# Timed inside the page, so that Playwright's own round trips do not count.
AUTO_JOIN_SCRIPT = """
window.loadTimings = new Promise((resolve) => {
    let joinTime;
    const afterPaint = (callback) => requestAnimationFrame(() => setTimeout(callback));
    new MutationObserver((_, observer) => {
        const joinButton = document.querySelector("#name")?.form.querySelector("[type=submit]");
        if (joinButton && !joinTime) {
            joinTime = true;
            afterPaint(() => (joinTime = performance.now(), joinButton.click()));
        }
        if (document.querySelector(".worksheet")) {
            observer.disconnect();
            afterPaint(() => resolve({join_page_ms: joinTime, worksheet_ms: performance.now()}));
        }
    }).observe(document, {childList: true, subtree: true});
});
"""
RECORD_FRAMES_SCRIPT = """() => {
    window.frameTimes = [];
    requestAnimationFrame(function next(time) { frameTimes.push(time); requestAnimationFrame(next); });
}"""
WAIT_FOR_ANIMATION_END_SCRIPT = """() => new Promise((resolve) => {
    let timer;
    new MutationObserver(() => (clearTimeout(timer), timer = setTimeout(resolve, 400)))
        .observe(document.querySelector(".graph-view"), {attributes: true, subtree: true});
})"""


@asynccontextmanager
async def open_throttled_page(browser, language="en", latency_ms=LATENCY_MS):
    async with await browser.new_context(**actions.PHONE, locale=language, device_scale_factor=2) as context:
        page = await context.new_page()
        cdp_session = await context.new_cdp_session(page)
        await cdp_session.send("Network.enable")
        await cdp_session.send(
            "Network.emulateNetworkConditions", NETWORK_CONDITIONS | {"latency": latency_ms}
        )
        await cdp_session.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
        yield page, cdp_session


@asynccontextmanager
async def run_latency_proxy(port):
    """Yield the port of a proxy to `port` that adds `LATENCY_MS` to each round trip."""
    loop = asyncio.get_running_loop()

    async def copy_with_delay(reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(2**16):
                loop.call_later(
                    LATENCY_MS / 2000, lambda data=data: writer.is_closing() or writer.write(data)
                )
        loop.call_later(LATENCY_MS / 2000, writer.close)

    async def forward_connection(client_reader, client_writer):
        await asyncio.sleep(LATENCY_MS / 1000)  # TCP's handshake.
        upstream_reader, upstream_writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(
            copy_with_delay(client_reader, upstream_writer), copy_with_delay(upstream_reader, client_writer)
        )

    async with await asyncio.start_server(forward_connection, "127.0.0.1", 0) as listener:
        yield listener.sockets[0].getsockname()[1]


async def measure_first_load(browser, join_url, language, latency_ms):
    async with open_throttled_page(browser, language, latency_ms) as (page, cdp_session):
        urls_by_request, sizes_by_request = {}, {}
        cdp_session.on(
            "Network.requestWillBeSent",
            lambda event: urls_by_request.update({event["requestId"]: event["request"]["url"]}),
        )
        cdp_session.on(
            "Network.loadingFinished",
            lambda event: sizes_by_request.update({event["requestId"]: event["encodedDataLength"]}),
        )
        await page.add_init_script(AUTO_JOIN_SCRIPT)
        response = await page.goto(join_url)
        timings = await page.evaluate("loadTimings")
        # Count only what the page's tags reference, which excludes prefetches during idle time.
        critical_urls = (join_url, *re.findall(r'(?:href|src)="(assets/[^"]+)"', await response.text()))
        return timings | {
            "bytes": sum(
                size
                for request_id, size in sizes_by_request.items()
                if urls_by_request[request_id].endswith(critical_urls)
            )
        }


@asynccontextmanager
async def record_frames(page, results):
    """Record the animation frames during the block, and add their statistics to `results`."""
    await page.evaluate(RECORD_FRAMES_SCRIPT)
    yield
    gaps_ms = [later - earlier for earlier, later in pairwise(await page.evaluate("frameTimes"))]
    results |= {
        "frames": len(gaps_ms),
        "long": sum(gap > LONG_FRAME_MS + 1 for gap in gaps_ms),
        "longest_ms": max(gaps_ms),
    }


async def measure_thread_animation(browser, server):
    """Return frame statistics from the last seal until the thread stops moving, including the reveal."""
    async with open_workshop_driver(server.url) as driver, open_throttled_page(browser) as (page, _):
        await actions.join_workshop(page, f"{actions.get_base_url(server.port)}/{driver.code}")
        players = [
            await driver.connect_client("player", await actions.read_seat_token(page, driver.code)),
            await driver.add_player(),
        ]
        await driver.start_training()
        await expect(page.locator("link[href*=activities]")).to_be_attached()
        await driver.submit_answer(players[0])
        await driver.fill_worksheet(players[1])
        await actions.expect_heading(page, "Sealed")
        async with record_frames(page, results := {}):
            await players[1].send_command(c.Seal(1, driver.round_view.round))
            await page.evaluate(WAIT_FOR_ANIMATION_END_SCRIPT)
        return results


async def measure_ruler_drag(browser, server):
    """Return frame statistics for dragging a ruler handle by touch."""
    async with (
        open_workshop_driver(server.url) as driver,
        open_throttled_page(browser) as (page, cdp_session),
    ):
        await driver.host.send_command(c.Begin("collect"))
        await actions.join_workshop(page, f"{actions.get_base_url(server.port)}/{driver.code}")
        await actions.click_button(page, "Showroom")
        await page.get_by_role("button", name=re.compile(r"No\. 1\b")).tap()
        handle = page.locator(".tape-handle").last
        await handle.hover()
        box = await handle.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        moves = [
            ("Move", y + 80 * (1 - abs(1 - 2 * step / DRAG_STEP_COUNT))) for step in range(1, DRAG_STEP_COUNT)
        ]
        async with record_frames(page, results := {}):
            for phase, touch_y in [("Start", y), *moves]:
                touch = {"type": f"touch{phase}", "touchPoints": [{"x": x, "y": touch_y}]}
                await cdp_session.send("Input.dispatchTouchEvent", touch)
            assert await page.locator(".magnifier").count(), "the drag missed the ruler"
        return results


def summarize_samples(samples):
    """Return [median, maximum] for each key of the dicts in `samples`."""
    columns = {name: [sample[name] for sample in samples] for name in samples[0]}
    return {name: [round(statistics.median(values)), round(max(values))] for name, values in columns.items()}


async def main(run_count):
    chromium_path = os.environ.get("CHROMIUM") or shutil.which("chromium")
    with tempfile.TemporaryDirectory() as data_directory:
        async with ServerProcess(Path(data_directory)) as server, async_playwright() as playwright:
            browser = await playwright.chromium.launch(
                executable_path=chromium_path, args=actions.CHROMIUM_FLAGS
            )
            async with (
                open_workshop_driver(server.url) as driver,
                run_latency_proxy(server.port) as proxy_port,
            ):
                await driver.start_training()
                for mode, port, latency_ms in [
                    ("throttled", server.port, LATENCY_MS),
                    ("relayed", proxy_port, 0),
                ]:
                    join_url = f"{actions.get_base_url(port)}/{driver.code}"
                    for language in ("en", "fr"):
                        loads = [
                            await measure_first_load(browser, join_url, language, latency_ms)
                            for _ in range(run_count)
                        ]
                        print(f"first load, {mode}, {language}", json.dumps(summarize_samples(loads)))
            for label, measure in [
                ("thread animation", measure_thread_animation),
                ("drag", measure_ruler_drag),
            ]:
                print(
                    label,
                    json.dumps(summarize_samples([await measure(browser, server) for _ in range(run_count)])),
                )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--runs", type=int, default=5, help="each figure is given as [median, worst] of these"
    )
    asyncio.run(main(parser.parse_args().runs))
