"""Imports the decisions that someone filled into an exported review queue."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from operator import itemgetter
from pathlib import Path

import duckdb

from contact_dedupe.errors import DedupeError
from contact_dedupe.files.headers import Meaning, Rank
from contact_dedupe.files.options import ColumnChoice, InputFile
from contact_dedupe.files.reading import read_cells
from contact_dedupe.files.vocabulary import header_key
from contact_dedupe.review.accounts import checked_name
from contact_dedupe.review.decisions import after, merged_pairs, new_decision
from contact_dedupe.review.sheet_ids import SIDES, PairFinder, is_fingerprint, loose
from contact_dedupe.review.store import Pair, Tables, pair_of
from contact_dedupe.warehouse import Row
from contact_dedupe.wording import counted, quoted

REQUIRED = ("contact_id_a", "contact_id_b", "fingerprint_a", "fingerprint_b", "decision")
OPTIONAL = ("review_rank", "build_id", "survivor", "reviewer")
SPELLINGS = {
    "same": ("same", "s", "yes", "y"),
    "different": ("different", "d", "no", "n"),
    "unclear": ("unclear", "u", "?"),
}
MOST_PROBLEMS_SHOWN = 20


@dataclass
class Outcome:
    stored: Counter[str] = field(default_factory=Counter)
    known_already: int = 0
    changed_since: list[str] = field(default_factory=list)
    changed: int = 0
    still_in_doubt: int = 0
    problems: list[str] = field(default_factory=list)


def read_sheet(path: Path, sheet: str | None) -> list[Row]:
    """The rows that have a decision."""
    # The reader finds the header by a column that it knows.
    marker = ColumnChoice("contact_id_a", Meaning("contact_id", rank=Rank.USERS_CHOICE))
    file = InputFile(path, path.name, columns=[marker], sheet=sheet)
    with duckdb.connect() as scratch:
        cells = read_cells(scratch, file, "sheet")
        rows = scratch.execute("select * from sheet").fetchall()
    keys = [header_key(header) for header in cells.headers]
    for name in (*REQUIRED, *OPTIONAL):
        if keys.count(header_key(name)) > 1:
            raise file.error(f"it has more than one column `{name}`.")
        if name in REQUIRED and header_key(name) not in keys:
            raise file.error(
                f"it has no column `{name}`. Keep the columns of review_queue, and write same, "
                "different or unclear in a column `decision`."
            )
    named = [dict(zip(keys, row, strict=True)) for row in rows]
    return [
        {name: row.get(header_key(name)) for name in (*REQUIRED, *OPTIONAL)}
        for row in named
        if row["decision"]
    ]


def import_rows(
    tables: Tables, rows: Sequence[Row], reviewer: str, settle: bool, skip_invalid: bool
) -> Outcome:
    """Stores every row or none, unless `skip_invalid`. No row is ever stored twice."""
    outcome = Outcome()
    with tables.writing("review_decisions"):
        stored = tables.rows("select * from {review_decisions}")
        history = _by_pair(stored)
        latest = _by_pair(tables.rows("select * from {service_dedupe__latest_decisions}"))
        builds = tables.rows("select build_id, started_at from {dedupe_builds}")
        exported_at = {str(build["build_id"]): build["started_at"] for build in builds}
        finder = PairFinder(tables, rows, stored)
        now = after(stored, tables.now())
        decisions: dict[tuple[Pair, str], Row] = {}
        new = []
        for row in rows:
            try:
                pair, name = finder.pair(row), checked_name(row["reviewer"] or reviewer)
                decision = new_decision(pair, name, _decision(row), now)
                decision |= _particulars(row, decision, finder) | {"is_settlement": settle}
                first = decisions.setdefault((pair, name), decision)
                if first is not decision:
                    if not _repeats(decision, first):
                        raise DedupeError("an earlier row decides this pair otherwise.")
                elif said := _said_before(
                    decision, history[pair], exported_at.get(row["build_id"])
                ):
                    _note_known(decision, said, outcome)
                elif decision["decision"] == "same" and any(
                    map(finder.has_changed, pair, _fingerprints(decision))
                ):
                    raise DedupeError(
                        "a record has changed since the export. Look at it again."
                        if all(_fingerprints(decision))
                        else 'a "same" needs the fingerprints of an exported row. '
                        "Decide any other pair on the review page."
                    )
                else:
                    new.append(decision)
            except DedupeError as error:
                outcome.problems.append(_about(_ids_in(row), str(error)))
        merged = merged_pairs(tables, [pair_of(decision) for decision in new])
        outcome.problems += [_about(pair, "they are merged already.") for pair in sorted(merged)]
        if outcome.problems and not skip_invalid:
            raise DedupeError(
                f"Nothing was imported. Mend {counted(len(outcome.problems), 'row')}, or leave "
                "such rows out with --skip-invalid:\n"
                + "\n".join(outcome.problems[:MOST_PROBLEMS_SHOWN])
            )
        new = [decision for decision in new if pair_of(decision) not in merged]
        tables.insert("review_decisions", new)
    for decision in new:
        _note_new(decision, latest[pair_of(decision)], outcome)
    return outcome


def _by_pair(decisions: Sequence[Row]) -> dict[Pair, list[Row]]:
    by_pair: dict[Pair, list[Row]] = defaultdict(list)
    for decision in decisions:
        by_pair[pair_of(decision)].append(decision)
    return by_pair


def _ids_in(row: Row) -> Pair:
    return row["contact_id_a"] or "", row["contact_id_b"] or ""


def _fingerprints(decision: Row) -> list[str | None]:
    return [decision[f"fingerprint_{side}"] for side in SIDES]


def _decision(row: Row) -> str:
    for decision, spellings in SPELLINGS.items():
        if row["decision"].casefold() in spellings:
            return decision
    raise DedupeError(f"{quoted(row['decision'])} is not same, different or unclear.")


def _particulars(row: Row, decision: Row, finder: PairFinder) -> Row:
    """With the sheet's own fingerprints, as other people may stand under these ids by now."""
    sides = list(zip(SIDES, _ids_in(row), pair_of(decision), strict=True))
    particulars = {
        f"fingerprint_{side}": finder.fingerprint_seen(contact_id, row[f"fingerprint_{side}"])
        for side, _, contact_id in sides
    }
    if row["survivor"] and decision["decision"] == "same":
        survivors = [
            contact_id
            for side, cell, contact_id in sides
            if row["survivor"].casefold() == side or loose(row["survivor"]) == loose(cell)
        ]
        if len(survivors) != 1:
            raise DedupeError(f"the survivor {quoted(row['survivor'])} is not a, b or one's id.")
        particulars["survivor_contact_id"] = survivors[0]
    return particulars


