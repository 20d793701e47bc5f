"""Which values a merge is to give its survivor: the golden record's, and the reviewers' choices."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from contact_dedupe.crm import CrmContact
from contact_dedupe.crm.values import LISTS, Changes, Value, holds, is_same, main_value, values_of
from contact_dedupe.merge.build import Build
from contact_dedupe.merge.built_records import NAME_FIELDS, built_records
from contact_dedupe.merge.plan import Group, Pair
from contact_dedupe.warehouse import Session, Warehouse
from contact_dedupe.workspace.inputs import ADDRESS_FIELDS

FIELDS = (*NAME_FIELDS, "birth_date", "gender", "organization", "nationality", *LISTS)


class Best(NamedTuple):
    giver: str
    value: Value
    is_chosen: bool


@dataclass(frozen=True)
class BestValues:
    group: Group
    by_field: Mapping[str, Best]
    built: Mapping[str, CrmContact]

    def for_pair(
        self,
        pair: Pair,
        duplicate: CrmContact,
        survivor: CrmContact,
        writable: Sequence[str],
        has_absorbed: bool,
    ) -> tuple[Changes, list[str]]:
        """What this merge is to change, and the fields that it leaves as they were edited.

        A value comes with the merge of the record that has it. Only a reviewer's choice may come
        from outside this CRM, or stand in a field that cannot be written.
        """
        own_ids = {member.contact_id for member in (self.group.survivor, *self.group.duplicates)}
        changes: dict[str, Value] = {}
        edited = []
        for field, best in self.by_field.items():
            value = best.value
            if best.giver == pair.duplicate.contact_id:
                value = _as_it_is_now(duplicate, field, value) or (best.is_chosen and value)
                if value in duplicate.opt_outs and not best.is_chosen:
                    continue
            elif best.giver in own_ids or not best.is_chosen:
                continue
            if not value or is_same(field, main_value(survivor, field), value):
                continue
            if field not in writable:
                changes |= {field: value} if best.is_chosen else {}
            elif self._is_as_built(survivor, field, has_absorbed):
                changes[field] = value
            else:
                edited.append(field)
        return changes, edited

    def _is_as_built(self, survivor: CrmContact, field: str, has_absorbed: bool) -> bool:
        now = main_value(survivor, field)
        # The build may have read a title in place of the gender.
        if field == "gender" and not now:
            return True
        if is_same(field, now, main_value(self.built[self.group.survivor.contact_id], field)):
            return True
        # Or as an earlier merge of this group left it.
        return has_absorbed and any(holds(each, field, now) for each in self.built.values())


def read_best_values(
    warehouse: Warehouse, session: Session, build: Build, group: Group
) -> BestValues:
    relation = warehouse.relation
    members = session.rows(
        f"select contact_id, same_decision_ids from {relation('service_dedupe__merge_members')} "
        "where survivor_contact_id = ?",
        [group.name],
    )
    built = built_records(warehouse, session, build, [row["contact_id"] for row in members])
    (golden,) = session.rows(
        f"select * from {relation('golden_contacts')} where cluster_id = "
        f"(select cluster_id from {relation('contact_clusters')} where contact_id = ?)",
        [group.name],
    )
    golden["address"] = {field: golden[field] for field in ADDRESS_FIELDS}
    golden["address_from"] = golden["address1_from"]
    by_field = {field: Best(golden[f"{field}_from"], golden[field], False) for field in FIELDS}

    # A cluster may hold several groups, each with choices of its own. The latest comes last.
    for decision_id in members[0]["same_decision_ids"] or ():
        choices = session.rows(
            f"select * from {relation('review_choices')} where decision_id = ? order by field desc",
            [decision_id],
        )
        for choice in choices:
            giver = built.get(choice["contact_id"])
            for field in NAME_FIELDS if choice["field"] == "full_name" else [choice["field"]]:
                if giver and choice["value"] and field in FIELDS:
                    typed = choice["value"] if field == choice["field"] != "address" else None
                    value = main_value(giver, field) or typed
                    by_field[field] = Best(choice["contact_id"], value, True)
    return BestValues(group, by_field, built)


def _as_it_is_now(giver: CrmContact, field: str, value: Value) -> Value:
    """In the CRM's own spelling. None if the record no longer has it."""
    held = values_of(giver, field)
    return next((each for each in held if field not in LISTS or is_same(field, each, value)), None)
