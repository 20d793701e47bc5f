"""CiviCRM, by its APIv4. A safe merge skips on any conflict, and every failure is a 500."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from contact_dedupe.crm import CrmContact, CrmError, CrmRefusedError, CrmUnavailableError
from contact_dedupe.crm.base import USUAL_CODES, Page
from contact_dedupe.crm.http import HttpCrm, Reply, whole_number
from contact_dedupe.crm.values import (
    LISTS,
    Changes,
    Value,
    distinct,
    is_same,
    renamed,
    text_of,
    values_of,
)

Row = dict[str, Any]
PERSON_FIELDS = {
    "first_name": "first_name",
    "middle_name": "middle_name",
    "last_name": "last_name",
    "suffix": "suffix_id:name",
    "birth_date": "birth_date",
    "gender": "gender_id:name",
    "organization": "employer_id.display_name",
}
PREFIX = "prefix_id:name"
ADDRESS_FIELDS = {
    "address1": "street_address",
    "address2": "supplemental_address_1",
    "city": "city",
    "state": "state_province_id:abbr",
    "zip": "postal_code",
    "country": "country_id:abbr",
}
FURTHER_LINES = [f"supplemental_address_{number}" for number in (1, 2, 3)]
SPELLINGS = {"f": "Female", "m": "Male", "jr": "Jr.", "sr": "Sr."} | {
    numeral.lower(): numeral for numeral in ("II", "III", "IV", "V", "VI", "VII")
}
OPT_OUTS = (
    "is_opt_out", "do_not_email", "do_not_phone", "do_not_mail", "do_not_sms", "do_not_trade",
    "is_deceased",
)  # fmt: skip
OTHER_FIELDS = ("nick_name", "job_title", "source", "preferred_language", "deceased_date")
# The columns that a copy of an email, phone or address takes along. The first tell it from others.
DETAILS = {
    "email": (["email"], ["on_hold"]),
    "phone": (["phone"], ["phone_ext", "phone_type_id"]),
    "address": (
        ["street_address", *FURTHER_LINES, "city", "postal_code"],
        ["postal_code_suffix", "state_province_id", "country_id"],
    ),
}
# Either lets its holder sign in as the contact.
SECRETS = ("api_key", "hash")
INDIVIDUALS = [["contact_type", "=", "Individual"], ["is_deleted", "=", False]]
PAGE_SIZE = 250
# To leave a mailing list is to be removed from its group, which a merge would undo.
LEFT_GROUP = "removed from group "


class CiviCrm(HttpCrm):
    title = "CiviCRM"
    variables = ("CIVICRM_API_KEY",)
    url_variable = "CIVICRM_URL"
    default_rate = 5.0
    writable = (*(field for field in PERSON_FIELDS if field != "organization"), *LISTS)
    carries_opt_outs = proves_merges = True
    # Some versions merge a contact that is in the trash like any other.
    refuses_repeats = False
    codes = USUAL_CODES

    @classmethod
    def read_credentials(cls, environment: Mapping[str, str]) -> list[str]:
        site_key = environment.get("CIVICRM_SITE_KEY", "").split()
        return [*super().read_credentials(environment), *site_key[:1]]

    @classmethod
    def own_id(cls, text: str) -> str | None:
        return whole_number(text, 2**32 - 1)

    def fetch(self, crm_id: str) -> CrmContact | None:
        contact = self.remains(crm_id)
        return None if contact and contact.record["is_deleted"] else contact

    def remains(self, crm_id: str) -> CrmContact | None:
        if not self.own_id(crm_id):
            return None
        where = [["id", "=", int(crm_id)], ["is_deleted", "IN", [True, False]]]
        return next(iter(self._contacts(where, 1, is_whole=True)), None)

    def whereabouts(self, crm_id: str) -> str | None:
        """It tells one step at a time, and also for a contact that was since restored."""
        seen = set()
        while not self.fetch(crm_id):
            seen.add(crm_id)
            (row,) = self._call("Contact", "getMergedTo", contactId=int(crm_id))
            if not row["id"] or (crm_id := str(row["id"])) in seen:
                return None
        return crm_id

    def objection(self, duplicate: CrmContact, survivor: CrmContact) -> str | None:
        if {each.record["contact_type"] for each in (duplicate, survivor)} != {"Individual"}:
            return "only individuals are merged"
        conflicts = [
            name
            for name, value in duplicate.other_values.items()
            if name not in OTHER_FIELDS
            and value
            and survivor.other_values[name] not in (None, value)
        ]
        return (
            f"the two differ in {', '.join(conflicts)}, so choose in CiviCRM" if conflicts else None
        )

    def merge_records(self, duplicate: CrmContact, survivor: CrmContact) -> str:
        """What conflicts stays on the duplicate in the trash, from where `carry_over` takes it."""
        # First, so that there is no instant at which the person could be mailed again.
        self._tick(
            survivor, [it for it in duplicate.flags if it in OPT_OUTS and it != "is_deceased"]
        )
        ids = {"contactId": int(survivor.crm_id), "duplicateId": int(duplicate.crm_id)}
        for mode in ("safe", "aggressive"):
            reply = self.send("POST", **_request("Contact", "mergeDuplicates", mode=mode, **ids))
            if self.is_refusal(reply):
                # The request has ended, but may have failed after the merge itself.
                try:
                    is_merged = self.whereabouts(duplicate.crm_id) == survivor.crm_id
                except CrmError as error:
                    raise CrmUnavailableError(self.describe(reply)) from error
                if is_merged:
                    return survivor.crm_id
                raise self.failure(reply)
            # An extension may turn the pair around.
            if merged := self.expect(reply, "values")[0]["merged"]:
                return str(merged[0]["main_id"])
        raise CrmRefusedError(
            "CiviCRM skipped the pair, as an extension or another user may make it"
        )

    def carry_over(self, duplicate: CrmContact, survivor: CrmContact) -> bool:
        has_written = self._tick(survivor, duplicate.flags)
        for field, (identifying, others) in DETAILS.items():
            kept = survivor.record[LISTS[field]]
            for row in duplicate.record[LISTS[field]]:
                twin = _row_of(survivor, field, _value(field, row))
                if twin and row.get("on_hold") and not twin.get("on_hold"):
                    self._save(field, survivor, {"id": twin["id"], "on_hold": row["on_hold"]})
                elif not twin and _value(field, row):
                    copy = {name: row.get(name) for name in (*identifying, *others)}
                    # A contact's form takes one address of each type.
                    taken = {each["location_type_id"] for each in kept if field == "address"}
                    if row["location_type_id"] in taken:
                        copy["location_type_id:name"] = "Other"
                    else:
                        copy["location_type_id"] = row["location_type_id"]
                    self._save(field, survivor, copy)
                else:
                    continue
                has_written = True
        return has_written

    def update(self, contact: CrmContact, changes: Changes) -> None:
        self._update(contact, _person_values(changes))
        for field in LISTS.keys() & changes.keys():
            row = _row_of(contact, field, changes[field])
            written = {"id": row["id"]} if row else _as_row(field, changes[field])
            self._save(field, contact, written | {"is_primary": True})

    def page(self, after: str | None) -> Page:
        contacts = self._contacts([*INDIVIDUALS, ["id", ">", int(after or 0)]], PAGE_SIZE)
        return Page(contacts, contacts[-1].crm_id if contacts else None)

    def honorific(self, contact: CrmContact) -> str | None:
        return text_of(contact.record.get(PREFIX))

    def search(self, contact: CrmContact) -> list[str]:
        names = {it: contact.person.get(it) for it in ("first_name", "last_name")}
        tests: list[Any] = [["email_primary.email", "=", email] for email in contact.emails]
        if named := [[name, "=", value] for name, value in names.items() if value]:
            tests.append(["AND", named])
        if not tests:
            return []
        where = [*INDIVIDUALS, ["OR", tests]]
        rows = self._call(
            "Contact", "get", select=["id"], where=where, orderBy={"id": "DESC"}, limit=20
        )
        return [str(row["id"]) for row in rows]

    def create(self, contact: CrmContact) -> str:
        values = {name: it for name, it in _person_values(contact.person).items() if it}
        chain = {
            f"{field}_{at}": [
                field.title(),
                "create",
                {"values": _as_row(field, it) | {"contact_id": "$id"}},
            ]
            for field in LISTS
            for at, it in enumerate(values_of(contact, field))
        }
        values["contact_type"] = "Individual"
        reply = self.send_once("POST", **_request("Contact", "create", values=values, chain=chain))
        if self.is_refusal(reply):
            # A later step of the chain may be the one that failed.
            raise CrmUnavailableError(self.describe(reply))
        return str(self.expect(reply, "values")[0]["id"])

    def is_refusal(self, reply: Reply) -> bool:
        """Its own 500 is a plain no."""
        is_own_500 = reply.status == 500 and bool(self._error_text(reply.body))
        return is_own_500 or super().is_refusal(reply)

    def _contacts(
        self, where: list[Any], limit: int, *, is_whole: bool = False
    ) -> list[CrmContact]:
        own = ["contact_id", "=", "$id"]
        main_first = {"where": [own], "orderBy": {"is_primary": "DESC", "id": "ASC"}}
        selects = {"email": ["*"], "phone": ["*"], "address": ["*", *ADDRESS_FIELDS.values()]}
        chain = {
            name: [field.title(), "get", main_first | {"select": selects[field]}]
            for field, name in LISTS.items()
        }
        select = ["*", PREFIX, *PERSON_FIELDS.values()]
        if is_whole:
            select.append("custom.*")
            chain["left"] = ["GroupContact", "get", {"where": [own, ["status", "=", "Removed"]]}]
        rows = self._call(
            "Contact",
            "get",
            select=select,
            where=where,
            orderBy={"id": "ASC"},
            limit=limit,
            chain=chain,
        )
        return list(map(_as_contact, rows))

    def _tick(self, contact: CrmContact, flags: Sequence[str]) -> bool:
        missing = [name for name in flags if name not in contact.flags]
        self._update(contact, {name: True for name in missing if name in OPT_OUTS})
        own = {"contact_id": int(contact.crm_id), "status": "Removed"}
        if left := [int(name.removeprefix(LEFT_GROUP)) for name in missing if name not in OPT_OUTS]:
            records = [own | {"group_id": group_id} for group_id in left]
            self._call("GroupContact", "save", records=records, match=["contact_id", "group_id"])
        return bool(missing)

    def _update(self, contact: CrmContact, values: Row) -> None:
        if values:
            self._call("Contact", "update", where=[["id", "=", int(contact.crm_id)]], values=values)

    def _save(self, field: str, contact: CrmContact, row: Row) -> None:
        """With `match`, a request that is sent again adds no second row."""
        match = [] if "id" in row else ["contact_id", *DETAILS[field][0]]
        records = [row | {"contact_id": int(contact.crm_id)}]
        self._call(field.title(), "save", records=records, match=match)

    def _call(self, entity: str, action: str, **params: Any) -> list[Row]:
        return list(self.expect(self.read("POST", **_request(entity, action, **params)), "values"))

    def _headers(self) -> Mapping[str, str]:
        api_key, *site_key = self._credentials
        headers = {"X-Civi-Auth": f"Bearer {api_key}", "X-Requested-With": "XMLHttpRequest"}
        return headers | ({"X-Civi-Key": site_key[0]} if site_key else {})

    def _error_text(self, body: Mapping[str, Any]) -> str:
        return str(body.get("error_message") or "")


CLIENT = CiviCrm


def _request(entity: str, action: str, **params: Any) -> dict[str, Any]:
    return {"path": f"/civicrm/ajax/api4/{entity}/{action}", "data": {"params": json.dumps(params)}}


def _value(field: str, row: Row) -> Value:
    if field != "address":
        return row.get(field)
    lines = filter(None, map(row.get, FURTHER_LINES))
    parts = {**renamed(row, ADDRESS_FIELDS), "address2": ", ".join(lines) or None}
    return parts if any(parts.values()) else None


def _row_of(contact: CrmContact, field: str, value: Value) -> Row | None:
    rows = contact.record[LISTS[field]]
    return next((row for row in rows if is_same(field, _value(field, row), value)), None)


def _as_row(field: str, value: Value) -> Row:
    if field != "address":
        return {field: value}
    row = {theirs: value.get(ours) for ours, theirs in ADDRESS_FIELDS.items()}
    return dict.fromkeys(FURTHER_LINES) | row


def _person_values(changes: Changes) -> Row:
    return {
        PERSON_FIELDS[field]: SPELLINGS.get(str(value).lower(), value)
        if field in ("gender", "suffix")
        else value
        for field, value in changes.items()
        if field in PERSON_FIELDS and field in CiviCrm.writable
    }


def _as_contact(row: Row) -> CrmContact:
    row = row | {"is_deceased": bool(row.get("is_deceased") or row.get("deceased_date"))}
    lists: dict[str, Any] = {
        name: distinct(field, [_value(field, each) for each in row[name]])
        for field, name in LISTS.items()
    }
    # A custom field is named Group.Field.
    custom = [name for name in row if "." in name and name not in PERSON_FIELDS.values()]
    return CrmContact(
        crm_id=str(row["id"]),
        person=renamed(row, PERSON_FIELDS),
        record={name: value for name, value in row.items() if name not in SECRETS},
        opt_outs=[each["email"] for each in row["emails"] if each.get("on_hold")],
        flags=[name for name in OPT_OUTS if row.get(name)]
        + [f"{LEFT_GROUP}{each['group_id']}" for each in row.get("left", ())],
        is_deceased=bool(row.get("is_deceased")),
        other_values={
            name: text_of(None if row.get(name) == [] else row.get(name))
            for name in (*OTHER_FIELDS, "external_identifier", *custom)
        },
        created_at=row.get("created_date"),
        updated_at=row.get("modified_date"),
        **lists,
    )
