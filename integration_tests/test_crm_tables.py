"""Salesforce, HubSpot and CiviCRM, from their synced tables."""

import pytest

from support.synced_tables import (
    MANY_IDS,
    SETTINGS,
    TABLES,
    by_airbyte,
    by_fivetran,
    contact_id,
    hs_contact,
    lead_id,
    sf_contact,
    sync,
)

# A build refuses two CRMs, but their staging alone runs side by side, on one parse.
STAGING = ["run", "--select", *(f"contact_dedupe.staging.{crm}" for crm in SETTINGS)]


def staged(warehouse, crm, model, columns="*"):
    return warehouse.rows(f"select {columns} from stg_dedupe__{crm}_{model}")


def known(row):
    return {name: value for name, value in row.items() if value and not name.endswith("_at")}


@pytest.fixture(scope="module", params=[by_fivetran, by_airbyte], ids=["fivetran", "airbyte"])
def synced(request, module_warehouse):
    sync(module_warehouse, request.param)
    result = module_warehouse.dbt(*STAGING, settings=SETTINGS)
    assert result.success, result.output
    assert "has no" not in result.output
    return module_warehouse


def contacts_of(warehouse, crm):
    rows = staged(warehouse, crm, "contacts")
    contacts = {row.pop("contact_id"): known(row) for row in rows}
    assert len(contacts) == len(rows)
    assert {contact.pop("source") for contact in contacts.values()} == {crm}
    return contacts


def flags_of(contacts):
    return {
        (id, name)
        for id, contact in contacts.items()
        for name, value in contact.items()
        if value is True and name != "keep_priority"
    }


def values_of(warehouse, crm, id):
    rows = [row for row in staged(warehouse, crm, "values") if row.pop("contact_id") == id]
    return {pair for row in rows for pair in known(row).items() if pair[0] != "place"}


def merges_of(warehouse, crm):
    return sorted(tuple(row.values()) for row in staged(warehouse, crm, "merges"))


def test_salesforce(synced):
    contacts = contacts_of(synced, "salesforce")
    assert contacts.keys() == {
        *map(contact_id, [1, 2, 4, 5, 7, 8, 9, 10]),
        *map(lead_id, [1, 2, 3, 6]),
    }
    assert merges_of(synced, "salesforce") == [
        (contact_id(5), contact_id(4)),
        (lead_id(2), contact_id(10)),
        (lead_id(3), lead_id(2)),
    ]
    assert contacts[contact_id(1)] == {
        **{"first_name": "Robert", "last_name": "Abara", "birth_date": "1980-03-04"},
        **{"email": "abara7@mailbox.org", "address1": "1 Abara St", "zip": "01970"},
        "keep_priority": True,
    }
    assert contacts[lead_id(6)] == {
        **{"first_name": "Robert", "last_name": "Haas", "organization": "[not provided]"},
        **{"email": "haas7@mailbox.org", "address1": "6 Fir St", "zip": "01970"},
    }
    assert values_of(synced, "salesforce", contact_id(2)) == {
        *(("email", "abara7@mailbox.org"), ("phone", "3126647081")),
        *(("address1", "9 Oak Ave\nApt 2"), ("city", "Salem")),
    }
    assert flags_of(contacts) == {
        (contact_id(5), "do_not_email"),
        (contact_id(7), "do_not_call"),
        (contact_id(8), "is_deceased"),
        (contact_id(9), "do_not_contact"),
    }


def test_hubspot(synced):
    contacts = contacts_of(synced, "hubspot")
    assert contacts.keys() == set("12456789")
    assert merges_of(synced, "hubspot") == [
        *((id, "4") for id in ("5", "50", "6")),
        *((id, "7") for id in ("70", "71")),
        *((id, "8") for id in MANY_IDS),
    ]
    assert contacts["2"] == {
        **{"first_name": "Robert", "last_name": "Abara", "email": "zebra@mailbox.org"},
        **{"phone": "3126647081", "address1": "2 Abara St", "zip": "01970"},
    }
    assert values_of(synced, "hubspot", "2") == {
        *(("email", "abara7@mailbox.org"), ("email", "yak@mailbox.org")),
        ("phone", "3126647081"),
    }
    assert flags_of(contacts) == {
        ("5", "do_not_email"),
        ("8", "is_deceased"),
        ("9", "do_not_email"),
    }


