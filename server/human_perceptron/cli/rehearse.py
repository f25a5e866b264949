"""The `rehearse` command: bots create a workshop and play it, and the command prints what happened."""

from typing import TYPE_CHECKING, Annotated
from urllib.parse import urlsplit

import typer

from human_perceptron.cli.data_directory import (
    HOST_KEY_VARIABLE,
    DataOption,
    load_host_key,
    read_environment_key,
)
from human_perceptron.cli.options import format_count
from human_perceptron.cli.output import CommandError, JsonOption, print_json
from human_perceptron.cli.serve import parse_base_url
from perceptron_protocol import limits
from perceptron_protocol.types import LessonName

if TYPE_CHECKING:
    from human_perceptron.bots.rehearsal import RehearsalResult


def run_rehearse_command(
    server_urls: Annotated[
        list[str] | None,
        typer.Option(
            "--url",
            metavar="URL",
            parser=parse_base_url,
            help="A server to play on; with none, one is started.",
        ),
    ] = None,
    team_count: Annotated[int, typer.Option("--teams", metavar="N", min=2, max=limits.MAX_TEAMS)] = 3,
    players_per_team: Annotated[
        int, typer.Option("--players", metavar="N", min=1, help="Players in each team.")
    ] = 2,
    slip_rate: Annotated[
        float, typer.Option("--slip-rate", metavar="P", help="The share of answers that are wrong.")
    ] = 0.15,
    seed: Annotated[int | None, typer.Option("--seed", metavar="N", min=-(2**63), max=2**63 - 1)] = None,
    pace_seconds: Annotated[
        float, typer.Option("--pace", metavar="SECONDS", help="How long a round takes.")
    ] = 0,
    lesson: Annotated[
        LessonName | None, typer.Option("--lesson", help="Play this lesson from its start to its end.")
    ] = None,
    data_directory: DataOption = None,
    as_json: JsonOption = False,
) -> None:
    """Have bots create a workshop and play it over real sockets."""
    import secrets
    import tempfile
    from pathlib import Path

    from human_perceptron.app import run_application, run_event_loop
    from human_perceptron.bots import rehearsal
    from human_perceptron.bots.client import ClientError, RefusedError
    from human_perceptron.net.server_address import ServerAddress, is_local_host
    from human_perceptron.runtime.credentials import Credentials

    if not 0 <= slip_rate <= 1:
        raise CommandError("--slip-rate must be from 0 to 1")
    if not 0 <= pace_seconds <= 3600:
        raise CommandError("--pace must be from 0 to 3600 seconds")
    if team_count * players_per_team > limits.MAX_SEATS:
        raise CommandError(
            f"a workshop has at most {limits.MAX_SEATS} seats, and this needs {team_count * players_per_team}"
        )
    rehearsal_options = rehearsal.RehearsalOptions(
        team_count,
        players_per_team,
        slip_rate,
        secrets.randbits(32) if seed is None else seed,
        pace_seconds,
        lesson,
    )

    def announce_workshop(code: str) -> None:
        if not as_json:
            print(
                f"Workshop {code}, seed {rehearsal_options.seed}."
                + (f" Watch at {server_urls[0]}/projector?code={code}" if server_urls else ""),
                flush=True,
            )

    async def rehearse_on_temporary_server() -> rehearsal.RehearsalResult:
        key = secrets.token_hex(16)
        with tempfile.TemporaryDirectory() as temporary_directory:
            async with run_application(
                Path(temporary_directory), Credentials(key), ServerAddress("127.0.0.1", 0)
            ) as address:
                return await rehearsal.run_rehearsal(
                    [address.get_local_url()], key, rehearsal_options, announce_workshop
                )

    # The key in this machine's data directory must never be sent to another machine.
    if (
        server_urls
        and not read_environment_key()
        and not all(is_local_host(urlsplit(server_url).hostname or "") for server_url in server_urls)
    ):
        raise CommandError(f"set {HOST_KEY_VARIABLE} to the host key of that server")
    try:
        rehearsal_result = run_event_loop(
            rehearsal.run_rehearsal(
                server_urls, load_host_key(data_directory), rehearsal_options, announce_workshop
            )
            if server_urls
            else rehearse_on_temporary_server()
        )
    except ClientError as error:
        if isinstance(error, RefusedError) and error.refusal.code == "wrong-key":
            raise CommandError(
                f"the server refused the host key: set {HOST_KEY_VARIABLE}, or give its --data"
            ) from None
        raise CommandError(str(error)) from None
    (_print_result_json if as_json else _print_result_table)(rehearsal_result)


