"""A pretend CiviCRM: a little of APIv4, and a merge with the conflicts of CRM_Dedupe_Merger."""

import json
from collections.abc import Mapping
from typing import Any

from tools.fake_crms.server import FakeCrm, Interference, web_page
from tools.web_server import Answer, Record, Request

KEY = "pretend-key"
FLAGS = (
    "is_opt_out", "do_not_email", "do_not_phone", "do_not_mail", "do_not_sms", "do_not_trade",
    "is_deceased",
)  # fmt: skip
MERGED_FIELDS = (
    *FLAGS, "first_name", "middle_name", "last_name", "prefix_id", "suffix_id", "gender_id",
    "birth_date", "nick_name", "job_title", "source", "external_identifier", "employer_id",
    "Membership.Number",
)  # fmt: skip
DETAIL = ("id", "contact_id", "location_type_id", "is_primary")
COLUMNS = {
    "Contact": (
        "id", "contact_type", "is_deleted", "api_key", "hash", "created_date", *MERGED_FIELDS,
    ),
    "GroupContact": ("id", "contact_id", "group_id", "status"),
    "Email": (*DETAIL, "email", "on_hold"),
    "Phone": (*DETAIL, "phone", "phone_ext", "phone_type_id"),
    "Address": (
        *DETAIL, "street_address", "supplemental_address_1", "supplemental_address_2",
        "supplemental_address_3", "city",
        "postal_code", "postal_code_suffix", "state_province_id", "country_id",
    ),
}  # fmt: skip
OPTIONS = {
    "gender_id": ["Female", "Male", "Other"],
    "prefix_id": ["Mrs.", "Ms.", "Mr.", "Dr."],
    "suffix_id": ["Jr.", "Sr.", "II", "III", "IV", "V", "VI", "VII"],
    "location_type_id": ["Home", "Work", "Main", "Other"],
    "state_province_id": ["MA", "TX"],
    "country_id": ["US", "CA"],
}
DETAILS = ("Email", "Phone", "Address")


class ApiError(Exception):
    pass


