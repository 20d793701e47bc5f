"""An empty database on either engine, and the means to run dbt against it."""

import json
import os
import subprocess
import sys
import uuid
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import duckdb
import yaml

from support import REPOSITORY
from support.postgres import PostgresServer

INPUTS = ("contacts", "emails", "phones", "addresses")
ROWS_PER_INSERT = 500


class DbtResult(NamedTuple):
    success: bool
    output: str


class Warehouse(ABC):
    """Inputs go into schema `raw`. dbt builds into `schema`, which queries need not name.

    SQL takes `%s` placeholders on both engines.
    """

    engine: str
    schema = "analytics"

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._loaded: set[str] = set()
        profile = {"target": self.engine, "outputs": {self.engine: self._dbt_target()}}
        (folder / "profiles.yml").write_text(yaml.safe_dump({"contact_dedupe": profile}))
        self.execute("create schema raw")

    def load(
        self, table: str, rows: Sequence[Mapping[str, Any]], columns: Sequence[str] = ()
    ) -> None:
        """Replace raw.`table` with text columns. A key that a row lacks is null."""
        names = list(dict.fromkeys([*columns, *(name for row in rows for name in row)]))
        definitions = ", ".join(f'"{name}" text' for name in names)
        self.execute(f'drop table if exists raw."{table}" cascade')
        self.execute(f'create table raw."{table}" ({definitions})')
        placeholders = f"({', '.join(['%s'] * len(names))})"
        for start in range(0, len(rows), ROWS_PER_INSERT):
            batch = rows[start : start + ROWS_PER_INSERT]
            values = [row.get(name) for row in batch for name in names]
            self.execute(
                f'insert into raw."{table}" values {", ".join([placeholders] * len(batch))}',
                [None if value is None else str(value) for value in values],
            )
        self._loaded.add(table)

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
        done = subprocess.run(
            [str(Path(sys.executable).with_name("dbt")), *arguments, *variables],
            cwd=self.folder,
            env={
                **os.environ,
                "DBT_PROJECT_DIR": str(project),
                "DBT_PROFILES_DIR": str(self.folder),
                "DBT_PROFILE": "contact_dedupe",
                "DBT_TARGET": self.engine,
                "DBT_TARGET_PATH": str(self.folder / "target"),
                "DBT_LOG_PATH": str(self.folder / "logs"),
                "DBT_SEND_ANONYMOUS_USAGE_STATS": "false",
                "DBT_USE_COLORS": "false",
            },
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        return DbtResult(done.returncode == 0, done.stdout)

    def rows(self, sql: str, params: Sequence[Any] = ()) -> list[dict[str, Any]]:
        with self._executed(sql, params) as cursor:
            names = [column[0] for column in cursor.description]
            return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]

    def execute(self, sql: str, params: Sequence[Any] = ()) -> None:
        with self._executed(sql, params):
            pass

    @abstractmethod
    def _dbt_target(self) -> dict[str, Any]:
        """This database as an output of a dbt profile."""

    @abstractmethod
    def _executed(self, sql: str, params: Sequence[Any]) -> AbstractContextManager[Any]:
        """A cursor on a connection of its own, so that nothing stays locked against dbt."""


class DuckDBWarehouse(Warehouse):
    engine = "duckdb"

    @property
    def path(self) -> Path:
        return self.folder / "warehouse.duckdb"

    def _dbt_target(self) -> dict[str, Any]:
        return {"type": "duckdb", "path": str(self.path), "schema": self.schema, "threads": 2}

    @contextmanager
    def _executed(self, sql: str, params: Sequence[Any]) -> Iterator[Any]:
        with duckdb.connect(self.path) as connection:
            connection.execute(f"create schema if not exists {self.schema}")
            connection.execute(f"set search_path = '{self.schema}'")
            yield connection.execute(sql.replace("%s", "?") if params else sql, params)


class PostgresWarehouse(Warehouse):
    engine = "postgres"

    def __init__(self, folder: Path, server: PostgresServer) -> None:
        self.server = server
        self.database = f"test_{uuid.uuid4().hex[:12]}"
        with closing(server.connect()) as connection:
            connection.cursor().execute(f"create database {self.database}")
        super().__init__(folder)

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
            cursor.execute(f"set search_path = {self.schema}, public")
            cursor.execute(sql, params or None)
            yield cursor