def _repeats(decision: Row, earlier: Row) -> bool:
    return all(
        decision[name] == earlier[name] for name in ("decision", "survivor_contact_id")
    ) and all(map(is_fingerprint, _fingerprints(decision), _fingerprints(earlier)))


def _said_before(decision: Row, history: Sequence[Row], exported_at: datetime | None) -> str | None:
    """If this row was stored before, what has become of it. An older decision is not this row."""
    last_words = {row["reviewer"]: row for row in sorted(history, key=itemgetter("decided_at"))}
    for earlier in history:
        if not _repeats(decision, earlier) or earlier["decided_at"] < (exported_at or datetime.min):
            continue
        is_own = earlier["reviewer"] == decision["reviewer"]
        now = last_words[earlier["reviewer"]]
        # The same sheet may come again under another name, and must not bring a merge back.
        if not _repeats(earlier, now) and (is_own or decision["decision"] == "same"):
            return str(now["decision"])
        if is_own and earlier["is_settlement"] >= decision["is_settlement"]:
            return str(earlier["decision"])
    return None


def _note_known(decision: Row, said: str, outcome: Outcome) -> None:
    if said == decision["decision"]:
        outcome.known_already += 1
    else:
        change = f"the sheet says {decision['decision']}, and it stays {said}."
        outcome.changed_since.append(_about(pair_of(decision), change))


def _note_new(decision: Row, latest: Sequence[Row], outcome: Outcome) -> None:
    outcome.stored[decision["decision"]] += 1
    differing = [
        each for each in latest if each["decision"] not in (decision["decision"], "withdrawn")
    ]
    outcome.changed += any(each["reviewer"] == decision["reviewer"] for each in differing)
    outcome.still_in_doubt += not decision["is_settlement"] and any(
        each["is_standing"] and each["reviewer"] != decision["reviewer"] for each in differing
    )


def _about(pair: Pair, problem: str) -> str:
    return f"  {quoted(pair[0])} and {quoted(pair[1])}: {problem}"
