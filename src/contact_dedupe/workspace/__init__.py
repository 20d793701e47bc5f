"""The folder that holds a list's warehouse, stored decisions and exported results."""

import json
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Self

import duckdb

from contact_dedupe.errors import DedupeError
from contact_dedupe.warehouse import LOCK_WAIT_SECONDS, Warehouse
from contact_dedupe.warehouse.commands import command
from contact_dedupe.warehouse.duckdb_file import DuckDBSession, open_file, release_cached_tables
from contact_dedupe.warehouse.folder import DUCKDB_OPTIONS, FORMAT_VERSION, MARKER, WorkspaceFolder
from contact_dedupe.warehouse.settings import INPUT_RELATIONS, Settings, is_auditing
from contact_dedupe.warehouse.sql import one_row, relation_type
from contact_dedupe.workspace import last_build, last_run, parquet_tables
from contact_dedupe.workspace.dbt_build import EarlyParse, run_build
from contact_dedupe.workspace.dbt_project import write_project
from contact_dedupe.workspace.exports import FILES, QUEUE_FILES, export_results, set_aside
from contact_dedupe.workspace.inputs import CORRECTED, SCHEMA
from contact_dedupe.workspace.vetoes import store_vetoes

CURRENT_MARKER = json.dumps({"format_version": FORMAT_VERSION}) + "\n"


class Workspace(WorkspaceFolder):
    @classmethod
    def create(cls, folder: Path) -> Self:
        """Open the workspace in `folder`, making it first if there is none."""
        if not (folder / MARKER).exists():
            if folder.is_file():
                raise DedupeError(f"The workspace {folder} is a file. Name a folder.")
            for path in cls(folder)._own_paths():
                if path.exists():
                    raise DedupeError(
                        f"{folder} is not a workspace, and its {path.name} would be overwritten. "
                        "Name a new folder with --workspace."
                    )
            folder.mkdir(parents=True, exist_ok=True)
            (folder / MARKER).write_text(CURRENT_MARKER)
        return cls.open(folder)

    def remember_settings(self, path: Path) -> None:
        self.settings_file.write_bytes(path.read_bytes())

    def refuse_own_files(self, paths: Sequence[Path]) -> None:
        for path in paths:
            if any(map(path.resolve().is_relative_to, self._own_paths())):
                raise DedupeError(f"{path} would be overwritten by this run. Copy it elsewhere.")
            if self.folder.is_relative_to(path.resolve()):
                raise DedupeError(
                    f"The workspace would be read as a part of {path}. "
                    "Name a folder outside it with --workspace."
                )

    @contextmanager
    def connect(self, wait: float = LOCK_WAIT_SECONDS) -> Iterator[duckdb.DuckDBPyConnection]:
        """Open the warehouse. Other processes are locked out until the block ends."""
        with open_file(self.warehouse, DUCKDB_OPTIONS, wait) as connection:
            try:
                yield connection
            except (duckdb.IOException, duckdb.OutOfMemoryException) as error:
                raise DedupeError(f"Ran out of memory or could not write: {error}") from error

    def withdraw_merge_queue(
        self,
        connection: duckdb.DuckDBPyConnection,
        report: Callable[[str], None] = lambda line: None,
    ) -> None:
        """Leave nothing to merge until a build has succeeded."""
        store_vetoes(DuckDBSession(connection), self.folder, report)
        if kind := relation_type(connection, "main", "merge_queue"):
            connection.execute(f"drop {kind} main.merge_queue")
        last_build.forget(connection)
        parquet_tables.remove_tables(self.folder)
        for name in QUEUE_FILES:
            set_aside(connection, self.folder / name, report)

    def begin_run(
        self, connection: duckdb.DuckDBPyConnection, report: Callable[[str], None]
    ) -> None:
        self.withdraw_merge_queue(connection, report)
        last_run.begin(self.folder)
        if self.is_current_format or not relation_type(connection, "main", "review_decisions"):
            return
        if connection.execute("select 1 from main.review_decisions limit 1").fetchall():
            report("An earlier release made this workspace, so it is first built again as it is.")
            # That takes down whom the decisions are about, before new files can shift the ids.
            # Whatever makes it fail, this run may be what mends it.
            with suppress(DedupeError):
                self.rebuild()
            self.withdraw_merge_queue(connection)

    def parse_early(self, connection: duckdb.DuckDBPyConnection, settings: Settings) -> EarlyParse:
        """Expects the files to fill the relations that they filled last time.

        It leaves out all else that the files decide, as any change would make dbt parse anew.
        """
        inputs = _relations(_settings_from_files(connection)) or {"contacts"}
        self._write_project(settings, {name: {"table": [SCHEMA, name]} for name in sorted(inputs)})
        return EarlyParse(self.project, inputs)

    def rebuild(
        self,
        settings: Settings | None = None,
        report: Callable[[str], None] = lambda line: None,
        parse: EarlyParse | None = None,
        as_of: datetime | None = None,
    ) -> None:
        """Build from the stored contacts and decisions, and refresh the exported files.

        A build that no one asked for is dated `as_of` the last. `merge` then still refuses it when
        it is too old, and holds what was decided since.
        """
        with self.connect() as connection:
            built_from = last_build.basis(connection)
            self.withdraw_merge_queue(connection, report)
            if not (from_files := _settings_from_files(connection)):
                run = command("run FILE", self.folder)
                raise DedupeError(f"{self.folder} has no contacts yet. Use `{run}`.")
            settings = self.settings() if settings is None else settings
            report("Finding duplicates")
            if parse:
                parse.join()
            if not parse or parse.inputs != _relations(from_files):
                parse = self.parse_early(connection, settings)
            manifest = parse.manifest()
            project = self._write_project(_after_correction(connection, settings), from_files)
            only_decisions = last_build.still_holds(connection, built_from, project, settings)
            run_build(self.project, report, manifest, only_decisions)
            if as_of:
                connection.execute(
                    "update main.dedupe_builds set started_at = ? where started_at > ?", [as_of] * 2
                )
            connection.execute(f"drop table if exists {CORRECTED}")
            last_build.record(connection, project, only_decisions)
            if not self.is_current_format:
                (self.folder / MARKER).write_text(CURRENT_MARKER)
            report("Writing the results")
            release_cached_tables(connection)
            parquet_tables.write_tables(connection, self.folder, is_auditing(settings))
            export_results(connection, self.folder, report, is_auditing(settings))

    @property
    def is_current_format(self) -> bool:
        return bool(
            json.loads((self.folder / MARKER).read_bytes())["format_version"] == FORMAT_VERSION
        )

    def _write_project(self, settings: Settings, from_files: Settings) -> str:
        for_dbt = settings | from_files
        # Ids were qualified as the files were read.
        for_dbt.pop("qualify_ids_by", None)
        return write_project(self.project, self.warehouse, for_dbt)

    def _own_paths(self) -> list[Path]:
        results = (*FILES, parquet_tables.FOLDER)
        return [self.warehouse, self.project, *(self.folder / name for name in results)]


