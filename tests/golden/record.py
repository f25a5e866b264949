"""Record a golden journal in the current format: `python -m tests.golden.record`.

Run it once for each new format. Never record an existing golden journal again.
"""

import asyncio
import json
import shutil
import tempfile
from pathlib import Path

from msgspec.structs import replace

from human_perceptron.journal.base import JOURNAL_FORMAT
from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from perceptron_protocol.types import MeasurementSettings, Subject
from tests.golden.labour_scenario import play_labour_activities
from tests.support.game_driver import build_card_inputs
from tests.support.servers import run_in_process_server
from tests.support.workshop_driver import MANUAL_SETTINGS, open_workshop_driver


async def play_measuring(driver, first_player, second_player):
    await driver.host.send_command(
        c.SetMeasuring(MeasurementSettings("both", overall=False, twice=True, tolerance=10))
    )
    await driver.host.send_command(c.Begin("collect"))
    for player, label in [(first_player, -1), (second_player, 1)]:
        await player.send_command(c.Pick(32))
        await player.send_command(c.Measure("in", "16", "22", "22", piece=32))
        await player.send_command(c.Index(1, label, "0.406", "0.31"))
    await first_player.send_command(c.Measure("in", "45", "40", "40", name="wrong unit"))
    await first_player.send_command(c.DiscardMeasurement(2))
    await driver.host.send_command(c.Settle(1, -1, "0.41", "0.31"))
    await driver.host.send_command(c.SetAside(9, aside=True))
    await driver.host.send_command(c.Begin("train"))


async def play_training(driver, first_player, second_player, oracle):
    host = driver.host
    await host.wait_until(lambda: host.get_section(v.OutlookView).ready)
    await host.send_command(c.StartRun())
    await driver.play_round([first_player, second_player])
    await driver.submit_answer(first_player)
    await first_player.send_command(c.Unseal(1, driver.round_view.round))
    for command_type in (c.Redo, c.Rule):
        await driver.submit_answer(first_player)
        await driver.submit_answer(second_player, verdict="wrong", a="2", b="−1,5", c="0")
        round_view = await driver.wait_for_stage(v.Revealed)
        fields = {"line": ("2", "-1.5", "0"), "confirmed": True} if command_type is c.Rule else {}
        await oracle.send_command(command_type(1, round_view.round, **fields))
    await host.wait_until(lambda: host.get_section(v.CourseView, 1).status not in ("on-plan", "searching"))
    for command in (c.Undo(1, driver.round_view.last.round), c.Pause(True), c.Pause(False)):
        await host.send_command(command)
    await driver.send_round_command(c.Rule)
    await host.send_command(c.CallMachine(1))
    await driver.wait_for_stage(v.Finished)


async def play_match(driver, player):
    await driver.host.send_command(c.Begin("match"))
    await player.send_command(c.Choose(chosen=True, object_id=1))
    await driver.host.wait_until(lambda: driver.host.get_section(v.MatchView).match.ready)
    for command in (c.StartMatch(), c.JudgeMatch(), c.ShowTests(20)):
        await driver.host.send_command(command)


async def play_exercises(driver, player):
    host = driver.host
    await host.send_command(c.Consider("bad-ruler"))
    await host.wait_until(lambda: host.get_section(v.LabView).preview)
    for command in (c.Arm("bad-ruler", "3.28"), c.Rematch()):
        await host.send_command(command)
    await host.wait_until(lambda: host.find_section(v.RoundView, 2))
    for command in (c.Arm("saboteur", "1", 1), c.EndRun(2), c.Begin("inquiry")):
        await host.send_command(command)
    await player.send_command(c.Vote(1, 5))
    for command in (c.CloseBallot(1), c.CloseBallot(2)):
        await host.send_command(command)
    await host.wait_until(lambda: host.get_section(v.InquiryView).inquiry.disclosure.contrast)
    for command in (c.ShowDose(2, "bad-ruler", 0), c.Begin("debrief"), c.ShowTheme(3)):
        await host.send_command(command)


REPEATING_LESSON = 'title = "Twice"\n[training]\nbag = "cafe"\ndraws = "original"\n' + "".join(
    f'[[agenda]]\nactivity = "{activity}"\nminutes = 5\n'
    for activity in ("match", "match", *["train", "inquiry"] * 2)
)


