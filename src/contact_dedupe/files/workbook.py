"""Reads Excel and OpenDocument workbooks."""

import io
from dataclasses import dataclass
from datetime import datetime, time
from itertools import islice
from pathlib import Path

from duckdb import DuckDBPyConnection
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from contact_dedupe.files.cells import (
    Cells,
    header_score,
    no_header_error,
    store_csv,
    title_notes,
    write_csv,
)
from contact_dedupe.files.limits import MAX_ROWS_ABOVE_HEADER
from contact_dedupe.files.options import InputFile
from contact_dedupe.wording import quoted

# Excel keeps 15 digits. A longer number stays in exponent form, which shows that some are lost.
LARGEST_EXACT_NUMBER = 1e15


@dataclass(frozen=True)
class _Sheet:
    content: CalamineSheet
    top_rows: list[list[str]]
    header_index: int
    known_fields: int


def read_workbook(
    connection: DuckDBPyConnection, file: InputFile, data: bytes, table: str, scratch: Path
) -> Cells:
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheet = _choose_sheet(file, workbook)
    except CalamineError as error:
        raise file.error(
            f"cannot be read as a workbook ({error}). "
            "Unzip it or remove its password, or save it again as .xlsx or CSV."
        ) from error
    notes = title_notes(sheet.top_rows[: sheet.header_index])
    if others := [name for name in workbook.sheet_names if name != sheet.content.name]:
        notes.append(
            f"Read the sheet {quoted(sheet.content.name)}, not {', '.join(map(quoted, others))}."
        )
    cells = Cells(file, table, sheet.top_rows[sheet.header_index], notes)
    body = islice(sheet.content.iter_rows(), sheet.header_index + 1, None)
    write_csv(scratch, ([_text(value) for value in row] for row in body))
    store_csv(connection, cells, scratch, ",")
    return cells


def _choose_sheet(file: InputFile, workbook: CalamineWorkbook) -> _Sheet:
    if file.sheet is None:
        names = [
            sheet.name
            for sheet in workbook.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        ]
    elif file.sheet in workbook.sheet_names:
        names = [file.sheet]
    else:
        raise file.error(
            f"it has no sheet {quoted(file.sheet)}, only "
            f"{', '.join(map(quoted, workbook.sheet_names))}."
        )
    sheets = [_examine(file, workbook.get_sheet_by_name(name)) for name in names]
    usable = [sheet for sheet in sheets if sheet.known_fields]
    if not usable:
        raise no_header_error(file, [row for sheet in sheets for row in sheet.top_rows])
    if len(usable) > 1:
        listed = " and ".join(quoted(sheet.content.name) for sheet in usable)
        raise file.error(
            f"the sheets {listed} each look like contacts. "
            f'Choose one, as in --sheet "{file.path.name}:{usable[0].content.name}".'
        )
    return usable[0]


def _examine(file: InputFile, content: CalamineSheet) -> _Sheet:
    rows = islice(content.iter_rows(), MAX_ROWS_ABOVE_HEADER + 1) if content.start else []
    top_rows = [[_text(value) for value in row] for row in rows]
    scores = [header_score(file, row) for row in top_rows] or [(0, 0)]
    return _Sheet(content, top_rows, scores.index(max(scores)), max(scores)[0])


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float) and abs(value) >= LARGEST_EXACT_NUMBER:
        return f"{value:.14E}"
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime) and value.time() == time.min:
        return str(value.date())
    return str(value).replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
