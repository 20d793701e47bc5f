"""Reads CSV, TSV and the like."""

import csv
import io
import math
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import charset_normalizer
import duckdb

from contact_dedupe.errors import DedupeError
from contact_dedupe.files.cells import (
    Cells,
    header_score,
    no_header_error,
    store_csv,
    title_notes,
    write_csv,
)
from contact_dedupe.files.limits import MAX_CELL_CHARACTERS, MAX_ROW_BYTES, MAX_ROWS_ABOVE_HEADER
from contact_dedupe.files.options import InputFile
from contact_dedupe.wording import counted, quoted

DELIMITERS = ",\t;|"
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
OPENING_CHARACTERS = 500_000


@dataclass(frozen=True)
class _Header:
    names: list[str]
    delimiter: str
    rows_above: list[list[str]]
    last_line: int
    end: int


def read_delimited(
    connection: duckdb.DuckDBPyConnection, file: InputFile, data: bytes, table: str, scratch: Path
) -> Cells:
    text = _text(file, data)
    header = _find_header(file, text[:OPENING_CHARACTERS])
    cells = Cells(file, table, header.names, title_notes(header.rows_above))
    with scratch.open("w", encoding="utf-8", newline="") as body:
        # In pieces, as a slice and its bytes would be two more copies of the file.
        for start in range(header.end, len(text), OPENING_CHARACTERS):
            body.write(text[start : start + OPENING_CHARACTERS])
    has_quotes = '"' in text
    del text

    def read_as(quote: str) -> bool:
        try:
            store_csv(connection, cells, scratch, header.delimiter, quote)
        except duckdb.InvalidInputException:
            return False
        return True

    # Tab-separated exports often do not quote, so a cell may begin with a "Nickname".
    if not (read_as('"') or (header.delimiter == "\t" and read_as(""))):
        evened = scratch.with_suffix(".evened")
        write_csv(evened, _evened_rows(cells, header, scratch))
        store_csv(connection, cells, evened, ",")
    if has_quotes and header.delimiter == "\t":
        _refuse_swallowed_rows(connection, cells)
    return cells


def _refuse_swallowed_rows(connection: duckdb.DuckDBPyConnection, cells: Cells) -> None:
    """Where nothing is quoted, two stray quote marks make one cell of the rows between them."""
    width = len(cells.headers)
    swallowed = connection.execute(
        f"""
        select text from (select unnest(list_value(*columns(*))) as text from {cells.table})
        where contains(text, chr(10)) and len(string_split(text, chr(9))) >= {max(width, 2)}
        limit 1
        """
    ).fetchone()
    if swallowed:
        raise cells.file.error(
            f"a quote mark before {quoted(swallowed[0])} is not closed in its own cell, and "
            "swallows the rows after it. Remove it."
        )


def _text(file: InputFile, data: bytes) -> str:
    # Names are not prose, so the library's sense of what looks odd must not decide.
    readings = charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS, threshold=math.inf)
    decoded = min(readings, key=lambda each: ENCODINGS.index(each.encoding), default=None)
    if decoded is None:
        raise file.error("this is not text in UTF-8, UTF-16 or Windows-1252. Save it as CSV UTF-8.")
    text = str(decoded).removeprefix("\ufeff").replace("\0", "")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _find_header(file: InputFile, opening: str) -> _Header:
    candidates = [header for delimiter in DELIMITERS for header in _top_rows(opening, delimiter)]
    candidates.sort(key=lambda header: header.last_line)
    best = max(candidates, key=lambda header: header_score(file, header.names), default=None)
    if best is None or not header_score(file, best.names)[0]:
        raise no_header_error(file, [header.names for header in candidates])
    return best


def _top_rows(opening: str, delimiter: str) -> Iterator[_Header]:
    stream = io.StringIO(opening)
    reader = csv.reader(stream, delimiter=delimiter, skipinitialspace=True)
    above: list[list[str]] = []
    # The wrong delimiter may fail to parse. A real fault is named when the rows are read.
    with suppress(csv.Error):
        for row in islice(reader, MAX_ROWS_ABOVE_HEADER + 1):
            yield _Header(row, delimiter, list(above), reader.line_num, stream.tell())
            if not re.fullmatch("sep=.?", delimiter.join(row)):
                above.append(row)


def _evened_rows(cells: Cells, header: _Header, body: Path) -> Iterator[list[str]]:
    """For a file that DuckDB refuses: fill up its short rows, or name the line at fault."""
    width, short_lines = len(header.names), []
    line = header.last_line + 1
    first_lines: dict[int, int] = {}
    with body.open(encoding="utf-8", newline="") as stream:
        reader = csv.reader(stream, delimiter=header.delimiter, skipinitialspace=True, strict=True)
        try:
            for row in reader:
                content = "".join(row)
                if content.strip():
                    first_lines.setdefault(len(row), line)
                if "".join(row[width:]).strip():
                    raise _too_many_cells(cells, header, line, len(row))
                if len(content.encode()) + content.count('"') + 3 * width > MAX_ROW_BYTES:
                    raise cells.file.error(
                        f"line {line} is longer than the limit of {MAX_ROW_BYTES:,} bytes."
                    )
                if len(row) < width and content.strip():
                    short_lines.append(line)
                yield row[:width] + [""] * (width - len(row))
                line = header.last_line + reader.line_num + 1
        except csv.Error as error:
            raise cells.file.error(
                f"line {line} has a quote mark that is not closed or not doubled, or a cell over "
                f"the limit of {MAX_CELL_CHARACTERS:,} characters ({error})."
            ) from error
    # Spare separators are harmless if all rows have them. On some, they hide a shift.
    if len(first_lines) > 1 and (widest := max(first_lines)) > width:
        raise _too_many_cells(cells, header, first_lines[widest], widest)
    if short_lines:
        cells.notes.append(
            f"{counted(len(short_lines), 'row')} had fewer cells than the header, first at line "
            f"{short_lines[0]}. The last cells were read as empty."
        )


def _too_many_cells(cells: Cells, header: _Header, line: int, found: int) -> DedupeError:
    return cells.file.error(
        f"line {line} has {found} cells, but the header has {len(header.names)}. "
        f"Put quotes around a value that contains {header.delimiter!r}."
    )
