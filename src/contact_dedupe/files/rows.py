"""One file's rows under the names of the input fields."""

from collections import Counter
from dataclasses import dataclass

from duckdb import DuckDBPyConnection

from contact_dedupe.files.cells import Cells, cell
from contact_dedupe.files.dates import DATE_FIELDS, DateEvidence, examine_dates
from contact_dedupe.files.details import spread_details
from contact_dedupe.files.gaps import fill_gaps
from contact_dedupe.files.headers import Rank, recognise
from contact_dedupe.files.layout import Layout, plan_layout
from contact_dedupe.files.numbers import NUMBER_LIKE_FIELDS, repair_numbers
from contact_dedupe.files.options import InputFile
from contact_dedupe.files.reading import read_cells
from contact_dedupe.files.stray_rows import remove_stray_rows
from contact_dedupe.files.vocabulary import header_key
from contact_dedupe.warehouse.sql import literal, one_row
from contact_dedupe.wording import quoted
from contact_dedupe.workspace.inputs import FIELDS


@dataclass(frozen=True)
class FileRows:
    """All values are SQL over `cells.table`.

    `further` has, by input relation, the values beyond the main ones. `carried` has the columns
    that the fields do not show in full, by a key that is equal for like columns of other files.
    """

    cells: Cells
    layout: Layout
    count: int
    dates: DateEvidence
    fields: dict[str, str]
    further: dict[str, list[dict[str, str]]]
    carried: dict[tuple[str, int], int]

    @property
    def file(self) -> InputFile:
        return self.cells.file

    @property
    def has_ids(self) -> bool:
        return "contact_id" in self.fields

    @property
    def relation(self) -> str:
        """Every field, null where the file lacks it, beside the cells and a `row_id`."""
        named = ", ".join(f"{self.fields.get(name, 'null::varchar')} as {name}" for name in FIELDS)
        return f"(select rowid as row_id, {named}, * from {self.cells.table})"


def read_rows(connection: DuckDBPyConnection, file: InputFile, table: str) -> FileRows:
    cells = read_cells(connection, file, table)
    remove_stray_rows(connection, cells)
    layout = plan_layout(connection, cells)
    if not any(cells.headers):
        cells.notes.append("It has no header, so its first row is read as a contact.")
    elif not any(map(recognise, cells.headers)):
        first_row = quoted(", ".join(cells.headers))
        cells.notes.append(f"The row {first_row} is taken for the header, not for a contact.")
    values = {
        position: repair_numbers(connection, cells, position, name)
        if name in NUMBER_LIKE_FIELDS
        else cell(position)
        for position, name in layout.fields().items()
    }
    for whole, columns in layout.joined.items():
        joined = f"concat_ws(' ', {', '.join(map(cell, columns))})"
        values[whole] = f"if({cell(whole)} is null, null, {joined})"
    fields, further = spread_details(connection, cells, layout, values)
    fill_gaps(connection, cells, layout, fields)
    source = literal(file.label if file.source is None else file.source)
    fields["source"] = f"coalesce({fields['source']}, {source})" if "source" in fields else source

    shown_in_full = {at for at in layout.main.values() if values[at] == cell(at)}
    # Titles may stand in for a gender, but belong under their own header too.
    if (gender := layout.main.get("gender")) is not None:
        meaning = recognise(layout.titles[gender])
        if not meaning or meaning.field != "gender" or meaning.rank <= Rank.FALLBACK:
            shown_in_full.discard(gender)
    carried: dict[tuple[str, int], int] = {}
    uses: Counter[str] = Counter()
    for position, title in layout.titles.items():
        if position not in shown_in_full:
            key = header_key(title) or title
            uses[key] += 1
            carried[key, uses[key]] = position

    date_columns = [layout.main[name] for name in DATE_FIELDS if name in layout.main]
    (count,) = one_row(connection, f"select count(*) from {table}")
    dates = examine_dates(connection, cells, date_columns)
    return FileRows(cells, layout, count, dates, fields, further, carried)
