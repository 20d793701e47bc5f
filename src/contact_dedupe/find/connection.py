"""One session for many lookups, shared by threads."""

import os
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack
from typing import TypeVar

from contact_dedupe.warehouse import (
    NotBuiltError,
    Session,
    Warehouse,
    WarehouseBusyError,
    WarehouseError,
)

Result = TypeVar("Result")
RETRY_SECONDS = 0.1
# DuckDB's file lock keeps out other processes, but not this one's threads.
_DUCKDB_LOCK = threading.Lock()


class Connection:
    """Postgres keeps its plans in the session. DuckDB's file is let go, so that builds can run."""

    def __init__(self, warehouse: Warehouse, wait: float) -> None:
        self._warehouse = warehouse
        self._wait = wait
        self._lock = _DUCKDB_LOCK if warehouse.engine == "duckdb" else threading.Lock()
        self._open: dict[int, tuple[ExitStack, Session]] = {}

    def run(self, work: Callable[[Session], Result]) -> Result:
        """`work` must be safe to repeat: it is, after a busy warehouse or a lost connection."""
        deadline = time.monotonic() + self._wait
        while True:
            with self._lock:
                was_open = os.getpid() in self._open
                try:
                    return self._run_once(work)
                except WarehouseBusyError:
                    if time.monotonic() >= deadline:
                        raise
                except NotBuiltError:
                    raise
                except WarehouseError:
                    self._close()
                    if not was_open:
                        raise
            time.sleep(RETRY_SECONDS)

    def close(self) -> None:
        with self._lock:
            self._close()

    def _run_once(self, work: Callable[[Session], Result]) -> Result:
        if self._warehouse.engine == "duckdb":
            with self._warehouse.connect(wait=0) as session:
                return work(session)
        # By process, as a forked worker must neither use nor close its parent's session.
        if os.getpid() not in self._open:
            stack = ExitStack()
            self._open[os.getpid()] = stack, stack.enter_context(self._warehouse.connect())
        return work(self._open[os.getpid()][1])

    def _close(self) -> None:
        if opened := self._open.pop(os.getpid(), None):
            opened[0].close()
