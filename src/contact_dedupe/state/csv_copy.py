"""Moves whole tables to and from CSV, in the one dialect that both engines read and write."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from contact_dedupe.warehouse import Session
from contact_dedupe.warehouse.duckdb_file import DuckDBSession
from contact_dedupe.warehouse.sql import identifier, literal


def write_csv(session: Session, relation: str, path: Path) -> None:
    rows = f"(select * from {relation})"
    if isinstance(session, DuckDBSession):
        session.execute(f"copy {rows} to {literal(str(path))} (format csv, header)")
    else:
        _stream(session, f"copy {rows} to stdout (format csv, header, encoding 'UTF8')", path, "wb")


def read_csv(session: Session, relation: str, columns: Sequence[str], path: Path) -> None:
    target = f"{relation} ({', '.join(map(identifier, columns))})"
    if isinstance(session, DuckDBSession):
        # Only an unquoted empty cell is null, as on Postgres.
        options = "format csv, header, auto_detect false, allow_quoted_nulls false"
        session.execute(f"copy {target} from {literal(str(path))} ({options})")
    else:
        _stream(
            session, f"copy {target} from stdin (format csv, header, encoding 'UTF8')", path, "rb"
        )


def _stream(postgres: Any, sql: str, path: Path, mode: str) -> None:
    with path.open(mode) as stream:
        postgres.copy(sql, stream)
