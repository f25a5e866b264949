"""Benchmark of the jobs that a host waits for, and of their effect on other workshops.

Each runs at normal and tenfold size. CLI commands are timed as whole processes, and other jobs from the
request to its result.
"""

import argparse
import asyncio
import compileall
import sys
from itertools import count
from pathlib import Path
from random import Random
from time import perf_counter

from human_perceptron.app import run_event_loop
from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from tests.benchmarks.growth import KeystrokeJournalBuilder, create_data_directory, start_server
from tests.benchmarks.rooms.clients import PerceptronClient
from tests.benchmarks.rooms.load import LoadGenerator, join_rooms, open_rooms
from tests.benchmarks.timing import measure_median_seconds
from tests.support.cli_runner import run_cli
from tests.support.game_driver import HOST, build_card_inputs
from tests.support.journal_builder import CODE, HOST_TOKEN, fetch_url
from tests.support.workshop_driver import open_workshop_driver

EXPORT_FORMATS = ("html", "csv", "xlsx", "svg", "json")
SCIKIT_LEARN_COMMAND = (sys.executable, Path(__file__).with_name("scikit_train.py"))


def generate_furniture(card_count, rng, *, is_separable):
    """Yield `card_count` rows of (label, height, area). The classes overlap unless `is_separable` is true."""
    for index in range(card_count):
        is_table = index % 2
        height = rng.uniform(0.62, 0.8) if is_table else rng.uniform(0.4, 0.5 if is_separable else 1.1)
        area = rng.uniform(0.3 if is_separable else 0.15, 1.8) if is_table else rng.uniform(0.14, 0.45)
        yield 1 if is_table else -1, f"{height:.2f}", f"{area:.2f}"


def write_cards_file(directory, card_count, rng, *, is_separable=False):
    rows = (
        f"piece {index},{'table' if label > 0 else 'chair'},{x},{y}\n"
        for index, (label, x, y) in enumerate(generate_furniture(card_count, rng, is_separable=is_separable))
    )
    (path := directory / f"{card_count}-{is_separable}.csv").write_text(
        "name,class,height_m,area_m2\n" + "".join(rows)
    )
    return path


def build_finished_game(team_count) -> KeystrokeJournalBuilder:
    game = KeystrokeJournalBuilder(team_count, 4 * team_count, corrections=6).start_training()
    game.play_training()
    game.play_prediction()
    game.send(HOST, c.Begin("conclude"))
    game.run_pending_jobs()
    return game


async def run_cli_checked(*arguments, **options):
    result = await run_cli(*arguments, **options)
    assert result.returncode == 0, result.stderr
    return result.stdout


async def print_median(label, job):
    print(f"{label}: {await measure_median_seconds(job):.2f} s", flush=True)


async def measure_startup_commands():
    async def start_and_kill_server():
        with create_data_directory() as directory:
            await (await start_server(directory, is_pinned=False)).kill_process()

    await print_median("--help", lambda: run_cli_checked("--help"))
    await print_median(
        "check", lambda: run_cli_checked("check", "--line=1,-1,0", "--card=chair,0.5,0.25", "--answer=1,1,0")
    )
    await print_median("serve, until it is ready", start_and_kill_server)


async def compare_with_scikit_learn(file):
    await print_median(f"train on {file.name}", lambda: run_cli_checked("train", file))
    for mode in ("last", "best"):
        await print_median(
            f"scikit-learn, {mode} line",
            lambda mode=mode: run_cli_checked(file, mode, program=SCIKIT_LEARN_COMMAND),
        )


async def measure_cli_jobs(directory, scale, rng):
    mixed_file = write_cards_file(directory, 150 * scale, rng)
    separable_file = write_cards_file(directory, 10 * scale, rng, is_separable=True)
    arguments_by_label = {
        f"train, {150 * scale} cards": ("train", mixed_file),
        f"plan, {10 * scale} cards": ("plan", separable_file),
        f"bias, {150 * scale} cards": (
            "bias",
            mixed_file,
            "--exercise=wrong-labels",
            "--dose=5",
            "--test",
            mixed_file,
        ),
        **{
            f"export {export_format}": (
                "export",
                CODE,
                "--format",
                export_format,
                "--data",
                directory,
                "-o",
                directory / f"all.{export_format}",
            )
            for export_format in EXPORT_FORMATS
        },
        "import": ("import", directory / "all.json", "--data", directory / "other"),
    }
    for label, arguments in arguments_by_label.items():
        await print_median(label, lambda arguments=arguments: run_cli_checked(*arguments))


