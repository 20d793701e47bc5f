"""Runs `dbt build` in this process, and retells it in plain words."""

import atexit
import gc
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Thread
from typing import Any

from contact_dedupe.errors import DedupeError
from contact_dedupe.warehouse.duckdb_file import releasing_duckdb
from contact_dedupe.workspace.dbt_project import project_options

# The package begins with this every message that is meant for users.
MARK = "contact_dedupe:"
RESULT_EVENTS = ("LogSeedResult", "LogModelResult", "LogTestResult")
PROGRESS_STEP = 20
# dedupe_builds gives the build its number.
AFFECTED_BY_DECISIONS = (
    "dedupe_builds review_decisions+ review_choices+ dedupe_audit_pairs+ audit_withdrawals+"
)
# DuckDB's advice, which it gives under several kinds of error.
OUT_OF_MEMORY_SIGN = "SET memory_limit"
# At Python's default, looking for garbage among dbt's objects takes seconds of each build.
ALLOCATIONS_PER_COLLECTION = 200_000
_TRACE = re.compile(r"\n\s*(> in |> called by |compiled code at |LINE \d+:).*", re.DOTALL)


class EarlyParse(Thread):
    """Parses a project while DuckDB reads the files, as parsing can use only one core."""

    def __init__(self, project: Path, inputs: set[str]) -> None:
        # A file that is refused must not wait for this.
        super().__init__(daemon=True)
        self._project = project
        self.inputs = inputs
        self._manifest: Any = None
        self.start()

    def run(self) -> None:
        self._manifest = _invoke(self._project, ["parse"]).result

    def manifest(self) -> Any:
        """None if the parse failed, so that the build parses anew and says why."""
        self.join()
        return self._manifest


def run_build(
    project: Path, report: Callable[[str], None], manifest: Any = None, only_decisions: bool = False
) -> None:
    command = ["build"]
    if only_decisions:
        command += [f"--select={AFFECTED_BY_DECISIONS}", "--vars={only_decisions: true}"]
    outcome = _invoke(project, command, manifest=manifest, callbacks=[_Narrator(report)])
    if isinstance(outcome.exception, KeyboardInterrupt):
        raise KeyboardInterrupt
    if outcome.success:
        return
    failures = [str(outcome.exception)] if outcome.exception else []
    failures += [
        f"{result.node.name}: {result.message}"
        for result in getattr(outcome.result, "results", [])
        if result.status in ("error", "fail")
    ]
    if plain := list(dict.fromkeys(filter(None, map(plain_message, failures)))):
        raise DedupeError("\n".join(plain))
    if any(OUT_OF_MEMORY_SIGN in failure for failure in failures):
        raise DedupeError(
            "Ran out of memory, or of disk to work on. Raise --memory-limit, or free disk space."
        )
    log = project / "logs" / "dbt.log"
    raise DedupeError("\n".join(["The build failed.", *failures[:3], f"The full log is {log}"]))


def _invoke(project: Path, command: list[str], **runner_options: Any) -> Any:
    gc.set_threshold(ALLOCATIONS_PER_COLLECTION)
    # The last collections would take a second, just before the process ends.
    atexit.register(gc.freeze)
    with _own_environment(), releasing_duckdb():
        from dbt.cli.main import dbtRunner

        return dbtRunner(**runner_options).invoke(
            [
                *command,
                *project_options(project),
                "--log-level=none",
                "--log-level-file=info",
                "--no-use-colors",
                "--no-use-colors-file",
                "--no-write-json",
                "--no-send-anonymous-usage-stats",
            ]
        )


def plain_message(text: str) -> str | None:
    """The package's own words within a dbt message, if there are any."""
    _, mark, message = text.partition(f"{MARK} ")
    return _TRACE.sub("", message).strip() if mark else None


class _Narrator:
    def __init__(self, report: Callable[[str], None]) -> None:
        self._report = report
        self._finished = 0
        self._percent = 0
        self._warnings: set[str] = set()

    def __call__(self, event: Any) -> None:
        if event.info.name in RESULT_EVENTS:
            self._count(event)
        if event.info.name == "RunResultWarning":
            self._warn(f"The check {event.data.node_name} found something; see the dbt log.")
        elif event.info.level == "warn" and (message := plain_message(event.info.msg)):
            self._warn(message)
        elif event.info.name == "JinjaLogInfo" and (message := plain_message(event.info.msg)):
            self._report(message)

    def _count(self, event: Any) -> None:
        self._finished += 1
        total = event.data.num_models if event.info.name == "LogTestResult" else event.data.total
        percent = 100 * self._finished // max(total, 1) // PROGRESS_STEP * PROGRESS_STEP
        if self._percent < percent < 100:
            self._percent = percent
            self._report(f"  {percent}%")

    def _warn(self, message: str) -> None:
        if message not in self._warnings:
            self._warnings.add(message)
            self._report(f"Warning: {message}")


@contextmanager
def _own_environment() -> Iterator[None]:
    """Hide variables meant for the user's own dbt project, such as its target or selection."""
    hidden = {name: os.environ.pop(name) for name in list(os.environ) if name.startswith("DBT_")}
    try:
        yield
    finally:
        os.environ.update(hidden)
