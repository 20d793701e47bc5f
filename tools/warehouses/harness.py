"""An empty database on DuckDB or Postgres, and the means to run dbt against it."""

import csv
import io
import json
import uuid
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import (
    AbstractContextManager,
    chdir,
    closing,
    contextmanager,
    nullcontext,
    redirect_stdout,
)
from pathlib import Path
from typing import Any, NamedTuple

import duckdb
import yaml
from dbt.cli.main import dbtRunner

from tools import REPOSITORY
from tools.warehouses.postgres import PostgresServer

INPUTS = ("contacts", "emails", "phones", "addresses")
ROWS_PER_INSERT = 500
INTERNAL = "_internal"
SELF_CHECK = (
    *("build", "--select", "package:contact_dedupe", "--indirect-selection", "empty"),
    *("--vars", "dedupe_self_check: true"),
)
Texts = Sequence[Sequence[str | None]]


class DbtResult(NamedTuple):
    success: bool
    output: str
    # The one that `Warehouse.parse` gave, with the SQL that the command compiled.
    manifest: Any = None


def header_of(path: Path) -> list[str]:
    with path.open(encoding="utf-8") as file:
        return next(csv.reader(file))


def read_csv(path: Path) -> list[dict[str, str | None]]:
    """An empty cell is None."""
    with path.open(encoding="utf-8", newline="") as file:
        return [{name: cell or None for name, cell in row.items()} for row in csv.DictReader(file)]


def relation_of(model: str, schema: str = "analytics") -> str:
    return f"{schema}{INTERNAL if '_dedupe__' in model else ''}.{model}"


class Warehouse(ABC):
    """Inputs go into schema `raw`. dbt builds into `schemas`, which queries need not name.

    SQL takes `%s` placeholders on every engine.
    """

    engine: str
    schema = "analytics"
    # From settings and dbt's options to a manifest of the repository, to spare dbt its parse.
    parse: Callable[[Mapping[str, Any], Sequence[str]], Any] | None = None

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._loaded: set[str] = set()
        profile = {"target": self.engine, "outputs": {self.engine: self._dbt_target()}}
        (folder / "profiles.yml").write_text(yaml.safe_dump({"contact_dedupe": profile}))
        self.execute("create schema raw")

    @property
    def schemas(self) -> list[str]:
        return [self.schema, self.schema + INTERNAL]

    def load(
        self, table: str, rows: Sequence[Mapping[str, Any]], columns: Sequence[str] = ()
    ) -> None:
        """Replace raw.`table` with text columns. A key that a row lacks is null."""
        names = list(dict.fromkeys([*columns, *(name for row in rows for name in row)]))
        texts = [[None if v is None else str(v) for v in map(row.get, names)] for row in rows]
        self._replace(table, names, texts)
        self._loaded.add(table)

    def _replace(self, table: str, columns: Sequence[str], rows: Texts) -> None:
        definitions = ", ".join(f'"{name}" text' for name in columns)
        self.execute(f'drop table if exists raw."{table}" cascade')
        self.execute(f'create table raw."{table}" ({definitions})')
        if rows:
            self._insert_texts(f'raw."{table}"', rows)

    def _insert_texts(self, relation: str, rows: Texts) -> None:
        placeholders = f"({', '.join(['%s'] * len(rows[0]))})"
        for start in range(0, len(rows), ROWS_PER_INSERT):
            batch = rows[start : start + ROWS_PER_INSERT]
            self.execute(
                f"insert into {relation} values {', '.join([placeholders] * len(batch))}",
                [value for row in batch for value in row],
            )

    def load_csv(self, table: str, path: Path) -> None:
        """Like `load`. An empty cell is null."""
        self.load(table, read_csv(path))

    def build(
        self, settings: Mapping[str, Any] | None = None, *dbt_args: str, unit_tests: bool = False
    ) -> DbtResult:
        """Run `dbt build`. Loaded tables that are named like an input need no setting."""
        inputs = {name: {"table": ["raw", name]} for name in INPUTS if name in self._loaded}
        excluded = [] if unit_tests else ["--exclude-resource-type", "unit_test"]
        return self.dbt("build", *excluded, *dbt_args, settings={**inputs, **(settings or {})})

    def dbt(
        self,
        *arguments: str,
        settings: Mapping[str, Any] | None = None,
        project: Path = REPOSITORY,
    ) -> DbtResult:
        """Run any dbt command. While the settings stay the same, dbt reuses its last parse."""
        variables = ["--vars", json.dumps({"dedupe": settings})] if settings else []
        options = {
            "project-dir": project,
            "profiles-dir": self.folder,
            "profile": "contact_dedupe",
            "target": self.engine,
            "log-path": self.folder / "logs",
            "log-level-file": "none",
        }
        flags = [*variables, "--no-use-colors", "--no-send-anonymous-usage-stats"]
        flags += [f"--{name}={value}" for name, value in options.items()]
        if arguments[0] != "deps":
            flags.append(f"--target-path={self.folder / 'target'}")
        if project == REPOSITORY and "--write-json" not in arguments:
            flags.append("--no-write-json")
        # In this process, as starting dbt anew costs more than most builds.
        with self._held_open(), chdir(self.folder), redirect_stdout(io.StringIO()) as output:
            parse = self.parse if project == REPOSITORY else None
            manifest = parse(settings or {}, flags) if parse else None
            outcome = dbtRunner(manifest).invoke([*arguments, *flags])
        return DbtResult(outcome.success, f"{output.getvalue()}{outcome.exception or ''}", manifest)

    def rows(self, sql: str, params: Sequence[Any] = ()) -> list[dict[str, Any]]:
        with self._executed(sql, params) as cursor:
            names = [column[0] for column in cursor.description]
            return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]

    def tuples(self, sql: str) -> list[tuple[Any, ...]]:
        with self._executed(sql, ()) as cursor:
            return list(cursor.fetchall())

    def execute(self, sql: str, params: Sequence[Any] = ()) -> None:
        with self._executed(sql, params):
            pass

    def _held_open(self) -> AbstractContextManager[Any]:
        return nullcontext()

    @abstractmethod
    def _dbt_target(self) -> dict[str, Any]:
        """This database as an output of a dbt profile."""

    @abstractmethod
    def _executed(self, sql: str, params: Sequence[Any]) -> AbstractContextManager[Any]:
        """A cursor on a connection of its own, so that nothing stays locked against dbt."""