class FakeCiviCrm(FakeCrm):
    name = "civicrm"
    environment: Mapping[str, str] = {"CIVICRM_API_KEY": KEY}

    def __init__(self, interference: Interference | None = None) -> None:
        super().__init__(interference)
        self.tables: dict[str, dict[int, Record]] = {entity: {} for entity in COLUMNS}
        # An extension's hook may skip a pair in either mode.
        self.skips_all = False
        self._merged_to: dict[int, int] = {}

    def route(self, request: Request) -> Answer:
        *start, entity, action = request.path.split("/")
        if start != ["", "civicrm", "ajax", "api4"] or request.method != "POST":
            return web_page(404)
        if request.headers["X-Civi-Auth"] != f"Bearer {KEY}":
            return Answer(401, "Invalid credential")
        try:
            rows = self._call(entity, action, json.loads((request.query | request.body)["params"]))
        except ApiError:
            message = "Sorry an error occurred and your request was not completed."
            return Answer(500, {"error_code": "1", "error_message": message, "status": 500})
        about = {"entity": entity, "action": action, "version": 4}
        return Answer(200, {"values": rows, "count": len(rows), **about})

    def kind_of(self, request: Request) -> str:
        action = request.path.rpartition("/")[2]
        kinds = {"mergeDuplicates": "merge", "create": "create"}
        return "read" if action.startswith("get") else kinds.get(action, "write")

    def rate_limited(self) -> Answer:
        """It has no limit of its own, but its host may."""
        return web_page(429)

    def put(self, crm_id: str, values: Mapping[str, Any]) -> None:
        own = {"contact_id": int(crm_id)}
        person = {name: it for name, it in values.items() if name in MERGED_FIELDS}
        self._save("Contact", {"id": int(crm_id), "contact_type": "Individual", **person})
        for name in ("email", "phone"):
            if name in values:
                self._save(name.title(), own | {name: values[name]})
        if "address1" in values:
            address = {"street_address": values["address1"], "postal_code": values["zip"]}
            self._save("Address", own | address)

    def living_ids(self) -> list[str]:
        return [str(it["id"]) for it in self.tables["Contact"].values() if not it["is_deleted"]]

    def merge_by_hand(self, duplicate_id: str, survivor_id: str) -> None:
        self._merge(int(duplicate_id), int(survivor_id), "aggressive")

    def opt_out(self, crm_id: str) -> None:
        self.tables["Contact"][int(crm_id)]["is_opt_out"] = True

    def emails(self, crm_id: str) -> dict[str, bool]:
        is_out = self.tables["Contact"][int(crm_id)]["is_opt_out"]
        rows = self._details("Email", int(crm_id))
        return {row["email"].lower(): not (is_out or row["on_hold"]) for row in rows}

    def _call(self, entity: str, action: str, params: Record) -> list[Record]:
        if entity not in COLUMNS:
            raise ApiError
        rows: list[Record]
        match action:
            case "get":
                rows = [
                    _selected(row, params.get("select", ["*"])) for row in self._get(entity, params)
                ]
            case "create":
                rows = [self._save(entity, params["values"])]
            case "update" if params.get("where"):
                found = self._get(entity, params)
                rows = [self._save(entity, params["values"] | {"id": it["id"]}) for it in found]
            case "save":
                match = params.get("match", [])
                rows = [
                    self._save(entity, it | self._matched(entity, it, match))
                    for it in params["records"]
                ]
            case "getMergedTo":
                rows = [{"id": self._merged_to.get(params["contactId"], [])}]
            case "mergeDuplicates":
                gone, kept = params["duplicateId"], params["contactId"]
                pair = [{"main_id": kept, "other_id": gone}]
                if is_merged := not self.skips_all and self._merge(
                    gone, kept, params.get("mode", "safe")
                ):
                    self.merges.append((str(gone), str(kept)))
                rows = [{"merged": pair * is_merged, "skipped": pair * (not is_merged)}]
            case _:
                raise ApiError
        return [row | self._chained(row, params.get("chain") or {}) for row in rows]

    def _chained(self, row: Record, chain: Record) -> Record:
        filled = json.loads(json.dumps(chain).replace('"$id"', json.dumps(row.get("id"))))
        return {name: self._call(*call) for name, call in filled.items()}

    def _get(self, entity: str, params: Record) -> list[Record]:
        where = params.get("where", [])
        if entity == "Contact" and "is_deleted" not in (test[0] for test in where):
            where = [*where, ["is_deleted", "=", False]]
        rows = [row for row in self.tables[entity].values() if self._passes(row, ["AND", where])]
        for name, direction in reversed((params.get("orderBy") or {}).items()):
            rows.sort(key=lambda row: row[name], reverse=direction == "DESC")
        return rows[: params.get("limit") or None]

    def _passes(self, row: Record, test: list[Any]) -> bool:
        if test[0] in ("AND", "OR"):
            return (all if test[0] == "AND" else any)(self._passes(row, it) for it in test[1])
        name, operator, wanted = test
        if name == "email_primary.email":
            held = next(
                (it["email"] for it in self._details("Email", row["id"]) if it["is_primary"]), None
            )
        elif name in row:
            held = row[name]
        else:
            raise ApiError
        if operator == "=":
            return str(held).lower() == str(wanted).lower()
        return bool(held in wanted if operator == "IN" else held > wanted)

    def _matched(self, entity: str, record: Record, match: list[str]) -> Record:
        for row in self.tables[entity].values():
            if match and all(row[name] == record.get(name) for name in match):
                return {"id": row["id"]}
        return {}

    def _save(self, entity: str, values: Record) -> Record:
        table, written = self.tables[entity], {}
        for key, value in values.items():
            name, _, suffix = key.partition(":")
            if name not in COLUMNS[entity]:
                raise ApiError
            # A name that is no option is stored as nothing, without a word.
            options = OPTIONS[name] if suffix else None
            written[name] = (
                value if options is None else options.index(value) + 1 if value in options else None
            )
        row_id = written.get("id") or max(table, default=0) + 1
        row = table.setdefault(row_id, _blank(entity, row_id))
        row |= written
        if entity in DETAILS:
            others = [it for it in self._details(entity, row["contact_id"]) if it is not row]
            row["is_primary"] = row["is_primary"] or not any(it["is_primary"] for it in others)
            for other in others if row["is_primary"] else []:
                other["is_primary"] = False
        return dict(row)

    def _details(self, entity: str, contact_id: int) -> list[Record]:
        return [row for row in self.tables[entity].values() if row["contact_id"] == contact_id]

    def _merge(self, gone_id: int, kept_id: int, mode: str) -> bool:
        """It does not look whether either is in the trash. What conflicts is never moved."""
        if not {gone_id, kept_id} <= self.tables["Contact"].keys() or gone_id == kept_id:
            raise ApiError
        gone, kept = self.tables["Contact"][gone_id], self.tables["Contact"][kept_id]
        # A false flag counts as a value.
        differing = [name for name in MERGED_FIELDS if gone[name] not in (None, kept[name])]
        has_conflict = any(kept[name] is not None for name in differing)
        moved = []
        for entity in DETAILS:
            for row in self._details(entity, gone_id):
                held = self._details(entity, kept_id)
                unlike = [it for it in held if _place(it) != _place(row)]
                if any(it["location_type_id"] == row["location_type_id"] for it in unlike):
                    has_conflict = True
                elif len(unlike) == len(held):
                    moved.append((entity, row))
        if has_conflict and mode == "safe":
            return False
        kept |= {name: gone[name] for name in differing if kept[name] is None}
        for entity, row in moved:
            self._save(entity, row | {"contact_id": kept_id, "is_primary": False})
        self._merge_groups(gone_id, kept_id)
        if not gone["is_deleted"] and self.holder(str(kept_id)) != str(gone_id):
            self.successors[str(gone_id)] = str(kept_id)
        gone["is_deleted"], self._merged_to[gone_id] = True, kept_id
        return True

    def _merge_groups(self, gone_id: int, kept_id: int) -> None:
        """Where both are in a group, Added wins over Removed."""
        held = {row["group_id"]: row for row in self._details("GroupContact", kept_id)}
        for row in self._details("GroupContact", gone_id):
            if twin := held.get(row["group_id"]):
                twin["status"] = "Added" if row["status"] == "Added" else twin["status"]
                del self.tables["GroupContact"][row["id"]]
            else:
                row["contact_id"] = kept_id


def _blank(entity: str, row_id: int) -> Record:
    row: Record = dict.fromkeys(COLUMNS[entity]) | {"id": row_id}
    if entity != "Contact":
        return row | {"location_type_id": 1, "is_primary": False}
    secrets = {"api_key": f"key-of-{row_id}", "hash": f"hash-of-{row_id}"}
    flags = dict.fromkeys((*FLAGS, "is_deleted"), False)
    return row | secrets | flags | {"created_date": "2024-05-01 09:00:00"}


def _place(row: Record) -> list[str]:
    return [str(value).lower() for name, value in row.items() if name not in DETAIL]


def _selected(row: Record, select: list[str]) -> Record:
    shown = {"id": row["id"]}
    for key in select:
        name, _, suffix = key.partition(":")
        if key in ("*", "custom.*"):
            shown |= {name: it for name, it in row.items() if ("." in name) == (key != "*")}
        elif suffix:
            shown[key] = row[name] and OPTIONS[name][row[name] - 1]
        else:
            shown[key] = row.get(key)
    return shown
