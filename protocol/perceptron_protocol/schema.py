"""`python -m perceptron_protocol.schema` prints the protocol as JSON Schema."""

import json
from typing import Any

import msgspec

from perceptron_protocol.commands import Command
from perceptron_protocol.frames import ClientFrame, ServerFrame
from perceptron_protocol.http_types import FilePreview, Imported, LessonText, Moment
from perceptron_protocol.refusals import RefusalCode
from perceptron_protocol.types import (
    Activity,
    Cell,
    Label,
    LengthUnit,
    LessonName,
    LineText,
    PlayerJob,
    PredictedLabel,
    StockBag,
    Verdict,
    WorksheetPart,
)
from perceptron_protocol.views import Section

_ALIASES_BY_NAME: dict[str, Any] = {
    "ClientFrame": ClientFrame,
    "ServerFrame": ServerFrame,
    "Command": Command,
    "Section": Section,
    "RefusalCode": RefusalCode,
    "Activity": Activity,
    "PredictedLabel": PredictedLabel,
    "LessonName": LessonName,
    "WorksheetPart": WorksheetPart,
    "LengthUnit": LengthUnit,
    "Cell": Cell,
    "PlayerJob": PlayerJob,
    "Label": Label,
    "LineText": LineText,
    "StockBag": StockBag,
    "Verdict": Verdict,
}


def build_json_schema() -> dict[str, Any]:
    """Return the JSON Schema of the frames and HTTP bodies, defining each struct and named alias."""
    alias_schemas, struct_schemas = msgspec.json.schema_components(
        [*_ALIASES_BY_NAME.values(), FilePreview, Imported, LessonText, Moment]
    )
    return {
        "title": "Frame",
        "anyOf": [{"$ref": "#/$defs/ClientFrame"}, {"$ref": "#/$defs/ServerFrame"}],
        "$defs": struct_schemas | dict(zip(_ALIASES_BY_NAME, alias_schemas, strict=False)),
    }


if __name__ == "__main__":
    print(json.dumps(build_json_schema()))
