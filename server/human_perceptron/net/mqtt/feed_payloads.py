"""The feed's JSON payloads. They are built only from sections that a projector receives."""

from collections.abc import Iterable, Iterator
from decimal import Decimal

import msgspec

from perceptron_protocol import views as v

_encode_json = msgspec.json.Encoder(decimal_format="number").encode


def _convert_line(coefficients: Iterable[str]) -> dict[str, Decimal]:
    return dict(zip("abc", map(Decimal, coefficients), strict=True))


def _convert_pins(thread: v.Thread) -> list[dict[str, Decimal | int]]:
    """Return the two points of `thread`. Each pin's index is one coordinate, and its value is the other."""
    index_axis, value_axis = "yx" if thread.upright else "xy"
    return [{index_axis: index, value_axis: Decimal(pin)} for index, pin in enumerate(thread.pins)]


def _convert_card(card: v.Card, graph: v.Graph) -> dict[str, object]:
    label_names = (graph.subject.positive, graph.subject.negative) if graph.subject else ("table", "chair")
    return {
        "name": card.name,
        "label": label_names[card.label < 0],
        "d": card.label,
        "x": Decimal(card.x),
        "y": Decimal(card.y),
    }


def encode_room(room: v.RoomView) -> bytes:
    return _encode_json({"activity": room.activity, "paused": room.paused_at is not None})


def encode_scores(scoreboard: v.ScoreboardView) -> bytes:
    teams = [{"team": score.team, "rank": score.rank, "points": score.points} for score in scoreboard.leaders]
    return _encode_json({"teams": teams})


def encode_run_state(board: v.BoardView, round_view: v.RoundView) -> Iterator[tuple[str, bytes]]:
    """Yield a run's retained subtopics and their payloads.

    With no card drawn, "card" has an empty payload.
    """
    graph, thread = board.graph, round_view.thread
    header = {"run": round_view.run, "round": round_view.number}
    details = {
        "pins": _convert_pins(thread),
        "frame": graph.frame,
        "finished": isinstance(round_view.stage, v.Finished),
        "corrections": round_view.corrections,
        "right": round_view.right,
        "cards": len(graph.cards),
    }
    yield "line", _encode_json(header | _convert_line(thread.line) | details)
    if round_view.card is None:
        yield "card", b""
    else:
        yield "card", _encode_json(header | _convert_card(graph.cards[round_view.card], graph))


def encode_divergence(
    round_view: v.RoundView, round_number: int, outcome: str, comparison: v.Comparison | None
) -> bytes:
    """Encode the divergence in round `round_number` of the run. Without `comparison`, it lists no answers."""
    answers = [
        {"teams": group.teams, "count": group.count, "verdict": group.verdict} | _convert_line(group.line)
        for group in (comparison.groups if comparison else ())
    ]
    return _encode_json(
        {"run": round_view.run, "round": round_number, "outcome": outcome, "answers": answers}
    )


def encode_ruling(round_view: v.RoundView, settled_round: v.SettledRound) -> bytes:
    ruling = {
        "run": round_view.run,
        "round": settled_round.number,
        "by": settled_round.by,
        "moved": settled_round.result != settled_round.line,
    }
    return _encode_json(ruling | _convert_line(settled_round.result))
