"""Scan an xlsx or ods archive before calamine opens it, for its size, hidden rows and merged cells.

calamine allocates each sheet as a full rectangle, and aborts the process when memory runs out. A file of a
few hundred bytes can require gigabytes, through a cell in the far corner, a repeat count, or one long string
that many cells share.
"""

import io
import posixpath
import re
from abc import ABC, abstractmethod
from collections import Counter
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from human_perceptron.spreadsheets.errors import SpreadsheetError
from human_perceptron.spreadsheets.limits import MAX_ARCHIVE_PARTS, MAX_CELLS, MAX_UNPACKED_BYTES
from human_perceptron.spreadsheets.sheet import Sheet

_ODS_PARTS = ("mimetype", "content.xml", "META-INF/manifest.xml")
_ODS_CELL_TAGS = ("table:table-cell", "table:covered-table-cell")
_CELL_REFERENCE_PATTERN = re.compile(r"([A-Z]{1,7})([0-9]{1,10})")
# A cell with a formula or an inline string has six tags. Counting tags takes milliseconds; parsing, seconds.
_MAX_TAGS = 7 * MAX_CELLS
_EMPTY_WORKSHEET = b"<worksheet><sheetData/></worksheet>"


class _TooManyCellsError(Exception):
    """The parts scanned so far exceed the limit on cells or on XML tags."""


def scan_archive(data: bytes) -> tuple[bytes, dict[str, Sheet]]:
    """Return an archive of only the scanned XML parts, and the sheets by name, without their rows.

    An xlsx worksheet that would exceed MAX_CELLS is emptied and marked, so the others can still be read.
    """
    output = io.BytesIO()
    with ZipFile(io.BytesIO(data)) as source, ZipFile(output, "w") as target:
        names = dict.fromkeys(source.namelist())
        scanner = _OdsScanner() if "mimetype" in names else _XlsxScanner()
        parts = [source.getinfo(name) for name in names if scanner.needs_part(name)]
        if len(parts) > MAX_ARCHIVE_PARTS or sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise SpreadsheetError("unpacks_too_large", limit=MAX_CELLS)
        # Smallest first, so that a large sheet cannot use up the limit of the others.
        for part in sorted(parts, key=lambda part: part.file_size):
            # zipfile bounds the output of these two methods only, and only when it is given a length.
            if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise SpreadsheetError("unreadable")
            with source.open(part) as stream:
                content = stream.read(part.file_size)
            if part.filename != "mimetype":
                content = scanner.add_part(part.filename, content)
            target.writestr(part.filename, content)
    return output.getvalue(), scanner.get_sheets()


class _WorkbookScanner(ABC):
    """Streams XML parts and totals their cells and text, raising as soon as either exceeds its limit."""

    def __init__(self) -> None:
        self._cell_count = self._text_byte_count = self._element_start_offset = self._tag_count = 0
        self._begin_sheet()

    @abstractmethod
    def needs_part(self, name: str) -> bool: ...

    @abstractmethod
    def _handle_start_tag(self, tag: str, attributes: dict[str, str]) -> None: ...

    @abstractmethod
    def _handle_end_tag(self, tag: str) -> None: ...

    @abstractmethod
    def get_sheets(self) -> dict[str, Sheet]: ...

    @abstractmethod
    def add_part(self, name: str, content: bytes) -> bytes:
        """Scan one part, and return the content that calamine may read."""

    def _parse_part(self, content: bytes) -> None:
        self._begin_sheet()
        if self._tag_count + (tag_count := content.count(b"<")) > _MAX_TAGS:
            raise _TooManyCellsError
        self._tag_count += tag_count
        self._parser = expat.ParserCreate()
        self._parser.StartElementHandler = self._handle_start_tag
        self._parser.EndElementHandler = self._handle_end_tag
        self._parser.StartDoctypeDeclHandler = _reject_doctype
        self._parser.Parse(content, True)

    def _begin_sheet(self) -> None:
        self._height = self._width = self._row = self._column = 0
        self._sheet = Sheet()

    def _add_filled_cell(self) -> None:
        """Extend the sheet's rectangle to the current cell, and count the added cells.

        Empty cells count only once a filled cell follows, because LibreOffice ends sheets with millions of
        them.
        """
        if self._row <= self._height and self._column <= self._width:
            return
        height, width = max(self._height, self._row), max(self._width, self._column)
        self._cell_count += height * width - self._height * self._width
        self._height, self._width = height, width
        if self._cell_count > MAX_CELLS:
            raise _TooManyCellsError

    def _add_text_bytes(self, byte_count: int) -> None:
        self._text_byte_count += byte_count
        if self._text_byte_count > MAX_UNPACKED_BYTES:
            raise SpreadsheetError("unpacks_too_large", limit=MAX_CELLS)


