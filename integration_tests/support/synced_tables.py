"""A few people in each CRM, in tables with the names and types that each connector writes."""

import re
from datetime import UTC, date, datetime

from tools.warehouses.harness import insert

SETTINGS = {
    crm: {table: {"table": ["raw", f"{crm}_{table}"]} for table in tables}
    for crm, tables in {
        "salesforce": ["contacts", "leads"],
        "hubspot": ["contacts"],
        "civicrm": ["contacts", "emails", "phones", "addresses", "states", "countries"],
    }.items()
}
TYPES = {bool: "boolean", int: "bigint", date: "date", datetime: "timestamptz", str: "text"}


def year(number):
    return datetime(number, 1, 1, tzinfo=UTC)


def contact_id(number):
    return f"003{number:012}AAA"


def lead_id(number):
    return f"00Q{number:012}EAA"


def sf_contact(number, last_name, **more):
    return {
        **{"Id": contact_id(number), "FirstName": "Robert", "LastName": last_name},
        **{"IsDeleted": False, "HasOptedOutOfEmail": False, "CreatedDate": year(2000 + number)},
        **{"MailingStreet": f"{number} {last_name} St", "MailingPostalCode": "01970"},
        **more,
    }


def sf_lead(number, last_name, **more):
    return {
        **{"Id": lead_id(number), "FirstName": "Robert", "LastName": last_name},
        **{"IsDeleted": False, "IsConverted": False, "HasOptedOutOfEmail": False},
        **{"Company": "[not provided]", "CreatedDate": year(1990 + number), **more},
    }


def hs_contact(number, lastname, **more):
    home = {"address": f"{number} {lastname} St", "zip": "01970"}
    name = {"firstname": "Robert", "lastname": lastname}
    return {"id": number, **name, **home, "createdate": year(2000 + number), **more}


def civi_contact(number, last_name, **more):
    name = {"first_name": "Robert", "last_name": last_name, "created_date": year(2000 + number)}
    flags = {"is_deleted": 0, "is_opt_out": 0, "do_not_mail": 0}
    return {"id": number, "contact_type": "Individual", **name, **flags, **more}


