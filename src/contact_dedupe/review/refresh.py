"""Rebuilds a workspace behind the page's back, so that its exports follow the decisions."""

import threading

from contact_dedupe.errors import DedupeError
from contact_dedupe.review.store import Store
from contact_dedupe.workspace import Workspace


class Refresher:
    def __init__(self, store: Store, workspace: Workspace) -> None:
        self._store = store
        self._workspace = workspace
        self._running = threading.Lock()
        self._notes: list[str] = []
        self._error: str | None = None

    def start(self) -> None:
        if self._running.acquire(blocking=False):
            self._notes, self._error = [], None
            threading.Thread(target=self._rebuild).start()

    def wait(self) -> None:
        with self._running:
            pass

    def status(self) -> dict[str, object]:
        return {"is_running": self._running.locked(), "notes": self._notes, "error": self._error}

    def _rebuild(self) -> None:
        self._error = "The refresh stopped unexpectedly."
        try:
            with self._store.file_lock:
                self._workspace.rebuild(report=self._notes.append)
            self._error = None
        except (DedupeError, OSError) as error:
            self._error = str(error)
        finally:
            self._running.release()
