"""Parse and validate a lesson: a TOML file with the room's settings and an agenda.

The titles and notes of built-in lessons are catalogue keys, which each device translates.
"""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from human_perceptron.features.agenda.records import Lesson, LessonStep
from human_perceptron.features.training.lesson_corrections import DEFAULT_CORRECTIONS, get_planned_corrections
from human_perceptron.game.context import RefusalError
from human_perceptron.maths.perceptron import PUBLISHED_RATE, PUBLISHED_START
from perceptron_protocol import commands as c
from perceptron_protocol import limits
from perceptron_protocol.types import Activity, ExerciseName, MeasurementSettings, Seconds, Settings, StockBag

_Corrections = Annotated[int, Meta(ge=1, le=limits.MAX_PLANNED_CORRECTIONS)]
_MAX_KEY_LENGTH = 200
_ACTIVITIES_AFTER_TRAINING = ("predict", "conclude", "inquiry", "bill", "debrief")


class _TomlTable(Struct, frozen=True, forbid_unknown_fields=True):
    """Base of the file's tables. Field names are the file's keys."""


class _RoomTable(_TomlTable, frozen=True):
    teams: Annotated[int, Meta(ge=1, le=limits.MAX_TEAMS)] = 2
    team_size: Annotated[int, Meta(ge=1)] | None = None
    bots: Annotated[int, Meta(ge=0, le=12)] = 0
    slip_rate: Annotated[float, Meta(ge=0, le=1)] = 0.25
    scores: bool = True
    chat: bool = True


class _MeasuringTable(_TomlTable, frozen=True):
    where: Literal["room", "showroom", "both"] = "both"
    overall: bool = False
    twice: bool = False
    tolerance: Annotated[int, Meta(ge=0, le=100)] = 10


class _TrainingTable(_TomlTable, frozen=True):
    bag: StockBag | None = None
    draws: Literal["planned", "original"] = "planned"
    corrections: _Corrections = DEFAULT_CORRECTIONS
    timer: Annotated[float, Meta(ge=1, le=3600)] | None = None
    quorum: Annotated[int, Meta(ge=1, le=100)] | None = None
    oracle_delay: Seconds = 5
    draw_delay: Seconds | Literal["host"] = 6
    confirm_moves: bool = False


class _StepTable(_TomlTable, frozen=True):
    activity: Activity
    minutes: Annotated[int, Meta(ge=1, le=600)]
    notes: Annotated[str, Meta(max_length=2000)] = ""
    exercises: tuple[ExerciseName, ...] = ()
    corrections: _Corrections | None = None


class LessonFile(_TomlTable, frozen=True):
    """A parsed lesson file."""

    title: Annotated[str, Meta(max_length=limits.MAX_TITLE_LENGTH)]
    agenda: tuple[_StepTable, ...]
    room: _RoomTable = _RoomTable()
    measuring: _MeasuringTable = _MeasuringTable()
    training: _TrainingTable = _TrainingTable()

    def build_lesson(self) -> Lesson | None:
        """Return the record that the workshop's first event stores, or None if the agenda is empty."""
        steps = tuple(
            LessonStep(step.activity, step.minutes, step.notes.strip(), step.exercises, step.corrections)
            for step in self.agenda
        )
        corrections, is_planned = self.training.corrections, self.training.draws == "planned"
        return Lesson(self.title, steps, self.room.team_size, corrections, is_planned) if steps else None

    def iterate_setup_commands(self) -> Iterator[c.Command]:
        """Yield the host commands that apply the file's settings to a new workshop."""
        room, training = self.room, self.training
        draw_delay = None if isinstance(training.draw_delay, str) else training.draw_delay
        timing_settings = (
            training.timer,
            training.oracle_delay,
            draw_delay,
            training.confirm_moves,
            training.quorum,
        )
        yield c.Configure(Settings(*timing_settings, room.scores, room.chat))
        yield c.SetMeasuring(MeasurementSettings(*msgspec.structs.astuple(self.measuring)))
        yield from [c.AddTeam(room.slip_rate)] * room.bots
        if training.bag is not None:
            yield c.TakeBag(training.bag)
        if training.draws == "original":
            yield c.LayThread(PUBLISHED_START.format_coefficients(), str(PUBLISHED_RATE))
        lesson = self.build_lesson()
        yield c.PlanFor(training.corrections if lesson is None else get_planned_corrections(lesson, 0))


