"""A pretend HubSpot: contacts, their properties, merges under new ids, and opt-outs by address."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from tools.fake_crms.server import FakeCrm, Interference, web_page
from tools.web_server import Answer, Record, Request

TOKEN = "pretend-token"
NOW = "2024-05-01T09:00:00.000Z"
WRITABLE = (
    "firstname", "lastname", "email", "hs_additional_emails", "phone", "mobilephone", "address",
    "city", "state", "zip", "country", "date_of_birth", "gender", "company", "jobtitle",
    "salutation", "deceased",
)  # fmt: skip
READ_ONLY = ("createdate", "hs_object_id", "hs_merged_object_ids", "hs_email_optout")
COLUMNS = {
    "first_name": "firstname",
    "last_name": "lastname",
    "birth_date": "date_of_birth",
    "phone": "phone",
    "address1": "address",
    "zip": "zip",
}
ALL, SUBSCRIPTION_TYPES = 0, (7, 8)


def error(status: int, message: str, category: str = "VALIDATION_ERROR") -> Answer:
    body = {"status": "error", "message": message, "category": category}
    return Answer(status, body | {"correlationId": "00000000-0000-0000-0000-000000000000"})


class FakeHubSpot(FakeCrm):
    name = "hubspot"
    environment: Mapping[str, str] = {"HUBSPOT_ACCESS_TOKEN": TOKEN}

    def __init__(self, interference: Interference | None = None) -> None:
        super().__init__(interference)
        self.records: dict[str, Record] = {}
        # From an address to the types of subscription that it left.
        self.unsubscribed: dict[str, set[int]] = defaultdict(set)
        # As from March 2027.
        self.keeps_the_primarys_id = False
        # Search finds a new contact only after a while.
        self.unindexed: set[str] = set()
        self._last_id = 90_000_000_000

    def route(self, request: Request) -> Answer:
        if request.headers["Authorization"] != f"Bearer {TOKEN}":
            return error(401, "Authentication credentials not found.", "INVALID_AUTHENTICATION")
        body, query = request.body, request.query
        if request.path == "/crm/v3/properties/contacts":
            return Answer(200, {"results": list(map(_definition, WRITABLE + READ_ONLY))})
        route = "/communication-preferences/v4/statuses/([^/]+)(/unsubscribe-all)?"
        if found := re.fullmatch(route, request.path):
            return self._statuses(request, found[1].lower(), is_wide=bool(found[2]))
        wanted = query.get("properties", "").split(",")
        match [request.method, request.path.removeprefix("/crm/v3/objects/contacts")]:
            case ["GET", ""]:
                return self._page(int(query.get("limit", 10)), int(query.get("after", 0)), wanted)
            case ["POST", ""]:
                return self._write(None, body["properties"])
            case ["POST", "/merge"]:
                return self._merge(body["objectIdToMerge"], body["primaryObjectId"])
            case ["POST", "/search"]:
                return self._search(body)
            case ["POST", "/batch/read"]:
                ids = [self.holder(each["id"]) for each in body["inputs"]]
                shown = [self._shown(it, body["properties"]) for it in ids if it in self.records]
                return Answer(200 if len(shown) == len(ids) else 207, _completed(shown))
            case ["GET" | "PATCH", path] if path[1:].isdigit():
                if (crm_id := self.holder(path[1:])) not in self.records:
                    return web_page(404)
                if request.method == "PATCH":
                    return self._write(crm_id, body["properties"])
                return Answer(200, self._shown(crm_id, wanted))
        return web_page(404)

    def kind_of(self, request: Request) -> str:
        action = request.path.rpartition("/")[2]
        if request.method == "GET" or action in ("read", "search"):
            return "read"
        return {"merge": "merge", "contacts": "create"}.get(action, "write")

    def rate_limited(self, policy: str = "TEN_SECONDLY_ROLLING") -> Answer:
        answer = error(429, "You have reached your limit.", "RATE_LIMITS")
        return answer._replace(body=answer.body | {"policyName": policy})

    def put(self, crm_id: str, values: Mapping[str, Any]) -> None:
        record = self.records.setdefault(crm_id, {})
        record |= {COLUMNS[name]: value for name, value in values.items() if name in COLUMNS}
        if "is_deceased" in values:
            record["deceased"] = str(values["is_deceased"]).lower()
        if "email" in values:
            record |= _as_properties([*_emails(record), values["email"].lower()])

    def living_ids(self) -> list[str]:
        return list(self.records)

    def merge_by_hand(self, duplicate_id: str, survivor_id: str) -> None:
        gone, kept = self.records.pop(duplicate_id), self.records.pop(survivor_id)
        new_id = survivor_id if self.keeps_the_primarys_id else self._new_id()
        # The list may hold the survivor's own id.
        merged_ids = [
            *_listed(gone, "hs_merged_object_ids"),
            *_listed(kept, "hs_merged_object_ids"),
        ]
        self.records[new_id] = {
            **gone,
            **{name: value for name, value in kept.items() if value},
            **_as_properties([*_emails(kept), *_emails(gone)]),
            "hs_merged_object_ids": ";".join([*merged_ids, duplicate_id, survivor_id]),
        }
        self.successors |= {old: new_id for old in (duplicate_id, survivor_id) if old != new_id}

    def opt_out(self, crm_id: str) -> None:
        for email in _emails(self.records[crm_id]):
            self.unsubscribed[email].add(ALL)

    def emails(self, crm_id: str) -> dict[str, bool]:
        return {it: ALL not in self.unsubscribed[it] for it in _emails(self.records[crm_id])}

    def _new_id(self) -> str:
        self._last_id += 1
        return str(self._last_id)

    def _shown(self, crm_id: str, wanted: list[str]) -> Record:
        record = self.records[crm_id]
        is_out = ALL in self.unsubscribed[record.get("email") or ""]
        held = record | {"hs_object_id": crm_id, "hs_email_optout": "true" if is_out else None}
        names = {*(it for it in wanted if it in WRITABLE + READ_ONLY), "hs_object_id"}
        properties = {name: held.get(name) for name in names}
        times = {"createdAt": NOW, "updatedAt": NOW}
        return {"id": crm_id, "properties": properties, "archived": False, **times}

    def _page(self, limit: int, after: int, wanted: list[str]) -> Answer:
        if limit > 100:
            return error(400, "You can only request at most 100 objects in one request.")
        ids = sorted(number for number in map(int, self.records) if number >= after)
        body: Record = {"results": [self._shown(str(it), wanted) for it in ids[:limit]]}
        return Answer(
            200, body | ({"paging": {"next": {"after": str(ids[limit])}}} if ids[limit:] else {})
        )

    def _search(self, body: Record) -> Answer:
        if len(body["filterGroups"]) > 5:
            return error(400, "too many filter groups (max: 5)")

        def passes(record: Record, test: Record) -> bool:
            held = record.get(test["propertyName"]) or ""
            return bool(test["operator"] == "EQ" and held.lower() == test["value"].lower())

        found = [
            self._shown(crm_id, ["email"])
            for crm_id, record in reversed(self.records.items())
            if crm_id not in self.unindexed
            and any(
                all(passes(record, it) for it in each["filters"]) for each in body["filterGroups"]
            )
        ]
        return Answer(200, {"total": len(found), "results": found[: body.get("limit") or 10]})

    def _write(self, crm_id: str | None, properties: Record) -> Answer:
        if unknown := properties.keys() - WRITABLE:
            return error(400, f"Property values were not valid: {min(unknown)}")
        written = self.records.get(crm_id or "", {}) | properties
        written |= _as_properties([email.lower() for email in _emails(written)])
        for other_id, other in self.records.items():
            if other_id != crm_id and set(_emails(other)) & set(_emails(written)):
                return error(409, f"Contact already exists. Existing ID: {other_id}", "CONFLICT")
        status = 200 if crm_id else 201
        if crm_id is None:
            self.unindexed.add(crm_id := self._new_id())
        self.records[crm_id] = written
        return Answer(status, self._shown(crm_id, list(properties)))

    def _merge(self, duplicate_id: str, survivor_id: str) -> Answer:
        for crm_id in (survivor_id, duplicate_id):
            if crm_id in self.successors:
                later = self.holder(crm_id)
                return error(400, f"objectId={crm_id} has a forward reference to {later}.")
            if crm_id not in self.records:
                return error(404, "Object not found.", "OBJECT_NOT_FOUND")
        pair = [self.records[duplicate_id], self.records[survivor_id]]
        if sum(len(_listed(each, "hs_merged_object_ids")) for each in pair) >= 250:
            return error(400, "The records have been in too many merges.")
        self.merge_by_hand(duplicate_id, survivor_id)
        self.merges.append((duplicate_id, survivor_id))
        return Answer(200, self._shown(self.holder(survivor_id), []))

    def _statuses(self, request: Request, email: str, is_wide: bool) -> Answer:
        sent = request.body if request.method == "POST" and not is_wide else request.query
        if sent.get("channel") != "EMAIL":
            return error(400, "channel is required")
        left = self.unsubscribed[email]
        if request.method == "POST" and (is_wide or sent["statusState"] == "UNSUBSCRIBED"):
            left.add(ALL if is_wide else request.body["subscriptionId"])
        common: Record = {"subscriberIdString": email, "channel": "EMAIL", "timestamp": NOW}
        if is_wide:
            wide = common | {"wideStatusType": "PORTAL_WIDE", "status": "UNSUBSCRIBED"}
            return Answer(200, _completed([wide] * (ALL in left)))
        statuses = [
            common
            | {
                "subscriptionId": it,
                "status": "UNSUBSCRIBED" if left & {ALL, it} else "NOT_SPECIFIED",
            }
            for it in SUBSCRIPTION_TYPES
        ]
        return Answer(200, _completed(statuses))


def _completed(results: list[Any]) -> Record:
    return {"status": "COMPLETE", "results": results, "startedAt": NOW, "completedAt": NOW}


def _definition(name: str) -> Record:
    access = {"archivable": False, "readOnlyDefinition": True, "readOnlyValue": name in READ_ONLY}
    kind = {"type": "string", "fieldType": "text", "groupName": "contactinformation", "options": []}
    return {"name": name, "label": name, "description": "", "modificationMetadata": access, **kind}


def _listed(record: Record, name: str) -> list[str]:
    return list(filter(None, (record.get(name) or "").split(";")))


def _emails(record: Record) -> list[str]:
    return _listed(record, "email") + _listed(record, "hs_additional_emails")


def _as_properties(emails: list[str]) -> Record:
    first, *others = dict.fromkeys(emails) or [""]
    return {"email": first or None, "hs_additional_emails": ";".join(others) or None}
