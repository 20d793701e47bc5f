"""Sessions on Postgres.

Behind a pooler in transaction mode, each transaction may run on another server connection, and
leaves that to other clients. So nothing here sets, locks or relies on more than one transaction.
"""

import hashlib
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from typing import IO, Any

import psycopg2
from psycopg2 import errors
from psycopg2.extensions import TRANSACTION_STATUS_INERROR

from contact_dedupe.warehouse.session import (
    NotBuiltError,
    Row,
    Session,
    WarehouseBusyError,
    WarehouseError,
)
from contact_dedupe.warehouse.sql import identifier, literal


class PostgresSession(Session):
    def __init__(self, connection: Any, settings: Mapping[str, str]) -> None:
        self.connection = connection
        # Each value is SQL.
        self._settings = dict(settings)

    def execute(self, sql: str, parameters: Sequence[Any] = ()) -> Any:
        # Statements that are sent together share a transaction.
        settings = self._local_settings()
        if parameters:
            settings, sql = settings.replace("%", "%%"), sql.replace("%", "%%").replace("?", "%s")
        try:
            cursor = self.connection.cursor()
            cursor.execute(settings + sql, list(parameters) or None)
        except errors.UndefinedTable as error:
            raise NotBuiltError(_cause(error)) from error
        except (errors.DeadlockDetected, errors.LockNotAvailable) as error:
            raise WarehouseBusyError("A build is replacing the tables. Try again.") from error
        except psycopg2.Error as error:
            raise WarehouseError(f"Postgres: {_cause(error)}") from error
        return cursor

    def copy(self, sql: str, stream: IO[Any]) -> None:
        """For `copy … from stdin` and `copy … to stdout`."""
        try:
            self.connection.cursor().copy_expert(sql, stream)
        except psycopg2.Error as error:
            raise WarehouseError(f"Postgres: {_cause(error)}") from error

    def prepared_rows(self, sql: str, text: str) -> list[Row]:
        # Named by its text, so that whichever client prepared it, it is this query.
        name = f"dedupe_{hashlib.sha256(sql.encode()).hexdigest()[:32]}"
        execute = f"execute {name} (?)"
        try:
            return self.rows(execute, [text])
        except WarehouseError as error:
            if not isinstance(error.__cause__, errors.InvalidSqlStatementName):
                raise
        with self.transaction():
            if not self.value("select 1 from pg_prepared_statements where name = ?", [name]):
                self.execute(f"prepare {name} (text) as {sql}")
            return self.rows(execute, [text])

    def tune(self, **settings: str) -> None:
        self._settings |= {name: literal(value) for name, value in settings.items()}

    def _local_settings(self) -> str:
        # A transaction that has failed takes nothing but its end.
        if self.connection.get_transaction_status() == TRANSACTION_STATUS_INERROR:
            return ""
        return "".join(f"set local {name} to {value}; " for name, value in self._settings.items())


@contextmanager
def postgres_session(
    parameters: Mapping[str, Any], role: str | None, search_path: str | None = None
) -> Iterator[Session]:
    try:
        connection = psycopg2.connect(**parameters)
    except psycopg2.Error as error:
        raise WarehouseError(f"Cannot connect to Postgres: {_cause(error)}") from error
    # The role is unquoted as in dbt, so that its name is folded alike.
    settings = {"role": role, "search_path": _schemas(search_path or "")}
    with closing(connection):
        connection.autocommit = True
        yield PostgresSession(connection, {name: sql for name, sql in settings.items() if sql})


def _schemas(search_path: str) -> str:
    """As a profile has it, a name such as $user needs no quotes. In SQL it does."""
    names = re.findall(r'((?:"[^"]*")+)|([^,\s]+)', search_path)
    return ", ".join(quoted or identifier(bare.lower()) for quoted, bare in names)


def _cause(error: psycopg2.Error) -> str:
    """Without the detail and the statement, which may quote a contact."""
    return error.diag.message_primary or str(error).partition("\n")[0]
