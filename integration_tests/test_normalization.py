"""Normalisation by example and by property. Every case is a contact of one build on each engine."""

import re
from collections import defaultdict
from datetime import datetime
from functools import cache
from operator import itemgetter

import pytest

from support.normalization_cases import (
    BY_TABLE,
    CALENDAR,
    CONTACTS,
    EXAMPLES,
    RETYPED,
    WORLD_PHONES,
)

MODELS = {
    "staged": "stg_dedupe__contacts",
    "people": "int_dedupe__1a_people",
    "emails": "int_dedupe__1b_emails",
    "phones": "int_dedupe__1c_phones",
    "addresses": "int_dedupe__1d_addresses",
}
SELECTION = ["--select", *(f"+{model}" for model in MODELS.values()), "--indirect-selection=empty"]


def normalize(warehouse, contacts, settings=None):
    """{table: {contact_id: its row at position 0}}. A phone's row also lists `all_phones`."""
    warehouse.load("contacts", [{"contact_id": id_, **row} for id_, row in contacts.items()])
    result = warehouse.build(settings, *SELECTION)
    assert result.success, result.output
    tables = {name: warehouse.rows(f"select * from {model}") for name, model in MODELS.items()}
    ids = {row["contact_key"]: row["contact_id"] for row in tables["staged"]}
    valid = sorted((row for row in tables["phones"] if row["phone"]), key=itemgetter("position"))
    listed = defaultdict(list)
    for row in valid:
        row["all_phones"] = listed[row["contact_key"]]
        row["all_phones"].append("x".join(filter(None, [row["phone"], row["phone_extension"]])))
    tables["phones"] = valid
    return {
        name: {ids[row.pop("contact_key")]: row for row in rows if not row.get("position")}
        for name, rows in tables.items()
    }


@pytest.fixture(scope="module")
def normalized_on(new_warehouse):
    return cache(lambda engine: normalize(new_warehouse(engine), CONTACTS))


@pytest.fixture(scope="module", params=["duckdb", "postgres"])
def normalized(request, normalized_on):
    return normalized_on(request.param)


@pytest.mark.parametrize("index", range(len(EXAMPLES)), ids=[str(e[1]) for e in EXAMPLES])
def test_example(normalized, index):
    table, _, expected = EXAMPLES[index]
    row = normalized[table].get(f"example-{index}")
    assert (row and {column: row[column] for column in expected or row}) == expected


@pytest.mark.parametrize(("index", "example"), list(enumerate(BY_TABLE["staged"])))
def test_staging_example(normalized, index, example):
    typed, gives = example
    [(column, expected)] = gives.items()
    if column == "created_at" and expected:
        expected = datetime.fromisoformat(expected)
    assert normalized["staged"][f"staging-{index}"][column] == expected, typed


def test_case_accents_and_spacing_change_nothing(normalized):
    changed = []
    for index, (original, contact) in enumerate(RETYPED):
        table = normalized[EXAMPLES[original][0]]
        if table.get(f"retyped-{index}") != table.get(f"example-{original}"):
            changed.append((contact, table.get(f"retyped-{index}")))
    assert changed == []


def test_every_spelling_of_a_date_gives_that_date(normalized):
    found = [normalized["people"][f"date-{i}"]["birth_date"] for i in range(len(CALENDAR))]
    assert found == [iso for _, iso in CALENDAR]


@pytest.mark.parametrize(("index", "example"), list(enumerate(BY_TABLE["phone_cells"])))
def test_every_phone_in_a_cell_is_read(normalized, index, example):
    typed, gives = example
    assert normalized["phones"][f"cell-{index}"]["all_phones"] == gives["all_phones"].split(), typed


def test_every_countrys_phones_are_read_as_libphonenumber_writes_them(normalized):
    misread = [
        (contact, found)
        for index, (contact, e164) in enumerate(WORLD_PHONES)
        if (found := normalized["phones"].get(f"world-{index}", {}).get("dialable_phone")) != e164
    ]
    assert misread == []