class _XlsxScanner(_WorkbookScanner):
    """Scans an xlsx archive. A shared string counts once for each cell that uses it."""

    def __init__(self) -> None:
        super().__init__()
        self._shared_string_sizes: list[int] = []
        self._shared_string_uses: Counter[int] = Counter()
        self._is_shared_string = False
        self._index_digits: list[str] = []
        self._sheet_by_part: dict[str, Sheet] = {}
        self._relationship_id_by_sheet_name: dict[str, str] = {}
        self._part_by_relationship_id: dict[str, str] = {}

    def needs_part(self, name: str) -> bool:
        return name.lower().endswith((".xml", ".rels"))

    def get_sheets(self) -> dict[str, Sheet]:
        return {
            name: self._sheet_by_part.get(self._part_by_relationship_id.get(relationship_id, ""), Sheet())
            for name, relationship_id in self._relationship_id_by_sheet_name.items()
        }

    def add_part(self, name: str, content: bytes) -> bytes:
        cell_count, shared_uses = self._cell_count, self._shared_string_uses.copy()
        try:
            self._parse_part(content)
        except _TooManyCellsError:
            if "worksheets/" not in name:
                raise SpreadsheetError("unpacks_too_large", limit=MAX_CELLS) from None
            self._cell_count, self._shared_string_uses = cell_count, shared_uses
            self._sheet, content = Sheet(is_oversized=True), _EMPTY_WORKSHEET
        self._sheet_by_part[name.lower()] = self._sheet
        # The shared strings may be scanned before or after the sheets that use them.
        for index in [index for index in self._shared_string_uses if index < len(self._shared_string_sizes)]:
            self._add_text_bytes(self._shared_string_sizes[index] * self._shared_string_uses.pop(index))
        return content

    def _handle_start_tag(self, tag: str, attributes: dict[str, str]) -> None:
        name = tag.rpartition(":")[2]
        if name == "c":
            self._is_shared_string = attributes.get("t") == "s"
            self._column += 1
            if "r" in attributes:
                self._row, self._column = _parse_cell_reference(attributes["r"])
        elif name in ("v", "is", "f"):
            self._add_filled_cell()
            if name == "v" and self._is_shared_string:
                self._parser.CharacterDataHandler = self._index_digits.append
        elif name == "row":
            self._row, self._column = _parse_positive_attribute(attributes, "r", self._row + 1), 0
            if attributes.get("hidden") in ("1", "true"):
                self._sheet.hidden_rows.append(range(self._row - 1, self._row))
        elif name == "mergeCell":
            first, _, last = attributes["ref"].partition(":")
            (top, left), (bottom, _) = _parse_cell_reference(first), _parse_cell_reference(last or first)
            self._sheet.merges.append((left - 1, range(top - 1, bottom)))
        elif name == "sheet" and "name" in attributes:
            relationship_id = next((value for key, value in attributes.items() if key.endswith(":id")), "")
            self._relationship_id_by_sheet_name[attributes["name"]] = relationship_id
        elif name == "Relationship" and attributes.get("Type", "").endswith("/worksheet"):
            # A target is relative to xl/, unless it is absolute.
            path = posixpath.normpath(posixpath.join("/xl", attributes["Target"]))
            self._part_by_relationship_id[attributes["Id"]] = path.lstrip("/").lower()
        elif name == "si":
            self._element_start_offset = self._parser.CurrentByteIndex
        elif name == "sst" and int(attributes.get("uniqueCount", 0)) > MAX_CELLS:
            raise SpreadsheetError("unpacks_too_large", limit=MAX_CELLS)

    def _handle_end_tag(self, tag: str) -> None:
        name = tag.rpartition(":")[2]
        if name == "v" and self._is_shared_string:
            self._parser.CharacterDataHandler = None
            self._shared_string_uses[int("".join(self._index_digits) or 0)] += 1
            self._index_digits.clear()
        elif name == "si":
            self._shared_string_sizes.append(self._parser.CurrentByteIndex - self._element_start_offset)


