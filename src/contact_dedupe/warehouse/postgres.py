"""Sessions on Postgres."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from typing import Any

import psycopg2
from psycopg2 import errors

from contact_dedupe.warehouse.session import (
    NotBuiltError,
    Session,
    WarehouseBusyError,
    WarehouseError,
)


class PostgresSession(Session):
    def __init__(self, connection: Any) -> None:
        self.connection = connection

    def execute(self, sql: str, parameters: Sequence[Any] = ()) -> Any:
        if parameters:
            sql = sql.replace("%", "%%").replace("?", "%s")
        try:
            cursor = self.connection.cursor()
            cursor.execute(sql, list(parameters) or None)
        except errors.UndefinedTable as error:
            raise NotBuiltError(_cause(error)) from error
        except (errors.DeadlockDetected, errors.LockNotAvailable) as error:
            raise WarehouseBusyError("A build is replacing the tables. Try again.") from error
        except psycopg2.Error as error:
            raise WarehouseError(f"Postgres: {_cause(error)}") from error
        return cursor


@contextmanager
def postgres_session(parameters: Mapping[str, Any], role: str | None) -> Iterator[Session]:
    try:
        connection = psycopg2.connect(**parameters)
    except psycopg2.Error as error:
        raise WarehouseError(f"Cannot connect to Postgres: {_cause(error)}") from error
    with closing(connection):
        connection.autocommit = True
        session = PostgresSession(connection)
        if role:
            # As dbt does, so that the name is folded alike.
            session.execute(f"set role {role}")
        yield session


def _cause(error: psycopg2.Error) -> str:
    """Without the detail and the statement, which may quote a contact."""
    return error.diag.message_primary or str(error).partition("\n")[0]
