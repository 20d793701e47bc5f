"""Salesforce. The master of a merge wins even where it is blank, so it is sent what it lacks."""

import re
from collections.abc import Mapping
from typing import Any
from xml.etree import ElementTree
from xml.sax.saxutils import escape

import requests

from contact_dedupe.crm import (
    CrmAccessError,
    CrmAlreadyMergedError,
    CrmBusyError,
    CrmContact,
    CrmError,
    CrmRefusedError,
)
from contact_dedupe.crm.base import Page
from contact_dedupe.crm.http import HttpCrm, Reply
from contact_dedupe.crm.salesforce_fields import MATCHED_FIELDS, Fields, Record
from contact_dedupe.crm.values import Changes, changed, pooled

VERSION = "62.0"
REST = f"/services/data/v{VERSION}"
TYPES = {"003": "Contact", "00Q": "Lead"}
PAGE_SIZE = 2000
DO_NOT_MERGE = re.compile("do_?not_?merge", re.IGNORECASE)
# The whole organisation shares one daily allowance of requests.
RESERVE = 0.2
CHECKSUM_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ012345"
# A duplicate rule that only alerts would stop a write to a record that is known to be one.
PAST_ALERTS = {"Sforce-Duplicate-Rule-Header": "allowSave=true"}
MERGE = """<?xml version="1.0" encoding="UTF-8"?>
<soap:Envelope xmlns:soap="http://schemas.xmlsoap.org/soap/envelope/"
    xmlns="urn:partner.soap.sforce.com" xmlns:o="urn:sobject.partner.soap.sforce.com">
  <soap:Header>
    <SessionHeader><sessionId>{token}</sessionId></SessionHeader>
    <DuplicateRuleHeader>
      <allowSave>true</allowSave><includeRecordDetails>false</includeRecordDetails>
      <runAsCurrentUser>true</runAsCurrentUser>
    </DuplicateRuleHeader>
  </soap:Header>
  <soap:Body><merge><request>
    <masterRecord><o:type>{type}</o:type><o:Id>{master}</o:Id>{fields}</masterRecord>
    <recordToMergeIds>{duplicate}</recordToMergeIds>
  </request></merge></soap:Body>
</soap:Envelope>"""


