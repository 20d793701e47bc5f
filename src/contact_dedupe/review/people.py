"""Searching for a person, and their group as the last build left it."""

from collections.abc import Sequence

from contact_dedupe.review.accounts import Reviewer
from contact_dedupe.review.cards import fingerprints_of, summary_of
from contact_dedupe.review.contacts import NAME_PARTS, contacts_by_id
from contact_dedupe.review.decisions import merged_into
from contact_dedupe.review.store import Tables, pair_of
from contact_dedupe.warehouse import Row, placeholders

MOST_FOUND = 50
MOST_MEMBERS = 200
# Never the national id, or a search would tell it digit by digit.
SEARCHED = (
    *("contact_id", "full_name", *NAME_PARTS, "normalized_first_name", "normalized_last_name"),
    *("email", "phone", "translate(phone, ' ()-./', '')", "address1", "city", "zip"),
)


def search(tables: Tables, reviewer: Reviewer, text: str) -> Row:
    """The contacts in whose values each word occurs. One that was merged leads to its survivor."""
    condition, tenants = reviewer.tenant_condition()
    words = text.split()
    has_word = f"strpos(lower(concat_ws(' ', {', '.join(SEARCHED)})), lower(?)) > 0"
    with tables.of_one_build():
        found = tables.rows(
            f"""
            select contact_id, count(*) over () as total from {{service_dedupe__records}}
            where {condition} and {" and ".join([has_word] * len(words)) or "false"}
            group by contact_id
            order by contact_id = ? desc, min(normalized_last_name), min(normalized_first_name), 1
            limit {MOST_FOUND}
            """,
            [*tenants, *words, text.strip()],
        )
    ids = [row["contact_id"] for row in found]
    survivors = merged_into(tables, ids)
    living = list(dict.fromkeys(survivors.get(each, each) for each in ids))
    return {
        "people": _people(tables, reviewer, living),
        "left_out": found[0]["total"] - len(found) if found else 0,
    }


def group(tables: Tables, reviewer: Reviewer, contact_id: str) -> Row | None:
    """None for a contact that is gone, or that the reviewer may not see."""
    if not _people(tables, reviewer, [contact_id]):
        return None
    clustered = tables.rows(
        """
        select contact_id from {contact_clusters}
        where cluster_id = (select cluster_id from {contact_clusters} where contact_id = ?)
        order by contact_id = ? desc, is_survivor desc, contact_id
        """,
        [contact_id, contact_id],
    )
    ids = [row["contact_id"] for row in clustered]
    shown = ids[:MOST_MEMBERS]
    merged = merged_into(tables, shown)
    shown = [each for each in shown if each not in merged]
    queued = tables.among("select * from {merge_queue}", "duplicate_contact_id", shown)
    merges_into = {row["duplicate_contact_id"]: row["survivor_contact_id"] for row in queued}
    fingerprints = fingerprints_of(tables, shown)
    parted = tables.rows(
        f"""
        select distinct contact_id_a, contact_id_b from {{service_dedupe__latest_decisions}}
        where is_standing and decision = 'different'
            and contact_id_a in ({placeholders(shown)}) and contact_id_b in ({placeholders(shown)})
        """,
        shown + shown,
    )
    return {
        "people": [
            person
            | {"merges_into": merges_into.get(person["id"])}
            | {"fingerprint": fingerprints[person["id"]]}
            for person in _people(tables, reviewer, shown)
        ],
        "left_out": max(0, len(ids) - MOST_MEMBERS),
        "parted": sorted(map(pair_of, parted)),
    }


def _people(tables: Tables, reviewer: Reviewer, ids: Sequence[str]) -> list[Row]:
    contacts = contacts_by_id(tables, ids)
    clusters = tables.among("select * from {contact_clusters}", "contact_id", ids)
    sizes = {row["contact_id"]: row["cluster_size"] for row in clusters}
    return [
        summary_of(contacts[each])
        | {"tenant": contacts[each]["tenant_id"], "group_size": sizes[each]}
        for each in ids
        if each in contacts and each in sizes and reviewer.may_see(contacts[each]["tenant_id"])
    ]
