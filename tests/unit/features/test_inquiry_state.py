"""The set of runs that inquiries have disclosed."""

import sys

from human_perceptron.features.inquiry.state import Inquiry, get_disclosed_run_ids
from human_perceptron.maths.perceptron import PUBLISHED_START


def test_disclosed_run_ids_do_not_grow_with_the_largest_id():
    run_id = 100_000
    inquiry = Inquiry({run_id: PUBLISHED_START}, None, (), run_id, {}, None, {})
    disclosed_ids = get_disclosed_run_ids((inquiry,))
    assert [candidate in disclosed_ids for candidate in (0, 1, run_id, run_id + 1)] == [
        False,
        True,
        True,
        False,
    ]
    assert sys.getsizeof(disclosed_ids) < 1000
