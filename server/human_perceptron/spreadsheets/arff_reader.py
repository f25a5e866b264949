"""Read Weka's ARFF format, which declares each column on an `@attribute` line before `@data`."""

import io
import re
from collections.abc import Iterator

from human_perceptron.spreadsheets.errors import SpreadsheetError

_QUOTED_PATTERN = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_ATTRIBUTE_PATTERN = re.compile(rf"@attribute\s+({_QUOTED_PATTERN}|[^\s{{]+)", re.IGNORECASE)
_VALUE_PATTERN = re.compile(rf"{_QUOTED_PATTERN}|[^,\s]+")
_FILE_START_PATTERN = re.compile(r"(?:\s++|%[^\r\n]*+)*+@relation\s", re.IGNORECASE)


def is_arff(text: str) -> bool:
    return _FILE_START_PATTERN.match(text) is not None


def split_arff_rows(text: str) -> Iterator[list[str]]:
    """Yield one row for each line: the column names for `@data`, and no cells for the lines above it."""
    headers: list[str] = []
    is_data = False
    for line in map(str.strip, io.StringIO(text, newline=None)):
        if is_data and line.startswith("{"):
            raise SpreadsheetError("unsupported_format", value="sparse ARFF")
        if is_data and not line.startswith("%"):
            yield [_strip_quotes(value) for value in _VALUE_PATTERN.findall(line)]
        elif line.lower().startswith("@data"):
            is_data = True
            yield headers
        else:
            if attribute := _ATTRIBUTE_PATTERN.match(line):
                headers.append(_strip_quotes(attribute[1]))
            yield []


def _strip_quotes(value: str) -> str:
    return re.sub(r"\\(.)", r"\1", value[1:-1]) if re.fullmatch(_QUOTED_PATTERN, value) else value
