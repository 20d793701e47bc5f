"""A truthful auditor who answers audit_queue.csv from the top, and what that merges."""

import csv
import sys
from itertools import islice
from pathlib import Path

import yaml

from contact_dedupe.review.audits import standing_slices
from contact_dedupe.review.spreadsheet import REQUIRED
from contact_dedupe.warehouse import workspace_warehouse
from contact_dedupe.warehouse.settings import read_settings
from tools.benchmarks import outputs
from tools.benchmarks.labelled_sets import read_columns
from tools.benchmarks.metrics import Truth, connected_groups, count_merges, pairwise_accuracy
from tools.benchmarks.processes import run_import
from tools.benchmarks.tables import Row, share


def with_audits(settings: Path | None, rate: float, folder: Path) -> Path:
    path = folder / "settings.yml"
    given = read_settings(settings) if settings else {}
    path.write_text(yaml.safe_dump(given | {"audit_error_rate": rate}))
    return path


def answer_sheet(queue: Path, truth: Truth, count: int, sheet: Path) -> int:
    """Returns how many pairs there were to answer."""
    columns = [name for name in REQUIRED if name != "decision"]
    rows = list(islice(read_columns(queue, *columns), count))
    with sheet.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow([*columns, "decision"])
        for a, b, *fingerprints in rows:
            writer.writerow([a, b, *fingerprints, "same" if truth[a] == truth[b] else "different"])
    return len(rows)


def audit_row(workspace: Path, truth: Truth, answers: int, rounds: int) -> Row:
    before = connected_groups(outputs.merges(workspace))
    sheet, given = workspace.parent / "answers.csv", 0
    for number in range(1, rounds + 1):
        due = answers * number // rounds - given
        if count := answer_sheet(workspace / "audit_queue.csv", truth, due, sheet):
            run_import(sheet, workspace)
            given += count
    print(*standing_slices(workspace_warehouse(workspace)), sep="\n", file=sys.stderr)
    after = connected_groups(outputs.merges(workspace))
    (right, wrong), (right_now, wrong_now) = (count_merges(each, truth) for each in (before, after))
    duplicates = len(truth) - len(set(truth.values()))
    gain = right_now + wrong_now - right - wrong
    recalls = (pairwise_accuracy(each, truth).recall for each in (before, after))
    return {
        "audit answers": f"{given:,}",
        "duplicates merged before / after": " / ".join(
            share(merged / duplicates if duplicates else None) for merged in (right, right_now)
        ),
        "merge recall before / after": " / ".join(map(share, recalls)),
        "gain wrong": f"{wrong_now - wrong:,} of {gain:,}"
        + (f" ({(wrong_now - wrong) / gain:.2%})" if gain else ""),
    }
