"""Tests that run the manual's examples exactly as they are written."""

import asyncio
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
from decimal import Decimal
from fractions import Fraction

import pytest
from typer.main import get_command

from human_perceptron.cli import app
from human_perceptron.maths.perceptron import (
    CHAIR,
    PUBLISHED_RATE,
    PUBLISHED_START,
    Card,
    compute_next_line,
    compute_pins,
)
from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from tests.integration.docs.manual import (
    DOCS_DIRECTORY,
    PAGES,
    find_nodes,
    list_code_blocks,
    list_column_names,
    list_table_rows,
)
from tests.support.cli_runner import run_cli
from tests.support.game_driver import GameDriver
from tests.support.journal_builder import build_full_workshop

COMMANDS = get_command(app).commands
# These options select the columns of a file, and are documented on a separate page.
FILE_OPTIONS = {"--x", "--y", "--label", "--name", "--decimal", "--positive", "--negative", "--sheet"}
TRANSCRIPTS = [
    pytest.param(block, id=f"{page.stem}-{index}")
    for page in PAGES
    for index, block in enumerate(list_code_blocks(page, "console"), 1)
]


@pytest.fixture
def examples_directory(tmp_path):
    return shutil.copytree(DOCS_DIRECTORY / "examples", tmp_path / "examples")


@pytest.mark.parametrize("transcript", TRANSCRIPTS)
async def test_console_examples_print_documented_output(transcript, examples_directory):
    """An ellipsis in the expected output matches any text."""
    environment = {name: value for name, value in os.environ.items() if "HUMAN_PERCEPTRON" not in name}
    environment |= {
        "PATH": os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]]),
        "XDG_DATA_HOME": str(examples_directory),
    }
    if "BCDFGH" in transcript:
        (examples_directory / "human-perceptron").mkdir()
        await build_full_workshop().store_journal(examples_directory / "human-perceptron")
    for step in re.split(r"^\$ ", transcript, flags=re.M)[1:]:
        line, _, expected_output = step.partition("\n")
        result = subprocess.run(
            line, shell=True, cwd=examples_directory, env=environment, capture_output=True, text=True
        )
        output = result.stdout + result.stderr
        assert re.fullmatch(".*".join(map(re.escape, expected_output.split("…"))), output, re.S), output
        assert (result.returncode != 0) == expected_output.startswith("error:")


def test_shell_examples_have_valid_arguments():
    """These examples need a network or the reader's own files, so they are parsed but not run."""
    blocks = [block for page in PAGES for block in list_code_blocks(page, "sh")]
    lines = [
        line
        for block in blocks
        for line in re.findall(r"(?:^|-m |bin/)human[-_]perceptron (.*)", block, re.M)
    ]
    assert len(lines) > 5
    for name, *arguments in (shlex.split(line, comments=True) for line in lines):
        COMMANDS[name].make_context(name, arguments)


def test_synopses_list_all_command_options():
    synopses = "".join(block.content for block in find_nodes("commands.md", "code_block"))
    options_by_command = {
        synopsis.split()[0]: set(re.findall(r"(?<![\w-])--?[a-z][\w-]*", synopsis))
        for synopsis in synopses.split("human-perceptron ")[1:]
    }
    assert options_by_command.keys() == COMMANDS.keys()
    for name, options in options_by_command.items():
        spellings = [
            set(parameter.opts) for parameter in COMMANDS[name].params if parameter.opts[0].startswith("-")
        ]
        assert options <= set().union(*spellings), name
        undocumented = [spelling for spelling in spellings if not spelling & (options | FILE_OPTIONS)]
        # `backup` accepts that option only to refuse it.
        assert undocumented == ([{"--database"}] if name == "backup" else []), name


@pytest.mark.parametrize("name", ["train", "plan", "check", "bias"])
async def test_json_output_has_documented_keys(name, examples_directory, monkeypatch):
    monkeypatch.chdir(examples_directory)
    [transcript] = list_code_blocks("commands.md", "console", name)
    result = await run_cli(*transcript.splitlines()[0].split()[2:], "--json")
    assert set(json.loads(result.stdout)) == set(list_column_names("commands.md", name))


def test_csv_excerpt_is_prefix_of_example_file():
    [excerpt] = list_code_blocks("files.md", "csv")
    assert (DOCS_DIRECTORY / "examples/room.csv").read_text("utf-8").startswith(excerpt)


def test_example_lesson_loads_with_bom_and_crlf():
    [text] = list_code_blocks("lessons.md", "toml")
    game = GameDriver(team_count=None, lesson_file="\ufeff" + text.replace("\n", "\r\n"))
    assert (game.workshop.bag.planned_corrections, len(game.workshop.bag.cards)) == (3, 8)


def evaluate_exactly(expression):
    python_expression = expression.translate(str.maketrans("−×÷", "-*/"))
    return eval(re.sub(r"[\d.]+", r"Fraction('\g<0>')", python_expression), {"Fraction": Fraction})


def test_worked_example_is_correct_and_matches_game():
    values = []
    for _, calculation in list_table_rows("rules.md", "cards-and-the-line")[:7]:
        expression, sign, result = re.match(r"(.*) ([=≈]) (−?[\d.]+)", calculation).groups()
        values.append(value := evaluate_exactly(expression))
        assert evaluate_exactly(result) == (
            value if sign == "=" else round(value, len(result.partition(".")[2]))
        )
    line = compute_next_line(
        PUBLISHED_START, Card("", CHAIR, Decimal("0.5"), Decimal("0.25")), PUBLISHED_RATE
    )
    assert values[1:6] == [*map(Fraction, line), *map(Fraction, compute_pins(line))]


async def test_example_bot_fits_30_lines_and_answers_exactly(server_url, driver, tmp_path):
    [source] = list_code_blocks("protocol.md", "python")
    assert len(source.splitlines()) <= 30
    (tmp_path / "bot.py").write_text(source, "utf-8")
    arguments = sys.executable, tmp_path / "bot.py", f"ws{server_url[4:]}/ws"
    refused_result = await run_cli(*arguments[1:], "ZZZZZZ", program=arguments[:1])
    assert refused_result.stderr == "unknown-workshop\n"

    rival = await driver.add_player()
    bot = await asyncio.create_subprocess_exec(*arguments, driver.code)
    try:
        await driver.host.wait_until(
            lambda: all(team.members for team in driver.host.get_section(v.RosterView).teams)
        )
        await driver.start_training()
        await driver.host.send_command(c.Pause(True))
        await driver.host.send_command(c.Pause(False))
        while not isinstance(driver.round_view.stage, v.Finished):
            await driver.submit_answer(rival)
            stage = (await driver.wait_for_stage(v.Revealed, v.Moved, v.Finished)).stage
            assert stage.comparison.outcome == "agreed"
            if isinstance(stage, v.Moved):
                await driver.send_round_command(c.Draw)
        assert (driver.round_view.stage.ending, driver.round_view.corrections, bot.returncode) == (
            "separated",
            3,
            None,
        )
    finally:
        bot.kill()
        await bot.wait()
