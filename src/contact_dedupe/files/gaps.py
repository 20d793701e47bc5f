"""Fills an empty gender or suffix from the row's title or display name, lest relatives merge."""

from collections.abc import Callable

from duckdb import DuckDBPyConnection

from contact_dedupe.files import shapes
from contact_dedupe.files.cells import Cells, cell
from contact_dedupe.files.headers import names_titles
from contact_dedupe.files.layout import Layout
from contact_dedupe.files.meanings import gender_of
from contact_dedupe.files.vocabulary import header_key, words
from contact_dedupe.warehouse.sql import literal, one_row


def fill_gaps(
    connection: DuckDBPyConnection, cells: Cells, layout: Layout, fields: dict[str, str]
) -> None:
    """Changes the SQL in `fields`. The columns that it draws on stay unread for all else."""
    unread = layout.filled - layout.fields().keys()
    for at in sorted(unread, key=lambda at: header_key(cells.headers[at])):
        header = cells.headers[at]
        if cells.file.choice_for(header, at):
            continue
        if names_titles(header) and "gender" in fields:
            field, found = "gender", _title(connection, cells, cell(at), fields["gender"])
        elif header_key(header) in words("display_names"):
            field, found = "suffix", _suffix(cell(at), fields)
        else:
            continue
        if one_row(connection, f"select count({found}) from {cells.table}")[0]:
            fields[field] = f"coalesce({found}, {fields.get(field, 'null')})"
            layout.gap_fillers[at] = field


def _title(connection: DuckDBPyConnection, cells: Cells, title: str, gender: str) -> str:
    def passes(column: str, test: Callable[[str], object]) -> str:
        text = f"coalesce({column}, '')"
        found = connection.execute(f"select distinct {text} from {cells.table}").fetchall()
        passing = [literal(value) for (value,) in found if test(value)]
        return f"{text} in ({', '.join(passing) or 'null'})"

    fillers = (row["value"] for row in shapes.seed("filler_values") if row["field"] == "any")
    unknown = {"", *map(header_key, fillers), *words("unknown_genders")}
    is_gap = passes(gender, lambda value: header_key(value) in unknown)
    return f"if({is_gap} and {passes(title, gender_of)}, {title}, null)"


def _suffix(display_name: str, fields: dict[str, str]) -> str:
    """Only from the row's own name: "Mrs. Hugh Lee Jr." says nothing of Mary Lee."""
    first, last, given = (fields.get(it, "null") for it in ("first_name", "last_name", "suffix"))
    pattern = rf"(?i)[ ,]({'|'.join(sorted(shapes.listed('suffix')))})\.?(,|$)"
    is_own = " and ".join(f"contains(lower({display_name}), lower({it}))" for it in (first, last))
    is_couple = f"regexp_matches({display_name}, '(?i)[&+]| and ')"
    suffix = f"nullif(regexp_extract({display_name}, {literal(pattern)}, 1), '')"
    return f"if({given} is null and {is_own} and not {is_couple}, {suffix}, null)"