async def revisit_steps(driver):
    """Go back to an earlier match and an earlier inquiry, and let players arrive during a round."""
    host = driver.host
    await driver.add_player()
    for command in (
        c.Begin("match", 0),
        c.Begin("match", 1),
        c.Begin("match", 0),
        c.Begin("train", 2),
        c.StartRun(),
    ):
        await host.send_command(command)
    for _ in range(2):
        await driver.add_player()
    claimant = await driver.connect_client("player")
    await claimant.send_command(c.ClaimSeat(2))
    for command in (c.AdmitPlayer(3), c.AnswerClaim(1, accepted=False), c.EndRun(1), c.Begin("inquiry", 3)):
        await host.send_command(command)
    for command in (
        c.Begin("train", 4),
        c.StartRun(),
        c.EndRun(2),
        c.Begin("inquiry", 5),
        c.Begin("inquiry", 3),
    ):
        await host.send_command(command)


async def play_workshop(driver):
    """Produce nearly every type of event, and return the workshop's code and tokens.

    The workshop ends in its fifth run, with one worksheet sealed and the other partly filled.
    """
    host = driver.host
    first_player, second_player, replaced_player, replacement_player = [
        await driver.add_player(name) for name in ("Zoë", "", "小明", "")
    ]
    oracle = await driver.add_oracle()
    for command in (
        c.HandOver(3, 4),
        c.AssignJobs(3, ("measurer",)),
        c.AddTeam(0.5),
        c.RemoveTeam(3),
        c.Lock(True),
        c.Lock(False),
        c.SwitchFeed(True),
    ):
        await host.send_command(command)
    await host.send_command(c.TakeBag("classroom"))
    await play_measuring(driver, first_player, second_player)
    await play_training(driver, first_player, second_player, oracle)
    await host.send_command(c.Begin("predict"))
    await first_player.send_command(c.Guess(1, 0, -1))
    for command in (c.RevealObject(1), c.NextObject(1), c.Begin("conclude")):
        await host.send_command(command)
    await host.wait_until(lambda: host.get_section(v.MachineView).machine)
    for command in (c.Scrub(2, True), c.Begin("train", 3)):
        await host.send_command(command)
    await play_exercises(driver, first_player)
    await play_labour_activities(driver, first_player, second_player)
    await play_match(driver, first_player)
    await first_player.send_command(c.Say("ça va ?"))
    fill_bag_command = c.FillBag(
        Subject("owl", "tit", "wing", "mass"), build_card_inputs((1, "260", "450"), (-1, "65", "11"))
    )
    for command in (
        c.Begin("train", 3),
        fill_bag_command,
        c.PlanFor(None),
        c.Configure(replace(MANUAL_SETTINGS, quorum=50)),
    ):
        await host.send_command(command)
    await host.send_command(c.LayThread(("-0.1", "0", "0"), "0.5"))
    await host.send_command(c.StartRun())
    await driver.submit_answer(first_player)
    await first_player.send_command(c.Unseal(5, 1))
    await driver.submit_answer(first_player)
    await second_player.send_command(c.Write(5, 1, "a", "−0."))
    await second_player.send_command(c.Point(5, 1, "b"))
    players_by_name = {
        "first": first_player,
        "second": second_player,
        "lost": replaced_player,
        "found": replacement_player,
        "oracle": oracle,
    }
    return {"code": driver.code, "host": driver.host_token} | {
        name: player.hello.token for name, player in players_by_name.items()
    }


async def main():
    output_directory = Path(__file__).parent / f"format-{JOURNAL_FORMAT}"
    with tempfile.TemporaryDirectory() as data_directory:
        async with (
            run_in_process_server(Path(data_directory)) as url,
            open_workshop_driver(url, title="Golden", lesson="classroom") as driver,
        ):
            await driver.host.send_command(c.Configure(MANUAL_SETTINGS))
            tokens = await play_workshop(driver)
            async with open_workshop_driver(url, lesson_file=REPEATING_LESSON) as other_driver:
                await revisit_steps(other_driver)
        output_directory.mkdir()
        shutil.copyfile(Path(data_directory, "journal.sqlite3"), output_directory / "journal.sqlite3")
    (output_directory / "tokens.json").write_text(json.dumps(tokens, indent=2) + "\n")


if __name__ == "__main__":
    asyncio.run(main())