def insert(warehouse: Warehouse, table: str, rows: Sequence[Mapping[str, Any]]) -> None:
    for columns in {tuple(row) for row in rows}:
        alike = [row for row in rows if tuple(row) == columns]
        placeholders = ", ".join([f"({', '.join(['%s'] * len(columns))})"] * len(alike))
        warehouse.execute(
            f"insert into {table} ({', '.join(columns)}) values {placeholders}",
            [value for row in alike for value in row.values()],
        )


class DuckDBWarehouse(Warehouse):
    engine = "duckdb"
    database = "warehouse"

    @property
    def path(self) -> Path:
        return self.folder / f"{self.database}.duckdb"

    def load_csv(self, table: str, path: Path) -> None:
        self.load(table, [], header_of(path))
        self.execute(f"insert into raw.{table} from read_csv(%s, all_varchar = true)", [str(path)])

    def _insert_texts(self, relation: str, rows: Texts) -> None:
        """As one parameter, since DuckDB is slow to bind many."""
        cells = ", ".join(f"cells[{number + 1}]" for number in range(len(rows[0])))
        self.execute(
            f"insert into {relation} select {cells} "
            "from (select unnest(from_json(%s, '[[\"varchar\"]]')) as cells)",
            [json.dumps(rows)],
        )

    def _held_open(self) -> AbstractContextManager[Any]:
        """Or dbt would close and open the file between any two models."""
        return duckdb.connect(self.path).execute("set fsync_mode = 'none'")

    def _dbt_target(self) -> dict[str, Any]:
        return {
            "type": "duckdb",
            "path": str(self.path),
            "schema": self.schema,
            "threads": 2,
            "keep_open": False,
        }

    @contextmanager
    def _executed(self, sql: str, params: Sequence[Any]) -> Iterator[Any]:
        with duckdb.connect(self.path) as connection:
            for schema in self.schemas:
                connection.execute(f"create schema if not exists {schema}")
            connection.execute(f"set search_path = '{','.join(self.schemas)}'")
            yield connection.execute(sql.replace("%s", "?") if params else sql, params)


class PostgresWarehouse(Warehouse):
    engine = "postgres"

    def __init__(self, folder: Path, server: PostgresServer) -> None:
        self.server = server
        self.database = f"test_{uuid.uuid4().hex[:12]}"
        with closing(server.connect()) as connection:
            connection.cursor().execute(f"create database {self.database}")
        super().__init__(folder)

    def load_csv(self, table: str, path: Path) -> None:
        self.load(table, [], header_of(path))
        with (
            path.open(encoding="utf-8") as file,
            closing(self.server.connect(self.database)) as connection,
        ):
            connection.cursor().copy_expert(f"copy raw.{table} from stdin csv header", file)
        self.execute(f"analyze raw.{table}")

    def _dbt_target(self) -> dict[str, Any]:
        return {
            "type": "postgres",
            "host": self.server.host,
            "port": self.server.port,
            "user": self.server.user,
            "password": "",
            "dbname": self.database,
            "schema": self.schema,
            "threads": 2,
        }

    @contextmanager
    def _executed(self, sql: str, params: Sequence[Any]) -> Iterator[Any]:
        with closing(self.server.connect(self.database)) as connection:
            cursor = connection.cursor()
            cursor.execute(f"set search_path = {', '.join(self.schemas)}, public")
            cursor.execute(sql, params or None)
            yield cursor
