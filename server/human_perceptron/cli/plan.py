"""The `plan` command: the plan and forecast that a host sees before training, for the cards in a file."""

from decimal import Decimal
from typing import TYPE_CHECKING, Annotated

import typer

from human_perceptron.cli import options
from human_perceptron.cli.output import JsonOption, print_json, print_rows
from human_perceptron.maths.decimals import format_decimal
from perceptron_protocol.limits import MAX_PLANNED_CORRECTIONS

if TYPE_CHECKING:
    from human_perceptron.maths.forecast import Forecast
    from human_perceptron.maths.perceptron import Card
    from human_perceptron.maths.planner import Plan
    from human_perceptron.spreadsheets import ParsedCards

_DEFAULT_DECIMAL_COUNT = 2


def run_plan_command(
    path: options.FileArgument,
    correction_count: Annotated[
        int,
        typer.Option(
            "--corrections",
            metavar="N",
            min=1,
            max=MAX_PLANNED_CORRECTIONS,
            help="How many corrections there is time for.",
        ),
    ] = 6,
    seed: Annotated[int, typer.Option("--seed", metavar="N", help="Another seed gives another plan.")] = 0,
    start_text: Annotated[
        str, typer.Option("--start", metavar="A,B,C", help="The forecast's start line. A plan picks its own.")
    ] = "1,-1,0",
    rate_text: options.RateOption = "0.1",
    x_column: options.XOption = None,
    y_column: options.YOption = None,
    label_column: options.LabelOption = None,
    name_column: options.NameOption = None,
    positive_class: options.PositiveOption = None,
    negative_class: options.NegativeOption = None,
    decimal_sign: options.DecimalOption = None,
    sheet_name: options.SheetOption = None,
    as_json: JsonOption = False,
) -> None:
    """Find a start line and a draw order that fit a run to the time."""
    from human_perceptron.maths import planner
    from human_perceptron.maths.forecast import forecast_corrections
    from human_perceptron.maths.scaling import NO_OFFSETS, compute_offsets, compute_powers, scale_reading
    from human_perceptron.maths.separability import find_smallest_conflict
    from human_perceptron.spreadsheets import ImportOptions

    start_line, learning_rate = options.parse_line_option(start_text), options.parse_rate(rate_text)
    import_options = ImportOptions(
        x=x_column,
        y=y_column,
        label=label_column,
        name=name_column,
        positive=positive_class,
        negative=negative_class,
        decimal=decimal_sign,
    )
    bag = options.load_bag(path, sheet_name, import_options, for_workshop=True)
    readings = bag.cards + bag.aside_cards
    offsets = NO_OFFSETS if bag.is_furniture else compute_offsets(readings)
    powers = (0, 0) if bag.is_furniture else compute_powers(readings, offsets)
    decimal_places = bag.decimal_places or _DEFAULT_DECIMAL_COUNT
    cards = [scale_reading(reading, powers, decimal_places, offsets) for reading in bag.cards]
    conflict_indices = find_smallest_conflict(cards)
    run_plan = None if conflict_indices else planner.find_plan(cards, learning_rate, correction_count, seed)
    draw_forecast = None if conflict_indices else forecast_corrections(cards, start_line, learning_rate, seed)
    if as_json:
        print_json(
            {
                "cards": [options.format_card(bag, card) for card in cards],
                **options.describe_omitted_rows(bag),
                "separable": not conflict_indices,
                "conflict": conflict_indices,
                "planned": run_plan is not None,
                "start": run_plan and run_plan.start.format_coefficients(),
                "order": run_plan.order if run_plan else (),
                "forecast": draw_forecast
                and {"p10": draw_forecast.p10, "median": draw_forecast.median, "p90": draw_forecast.p90},
            }
            | ({"offsets": list(map(format_decimal, offsets)), "powers": powers} if any(offsets) else {})
        )
        return

    x_name, y_name = map(_format_scaled_name, (bag.x_name, bag.y_name), powers, offsets)
    rows = [
        ("Cards", options.describe_label_counts(bag)),
        (
            "Features",
            f"x = {x_name}, y = {y_name}, rounded to {options.format_count(decimal_places, 'decimal')}",
        ),
    ]
    if draw_forecast is None:
        rows.append(("Result", "no plan: no line can separate these cards"))
        rows += [
            ("" if position else "Conflict", _describe_card(bag, cards, index))
            for position, index in enumerate(conflict_indices)
        ]
    else:
        rows.append(
            (
                "Random draws",
                f"from {', '.join(start_line.format_coefficients())}: {_describe_forecast(draw_forecast)}",
            )
        )
        rows += _build_plan_rows(bag, cards, run_plan, learning_rate, correction_count)
    print_rows(rows)


def _format_scaled_name(name: str, power: int, offset: Decimal) -> str:
    """Return the formula for a scaled feature in ASCII, such as `(density - 0.995) * 100`."""
    if offset:
        name = f"{name} {'-' if offset > 0 else '+'} {format_decimal(offset.copy_abs())}"
        name = f"({name})" if power else name
    return f"{name} {'/' if power > 0 else '*'} {10 ** abs(power):,}" if power else name


def _describe_card(bag: "ParsedCards", cards: "list[Card]", index: int) -> str:
    return "card {}: {name}, {label} at ({x}, {y})".format(index, **options.format_card(bag, cards[index]))


def _describe_forecast(draw_forecast: "Forecast") -> str:
    p10, median, p90 = (
        f"{count:,} or more" if count == draw_forecast.limit else f"{count:,}" for count in draw_forecast[:3]
    )
    noun = "correction" if median == "1" else "corrections"
    return f"a median of {median} {noun} (p10 {p10}, p90 {p90})"


def _build_plan_rows(
    bag: "ParsedCards", cards: "list[Card]", run_plan: "Plan | None", rate: Decimal, correction_count: int
) -> list[tuple[str, str]]:
    """Return the summary's rows for `run_plan`: the result, the start line, and the line after each round."""
    from human_perceptron.maths.perceptron import compute_next_line

    corrections_text = options.format_count(correction_count, "correction")
    if run_plan is None:
        return [
            (
                "Result",
                f"no plan found for {corrections_text}, though a line exists: try another --seed or --rate",
            )
        ]
    line = run_plan.start
    rows = [
        ("Result", f"planned: {corrections_text} in {options.format_count(len(run_plan.order), 'round')}"),
        ("Start line", ", ".join(line.format_coefficients())),
    ]
    for round_number, index in enumerate(run_plan.order, 1):
        previous_line, line = line, compute_next_line(line, cards[index], rate)
        outcome = "no change" if line == previous_line else ", ".join(line.format_coefficients())
        rows.append((f"Round {round_number}", f"{_describe_card(bag, cards, index)} -> {outcome}"))
    return rows