def _convert_validation_error(error: msgspec.ValidationError) -> RefusalError:
    """Convert msgspec's English `error` to a translatable refusal code, with the key in TOML notation."""
    cause, _, key = str(error).partition(" - at `$.")
    key = key.rstrip("`")
    field_match = re.fullmatch(r"Object (missing required|contains unknown) field `(.*)`", cause, re.DOTALL)
    if field_match:
        path = f"{key}.{field_match[2]}".removeprefix(".")[:_MAX_KEY_LENGTH]
        return RefusalError(
            "lesson-lacks" if field_match[1] == "missing required" else "lesson-unknown-key", path
        )
    if bound_match := re.fullmatch(r"Expected `\w+` (of length )?([<>])= ([\d.]+?)(\.0)?", cause):
        sign = "≤" if bound_match[2] == "<" else "≥"
        operand = f"len({key})" if bound_match[1] else key
        return RefusalError("lesson-bound", f"{operand} {sign} {bound_match[3]}")
    value_match = re.fullmatch(r"Invalid enum value (.*)", cause, re.DOTALL)
    return RefusalError("lesson-value", f"{key} = {value_match[1]}"[:_MAX_KEY_LENGTH] if value_match else key)


def _convert_syntax_error(error: Exception, text: str) -> RefusalError:
    """Return a refusal with the number of the line of `text` at which parsing failed."""
    if not isinstance(error, tomllib.TOMLDecodeError):
        return RefusalError("bad-lesson")
    line_match = re.search(r"\(at line (\d+), column \d+\)$", str(error))
    return RefusalError("lesson-syntax", line_match[1] if line_match else str(text.rstrip().count("\n") + 1))


def parse_lesson(text: str) -> LessonFile:
    """Parse and validate `text`. Raise RefusalError with the offending key and the cause."""
    try:
        lesson_file = msgspec.convert(tomllib.loads(text.lstrip("\ufeff")), LessonFile)
    except msgspec.ValidationError as error:
        raise _convert_validation_error(error) from None
    except (ValueError, RecursionError) as error:
        raise _convert_syntax_error(error, text) from None
    if not lesson_file.agenda:
        raise RefusalError("lesson-lacks", "agenda")
    if not 2 <= lesson_file.room.teams + lesson_file.room.bots <= limits.MAX_TEAMS:
        raise RefusalError("lesson-bound", f"2 ≤ room.teams + room.bots ≤ {limits.MAX_TEAMS}")
    activities = [step.activity for step in lesson_file.agenda]
    for index, activity in enumerate(activities):
        step = lesson_file.agenda[index]
        if activity != "train" and (step.corrections or (step.exercises and activity != "match")):
            key = "corrections" if step.corrections else "exercises"
            raise RefusalError("lesson-misplaced", f"agenda[{index}].{key}")
        if activity in _ACTIVITIES_AFTER_TRAINING and not {"train", "match"} & set(activities[:index]):
            raise RefusalError("lesson-too-early", f"agenda[{index}].activity = '{activity}'")
    return lesson_file


@cache
def _load_builtin_lesson(name: str) -> LessonFile:
    return parse_lesson((files(__package__) / f"{name}.toml").read_text("utf-8"))


def select_lesson(command: c.CreateWorkshop) -> LessonFile:
    """Return the lesson that `command` names or contains, or else default settings with no agenda."""
    if command.lesson_file is not None:
        return parse_lesson(command.lesson_file)
    return LessonFile("", ()) if command.lesson is None else _load_builtin_lesson(command.lesson)
