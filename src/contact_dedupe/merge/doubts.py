"""Finds out what became of a merge whose answer never came."""

from datetime import timedelta

from contact_dedupe.crm import Crm
from contact_dedupe.merge.build import WAIT_SECONDS, Build, now
from contact_dedupe.merge.checks import examine
from contact_dedupe.merge.log import NO_EFFECT, from_json, outcome_of
from contact_dedupe.warehouse import Row, Warehouse

# Until then the CRM may still be at work on the request.
SETTLED_AFTER = timedelta(minutes=10)


def look(warehouse: Warehouse, build: Build, crm: Crm, intent: Row) -> Row | None:
    """The outcome to log for an intent, or None while it is too early to say."""
    if crm.fetch(intent["duplicate_crm_id"]):
        with warehouse.connect(WAIT_SECONDS) as session:
            is_settled = now(session) - intent["logged_at"] > SETTLED_AFTER
        return outcome_of(intent, "failed", NO_EFFECT) if is_settled else None

    survivor = crm.fetch(intent["survivor_crm_id"])
    if survivor is None:
        return outcome_of(intent, "failed", "both records are gone, and the CRM does not say where")
    if intent["duplicate_record"] is None:
        return outcome_of(intent, "failed", "the duplicate is gone, and its values were forgotten")
    records = [(None, from_json(intent["duplicate_record"])), (None, survivor)]
    before, after = examine(warehouse, build, records)
    if before.pooled_values <= after.pooled_values:
        return outcome_of(
            intent, "merged", "the duplicate is gone, and the survivor has its values"
        )
    return outcome_of(intent, "failed", "the duplicate is gone, but not into this survivor")
