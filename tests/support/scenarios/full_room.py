"""A scenario in which a full room plays every activity, with as much content on each screen as possible."""

from decimal import Decimal
from random import Random

from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from perceptron_protocol.types import CardInput, MeasurementSettings, Subject

FURNITURE_AGENDA = (
    *("captcha", "introduce", "collect", "train", "inquiry", "chronocyclegraph"),
    *("piecework", "predict", "conclude", "bill", "debrief", "match"),
)
CUSTOM_BAG_AGENDA = ("custom_bag", "inquiry", "predict", "conclude", "bill", "debrief")
MATCH_PIECES = (2, 3, 6, 7, 4, 5, 8, 9, 10, 12)


class FullRoomScenario:
    """Each `play_*` method plays one activity, and yields the name of each stage that it reaches.

    `players` has one player for each team, in team order. `object_name` is used wherever a name is typed.
    """

    def __init__(self, driver, players, object_name):
        self.driver, self.host, self.players, self.object_name = driver, driver.host, players, object_name
        self.rng = Random(1)

    async def wait_for_section(self, section_type, select=lambda section: section):
        """Return `select(section)` for the host's section of `section_type`, once it is truthy."""
        return await self.host.wait_until(
            lambda: (section := self.host.find_section(section_type)) and select(section)
        )

    async def play_captcha(self):
        await self.host.send_command(c.Begin("captcha"))
        yield "empty"
        for index, player in enumerate(self.players):
            jitter = 60 * (index % 3)
            await player.send_command(c.TryRhythm((400, 400 + 3 * jitter) * 3 + (400,)))
            await player.send_command(c.TryLine((jitter,) * 20))
            await player.send_command(c.TryHold(self.host.get_section(v.CaptchaView).hold + 7 + 9 * jitter))
        yield "done"

    async def play_introduction(self):
        async for stage in self._play_machine_run("introduce"):
            yield stage

    async def play_conclusion(self):
        async for stage in self._play_machine_run("conclude"):
            yield stage

    async def _play_machine_run(self, activity):
        await self.host.send_command(c.Begin(activity))
        machine = await self.wait_for_section(v.MachineView, lambda section: section.machine)
        yield "start"
        await self.host.send_command(c.Scrub(len(machine.steps), False))
        yield "end"

    async def play_measuring(self):
        await self.host.send_command(c.Begin("collect"))
        yield "empty"
        first_player = self.players[0]
        await first_player.send_command(c.Measure("cm", "45", "40", "40", name=self.object_name))
        yield "measured"
        await first_player.send_command(
            c.Index(first_player.get_section(v.TrayView).measurements[0].object_id, -1, "0.45", "0.16")
        )
        yield "card"
        await self.host.send_command(
            c.SetMeasuring(MeasurementSettings("both", overall=False, twice=True, tolerance=5))
        )
        for player in self.players:
            await player.send_command(c.Measure("cm", "45", "40", "40", piece=32, confirmed=True))
        for index, player in enumerate(self.players):
            object_id = player.get_section(v.TrayView).measurements[0].object_id
            await player.send_command(
                c.Index(object_id, (1, -1)[index % 2], f"0.{45 + index}", "0.16", confirmed=True)
            )
        yield "dispute"
        await self.host.send_command(c.Settle(object_id, -1, "0.45", "0.16"))
        yield "settled"

    async def play_training(self):
        await self.host.send_command(c.Begin("train"))
        await self.host.send_command(c.TakeBag("classroom"))
        await self.host.send_command(c.Arm("contested", "35"))
        yield "contested"
        await self.host.send_command(c.Disarm("contested"))
        for exercise, dose in [("skewed-sample", "0.5"), ("wrong-labels", "2"), ("saboteur", "3")]:
            await self.host.send_command(c.Arm(exercise, dose))
        await self.host.send_command(c.Arm("common-misprint", "3"))
        await self.wait_for_section(v.OutlookView, lambda section: section.ready)
        await self.host.send_command(c.StartRun())
        for round_index in range(3):
            yield f"working-{round_index}"
            for index, player in enumerate(self.players):
                wrong_cells = {"verdict": "wrong", "a": f"{index}.125", "b": "-1.025", "c": "0.1"}
                await self.driver.submit_answer(
                    player, **wrong_cells if index % 4 or round_index == 0 < index else {}
                )
            await self.driver.wait_for_stage(v.Revealed)
            yield f"revealed-{round_index}"
            await self.driver.send_round_command(c.Rule)
            yield f"moved-{round_index}"
            await self.driver.send_round_command(c.Draw)
        await self.host.send_command(c.CallMachine(1))
        await self.driver.wait_for_stage(v.Finished)
        yield "finished"

    async def play_inquiry(self):
        await self.host.send_command(c.Begin("inquiry"))
        await self.wait_for_section(v.InquiryView, lambda section: section.inquiry.evidence)
        while not self.host.get_section(v.InquiryView).inquiry.disclosure:
            ballot = self.host.get_section(v.BallotView).ballot
            for player in self.players[1:]:
                await player.send_command(c.Vote(ballot.id, self.rng.randrange(len(ballot.options))))
            yield ballot.question
            await self.host.send_command(c.CloseBallot(ballot.id))
        await self.wait_for_section(v.InquiryView, lambda section: section.inquiry.disclosure.contrast)
        yield "reveal"

    async def play_light_trace(self):
        await self.host.send_command(c.Begin("chronocyclegraph"))
        yield "empty"
        positions = [(x, y) for x in (100, 350, 600, 850) for y in (150, 700, 850, 1000)]
        for player in self.players:
            taps = [(*self.rng.choice(positions), self.rng.randrange(20, 200), 1) for _ in range(18)]
            await player.send_command(c.ShowLight(tuple(taps)))
        yield "shown"

    async def play_piecework(self):
        await self.host.send_command(c.Begin("piecework"))
        yield "soon"
        await self.host.send_command(c.OpenMarket(60))
        yield "open"
        worker = self.players[0]
        offer = await worker.wait_until(
            lambda: (market := worker.find_section(v.MarketView)) and market.offer
        )
        await worker.send_command(c.TakeTask(offer.offer))
        yield "taken"
        task = worker.get_section(v.PurseView).task
        left_operand, right_operand = Decimal(task.left), Decimal(task.right)
        await worker.send_command(
            c.HandIn(
                task.task,
                f"{left_operand + right_operand if task.sign == '+' else left_operand * right_operand:f}",
            )
        )
        await self.host.send_command(c.CloseMarket())
        yield "closed"
        await self.host.send_command(c.OpenMarket(0.1))
        await self.wait_for_section(v.TradeView, lambda trade: trade.before and len(trade.wages) > 6)
        await self.host.send_command(c.CloseMarket())
        yield "held-back"

    async def play_prediction(self):
        await self.host.send_command(c.Begin("predict"))
        while test_object := (prediction := self.host.get_section(v.PredictionView).prediction).current:
            is_last = prediction.number == prediction.count
            if is_last:
                yield "open"
            for player in self.players if is_last else self.players[:1]:
                await player.send_command(c.Guess(test_object.object_id, self.rng.choice((1, -1, 0)), 1))
            if len(self.host.get_section(v.PredictionView).prediction.findings) < prediction.number:
                await self.host.send_command(c.RevealObject(test_object.object_id))
            if is_last:
                yield "revealed"
            await self.host.send_command(c.NextObject(test_object.object_id))
        yield "over"

    async def play_bill(self):
        await self.host.send_command(c.Begin("bill"))
        await self.wait_for_section(v.BillView, lambda section: section.items)
        yield "drawn-up"

    async def play_debrief(self):
        await self.host.send_command(c.Begin("debrief"))
        await self.wait_for_section(v.DebriefView, lambda section: section.debrief)
        for page_index, name in enumerate(("reduction", "labour", "unforeseen", "errors")):
            await self.host.send_command(c.ShowTheme(page_index))
            yield name

    async def play_match(self):
        await self.host.send_command(c.Begin("match"))
        for player in self.players:
            for piece in self.rng.sample(MATCH_PIECES, 4):
                await player.send_command(c.Choose(True, piece))
        yield "choosing"
        await self.wait_for_section(v.MatchView, lambda section: section.match.ready)
        await self.host.send_command(c.StartMatch())
        yield "training"
        for player in self.players[::2]:
            await self.driver.submit_answer(player)
        await self.host.send_command(c.JudgeMatch())
        trial = await self.wait_for_section(v.MatchView, lambda section: section.match.trial)
        yield "threads"
        await self.host.send_command(c.ShowTests(7))
        yield "card"
        await self.host.send_command(c.ShowTests(trial.count))
        yield "over"
        await self.host.send_command(c.Begin("predict"))
        yield "winner"

    async def play_custom_bag(self):
        """Train on a bag that is not furniture, with a long name in every field that takes one."""
        cards = [
            CardInput(
                f"{index} {self.object_name}",
                (1, -1)[index % 2],
                f"{150 - 90 * (index % 2) + 7 * index}",
                f"{10 + 3 * index}",
            )
            for index in range(14)
        ]
        subject = Subject(*(f"{letter}{self.object_name[1:]}" for letter in "ABCD"))
        await self.host.send_command(c.Begin("train"))
        await self.host.send_command(c.FillBag(subject, tuple(cards[:10]), tuple(cards[10:])))
        for exercise, dose in [("skewed-sample", "0.5"), ("wrong-labels", "3")]:
            await self.host.send_command(c.Arm(exercise, dose))
        await self.wait_for_section(v.OutlookView, lambda section: section.ready)
        await self.host.send_command(c.StartRun())
        yield "working"
        await self.host.send_command(c.CallMachine(1))
        await self.driver.wait_for_stage(v.Finished)
        yield "finished"

    async def visit_all_stages(self, agenda=FURNITURE_AGENDA):
        """Play each activity in `agenda`, and yield (activity, stage name) at every stage."""
        play_by_activity = {
            "captcha": self.play_captcha,
            "introduce": self.play_introduction,
            "collect": self.play_measuring,
            "train": self.play_training,
            "inquiry": self.play_inquiry,
            "chronocyclegraph": self.play_light_trace,
            "piecework": self.play_piecework,
            "predict": self.play_prediction,
            "conclude": self.play_conclusion,
            "bill": self.play_bill,
            "debrief": self.play_debrief,
            "match": self.play_match,
            "custom_bag": self.play_custom_bag,
        }
        yield "welcome", "full"
        for activity in agenda:
            async for stage in play_by_activity[activity]():
                yield activity, stage
