"""Decode an uploaded file's bytes as text."""

import chardet

from human_perceptron.spreadsheets.errors import SpreadsheetError

# A short file has too few non-ASCII bytes to distinguish all encodings, so only common ones are candidates.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "gb18030", "cp932", "mac-roman"),
)


def decode_text(data: bytes) -> str:
    """Return `data` as text. Raise SpreadsheetError if it is binary or in no candidate encoding."""
    encoding = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, no_match_encoding=None
    )["encoding"]
    if encoding is None:
        raise SpreadsheetError("unreadable")
    try:
        return data.decode(encoding)
    except UnicodeError:  # chardet accepts a truncated last character.
        raise SpreadsheetError("unreadable") from None
