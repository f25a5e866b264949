"""Seeded random draws. Each depends only on its arguments, so an undo or a restart repeats it."""

from random import Random


def derive_run_seed(workshop_seed: int, stream_index: int) -> int:
    """Return the seed for `stream_index`: a run's id, or another integer that a plan or match is keyed by."""
    return Random(f"{workshop_seed}/{stream_index}").getrandbits(63)


def draw_random_index(seed: int, draw_index: int, card_count: int) -> int:
    """Return a card index drawn with replacement."""
    return Random(f"{seed}/{draw_index}").randrange(card_count)


def draw_shuffled_index(seed: int, draw_index: int, card_count: int) -> int:
    """Return a card index drawn without replacement, reshuffling after each pass over the bag.

    A match uses this because it is too short for random repeats to even out.
    """
    pass_index, offset = divmod(draw_index, card_count)
    return Random(f"{seed}/{pass_index}").sample(range(card_count), card_count)[offset]
