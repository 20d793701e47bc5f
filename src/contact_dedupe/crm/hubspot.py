"""HubSpot. A merge may give the survivor a new id, and opt-outs belong to email addresses."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any
from urllib.parse import quote

from contact_dedupe.crm import CrmAlreadyMergedError, CrmContact, CrmRefusedError
from contact_dedupe.crm.base import Page
from contact_dedupe.crm.http import LONGEST_WAIT_SECONDS, HttpCrm, Reply, whole_number
from contact_dedupe.crm.values import (
    Changes,
    changed,
    distinct,
    lacking,
    main_value,
    renamed,
    text_of,
)

CONTACTS = "/crm/v3/objects/contacts"
STATUSES = "/communication-preferences/v4/statuses"
EMAIL = {"channel": "EMAIL"}
ALL_EMAIL = "unsubscribed from all email"
PERSON_FIELDS = {
    "first_name": "firstname",
    "last_name": "lastname",
    "birth_date": "date_of_birth",
    "gender": "gender",
    "organization": "company",
}
ADDRESS_FIELDS = {
    "address1": "address",
    "city": "city",
    "state": "state",
    "zip": "zip",
    "country": "country",
}
PHONES = ("phone", "mobilephone")
MATCHED_FIELDS = (
    *PERSON_FIELDS.values(), *ADDRESS_FIELDS.values(), *PHONES,
    "email", "hs_additional_emails", "hs_email_optout", "deceased",
)  # fmt: skip
PULLED_FIELDS = (*MATCHED_FIELDS, "salutation")
MOST_MERGES = 250


class HubSpot(HttpCrm):
    title = "HubSpot"
    variables = ("HUBSPOT_ACCESS_TOKEN",)
    default_url = "https://api.hubapi.com"
    # The free plans allow ten, and searches five.
    default_rate = 5.0
    writable = (*PERSON_FIELDS, "email", "phone", "address")
    holds_one = ("phone", "address")
    carries_opt_outs = proves_merges = True

    @classmethod
    def own_id(cls, text: str) -> str | None:
        return whole_number(text, 2**63 - 1)

    def fetch(self, crm_id: str) -> CrmContact | None:
        if not self.own_id(crm_id):
            return None
        # In a body, as the names of all properties are too long for a URL.
        body = {
            "inputs": [{"id": crm_id}],
            "properties": list(self._properties),
            "propertiesWithHistory": [],
        }
        records = self.expect(self.read("POST", f"{CONTACTS}/batch/read", body), "results")
        # An id that was merged away leads to its survivor.
        if not records or records[0]["id"] != crm_id:
            return None
        contact = _as_contact(records[0])
        opt_outs = {email: self._opt_outs(email) for email in contact.emails}
        properties = records[0]["properties"]
        return replace(
            contact,
            record={**records[0], "opt_outs": opt_outs},
            flags=sorted(set(contact.flags).union(*opt_outs.values())),
            other_values={
                name: text_of(properties.get(name))
                for name, is_writable in self._properties.items()
                if is_writable and name not in MATCHED_FIELDS
            },
        )

    def whereabouts(self, crm_id: str) -> str | None:
        reply = self.read("GET", f"{CONTACTS}/{crm_id}")
        return None if reply.status == 404 else str(self.expect(reply, "id"))

    def objection(self, duplicate: CrmContact, survivor: CrmContact) -> str | None:
        absorbed = {
            merged_id
            for each in (duplicate, survivor)
            for merged_id in _listed(each.record["properties"], "hs_merged_object_ids")
            if merged_id != each.crm_id
        }
        if len(absorbed) >= MOST_MERGES:
            return f"HubSpot merges no records that have had {MOST_MERGES} merges between them"
        return None

    def as_merged(
        self, duplicate: CrmContact, survivor: CrmContact, changes: Changes
    ) -> CrmContact:
        """Each of its two phones is filled by itself."""
        gone, kept = duplicate.record["properties"], survivor.record["properties"]
        phones = {it: changes.get(it) or kept.get(it) or gone.get(it) for it in PHONES}
        return replace(
            super().as_merged(duplicate, survivor, changes),
            phones=distinct("phone", list(phones.values())),
            record={"properties": kept | phones},
        )

    def merge_records(self, duplicate: CrmContact, survivor: CrmContact) -> str:
        # First, so that there is no instant at which the person could be mailed again.
        self._opt_out({*duplicate.flags, *survivor.flags}, survivor)
        body = {"primaryObjectId": survivor.crm_id, "objectIdToMerge": duplicate.crm_id}
        reply = self.send("POST", f"{CONTACTS}/merge", body)
        if self.is_refusal(reply) and "forward reference" in self.describe(reply):
            raise CrmAlreadyMergedError(self.describe(reply))
        return str(self.expect(reply, "id"))

    def carry_over(self, duplicate: CrmContact, survivor: CrmContact) -> bool:
        has_written = self._opt_out({*duplicate.flags, *survivor.flags}, survivor)
        due = {"deceased": "true"} if duplicate.is_deceased and not survivor.is_deceased else {}
        if missing := lacking(survivor, duplicate, "email"):
            due |= _email_properties([*survivor.emails, *missing])
        if due:
            self._patch(survivor, due)
        return has_written or bool(due)

    def lacking_flags(self, survivor: CrmContact, other: CrmContact) -> list[str]:
        return _uncovered(set(other.flags), list(survivor.flags))

    def update(self, contact: CrmContact, changes: Changes) -> None:
        properties = _as_properties(changes)
        if "email" in changes:
            properties |= _email_properties(list(changed(contact, changes).emails))
        self._patch(contact, properties)

    def page(self, after: str | None) -> Page:
        query = {"limit": 100, "after": after, "properties": ",".join(PULLED_FIELDS)}
        reply = self.read("GET", CONTACTS, params=query)
        contacts = list(map(_as_contact, self.expect(reply, "results")))
        return Page(contacts, reply.body.get("paging", {}).get("next", {}).get("after"))

    def honorific(self, contact: CrmContact) -> str | None:
        return text_of(contact.record["properties"].get("salutation"))

    def search(self, contact: CrmContact) -> list[str]:
        names = _as_properties({it: contact.person.get(it) for it in ("first_name", "last_name")})
        wanted = [{"email": email} for email in contact.emails[:3]] + [names]
        groups = [
            {
                "filters": [
                    {"propertyName": name, "operator": "EQ", "value": value}
                    for name, value in filled
                ]
            }
            for each in wanted
            if (filled := [(name, value) for name, value in each.items() if value])
        ]
        if not groups:
            return []
        newest_first = [{"propertyName": "createdate", "direction": "DESCENDING"}]
        body = {"filterGroups": groups, "sorts": newest_first, "limit": 20}
        reply = self.read("POST", f"{CONTACTS}/search", body)
        return [record["id"] for record in self.expect(reply, "results")]

    def create(self, contact: CrmContact) -> str:
        main = {field: main_value(contact, field) for field in self.writable}
        properties = _as_properties(main) | _email_properties(list(contact.emails))
        body = {"properties": {name: value for name, value in properties.items() if value}}
        return str(self.expect(self.send_once("POST", CONTACTS, body), "id"))

    @cached_property
    def _properties(self) -> dict[str, bool]:
        """Each with whether it can be written."""
        reply = self.read("GET", "/crm/v3/properties/contacts")
        return {
            each["name"]: not each.get("modificationMetadata", {}).get("readOnlyValue")
            for each in self.expect(reply, "results")
        }

    def _opt_outs(self, email: str) -> list[str]:
        def unsubscribed(route: str) -> list[Any]:
            reply = self.read("GET", f"{STATUSES}/{quote(email, safe='')}{route}", params=EMAIL)
            is_unknown = reply.status == 404 and self.is_refusal(reply)
            statuses = [] if is_unknown else self.expect(reply, "results")
            return [each for each in statuses if each["status"] == "UNSUBSCRIBED"]

        if unsubscribed("/unsubscribe-all"):
            return [ALL_EMAIL]
        return [f"unsubscribed from type {each['subscriptionId']}" for each in unsubscribed("")]

    def _opt_out(self, wanted: set[str], contact: CrmContact) -> bool:
        """Every address of the contact. Returns whether any lacked an opt-out."""
        has_written = False
        for email, held in contact.record["opt_outs"].items():
            path = f"{STATUSES}/{quote(email, safe='')}"
            for name in (missing := _uncovered(wanted, held)):
                if name == ALL_EMAIL:
                    self.read("POST", f"{path}/unsubscribe-all", params=EMAIL)
                else:
                    type_id = int(name.rpartition(" ")[2])
                    body = EMAIL | {"subscriptionId": type_id, "statusState": "UNSUBSCRIBED"}
                    self.read("POST", path, body)
            if missing and _uncovered(wanted, self._opt_outs(email)):
                raise CrmRefusedError("HubSpot did not take an opt-out for the survivor's email")
            has_written |= bool(missing)
        return has_written

    def _patch(self, contact: CrmContact, properties: Mapping[str, str]) -> None:
        reply = self.read("PATCH", f"{CONTACTS}/{contact.crm_id}", {"properties": properties})
        self.expect(reply, "id")

    def _headers(self) -> Mapping[str, str]:
        return {"Authorization": f"Bearer {self._credentials[0]}"}

    def _error_text(self, body: Mapping[str, Any]) -> str:
        return str(body.get("message")) if body.get("status") == "error" else ""

    def _stated_waits(self, reply: Reply) -> list[float]:
        return [4 * LONGEST_WAIT_SECONDS] if reply.body.get("policyName") == "DAILY" else []


CLIENT = HubSpot


def _uncovered(wanted: set[str], held: list[str]) -> list[str]:
    if ALL_EMAIL in held:
        return []
    return [ALL_EMAIL] if ALL_EMAIL in wanted else sorted(wanted - set(held))


def _listed(properties: Mapping[str, Any], name: str) -> list[str]:
    return [each for each in (properties.get(name) or "").split(";") if each]


def _as_contact(record: Mapping[str, Any]) -> CrmContact:
    properties = record["properties"]
    emails = [properties.get("email"), *_listed(properties, "hs_additional_emails")]
    return CrmContact(
        crm_id=record["id"],
        person=renamed(properties, PERSON_FIELDS),
        emails=distinct("email", emails),
        phones=distinct("phone", [properties.get(name) for name in PHONES]),
        addresses=distinct("address", [renamed(properties, ADDRESS_FIELDS)]),
        record=record,
        flags=[ALL_EMAIL] if properties.get("hs_email_optout") == "true" else [],
        is_deceased=properties.get("deceased") == "true",
        created_at=record.get("createdAt"),
        updated_at=record.get("updatedAt"),
    )


def _email_properties(emails: list[str]) -> dict[str, str]:
    return {"email": "".join(emails[:1]), "hs_additional_emails": ";".join(emails[1:])}


def _as_properties(changes: Changes) -> dict[str, str]:
    """Empty text clears a property."""
    names = PERSON_FIELDS | {"phone": "phone"}
    properties = {names[field]: value or "" for field, value in changes.items() if field in names}
    if address := changes.get("address"):
        street = ", ".join(filter(None, (address.get("address1"), address.get("address2"))))
        parts = {**address, "address1": street}
        properties |= {theirs: parts.get(ours) or "" for ours, theirs in ADDRESS_FIELDS.items()}
    return properties
