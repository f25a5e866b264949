"""Reducers for the match events."""

from msgspec.structs import replace

from human_perceptron.features.match.state import Match
from human_perceptron.game import events as e
from human_perceptron.game.reducers import ReducerTable, update_exercise_setup, update_roster
from human_perceptron.game.workshop import Workshop

REDUCERS = ReducerTable()


def _update_match(workshop: Workshop, **changes: object) -> Workshop:
    assert workshop.match is not None
    return replace(update_exercise_setup(workshop), match=replace(workshop.match, **changes))


@REDUCERS.register_reducer
def apply_match_opened(event: e.MatchOpened, workshop: Workshop, now_ms: int) -> Workshop:
    past_matches = (
        workshop.past_matches if workshop.match is None else (*workshop.past_matches, workshop.match)
    )
    return replace(
        update_exercise_setup(workshop),
        match=Match(event.seed, event.budget, event.overall, workshop.step_index),
        past_matches=past_matches,
    )


@REDUCERS.register_reducer
def apply_match_recalled(event: e.MatchRecalled, workshop: Workshop, now_ms: int) -> Workshop:
    assert workshop.match is not None
    past_matches = [*workshop.past_matches, workshop.match]
    recalled_match = past_matches.pop(event.index)
    return replace(update_exercise_setup(workshop), match=recalled_match, past_matches=tuple(past_matches))


@REDUCERS.register_reducer
def apply_match_prepared(event: e.MatchPrepared, workshop: Workshop, now_ms: int) -> Workshop:
    return _update_match(workshop, config=event.terms)


@REDUCERS.register_reducer
def apply_match_card_chosen(event: e.MatchCardChosen, workshop: Workshop, now_ms: int) -> Workshop:
    assert workshop.match is not None
    bags = workshop.match.bags
    bag = {item: card for item, card in {**bags.get(event.team, {}), event.item: event.card}.items() if card}
    return _update_match(workshop, bags={**bags, event.team: bag})


@REDUCERS.register_reducer
def apply_match_started(event: e.MatchStarted, workshop: Workshop, now_ms: int) -> Workshop:
    seats = {
        seat_id: replace(seat, is_second_half=seat_id in event.second)
        for seat_id, seat in workshop.roster.seats.items()
    }
    return _update_match(update_roster(workshop, seats=seats), run_ids=event.runs)


@REDUCERS.register_reducer
def apply_match_judged(event: e.MatchJudged, workshop: Workshop, now_ms: int) -> Workshop:
    return _update_match(workshop, results=event.results)


@REDUCERS.register_reducer
def apply_tests_shown(event: e.TestsShown, workshop: Workshop, now_ms: int) -> Workshop:
    return _update_match(workshop, shown_count=event.count)