async def build_host_jobs(driver, directory, scale, rng):
    """Return the host's jobs by label, as coroutine functions that can be called repeatedly."""
    host, plan_counter = driver.host, count()
    upload = write_cards_file(directory, 150 * scale, rng).read_bytes()
    await host.send_command(
        c.AddCards(build_card_inputs(*generate_furniture(10 * scale, rng, is_separable=True)))
    )

    async def request_plan():
        await host.send_command(c.PlanFor(6 + next(plan_counter) % 2))
        await host.wait_until(lambda: host.get_section(v.OutlookView).ready)

    async def request_preview(exercise):
        await host.send_command(c.Consider(None))
        await host.send_command(c.Consider(exercise))
        await host.wait_until(lambda: host.get_section(v.LabView).preview)

    async def fetch_path(path, token=HOST_TOKEN, body=None):
        assert (await fetch_url(f"{driver.url}/{path}", token, body))[0] == 200

    return {
        f"a plan for {10 * scale} cards": request_plan,
        **{
            f"a preview of {name}": lambda name=name: request_preview(name)
            for name in ("skewed-sample", "wrong-labels")
        },
        f"an upload of {150 * scale} rows": lambda: fetch_path(
            f"files/{driver.code}", driver.host_token, upload
        ),
        **{
            f"a download of {export_format}": lambda export_format=export_format: fetch_path(
                f"exports/{CODE}?format={export_format}"
            )
            for export_format in EXPORT_FORMATS
        },
        "the replay": lambda: fetch_path(f"replays/{CODE}"),
    }


async def measure_other_workshops(server, jobs):
    """Print the p99 latency of 40 other workshops during each job.

    The server and its workers share one core.
    """
    rooms = await open_rooms(PerceptronClient, [server.port], 40)
    await join_rooms(PerceptronClient, [server.port], rooms)
    await asyncio.gather(*(room.host.start_round(room.teams[1][0]) for room in rooms))
    load, stop_event = LoadGenerator(rooms), asyncio.Event()

    async def repeat_job(job):
        while not stop_event.is_set():
            await job()

    for label, job in {"nothing": stop_event.wait, **jobs, "nothing again": stop_event.wait}.items():
        stop_event.clear()
        job_task = asyncio.create_task(repeat_job(job))
        await load.run_at_rate(300, 5)
        stop_event.set()
        await job_task
        print(f"Others' p99 during {label}: {load.compute_latency_ms()[1]:.1f} ms", flush=True)


async def main(options):
    rng = Random(options.seed)
    for source in ("server", "protocol"):  # Installing compiles the bytecode, but a checkout may lack it.
        compileall.compile_dir(source, quiet=1)
    await measure_startup_commands()
    for file in options.files:
        await compare_with_scikit_learn(file)
    for scale in (1, 10):
        with create_data_directory() as directory:
            await (game := build_finished_game(8 * scale)).store_journal(directory)
            print(f"\nWith {8 * scale} teams and {len(game.build_rows()[0])} rows")
            await measure_cli_jobs(directory, scale, rng)
            server = await start_server(directory)
            async with open_workshop_driver(server.url) as driver:
                jobs = await build_host_jobs(driver, directory, scale, rng)
                for label, job in jobs.items():
                    start_time = perf_counter()
                    await job()
                    await print_median(f"{label} ({perf_counter() - start_time:.2f} s the first time)", job)
                if scale == 10:
                    await measure_other_workshops(server, jobs)
            await server.kill_process()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", metavar="FILE", nargs="*", type=Path, help="name,class,height,area")
    parser.add_argument("--seed", type=int, default=0)
    run_event_loop(main(parser.parse_args()))
