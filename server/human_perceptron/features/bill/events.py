"""The event that records a bill."""

from human_perceptron.features.bill.records import Bill
from human_perceptron.game.stored import StoredStruct


class BillComputed(StoredStruct, frozen=True, tag="billed"):
    bill: Bill


BillEvent = BillComputed
