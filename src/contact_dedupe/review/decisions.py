"""Appends to review_decisions. An undo or a withdrawal is a new row too."""

import uuid
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime, timedelta
from itertools import dropwhile, takewhile
from operator import itemgetter

from contact_dedupe.review.accounts import Reviewer
from contact_dedupe.review.contacts import CHOOSABLE, contacts_by_id, written_value
from contact_dedupe.review.messages import Entry, Withdrawal
from contact_dedupe.review.questions import LATEST_BUILD_START, visible_pairs
from contact_dedupe.review.store import Pair, Tables, ids_of, pair_of
from contact_dedupe.warehouse import Row

TICK = timedelta(microseconds=1)


class RefusedError(Exception):
    """Says to the reviewer why one decision was not stored."""


def save(tables: Tables, reviewer: Reviewer, entries: Sequence[Entry]) -> dict[str, str | None]:
    """Store the entries in order. Returns, by id, None for a stored one or why it was refused."""
    pairs = [entry.pair for entry in entries]
    visible = set(visible_pairs(tables, reviewer, pairs))
    outcomes: dict[str, str | None] = {}
    with tables.writing("review_decisions"):
        merged = merged_pairs(tables, pairs)
        now = tables.now()
        for entry in entries:
            # The clock stands still in a transaction, but history and survivors go by the order.
            now += TICK
            try:
                if not _is_stored(tables, reviewer, entry):
                    if entry.pair in merged:
                        raise RefusedError("These two have been merged in the CRM already.")
                    if entry.pair not in visible:
                        raise RefusedError("This pair is not among the contacts you can review.")
                    _append(tables, reviewer, entry, now)
                outcomes[entry.id] = None
            except RefusedError as refusal:
                outcomes[entry.id] = str(refusal)
    return outcomes


def new_decision(pair: Pair, reviewer: str, decision: str, decided_at: datetime) -> Row:
    return {
        "decision_id": str(uuid.uuid4()),
        "contact_id_a": pair[0],
        "contact_id_b": pair[1],
        "decision": decision,
        "reviewer": reviewer,
        "decided_at": decided_at,
        "fingerprint_a": None,
        "fingerprint_b": None,
        "is_settlement": False,
        "survivor_contact_id": None,
    }


def after(decisions: Iterable[Row], now: datetime) -> datetime:
    """The latest decision counts, so a clock that steps back must not upset their order."""
    earliest: list[datetime] = [decision["decided_at"] + TICK for decision in decisions]
    return max([now, *earliest])


def merged_into(tables: Tables, ids: Sequence[str]) -> dict[str, str]:
    merged = tables.among("select * from {service_dedupe__merged_contacts}", "contact_id", ids)
    return {row["contact_id"]: row["survivor_contact_id"] for row in merged}


def merged_pairs(tables: Tables, pairs: Sequence[Pair]) -> set[Pair]:
    """Those that the CRM now has as one contact."""
    became = merged_into(tables, ids_of(pairs))
    return {(a, b) for a, b in pairs if became.get(a, a) == became.get(b, b)}


def withdraw_all(tables: Tables, by: Reviewer, request: Withdrawal) -> dict[str, int]:
    """Counts what would be withdrawn, by decision, and withdraws it if that is confirmed."""
    since = request.since.astimezone(UTC).replace(tzinfo=None) if request.since else datetime.min
    condition, tenants = by.tenant_condition()
    with tables.writing("review_decisions"):
        decisions = tables.rows(
            f"""
            select decisions.* from {{service_dedupe__latest_decisions}} as decisions
            left join {{service_dedupe__contacts}} as a on decisions.contact_id_a = a.contact_id
            where reviewer = ? and decision <> 'withdrawn' and decided_at >= ? and {condition}
            """,
            [request.reviewer, since, *tenants],
        )
        merged = merged_pairs(tables, [pair_of(decision) for decision in decisions])
        open_decisions = [decision for decision in decisions if pair_of(decision) not in merged]
        if request.is_confirmed:
            at = after(decisions, tables.now())
            rows = [
                new_decision(pair_of(decision), request.reviewer, "withdrawn", at)
                for decision in open_decisions
            ]
            # The row must bear the name of the one whose decision it takes back.
            for row in rows:
                row["decision_id"] += f" by {by.name}"
            _take_back(tables, rows, since)
    counts = dict.fromkeys(("same", "different", "unclear"), 0) | {"merged": len(merged)}
    for decision in open_decisions:
        counts[decision["decision"]] += 1
    return counts


def count_since_build(tables: Tables, reviewer: Reviewer) -> int:
    """Pairs with a decision that the results do not yet reflect."""
    condition, tenants = reviewer.tenant_condition()
    if reviewer.tenants is not None:
        condition = (
            f"contact_id_a in (select contact_id from {{contact_clusters}} where {condition})"
        )
    pairs = f"""
        select distinct contact_id_a, contact_id_b from {{review_decisions}}
        where decided_at > {LATEST_BUILD_START} and {condition}
    """
    return int(tables.value(f"select count(*) from ({pairs}) as pairs", tenants))