class Salesforce(HttpCrm):
    title = "Salesforce"
    variables = ("SALESFORCE_CLIENT_ID", "SALESFORCE_CLIENT_SECRET")
    url_variable = "SALESFORCE_URL"
    default_rate = 5.0
    writable = (
        "first_name", "middle_name", "last_name", "suffix", "birth_date", "email", "phone",
        "address",
    )  # fmt: skip
    carries_opt_outs = proves_merges = True
    record_types = tuple(TYPES.values())

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._token: str | None = None
        self._has_token_worked = False
        self._usage = (0, 1)
        self._described: dict[str, Fields] = {}

    @classmethod
    def own_id(cls, text: str) -> str | None:
        """In 18 characters. A report shows 15, and the last three spell their capitals."""
        if not re.fullmatch("(003|00Q|001)[0-9A-Za-z]{12}([0-5A-Z]{3})?", text):
            return None
        capitals = [
            sum(text[start + at].isupper() << at for at in range(5)) for start in (0, 5, 10)
        ]
        whole = text[:15] + "".join(CHECKSUM_LETTERS[bits] for bits in capitals)
        return whole if whole.startswith(text) else None

    @classmethod
    def record_type(cls, crm_id: str) -> str:
        return TYPES.get(crm_id[:3], "Contact")

    def require_allowance(self) -> None:
        used, allowed = self._usage
        if used > allowed * (1 - RESERVE):
            raise CrmError(
                f"The organisation has used {used:,} of its {allowed:,} requests for 24 hours. "
                "The rest is left for its other programs. Run the command again tomorrow."
            )

    def fetch(self, crm_id: str) -> CrmContact | None:
        record = self._record(crm_id)
        if not record or record["IsDeleted"] or record.get("IsConverted"):
            return None
        return self._fields(crm_id).as_contact(record)

    def remains(self, crm_id: str) -> CrmContact | None:
        record = self._record(crm_id)
        return self._fields(crm_id).as_contact(record) if record else None

    def whereabouts(self, crm_id: str) -> str | None:
        """A merged record names its master for as long as it is in the recycle bin."""
        record = self._record(crm_id)
        while record and record["IsDeleted"]:
            record = self._record(record["MasterRecordId"] or "")
        return str(record["Id"]) if record else None

    def objection(self, duplicate: CrmContact, survivor: CrmContact) -> str | None:
        if duplicate.record.get("IsPersonAccount") or survivor.record.get("IsPersonAccount"):
            return "person accounts merge as Accounts, so merge them in Salesforce"
        if any(
            value and DO_NOT_MERGE.search(name)
            for each in (duplicate, survivor)
            for name, value in each.other_values.items()
        ):
            return "one of the two is marked as not to be merged"
        household = duplicate.record.get("AccountId")
        if (
            self._fields(duplicate.crm_id).has_npsp
            and household not in (None, survivor.record.get("AccountId"))
            and self._query(
                f"SELECT Id FROM Contact WHERE AccountId = {_literal(household)} "
                f"AND Id != '{duplicate.crm_id}' LIMIT 1"
            )
        ):
            return "it would leave others behind in its household, so use NPSP's Contact Merge"
        return None

    def merge_records(self, duplicate: CrmContact, survivor: CrmContact) -> str:
        # The request overwrites fields, and the checks since the last read took time.
        if self._record(survivor.crm_id) != survivor.record:
            raise CrmBusyError("the survivor was edited a moment ago")
        fields = self._fields(survivor.crm_id).for_merge(duplicate, survivor)
        envelope = MERGE.format(
            token=escape(self._signed_in()),
            type=self.record_type(survivor.crm_id),
            master=survivor.crm_id,
            duplicate=duplicate.crm_id,
            fields="".join(f"<{name}>{_as_xml(it)}</{name}>" for name, it in fields.items()),
        )
        headers = {"Content-Type": "text/xml; charset=UTF-8", "SOAPAction": "merge"}
        reply = self.send(
            "POST", f"/services/Soap/u/{VERSION}", data=envelope.encode(), headers=headers
        )
        if reply.body.get("success"):
            return survivor.crm_id
        if "ENTITY_IS_DELETED" in self.describe(reply):
            raise CrmAlreadyMergedError(self.describe(reply))
        if "UNABLE_TO_LOCK_ROW" in self.describe(reply):
            raise CrmBusyError(self.describe(reply))
        raise self.failure(reply)

    def carry_over(self, duplicate: CrmContact, survivor: CrmContact) -> bool:
        fields = self._fields(survivor.crm_id)
        wanted = pooled(duplicate, survivor, self.holds_one)
        late = fields.ticks(duplicate, survivor) | fields.unique_values(duplicate, survivor)
        return self._patch(survivor, late | fields.room_for(wanted, survivor.record))

    def update(self, contact: CrmContact, changes: Changes) -> None:
        fields = self._fields(contact.crm_id)
        written = fields.main_fields(changes)
        wanted = changed(contact, changes)
        self._patch(contact, written | fields.room_for(wanted, {**contact.record, **written}))

    def page(self, after: str | None) -> Page:
        """Contacts, and then Leads, whose ids sort after theirs."""
        for prefix, name in TYPES.items():
            if after and after[:3] > prefix:
                continue
            try:
                fields = self._fields(prefix)
            except CrmRefusedError:
                # Many charities' licences and profiles have no Leads.
                if name == "Contact":
                    raise
                continue
            tests = [f"{it} = false" for it in ("IsPersonAccount", "IsConverted") if it in fields]
            tests += [f"Id > {_literal(after)}"] if after and after[:3] == prefix else []
            wanted = ", ".join(it for it in (*MATCHED_FIELDS, *fields.opt_outs) if it in fields)
            where = f" WHERE {' AND '.join(tests)}" if tests else ""
            query = f"SELECT {wanted} FROM {name}{where} ORDER BY Id LIMIT {PAGE_SIZE}"
            if records := self._query(query):
                return Page(list(map(fields.as_contact, records)), records[-1]["Id"])
        return Page([], None)

    def search(self, contact: CrmContact) -> list[str]:
        names = self._fields("003").main_fields(
            {name: contact.person.get(name) for name in ("first_name", "last_name")}
        )
        tests = [f"Email = {_literal(email)}" for email in contact.emails]
        if named := [f"{name} = {_literal(it)}" for name, it in names.items() if it]:
            tests.append(f"({' AND '.join(named)})")
        query = f"SELECT Id FROM Contact WHERE {' OR '.join(tests)} ORDER BY Id DESC LIMIT 20"
        return [record["Id"] for record in self._query(query)] if tests else []

    def create(self, contact: CrmContact) -> str:
        fields = self._fields("003")
        body = {name: it for name, it in fields.main_fields(contact.person).items() if it}
        body |= fields.room_for(contact, body)
        return str(self.expect(self.send_once("POST", f"{REST}/sobjects/Contact", body), "id"))

    def send(self, method: str, path: str, body: Any = None, **options: Any) -> Reply:
        if path.startswith(REST):
            self._signed_in()
        return super().send(method, path, body, **options)

    def _signed_in(self) -> str:
        if self._token is None:
            form = dict(zip(("client_id", "client_secret"), self._credentials, strict=False))
            form["grant_type"] = "client_credentials"
            reply = self.read("POST", "/services/oauth2/token", data=form)
            if self.is_refusal(reply):
                raise CrmAccessError(
                    f"Salesforce does not accept {' and '.join(self.variables)} "
                    f"({self.describe(reply)})."
                )
            self._token, self._has_token_worked = str(self.expect(reply, "access_token")), False
            self._credentials.append(self._token)
        return self._token

    def _record(self, crm_id: str) -> Record | None:
        if not self.own_id(crm_id):
            return None
        if crm_id[:3] not in TYPES:
            raise CrmRefusedError("Accounts and person accounts are merged in Salesforce only")
        query = f"SELECT FIELDS(ALL) FROM {TYPES[crm_id[:3]]} WHERE Id = '{crm_id}' LIMIT 1"
        return next(iter(self._query(query, "queryAll")), None)

    def _query(self, query: str, route: str = "query") -> list[Record]:
        return list(
            self.expect(self.read("GET", f"{REST}/{route}", params={"q": query}), "records")
        )

    def _fields(self, crm_id: str) -> Fields:
        if (name := self.record_type(crm_id)) not in self._described:
            reply = self.read("GET", f"{REST}/sobjects/{name}/describe")
            self._described[name] = Fields(self.expect(reply, "fields"))
        return self._described[name]

    def _patch(self, contact: CrmContact, fields: Record) -> bool:
        if fields:
            path = f"{REST}/sobjects/{self.record_type(contact.crm_id)}/{contact.crm_id}"
            if (reply := self.read("PATCH", path, fields, headers=PAST_ALERTS)).status != 204:
                raise self.failure(reply)
        return bool(fields)

    def _headers(self) -> Mapping[str, str]:
        return {"Authorization": f"Bearer {self._token}"} if self._token else {}

    def _error_text(self, body: Mapping[str, Any]) -> str:
        listed = [each for each in body.get("errors") or [] if isinstance(each, dict)]
        texts = [f"{each.get('errorCode')}: {each.get('message')}" for each in listed]
        return " ".join(texts) or str(body.get("error_description") or "")

    def _as_reply(self, response: requests.Response) -> Reply:
        reply = super()._as_reply(response)
        if "xml" in response.headers.get("Content-Type", ""):
            reply = _from_soap(response.content) or reply
        usage = response.headers.get("Sforce-Limit-Info", "")
        if found := re.search(r"(?<!-)api-usage=([0-9]+)/([0-9]+)", usage):
            self._usage = int(found[1]), int(found[2])
        problem = self._error_text(reply.body)
        if "REQUEST_LIMIT_EXCEEDED" in problem:
            raise CrmAccessError(
                "The organisation has used up its requests for 24 hours. Run the command again "
                f"tomorrow ({self.describe(reply)})."
            )
        if "INVALID_SESSION_ID" in problem:
            # A session ends after a while. One that never worked will not work when renewed.
            self._token = None
            kind = CrmBusyError if self._has_token_worked else CrmAccessError
            raise kind(f"Salesforce ended the session ({self.describe(reply)}).")
        self._has_token_worked |= self._token is not None and reply.status < 300
        return reply


CLIENT = Salesforce


def _from_soap(content: bytes) -> Reply | None:
    """As REST would answer. SOAP's own no comes as a 200 or a 500."""
    try:
        texts = {
            each.tag.rpartition("}")[2]: each.text or ""
            for each in ElementTree.fromstring(content).iter()
        }
    except ElementTree.ParseError:
        return None
    if texts.get("success") == "true":
        return Reply(200, {"success": True}, False)
    code = texts.get("statusCode") or texts.get("faultcode", "").removeprefix("sf:")
    error = {"errorCode": code, "message": texts.get("message") or texts.get("faultstring")}
    is_no = bool(code) and code not in ("UNKNOWN_EXCEPTION", "soapenv:Server")
    return Reply(400 if is_no else 500, {"errors": [error]}, False)


def _as_xml(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    # REST's time zone is not XML's.
    return escape(re.sub(r"^([-0-9]{10}T[0-9:.]+)[+]0000$", r"\1Z", str(value)), {"\r": "&#13;"})


def _literal(text: Any) -> str:
    return "'" + re.sub(r"(['\\])", r"\\\1", str(text)).replace("\n", r"\n") + "'"