def test_civicrm(synced):
    contacts = contacts_of(synced, "civicrm")
    assert contacts.keys() == {*"1256789", "11"}
    assert contacts["1"] == {
        **{"first_name": "Robert", "last_name": "Abara", "suffix": "Jr.", "gender": "Male"},
        **{"birth_date": "1980-03-04", "email": "abara7@mailbox.org", "address1": "1 Elm St"},
        **{"address2": "Apt 2", "state": "MA", "zip": "01970", "country": "US"},
    }
    assert contacts["2"]["email"] == "zebra@mailbox.org"
    assert "email" not in contacts["5"]
    assert [contacts[id].get("gender") for id in "567"] == ["Mrs.", "Mr.", None]
    assert values_of(synced, "civicrm", "2") == {
        *(("email", "abara7@mailbox.org"), ("email", "zebra@mailbox.org")),
        ("phone", "3126647081 x12"),
    }
    assert flags_of(contacts) == {
        *(("5", "do_not_email"), ("6", "do_not_call"), ("7", "do_not_mail")),
        *(("8", "is_deceased"), ("9", "sms_opt_out")),
    }


def test_odd_tables_are_read_or_refused_with_the_cause(warehouse):
    odd = {
        "salesforce_contacts": [sf_contact(1, "Abara", Id=contact_id(1)[:15])],
        "hubspot_contacts": [hs_contact(1, "Abara", email="a@b.org", hs_merged_object_ids=9)],
        "civicrm_contacts": [{"id": 1, "first_name": "Robert", "last_name": "Abara"}],
    }
    sync(warehouse, by_fivetran, TABLES | odd)
    output = warehouse.dbt(*STAGING, settings=SETTINGS).output
    assert "a Salesforce id does not have 18 characters" in output
    assert "has no contact_type column" in output
    assert "hubspot.contacts input has no hs_email_optout column" in output
    assert merges_of(warehouse, "hubspot") == [("9", "1")]


@pytest.fixture(scope="module")
def built(new_warehouse):
    """A reviewer told a Lead from another, which was then merged, and its survivor converted."""
    warehouse = new_warehouse("duckdb")
    sync(warehouse, by_fivetran)
    settings = {"salesforce": SETTINGS["salesforce"]}
    assert warehouse.dbt("run", "--select=review_decisions", settings=settings).success
    warehouse.execute(
        "insert into review_decisions (contact_id_a, contact_id_b, decision, reviewer) "
        "values (%s, %s, 'different', 'kim')",
        [lead_id(3), lead_id(6)],
    )
    result = warehouse.build(settings)
    assert result.success, result.output
    return warehouse


def test_the_oldest_contact_survives_and_never_an_older_lead(built):
    assert set(
        built.tuples("select duplicate_contact_id, survivor_contact_id from merge_queue")
    ) == {
        (contact_id(2), contact_id(1)),
        (lead_id(1), contact_id(1)),
    }
    assert built.tuples("select kind from build_warnings where blocks_merge") == []


def test_ids_and_verdicts_follow_the_crms_merges(built):
    merged = "select contact_id, survivor_contact_id from contact_id_map where status <> 'current'"
    assert dict(built.tuples(merged)) == {
        contact_id(5): contact_id(4),
        lead_id(2): contact_id(10),
        lead_id(3): contact_id(10),
    }
    assert built.tuples(
        "select contact_id_a, contact_id_b, held_reason from medium_confidence_matches"
    ) == [(contact_id(10), lead_id(6), "reviewed_as_different")]


def test_a_fuller_other_address_does_not_displace_the_mailing_address(built):
    homes = "select address1 from golden_contacts where last_name = 'Abara'"
    assert built.tuples(homes) == [("2 Abara St",)]


def test_opt_outs_and_deaths_need_no_setting(built):
    opted_out = "select last_name from golden_contacts join golden_columns using (cluster_id)"
    assert sorted(built.tuples(f"{opted_out} where is_opted_out")) == [
        (name,) for name in ("Cruz", "Eze", "Falk", "Gill")
    ]
    assert set(built.tuples("select addressee from mailing_list")) == {
        ("Robert Abara",),
        ("Robert Haas",),
    }
