"""Where a Salesforce record keeps a person's values, and where it has room for more."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from contact_dedupe.crm import CrmContact
from contact_dedupe.crm.values import (
    LISTS,
    Changes,
    Value,
    distinct,
    is_same,
    pooled,
    renamed,
    values_of,
)

Record = dict[str, Any]
PERSON_FIELDS = {
    "first_name": "FirstName",
    "middle_name": "MiddleName",
    "last_name": "LastName",
    "suffix": "Suffix",
    "birth_date": "Birthdate",
    # Mr. against Mrs. tells a couple apart.
    "gender": "Salutation",
    "organization": "Company",
}
ADDRESS_PARTS = {
    "address1": "Street",
    "city": "City",
    "state": "State",
    "zip": "PostalCode",
    "country": "Country",
}
# Each kind's places, the main one first. An address's begins its fields, and a Lead's is bare.
PLACES = {
    "email": ("Email", "npe01__HomeEmail__c", "npe01__WorkEmail__c", "npe01__AlternateEmail__c"),
    "phone": ("Phone", "MobilePhone", "HomePhone", "npe01__WorkPhone__c", "OtherPhone"),
    "address": ("Mailing", "", "Other"),
}
# A value may go to these without being taken for a mobile, or for one at work.
SPARE_PLACES = ("npe01__AlternateEmail__c", "OtherPhone", "Other")
MATCHED_FIELDS = (
    "Id", "CreatedDate", "LastModifiedDate", "Description", *PERSON_FIELDS.values(),
    *PLACES["email"], *PLACES["phone"],
    *(place + part for place in PLACES["address"] for part in ADDRESS_PARTS.values()),
)  # fmt: skip
# What has no place of its own is a line of the description.
LINE = re.compile(r"^Other (email|phone|address): (.+?)\r?$\n?", re.MULTILINE)
DEATH = re.compile("^(?!.*(spouse|partner)).*(deceased|passed_?away)", re.IGNORECASE)
OPT_OUT = re.compile(
    f"{DEATH.pattern}|opt(ed)?_?out|do_?not(?!_?merge)|unsubscribe|suppress|gone_?away"
    "|(^|_)(dnc|no_?(e?mail|call|contact|solicit))",
    re.IGNORECASE,
)
# An address is taken whole, so these parts of it are never filled one by one.
ADDRESS_FIELD = re.compile(
    "(Mailing|Other)?(Street|City|State|PostalCode|Country|Latitude|Longitude|GeocodeAccuracy)"
    "(Code)?"
)


class Fields:
    """Those of one type of record, as the organisation describes them."""

    def __init__(self, described: Iterable[Mapping[str, Any]]) -> None:
        self._all = {field["name"]: field for field in described}
        self._writable = {name for name, field in self._all.items() if field["updateable"]}
        boxes = {name for name, field in self._all.items() if field["type"] == "boolean"}
        self.opt_outs = sorted(filter(OPT_OUT.search, boxes & self._writable))
        self._fillable = sorted(
            name for name in self._writable - {*self.opt_outs} if not ADDRESS_FIELD.fullmatch(name)
        )
        self._unique = {
            name
            for name, field in self._all.items()
            if field.get("unique") or field.get("externalId")
        }
        self.has_npsp = any(name.startswith("npe01__") for name in self._all)

    def __contains__(self, name: str) -> bool:
        return name in self._all

    def as_contact(self, record: Mapping[str, Any]) -> CrmContact:
        lines = LINE.findall(record.get("Description") or "")
        lists: dict[str, Any] = {
            name: distinct(
                field,
                [_value(record, field, place) for place in self._places(field)]
                + [_from_line(field, text) for kind, text in lines if kind == field],
            )
            for field, name in LISTS.items()
        }
        ticked = [name for name in self.opt_outs if record.get(name)]
        return CrmContact(
            crm_id=record["Id"],
            person=renamed(record, PERSON_FIELDS),
            record=record,
            flags=ticked,
            is_deceased=any(map(DEATH.search, ticked)),
            other_values={
                name: None if _is_blank(record.get(name)) else str(record[name])
                for name in self._fillable
                if name not in MATCHED_FIELDS
            }
            | {"Description": _notes(record) or None},
            created_at=record.get("CreatedDate"),
            updated_at=record.get("LastModifiedDate"),
            **lists,
        )

    def for_merge(self, duplicate: CrmContact, survivor: CrmContact) -> Record:
        """What the master must be sent, so that it ends with all that either record had."""
        gone, kept = duplicate.record, survivor.record
        blanks = self._blanks_filled(duplicate, survivor)
        sent = self.ticks(duplicate, survivor)
        sent |= {name: value for name, value in blanks.items() if name not in self._unique}
        if _notes(gone) not in _notes(kept):
            sent["Description"] = f"{_notes(kept)}\n{_notes(gone)}".strip()
        return sent | self.room_for(pooled(duplicate, survivor, ()), {**kept, **sent})

    def ticks(self, duplicate: CrmContact, survivor: CrmContact) -> Record:
        return {name: True for name in duplicate.flags if name not in survivor.flags}

    def unique_values(self, duplicate: CrmContact, survivor: CrmContact) -> Record:
        """These can be written only once the duplicate no longer holds them."""
        blanks = self._blanks_filled(duplicate, survivor)
        return {name: value for name, value in blanks.items() if name in self._unique}

    def main_fields(self, changes: Changes) -> Record:
        fields: Record = {}
        for field, value in changes.items():
            if field in LISTS:
                fields |= _as_fields(field, self._places(field)[0], value)
            elif field != "gender" and PERSON_FIELDS.get(field) in self._writable:
                fields[PERSON_FIELDS[field]] = value
        return fields

    def room_for(self, wanted: CrmContact, record: Mapping[str, Any]) -> Record:
        """The fields to write, so that the record holds every email, phone and address."""
        written: Record = {}
        lines = []
        for field in LISTS:
            main, *others = places = self._places(field)
            held = [_value(record, field, place) for place in places]
            free = [
                place
                for place in (main, *(it for it in others if it in SPARE_PLACES))
                if not _value(record, field, place) and _first_field(field, place) in self._writable
            ]
            for value in values_of(wanted, field):
                if any(is_same(field, value, each) for each in held):
                    continue
                if free:
                    fields = _as_fields(field, free.pop(0), value)
                    written |= {name: it for name, it in fields.items() if it}
                else:
                    lines.append(f"Other {field}: {_as_line(field, value)}")
        description = record.get("Description") or ""
        if {line[0].strip() for line in LINE.finditer(description)} != set(lines):
            written["Description"] = "\n".join([_notes(record), *lines]).strip() or None
        return written

    def _blanks_filled(self, duplicate: CrmContact, survivor: CrmContact) -> Record:
        gone, kept = duplicate.record, survivor.record
        return {
            name: gone[name]
            for name in self._fillable
            if _is_blank(kept.get(name))
            and not _is_blank(gone.get(name))
            # No record may refer to itself, as with ReportsToId.
            and gone[name] != survivor.crm_id
        }

    def _places(self, field: str) -> list[str]:
        """Field-level security may hide them all. A write to the main one is then refused."""
        shown = [place for place in PLACES[field] if _first_field(field, place) in self._all]
        return shown or [PLACES[field][0]]


def _first_field(field: str, place: str) -> str:
    return f"{place}Street" if field == "address" else place


def _value(record: Mapping[str, Any], field: str, place: str) -> Value:
    if field != "address":
        return record.get(place)
    parts = renamed(record, {ours: place + theirs for ours, theirs in ADDRESS_PARTS.items()})
    return parts if any(parts.values()) else None


def _as_fields(field: str, place: str, value: Value) -> Record:
    if field != "address":
        return {place: value}
    street = "\n".join(filter(None, (value.get("address1"), value.get("address2"))))
    parts = {**value, "address1": street or None}
    return {place + theirs: parts.get(ours) for ours, theirs in ADDRESS_PARTS.items()}


def _is_blank(value: object) -> bool:
    """A box that is not ticked is blank too."""
    return value is None or value is False


def _as_line(field: str, value: Value) -> str:
    parts = _as_fields(field, "", value).values()
    return " ".join(" | ".join(part or "" for part in parts).split())


def _from_line(field: str, text: str) -> Value:
    parts = (part.strip() or None for part in text.split("|"))
    return dict(zip(ADDRESS_PARTS, parts, strict=False)) if field == "address" else text


def _notes(record: Mapping[str, Any]) -> str:
    return LINE.sub("", record.get("Description") or "").strip()
