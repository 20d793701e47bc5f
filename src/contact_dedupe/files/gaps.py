"""Fills an empty gender or suffix from the row's title or display name, lest relatives merge."""

from functools import cache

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
    def values(column: str) -> list[str]:
        found = connection.execute(f"select distinct {column} from {cells.table}").fetchall()
        return [text for (text,) in found if text]

    telling = [text for text in values(title) if gender_of(text)]
    unknown = [text for text in values(gender) if header_key(text) in _unknown_genders()]
    return f"if({_is_in(title, telling)} and {_is_in(gender, ['', *unknown])}, {title}, null)"


@cache
def _unknown_genders() -> set[str]:
    fillers = (row["value"] for row in shapes.seed("filler_values") if row["field"] == "any")
    return {"", *map(header_key, fillers), *words("unknown_genders")}


def _is_in(value: str, texts: list[str]) -> str:
    return f"coalesce({value}, '') in ({', '.join(map(literal, texts)) or 'null'})"


def _suffix(display_name: str, fields: dict[str, str]) -> str:
    """Only from the row's own name: "Mrs. Hugh Lee Jr." says nothing of Mary Lee."""
    first, last, given = (fields.get(it, "null") for it in ("first_name", "last_name", "suffix"))
    pattern = rf"(?i)[ ,]({'|'.join(sorted(shapes.listed('suffix')))})\.?(,|$)"
    is_own = " and ".join(f"contains(lower({display_name}), lower({it}))" for it in (first, last))
    is_couple = f"regexp_matches({display_name}, '(?i)[&+]| and ')"
    suffix = f"nullif(regexp_extract({display_name}, {literal(pattern)}, 1), '')"
    return f"if({given} is null and {is_own} and not {is_couple}, {suffix}, null)"
