"""Pages a CRM's contacts into a file of JSON lines, and goes on where an earlier pull stopped."""

import json
import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from contact_dedupe.crm import CrmContact
from contact_dedupe.crm.base import BaseCrm
from contact_dedupe.errors import DedupeError
from contact_dedupe.wording import counted

# A pull that a daily allowance stopped can go on tomorrow. An older one is too stale to finish.
LONGEST_PAUSE_SECONDS = 3 * 24 * 3600
SECONDS_BETWEEN_REPORTS = 5.0


def pull(crm: BaseCrm, path: Path, account: str, report: Callable[[str], None]) -> None:
    """`path` changes only once the list is whole. `account` tells whose pull is to go on."""
    path.parent.mkdir(exist_ok=True)
    try:
        with FileLock(path.with_suffix(".lock"), blocking=False):
            _pull(crm, path, account, report)
    except Timeout as error:
        raise DedupeError("Another pull is running in this workspace. Let it finish.") from error


def _pull(crm: BaseCrm, path: Path, account: str, report: Callable[[str], None]) -> None:
    part, bookmark = path.with_suffix(".part"), path.with_suffix(".bookmark")
    progress = _earlier_progress(part, bookmark, account)
    if progress:
        report(f"Going on after {counted(progress['contacts'], 'contact')}")
    else:
        progress = {
            "account": account,
            "began": time.time(),
            "after": None,
            "bytes": 0,
            "contacts": 0,
        }
    reported_at = time.monotonic()
    with part.open("ab") as file:
        # A page that was written without its bookmark is read again.
        file.truncate(progress["bytes"])
        while True:
            crm.require_allowance()
            contacts, after = crm.page(progress["after"])
            lines = "".join(json.dumps(_as_row(crm, each)) + "\n" for each in contacts).encode()
            file.write(lines)
            file.flush()
            os.fsync(file.fileno())
            progress["contacts"] += len(contacts)
            if after is None:
                break
            progress |= {"after": after, "bytes": progress["bytes"] + len(lines)}
            (fresh := path.with_suffix(".next")).write_text(json.dumps(progress))
            fresh.replace(bookmark)
            if time.monotonic() - reported_at >= SECONDS_BETWEEN_REPORTS:
                report(f"  {counted(progress['contacts'], 'contact')} so far")
                reported_at = time.monotonic()
    bookmark.unlink(missing_ok=True)
    if not progress["contacts"]:
        raise DedupeError(f"{crm.title} shows no contacts to these credentials.")
    part.replace(path)
    report(f"Pulled {counted(progress['contacts'], 'contact')} from {crm.title}")


def _earlier_progress(part: Path, bookmark: Path, account: str) -> dict[str, Any]:
    if not (part.exists() and bookmark.exists()):
        return {}
    progress = dict(json.loads(bookmark.read_bytes()))
    is_recent = time.time() - progress["began"] < LONGEST_PAUSE_SECONDS
    is_intact = part.stat().st_size >= progress["bytes"]
    return progress if is_recent and is_intact and progress["account"] == account else {}


def _as_row(crm: BaseCrm, contact: CrmContact) -> dict[str, Any]:
    row = {
        "contact_id": contact.crm_id,
        **contact.person,
        # Mr. against Mrs. tells a couple apart. Only here, so that no merge writes it as a gender.
        "gender": contact.person.get("gender") or crm.honorific(contact),
        "email": list(contact.emails),
        "phone": list(contact.phones),
        **next(iter(contact.addresses), {}),
        "addresses": list(contact.addresses[1:]),
        # A Contact is never merged into a Lead.
        "keep_priority": crm.record_types[::-1].index(crm.record_type(contact.crm_id)),
        "created_at": contact.created_at,
        "updated_at": contact.updated_at,
        "opted_out": "yes" if contact.flags or contact.is_deceased else "no",
    }
    return {name: value for name, value in row.items() if value}