def _is_stored(tables: Tables, reviewer: Reviewer, entry: Entry) -> bool:
    stored = tables.among("select * from {review_decisions}", "decision_id", [entry.id])
    if stored and (pair_of(stored[0]), stored[0]["reviewer"]) != (entry.pair, reviewer.name):
        raise RefusedError("Another decision has this id.")
    return bool(stored)


def _append(tables: Tables, reviewer: Reviewer, entry: Entry, now: datetime) -> None:
    decisions = tables.of_pairs("service_dedupe__latest_decisions", [entry.pair])
    decision = new_decision(entry.pair, reviewer.name, entry.decision, after(decisions, now))
    decision["decision_id"] = entry.id
    if entry.undoes:
        _undo(tables, decision, entry.undoes)
        return
    if entry.decision != "withdrawn":
        others = _by_others(decisions, reviewer.name)
        standing = {row["decision_id"] for row in others if row["is_standing"]}
        if entry.settles is not None and standing - set(entry.settles):
            raise RefusedError("Someone else has decided this pair meanwhile. Look at it again.")
        decision["is_settlement"] = entry.settles is not None
        decision["fingerprint_a"], decision["fingerprint_b"] = entry.fingerprints or (None, None)
        decision["survivor_contact_id"] = entry.survivor
    _insert(tables, decision, _choices(tables, entry))


def _undo(tables: Tables, withdrawal: Row, undone_id: str) -> None:
    own = _own_histories(tables, [withdrawal])[pair_of(withdrawal)]
    undone = next((row for row in own if row["decision_id"] == undone_id), None)
    if undone is None or undone["decision"] != own[-1]["decision"]:
        raise RefusedError("That decision is no longer your latest on this pair.")
    _take_back(tables, [withdrawal], undone["decided_at"], is_undo=True)


def _take_back(
    tables: Tables, withdrawals: Sequence[Row], since: datetime, is_undo: bool = False
) -> None:
    """Withdraws, then repeats what the reviewer had said before `since`, which still counts."""
    histories = _own_histories(tables, withdrawals)
    tables.insert("review_decisions", withdrawals)
    for withdrawal in withdrawals:
        own = histories[pair_of(withdrawal)]
        earlier = [row for row in reversed(own) if row["decided_at"] < since]
        before = list(takewhile(lambda row: row["decision"] != "withdrawn", earlier))
        later = own[len(earlier) :]
        # No merge may return unasked, once it was taken back or its records were seen otherwise.
        if before and any(
            not is_undo if row["decision"] == "withdrawn" else _seen(row) != _seen(before[0])
            for row in later
        ):
            before = list(dropwhile(lambda row: row["decision"] == "same", before))
        if before:
            _repeat(tables, before, withdrawal["decided_at"] + TICK)


def _own_histories(tables: Tables, withdrawals: Sequence[Row]) -> dict[Pair, list[Row]]:
    reviewers = {pair_of(withdrawal): withdrawal["reviewer"] for withdrawal in withdrawals}
    histories: dict[Pair, list[Row]] = defaultdict(list)
    for row in sorted(tables.of_pairs("review_decisions", reviewers), key=itemgetter("decided_at")):
        if row["reviewer"] == reviewers[pair_of(row)]:
            histories[pair_of(row)].append(row)
    return histories


def _repeat(tables: Tables, latest_first: Sequence[Row], at: datetime) -> None:
    last = latest_first[0]
    decisions = tables.of_pairs("service_dedupe__latest_decisions", [pair_of(last)])
    others = _by_others(decisions, last["reviewer"])
    if any(other["settled_at"] and other["settled_at"] > last["decided_at"] for other in others):
        return
    # Said again now, a settlement would also overrule what others have said since.
    is_settlement = any(
        row["is_settlement"] and all(other["decided_at"] < row["decided_at"] for other in others)
        for row in latest_first
    )
    again = {"decision_id": str(uuid.uuid4()), "decided_at": at, "is_settlement": is_settlement}
    choices = tables.among("select * from {review_choices}", "decision_id", [last["decision_id"]])
    _insert(tables, last | again, choices)


def _seen(decision: Row) -> set[str | None]:
    return {decision["fingerprint_a"], decision["fingerprint_b"]}


def _by_others(decisions: Iterable[Row], reviewer: str) -> list[Row]:
    return [
        row for row in decisions if row["reviewer"] != reviewer and row["decision"] != "withdrawn"
    ]


def _insert(tables: Tables, decision: Row, choices: Sequence[Row]) -> None:
    tables.insert("review_decisions", [decision])
    tables.insert(
        "review_choices", [row | {"decision_id": decision["decision_id"]} for row in choices]
    )


def _choices(tables: Tables, entry: Entry) -> list[Row]:
    if not entry.choices:
        return []
    if not entry.choices.keys() <= CHOOSABLE:
        raise RefusedError("A value was chosen in a field that does not exist.")
    contacts = contacts_by_id(tables, entry.pair)
    return [
        {"field": field, "contact_id": chosen, "value": written_value(contacts[chosen], field)}
        for field, chosen in entry.choices.items()
    ]
