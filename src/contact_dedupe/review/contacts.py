"""Contacts as they were written, with every email, phone and address."""

from collections.abc import Sequence

from contact_dedupe.review.store import Tables
from contact_dedupe.warehouse import Row

LABELS = {
    "first_name": "First name",
    "middle_name": "Middle name",
    "last_name": "Last name",
    "suffix": "Suffix",
    "full_name": "Full name",
    "birth_date": "Birth date",
    "gender": "Gender",
    "email": "Email",
    "phone": "Phone",
    "address": "Address",
    "organization": "Organisation",
    "nationality": "Nationality",
}
CHOOSABLE = frozenset(LABELS)
REPEATED = {"email": "emails", "phone": "phones", "address": "addresses"}
FLAGS = ("is_donor", "is_never_merged", "opt_outs")
NAME_PARTS = ("first_name", "middle_name", "last_name", "suffix")


def contacts_by_id(tables: Tables, ids: Sequence[str]) -> dict[str, Row]:
    """Each has a list under every field of LABELS. Its national id is as it was matched."""
    with tables.of_one_build():
        staged = tables.among("select * from {stg_dedupe__contacts}", "contact_id", ids)
        keys = [row["contact_key"] for row in staged]
        repeated = {
            field: tables.among(f"select * from {{stg_dedupe__{name}}}", "contact_key", keys)
            for field, name in REPEATED.items()
        }
        national_ids = tables.among(
            "select contact_key, national_id from {int_dedupe__people}", "contact_key", keys
        )
        flags = tables.among("select * from {int_dedupe__flags}", "contact_key", keys)
    by_key = {
        row["contact_key"]: row
        | {"name": name_of(row), "national_id": None, **dict.fromkeys(FLAGS)}
        | {field: [] if field in REPEATED or not row[field] else [row[field]] for field in LABELS}
        for row in staged
    }
    for field, found in repeated.items():
        for row in sorted(found, key=lambda row: row["position"]):
            values = by_key[row["contact_key"]][field]
            value = _address(row) if field == "address" else row[field]
            if value not in values:
                values.append(value)
    for row in (*national_ids, *flags):
        by_key[row["contact_key"]] |= row
    return {contact["contact_id"]: contact for contact in by_key.values()}


def written_value(contact: Row, field: str) -> str | None:
    """The first of them, which is the one that a choice of this contact brings."""
    return next(iter(contact[field]), None)


def name_of(row: Row) -> str:
    parts = _joined(" ", *(row[part] for part in NAME_PARTS))
    is_whole = row["first_name"] and row["last_name"]
    return (parts if is_whole else row["full_name"] or parts) or "No name"


def _address(row: Row) -> str:
    region = _joined(" ", row["state"], row["zip"])
    street = _joined(", ", row["address1"], row["address2"])
    return _joined("\n", street, _joined(", ", row["city"], region, row["country"]))


def _joined(separator: str, *parts: str | None) -> str:
    return separator.join(filter(None, parts))