_LABEL_NAMES = {1: "table", -1: "chair", 0: "neither"}
_UNFLAGGED_RULING_SOURCES = ("agreement", "skipped")


def _print_result_json(rehearsal_result: "RehearsalResult") -> None:
    rounds = [
        {
            "card": {
                "name": settled_round.card.name,
                "label": _LABEL_NAMES[settled_round.card.label],
                "x": settled_round.card.x,
                "y": settled_round.card.y,
            },
            "line": settled_round.line,
            "answers": dict(sorted(rehearsal_result.answers_by_round.get(round_number, {}).items())),
            "flagged": settled_round.by not in _UNFLAGGED_RULING_SOURCES,
            "result": settled_round.result,
        }
        for round_number, settled_round in sorted(rehearsal_result.settled_rounds_by_number.items())
    ]
    first_run_results = {
        "code": rehearsal_result.code,
        "rate": rehearsal_result.rate,
        "separated": rehearsal_result.is_separated,
        "rounds": rounds,
    }
    predictions = [
        {
            "name": prediction.unseen.name,
            "label": _LABEL_NAMES[prediction.label],
            "call": _LABEL_NAMES[prediction.call],
        }
        for prediction in rehearsal_result.prediction_results
    ]
    result_by_team = {
        team_result.team: {"line": team_result.thread.line, "right": sum(team_result.right)}
        for team_result in rehearsal_result.match_results
    }
    inquiries = [
        {"exercises": [exercise.exercise for exercise in inquiry_result.exercises]}
        | {
            name: evaluation.right / evaluation.count
            for name, evaluation in [("clean", comparison.clean), ("tampered", comparison.tampered)]
        }
        for inquiry_result in rehearsal_result.inquiry_results
        if (comparison := inquiry_result.contrast)
    ]
    optional_results = {"predictions": predictions, "match": result_by_team, "inquiries": inquiries}
    print_json(first_run_results | {key: value for key, value in optional_results.items() if value})


def _print_result_table(rehearsal_result: "RehearsalResult") -> None:
    for round_number, settled_round in sorted(rehearsal_result.settled_rounds_by_number.items()):
        result_text = (
            "no change"
            if settled_round.result == settled_round.line
            else f"({', '.join(settled_round.result)})"
        )
        print(f"{round_number:>3}  {settled_round.card.name!r:<24} {settled_round.outcome:<14}{result_text}")
    flagged_count = sum(
        settled_round.by not in _UNFLAGGED_RULING_SOURCES
        for settled_round in rehearsal_result.settled_rounds_by_number.values()
    )
    ending_text = "The bag is separated" if rehearsal_result.is_separated else "The run was stopped"
    if rehearsal_result.rate:
        round_count_text = format_count(len(rehearsal_result.settled_rounds_by_number), "round")
        print(f"{ending_text} after {round_count_text}; {flagged_count} went to the oracle.")
    for team_result in rehearsal_result.match_results:
        print(f"Team {team_result.team} got {format_count(sum(team_result.right), 'test card')} right.")
    for prediction in rehearsal_result.prediction_results:
        print(f"The line calls the {prediction.unseen.name} a {_LABEL_NAMES[prediction.call]}.")
    for inquiry_result in rehearsal_result.inquiry_results:
        if comparison := inquiry_result.contrast:
            exercise_names = ", ".join(exercise.exercise for exercise in inquiry_result.exercises)
            print(
                f"With {exercise_names}, the line gets {comparison.tampered.right} right; "
                f"without, {comparison.clean.right}."
            )