def test_garbage_gives_null_or_a_well_formed_value(normalized):
    word = r"[^\x00-/:-`{-\x7f]+"
    shapes = {
        "people": {
            **dict.fromkeys(["first_name", "middle_name", "second_middle_name", "last_name"], word),
            **dict.fromkeys(["last_name_head", "last_name_tail", "national_id"], word),
            "suffix": "jr|sr|[iv]+",
            "birth_date": r"[12]\d{3}(-\d\d){0,2}|-(-\d\d){2}",
        },
        "emails": {"email": r"[^@\s]+@[^@\s]+\.[^@\s]+", "username": word},
        "phones": {"phone": r"\+[1-9]\d{8,14}", "phone_extension": r"\d{1,6}"},
        "addresses": {
            **dict.fromkeys(["street", "street_name", "zip"], word),
            **dict.fromkeys(["city", "state", "address2"], f"{word}( {word})*"),
            "unit": f"{word}(-{word})*",
            "street_number": r"[nsew]?\d[0-9a-zа-я/ -]*",
        },
    }
    malformed = [
        (column, row[column], CONTACTS[contact_id])
        for table, columns in shapes.items()
        for contact_id, row in normalized[table].items()
        for column, shape in columns.items()
        if row[column] is not None and not re.fullmatch(shape, row[column])
    ]
    assert malformed == []
    assert normalized["people"].keys() == CONTACTS.keys()


@pytest.mark.parametrize("table", MODELS)
def test_the_engines_agree(normalized_on, table):
    duckdb, postgres = normalized_on("duckdb")[table], normalized_on("postgres")[table]
    assert duckdb.keys() == postgres.keys()
    differences = [
        (column, value, postgres[contact_id][column], CONTACTS[contact_id])
        for contact_id, row in duckdb.items()
        for column, value in row.items()
        if value != postgres[contact_id][column]
    ]
    assert differences == []


def test_normalising_twice_changes_nothing(normalized, new_warehouse):
    stable = {
        "people": [
            *["first_name", "middle_name", "last_name", "suffix", "gender", "birth_date"],
            *["organization", "nationality", "national_id"],
        ],
        "emails": ["email"],
        "phones": ["phone"],
        "addresses": ["address1", "city", "state", "zip"],
    }

    def values(tables, contact_id):
        return {
            column: tables[table].get(contact_id, {}).get(column)
            for table, columns in stable.items()
            for column in columns
        }

    once = {id_: values(normalized, id_) for id_ in CONTACTS if id_.startswith("example")}
    # Stripped of its punctuation, a Japanese postcode is a ZIP+4 without its zeros.
    once = {id_: row for id_, row in once.items() if row["zip"] != "1000001"}
    with_country = {id_: {**once[id_], "country": CONTACTS[id_].get("country")} for id_ in once}
    twice = normalize(new_warehouse("duckdb"), with_country)
    assert {id_: values(twice, id_) for id_ in once} == once


def test_settings_and_extra_rows_change_the_reading(warehouse):
    settings = {
        "day_first": True,
        "default_country": "gb",
        "extra_filler_values": [
            {"field": "name", "value": "Pätron"},
            {"field": "any", "value": "'"},
        ],
        "extra_role_inboxes": [{"username": "Box.Office"}],
        "extra_address_abbreviations": [
            {"word": "gate", "abbreviation": "gt", "kind": "street_type"}
        ],
        "extra_email_domains": [
            {"domain": "gmail.com", "canonical_domain": "gmail.com", "ignores_dots": False}
        ],
        "extra_words": [
            {"list": "title_before_a_last_name", "word": "Cllr."},
            {"list": "month", "word": "Március", "means": 3},
            {"list": "suffix", "word": "ifj", "means": "Jr"},
            {"list": "suffix", "word": "jnr"},
            {"list": "title", "word": "श्री"},
        ],
    }
    contact = {
        "first_name": "Patron",
        "birth_date": "03/04/1971",
        "created_at": "03/04/2021",
        "email": "box.office@gmail.com",
        "phone": "020 7946 0958",
        "address1": "3 Kirk Gate",
        "zip": "2518",
    }
    expected = {
        "staged": {"created_at": "2021-04-03 00:00:00"},
        "people": {"first_name": "None", "birth_date": "1971-04-03"},
        "emails": {"email": "box.office@gmail.com", "is_role_inbox": "True"},
        "phones": {"phone": "+442079460958"},
        "addresses": {"street": "kirkgt", "street_name": "kirk", "zip": "2518"},
    }
    hungarian = {"last_name": "Cllr Vasko ifj.", "birth_date": "24 március 1971"}
    indian = {"full_name": "श्री Anil Rao Jnr"}
    tables = normalize(warehouse, {"1": contact, "2": hungarian, "3": indian}, settings)
    read = itemgetter("first_name", "last_name", "suffix", "birth_date")
    assert read(tables["people"]["2"]) == (None, "vasko", "jr", "1971-03-24")
    assert read(tables["people"]["3"]) == ("anil", "rao", "jr", None)
    assert {t: {c: str(tables[t]["1"][c]) for c in row} for t, row in expected.items()} == expected