# `removed` marks a row that only the connector knows to be deleted.
MANY_IDS = [str(90_000_000_000 + number) for number in range(30)]
TABLES = {
    "salesforce_contacts": [
        sf_contact(1, "Abara", Email="abara7@mailbox.org", Birthdate=date(1980, 3, 4)),
        sf_contact(
            2, "Abara", Email="zebra@mailbox.org", npe01__WorkEmail__c="abara7@mailbox.org",
            MobilePhone="3126647081", OtherStreet="9 Oak Ave\nApt 2", OtherCity="Salem",
        ),
        sf_contact(3, "Bloom", IsDeleted=True),
        sf_contact(4, "Cruz"),
        sf_contact(
            5, "Cruz", IsDeleted=True, MasterRecordId=contact_id(4), HasOptedOutOfEmail=True
        ),
        sf_contact(6, "Dahl", IsPersonAccount=True),
        sf_contact(7, "Eze", DoNotCall=True),
        sf_contact(8, "Falk", npsp__Deceased__c=True),
        sf_contact(9, "Gill", npsp__Do_Not_Contact__c=True),
        sf_contact(10, "Haas", Email="haas7@mailbox.org"),
        sf_contact(11, "Ito", removed=True),
    ],
    "salesforce_leads": [
        sf_lead(1, "Abara", Email="abara7@mailbox.org"),
        sf_lead(2, "Haas", IsConverted=True, ConvertedContactId=contact_id(10)),
        sf_lead(3, "Haas", IsDeleted=True, MasterRecordId=lead_id(2)),
        sf_lead(4, "Dahl", IsConverted=True, ConvertedContactId=contact_id(6)),
        sf_lead(5, "Joshi", IsConverted=True),
        sf_lead(6, "Haas", Email="haas7@mailbox.org", Street="6 Fir St", PostalCode="01970"),
    ],
    "hubspot_contacts": [
        hs_contact(1, "Abara", email="abara7@mailbox.org"),
        hs_contact(
            2, "Abara", email="zebra@mailbox.org", mobilephone="3126647081",
            hs_additional_emails="abara7@mailbox.org;yak@mailbox.org",
        ),
        hs_contact(3, "Bloom", removed=True),
        # 5 and 50 became 6, and that became 4. The old rows linger, and one lists its survivor.
        hs_contact(4, "Cruz", hs_merged_object_ids="4;5;6;50", lastmodifieddate=year(2024)),
        hs_contact(5, "Cruz", hs_email_optout=True, removed=True),
        hs_contact(6, "Cruz", hs_merged_object_ids="4;5;50", lastmodifieddate=year(2023)),
        hs_contact(7, "Eze", hs_calculated_merged_vids="70:1688758327178;71:1688758327179"),
        hs_contact(8, "Falk", hs_merged_object_ids=";".join(MANY_IDS), deceased=True),
        hs_contact(9, "Gill", hs_email_optout=True),
    ],
    "civicrm_contacts": [
        civi_contact(
            1, "Abara", prefix_id=1, suffix_id=1, gender_id=2, birth_date=date(1980, 3, 4)
        ),
        civi_contact(2, "Abara", suffix_id=1),
        civi_contact(3, "Bloom", is_deleted=1),
        civi_contact(4, None, contact_type="Household"),
        civi_contact(5, "Cruz", is_opt_out=1, prefix_id=1),
        civi_contact(6, "Dahl", do_not_phone=1, prefix_id=3),
        civi_contact(7, "Eze", do_not_mail=1, prefix_id=3, gender_id=3),
        civi_contact(8, "Falk", deceased_date=date(2020, 1, 1)),
        civi_contact(9, "Gill", do_not_sms=1),
        civi_contact(10, "Haas", removed=True),
        civi_contact(11, "Abara", suffix_id=2),
    ],
    "civicrm_emails": [
        {"id": 1, "contact_id": 1, "is_primary": 1, "email": "abara7@mailbox.org"},
        {"id": 2, "contact_id": 2, "is_primary": 0, "email": "abara7@mailbox.org"},
        {"id": 3, "contact_id": 2, "is_primary": 1, "email": "zebra@mailbox.org"},
        {"id": 4, "contact_id": 5, "is_primary": 1, "email": "old@mailbox.org", "removed": True},
        {"id": 5, "contact_id": None, "is_primary": 1, "email": "venue@mailbox.org"},
        {"id": 6, "contact_id": 11, "is_primary": 1, "email": "abara7@mailbox.org"},
    ],
    "civicrm_phones": [{"id": 1, "contact_id": 2, "phone": "3126647081", "phone_ext": "12"}],
    "civicrm_addresses": [
        {"id": number, "contact_id": number, "street_address": f"{number} Elm St"}
        | {"postal_code": "01970", "state_province_id": 1020, "country_id": 1228}
        | {"supplemental_address_2": "Apt 2" if number == 1 else None}
        for number in (1, 5, 6, 7, 8, 9)
    ],
    "civicrm_states": [{"id": 1020, "abbreviation": "MA"}],
    "civicrm_countries": [{"id": 1228, "iso_code": "US"}],
}  # fmt: skip


def by_fivetran(table, row):
    """Salesforce in history mode, where a deleted record has no active version."""
    removed = row.pop("removed", False)
    if table.startswith("salesforce"):
        row = {
            re.sub("(?<=[a-z])(?=[A-Z0-9])|_+", "_", name).lower(): value
            for name, value in row.items()
        }
        earlier = {"last_name": "Earlier", "is_deleted": False, "_fivetran_active": False}
        return [
            row | earlier | {"_fivetran_start": year(2020)},
            row | {"_fivetran_active": not removed, "_fivetran_start": year(2021)},
        ]
    if table.startswith("hubspot"):
        row = {name if name == "id" else f"property_{name}": value for name, value in row.items()}
    return [row | {"_fivetran_deleted": removed}]


def by_airbyte(table, row):
    """In append mode, where each sync adds a version."""
    removed = row.pop("removed", False)
    if table.startswith("salesforce"):
        last = {"IsDeleted": row["IsDeleted"] or removed}
    elif table.startswith("hubspot"):
        row = {"id": str(row.pop("id"))} | {f"properties_{name}": row[name] for name in row}
        last = {"archived": removed}
    else:
        last = {"_ab_cdc_deleted_at": "2021-01-01T00:00:00Z" if removed else None}
    return [
        row | {"_airbyte_extracted_at": year(2020)},
        row | last | {"_airbyte_extracted_at": year(2021)},
    ]


def sync(warehouse, connector, tables=TABLES):
    """A column that no row has is not there, as in a sync that lacks it."""
    for table, records in tables.items():
        rows = [row for record in records for row in connector(table, dict(record))]
        types = {
            f'"{name}"': TYPES[type(value)]
            for row in rows
            for name, value in row.items()
            if value is not None
        }
        columns = ", ".join(map(" ".join, types.items()))
        warehouse.execute(f"drop table if exists raw.{table}; create table raw.{table} ({columns})")
        filled = [{name: row.get(name.strip('"')) for name in types} for row in rows]
        insert(warehouse, f"raw.{table}", filled)