def upgrade(warehouse: Warehouse) -> None:
    """For what reads the service tables: build them, in a workspace of an earlier format."""
    if not warehouse.workspace:
        return
    workspace = Workspace(warehouse.workspace.folder)
    if workspace.is_current_format:
        return
    report = partial(print, file=sys.stderr)
    with workspace.connect() as connection:
        # After a failed run the stored contacts may be older than the files, so it takes a `run`.
        if relation_type(connection, "main", "merge_queue"):
            report("An earlier release made this workspace, so it is built again, once.")
            (built_at,) = one_row(connection, "select max(started_at) from main.dedupe_builds")
            workspace.rebuild(report=report, as_of=built_at)


def _after_correction(connection: duckdb.DuckDBPyConnection, settings: Settings) -> Settings:
    """The builds before a corrected reading are no yardstick, and their weights do not fit."""
    was_corrected = relation_type(connection, *CORRECTED.split("."))
    if not was_corrected or not relation_type(connection, "main", "match_weights"):
        return settings
    (latest,) = one_row(connection, "select max(weights_version) from main.match_weights")
    limits = {"max_merge_share_rise": 1}
    if one_row(connection, f"select bool_or(is_other_sheet) from {CORRECTED}")[0]:
        limits["max_shrink_share"] = 1
    return {"weights_version": (latest or 0) + 1} | settings | limits


def _settings_from_files(connection: duckdb.DuckDBPyConnection) -> Settings:
    if not relation_type(connection, SCHEMA, "settings"):
        return {}
    (stored,) = one_row(connection, f"select as_json from {SCHEMA}.settings")
    settings = dict(json.loads(stored))
    headers = f"select 'carried_' || number, header from {SCHEMA}.carried_columns order by number"
    # Only a header's words reach dbt, as it would render anything else as Jinja.
    settings["contacts"]["labels"] = {
        name: " ".join(re.findall(r"[^\W_]+", header))
        for name, header in connection.execute(headers).fetchall()
    }
    return settings


def _relations(from_files: Settings) -> set[str]:
    """Of all that the files decide, only these bear on dbt's parse."""
    return from_files.keys() & INPUT_RELATIONS
