"""The renderer for the bill."""

from human_perceptron.features.bill.jobs import list_billable_runs
from human_perceptron.features.bill.records import Bill
from human_perceptron.features.training.state import Run
from human_perceptron.views.audiences import ROOM, Sections
from perceptron_protocol import views as v
from perceptron_protocol.ids import RunId


def render_bill(bill: Bill | None, runs: dict[RunId, Run], closed_runs: dict[RunId, Run]) -> Sections:
    if bill is None:
        return
    items = v.BillItems(
        answers=bill.answers,
        judgements=bill.operations.judgements,
        multiplications=bill.operations.multiplications,
        additions=bill.operations.additions,
        divisions=bill.operations.divisions,
        people=bill.people,
        person_seconds=bill.person_milliseconds / 1000,
        microseconds=bill.nanoseconds / 1000,
    )
    yield ROOM, v.BillView(items if bill.runs == list_billable_runs(closed_runs | runs) else None)
