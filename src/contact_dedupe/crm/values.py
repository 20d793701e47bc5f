"""A record's values by field, and what a merge that loses nothing makes of two records."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from contact_dedupe.crm import CrmContact, Values

LISTS = {"email": "emails", "phone": "phones", "address": "addresses"}
# An address is its parts, and any other value is text.
Value = Any
Changes = Mapping[str, Value]


def values_of(contact: CrmContact, field: str) -> list[Value]:
    """The main one first."""
    held = getattr(contact, LISTS[field]) if field in LISTS else [contact.person.get(field)]
    return list(filter(None, held))


def main_value(contact: CrmContact, field: str) -> Value:
    return next(iter(values_of(contact, field)), None)


def is_same(field: str, one: Value, other: Value) -> bool:
    """But for how an API and an export spell it. Matching has its own, wider, normalisation."""
    # A phone may lack its country's code.
    short, long = sorted((_bare(field, one), _bare(field, other)), key=len)
    return short == long or (field == "phone" and len(short) >= 9 and long.endswith(short))


def holds(contact: CrmContact, field: str, value: Value) -> bool:
    return any(is_same(field, held, value) for held in values_of(contact, field))


def lacking(survivor: CrmContact, duplicate: CrmContact, field: str) -> list[Value]:
    missing = (value for value in values_of(duplicate, field) if not holds(survivor, field, value))
    return distinct(field, list(missing))


def distinct(field: str, values: Sequence[Value]) -> list[Value]:
    kept: list[Value] = []
    for value in values:
        if _bare(field, value) and not any(is_same(field, value, each) for each in kept):
            kept.append(value)
    return kept


def as_text(value: Value) -> str:
    if isinstance(value, Mapping):
        return ", ".join(filter(None, value.values()))
    return value or ""


def renamed(record: Mapping[str, Any], names: Mapping[str, str]) -> Values:
    """`names` leads from the input's columns to the CRM's fields."""
    return {ours: text_of(record.get(theirs)) for ours, theirs in names.items()}


def text_of(value: object) -> str | None:
    return None if value is None or value == "" else str(value)


def changed(contact: CrmContact, changes: Changes, holds_one: Collection[str] = ()) -> CrmContact:
    person = {field: value for field, value in changes.items() if field not in LISTS}
    lists: dict[str, Any] = {
        LISTS[field]: distinct(field, [value, *values_of(contact, field)])[
            : 1 if field in holds_one else None
        ]
        for field, value in changes.items()
        if field in LISTS
    }
    return replace(contact, person={**contact.person, **person}, **lists)


def pooled(duplicate: CrmContact, survivor: CrmContact, holds_one: Collection[str]) -> CrmContact:
    lists: dict[str, Any] = {
        name: [*values_of(survivor, field), *lacking(survivor, duplicate, field)][
            : 1 if field in holds_one else None
        ]
        for field, name in LISTS.items()
    }
    return replace(
        survivor,
        person=_filled(survivor.person, duplicate.person),
        other_values=_filled(survivor.other_values, duplicate.other_values),
        flags=sorted({*survivor.flags, *duplicate.flags}),
        is_deceased=survivor.is_deceased or duplicate.is_deceased,
        **lists,
    )


def _filled(kept: Values, other: Values) -> Values:
    return {name: kept.get(name) or other.get(name) for name in {**kept, **other}}


def _bare(field: str, value: Value) -> str:
    text = as_text(value).strip()
    if field == "phone":
        return re.sub(r"\D", "", text.replace("(0)", "")).lstrip("0") or text
    if field == "birth_date":
        return text.partition("T")[0]
    if field == "gender":
        return {"female": "f", "male": "m"}.get(text.lower(), text.lower())
    if field == "address":
        # A state or country may be a name in one place and a code in another.
        parts = value or {}
        place = [parts.get(name) for name in ("address1", "address2", "city", "zip")]
        # 1/23 is not 12/3.
        place[:2] = (re.sub(r"(?<=\d)[/-](?=\d)", "_", line or "") for line in place[:2])
        return re.sub(r"\W", "", "".join(filter(None, place)) or text).lower()
    return text.lower() if field == "email" else text