class _OdsScanner(_WorkbookScanner):
    """Scans an ods archive, in which rows, cells and spaces have repeat counts."""

    _table_depth = _row_repeat_count = _cell_copy_count = 0

    def __init__(self) -> None:
        super().__init__()
        self._sheets: dict[str, Sheet] = {}

    def needs_part(self, name: str) -> bool:
        return name in _ODS_PARTS

    def get_sheets(self) -> dict[str, Sheet]:
        return self._sheets

    def add_part(self, name: str, content: bytes) -> bytes:
        try:
            self._parse_part(content)
        except _TooManyCellsError:
            raise SpreadsheetError("unpacks_too_large", limit=MAX_CELLS) from None
        return content

    def _handle_start_tag(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "table:table":
            self._table_depth += 1
            if self._table_depth == 1:
                self._begin_sheet()
                self._sheets[attributes.get("table:name", "")] = self._sheet
        elif self._table_depth != 1:
            return  # A chart inside a cell has a table of its own.
        elif tag in _ODS_CELL_TAGS:
            column_repeat_count = _parse_positive_attribute(attributes, "table:number-columns-repeated", 1)
            if (row_span := int(attributes.get("table:number-rows-spanned", 1))) > 1:
                self._sheet.merges.append((self._column, range(self._row - 1, self._row - 1 + row_span)))
            self._column += column_repeat_count
            self._element_start_offset, self._cell_copy_count = self._parser.CurrentByteIndex, 0
            if any(key.startswith("office:") or key == "table:formula" for key in attributes):
                self._add_filled_cell()
                self._cell_copy_count = self._row_repeat_count * column_repeat_count
                self._add_text_bytes((self._cell_copy_count - 1) * sum(map(len, attributes.values())))
        elif tag == "table:table-row":
            self._row_repeat_count = _parse_positive_attribute(attributes, "table:number-rows-repeated", 1)
            self._row, self._column = self._row + self._row_repeat_count, 0
            if attributes.get("table:visibility") in ("collapse", "filter"):
                self._sheet.hidden_rows.append(range(self._row - self._row_repeat_count, self._row))
        elif tag == "text:s":
            self._add_text_bytes(max(self._cell_copy_count, 1) * abs(int(attributes.get("text:c", 1))))

    def _handle_end_tag(self, tag: str) -> None:
        if tag == "table:table":
            self._table_depth -= 1
        elif tag in _ODS_CELL_TAGS and self._cell_copy_count > 1:
            self._add_text_bytes(
                (self._cell_copy_count - 1) * (self._parser.CurrentByteIndex - self._element_start_offset)
            )


def _parse_cell_reference(reference: str) -> tuple[int, int]:
    """Return the row and the column, both from 1, of a reference such as `B7`."""
    match = _CELL_REFERENCE_PATTERN.fullmatch(reference.upper())
    if match is None:
        raise SpreadsheetError("unreadable")
    column = 0
    for letter in match[1]:
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(match[2]), column


def _parse_positive_attribute(attributes: dict[str, str], key: str, default: int) -> int:
    count = int(attributes.get(key, default))
    if count < 1:
        raise SpreadsheetError("unreadable")
    return count


def _reject_doctype(*_: object) -> None:
    """Reject a DOCTYPE: its entities could expand without bound, and no spreadsheet program writes one."""
    raise SpreadsheetError("unreadable")
