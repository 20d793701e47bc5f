"""All that merge, pull and find ask of a CRM. A CRM's own module overrides what differs there."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from datetime import timedelta
from typing import NamedTuple

from contact_dedupe.crm import Crm, CrmContact
from contact_dedupe.crm.values import Changes, changed, pooled
from contact_dedupe.errors import DedupeError

# Until then a CRM may still be at work on a request, or its search may lag.
SETTLED_AFTER = timedelta(minutes=10)
USUAL_CODES = {"gender": "[FM]", "state": "[A-Z]{2,3}", "country": "[A-Z]{2}"}


class Page(NamedTuple):
    contacts: list[CrmContact]
    # Where the next page begins. None on the last.
    after: str | None


class BaseCrm(ABC):
    title = "the CRM"
    # The fields that `update` writes.
    writable: Sequence[str] = ()
    # Of email, phone and address, those for which a record has one place only.
    holds_one: Sequence[str] = ()
    hides_addresses = False
    # Whether `merge_records` gives the survivor the duplicate's opt-outs and death.
    carries_opt_outs = False
    # Whether `whereabouts` tells into whom a record went.
    proves_merges = False
    # Whether a merge that is asked for again, after it took effect, changes nothing.
    refuses_repeats = True
    # Only records of one type merge. Beside one of an earlier type, the others are set aside.
    record_types: Sequence[str] = ("contact",)
    # The fields that `create` takes only as codes, with their shapes.
    codes: Mapping[str, str] = {}

    @classmethod
    def own_id(cls, text: str) -> str | None:
        """The id as the CRM spells it, or None if it is not one of the CRM's."""
        return text

    @classmethod
    def record_type(cls, crm_id: str) -> str:
        return cls.record_types[0]

    @abstractmethod
    def fetch(self, crm_id: str) -> CrmContact | None:
        """The record as it is now, or None if the CRM has no living one under that id."""

    def require_allowance(self) -> None:
        """Raises CrmError if no further work should be begun today."""
        return

    def objection(self, duplicate: CrmContact, survivor: CrmContact) -> str | None:
        """Why this CRM cannot merge the two without harm. It is logged, so it names no value."""
        return None

    def as_merged(
        self, duplicate: CrmContact, survivor: CrmContact, changes: Changes
    ) -> CrmContact:
        """What a merge and its `update` would make of the survivor."""
        return changed(pooled(duplicate, survivor, self.holds_one), changes, self.holds_one)

    @abstractmethod
    def merge_records(self, duplicate: CrmContact, survivor: CrmContact) -> str:
        """Ask for the merge once, never twice, and return the id that survived."""

    def whereabouts(self, crm_id: str) -> str | None:
        """The id of the living record that is or has absorbed this one, if the CRM tells."""
        return None

    def remains(self, crm_id: str) -> CrmContact | None:
        """What is left of a record that was merged away, if the CRM shows it."""
        return None

    def carry_over(self, duplicate: CrmContact, survivor: CrmContact) -> bool:
        """Adds what the survivor lacks and the CRM's merge would drop. Returns whether it wrote."""
        return False

    def lacking_flags(self, survivor: CrmContact, other: CrmContact) -> list[str]:
        return [name for name in other.flags if name not in survivor.flags]

    def update(self, contact: CrmContact, changes: Changes) -> None:
        """Writes `writable` fields. An email, phone or address becomes the main one."""
        raise DedupeError(f"{self.title} cannot be written to.")

    def page(self, after: str | None) -> Page:
        raise DedupeError(
            f"{self.title} has no call that lists everyone. Export a file there, and use `run`."
        )

    def honorific(self, contact: CrmContact) -> str | None:
        """The Mr. or Mrs. of a contact from `page`."""
        return None

    def spellings(self, contact: CrmContact) -> Iterator[CrmContact]:
        """The ways to ask for a contact that was not found as given."""
        yield contact

    def search(self, contact: CrmContact) -> list[str]:
        """The ids of records that may be this contact."""
        raise DedupeError(f"{self.title} cannot be searched.")

    def proves_absence(self, contact: CrmContact) -> bool:
        """Whether `search` would have found the contact, had it been created a while ago."""
        has_name = contact.person.get("first_name") or contact.person.get("last_name")
        return bool(contact.emails or has_name) and not self.search(contact)

    def create(self, contact: CrmContact) -> str:
        """The new id. Raises CrmUnavailableError if the contact may have been created."""
        raise DedupeError(f"{self.title} cannot create contacts.")


class PlainCrm(BaseCrm):
    """A CRM of the user's own, with the two methods of the public protocol."""

    def __init__(self, crm: Crm) -> None:
        self._crm = crm

    def fetch(self, crm_id: str) -> CrmContact | None:
        return self._crm.fetch(crm_id)

    def merge_records(self, duplicate: CrmContact, survivor: CrmContact) -> str:
        return self._crm.merge(duplicate.crm_id, survivor.crm_id)
