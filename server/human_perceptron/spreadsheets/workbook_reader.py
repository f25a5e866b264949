"""Read the sheets of xlsx and ods workbooks."""

import io

from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from human_perceptron.spreadsheets.errors import SpreadsheetError
from human_perceptron.spreadsheets.sheet import Sheet
from human_perceptron.spreadsheets.workbook_scan import scan_archive


def read_sheets(data: bytes) -> dict[str, Sheet]:
    """Return the visible worksheets by name."""
    try:
        scanned_archive, scanned_sheets = scan_archive(data)
        sheets = {}
        with CalamineWorkbook.from_filelike(io.BytesIO(scanned_archive)) as workbook:
            for metadata in workbook.sheets_metadata:
                if metadata.typ == SheetTypeEnum.WorkSheet and metadata.visible == SheetVisibleEnum.Visible:
                    sheet = sheets[metadata.name] = scanned_sheets.get(metadata.name, Sheet())
                    rows = workbook.get_sheet_by_name(metadata.name, load_merged_cells=False).to_python(
                        skip_empty_area=False, preserve_errors=True
                    )
                    sheet.rows = [
                        [cell.value if isinstance(cell, CellError) else cell for cell in row] for row in rows
                    ]
    except (SpreadsheetError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:
        # A corrupt file raises an error of zipfile, zlib, expat or calamine, or a Rust panic, whose class is
        # not an Exception and cannot be imported.
        raise SpreadsheetError("unreadable") from error
    return sheets
