"""Input that is wrong stops the build and says why. Input that is only unusual is read."""

from datetime import datetime
from functools import cache

import pytest

STAGING = [
    "--select",
    "stg_dedupe__contacts",
    "stg_dedupe__contact_values",
    "--indirect-selection=empty",
]
CONTACTS = {"table": ["raw", "contacts"]}
ANN = {"contact_id": "7", "first_name": "Ann"}

# The contacts, the further emails, the settings, and what the message must say.
BAD_INPUTS = {
    "missing relation": (
        [ANN],
        None,
        {"contacts": {"table": ["raw", "absent"]}},
        ["absent", "does not exist", "`contacts` setting"],
    ),
    "empty source": ([], None, {}, ["is empty"]),
    "no id column": ([{"id": "7", "email": "a"}], None, {}, ["no contact_id column", "id, email"]),
    "no usable column": (
        [{"contact_id": "7", "vorname": "Ann"}],
        None,
        {},
        ["no usable column", "vorname", "`columns`"],
    ),
    "only empty columns": ([{**ANN, "first_name": " "}], None, {}, ["all absent or empty"]),
    "mapped column missing": (
        [ANN],
        None,
        {"contacts": {**CONTACTS, "columns": {"email": "E-mail"}}},
        ['no column "E-mail"', "first_name"],
    ),
    "mapping back to front": (
        [ANN],
        None,
        {"contacts": {**CONTACTS, "columns": {"vorname": "first_name"}}},
        ["vorname", "our name first"],
    ),
    "null id": ([ANN, {"first_name": "Bo"}], None, {}, ["null or blank", "first_name = 'Bo'"]),
    "blank qualified id": (
        [{"contact_id": " ", "first_name": "Bo", "source": "web"}],
        None,
        {"qualify_ids_by": ["source"]},
        ["null or blank", "first_name = 'Bo'"],
    ),
    "repeated id": (
        [{**ANN, "contact_id": "{{ 7 }}'"}] * 2,
        None,
        {},
        ["repeated contact_id", "qualify_ids_by", "contact_id = '{{ 7 }}''', times = 2"],
    ),
    "qualifier missing from a further input": (
        [{**ANN, "source": "web"}],
        [{"contact_id": "7", "email": "ann@corvane.com"}],
        {"qualify_ids_by": ["source"]},
        ["the emails input", "no source column"],
    ),
    "too many values": (
        [ANN],
        [{"contact_id": "7", "email": f"{n}@corvane.com"} for n in range(3)],
        {"max_values_per_contact": 2},
        ["more than 2", "max_values_per_contact", "contact_id = '7', emails = 3"],
    ),
}


# The other checks look only at column names, in the same way on any engine.
ASKS_THE_ENGINE = [
    "missing relation",
    "empty source",
    "null id",
    "repeated id",
    "too many values",
]


@pytest.fixture(scope="module")
def warehouse_for(new_warehouse):
    """Cases with the same inputs share a warehouse."""
    return cache(lambda engine, has_emails: new_warehouse(engine))


@pytest.mark.parametrize(
    ("engine", "case"),
    [("duckdb", case) for case in BAD_INPUTS] + [("postgres", case) for case in ASKS_THE_ENGINE],
)
def test_bad_input_stops_the_build(warehouse_for, engine, case):
    contacts, emails, settings, phrases = BAD_INPUTS[case]
    warehouse = warehouse_for(engine, bool(emails))
    warehouse.load("contacts", contacts, columns=[] if contacts else list(ANN))
    if emails:
        warehouse.load("emails", emails)
    result = warehouse.build(settings, *STAGING)
    assert not result.success
    message = result.output[result.output.index("contact_dedupe: ") :].splitlines()[0]
    assert [phrase for phrase in phrases if phrase not in message] == [], message


@pytest.mark.parametrize(
    ("settings", "phrase"),
    [
        ({"default_country": "zz"}, "default_country"),
        ({"extra_filler_values": [{"field": "name"}]}, "extra_filler_values"),
        ({"extra_words": [{"list": "titles", "word": "canon"}]}, "Did you mean `title`?"),
        ({"extra_words": [{"list": "month", "word": "április"}]}, 'what "április" `means`'),
    ],
)
def test_a_bad_lookup_setting_stops_the_build(new_warehouse, settings, phrase):
    warehouse = new_warehouse("duckdb")
    warehouse.load("contacts", [ANN])
    result = warehouse.build(settings, "--select", "+int_dedupe__1c_phones")
    assert not result.success
    assert phrase in result.output[result.output.index("contact_dedupe: ") :].splitlines()[0]


def test_columns_of_any_type_and_name_are_read(warehouse):
    warehouse.execute("""
        create table raw.people as select
            cast(7 as double precision) as "Contact_ID", 'Ann' as "Given ""name"" %",
            cast(8585550121 as double precision) as "PHONE", cast(4.5 as real) as address2,
            date '1971-03-24' as birth_date, 2139 as zip, true as keep_priority,
            timestamptz '2021-03-04 23:05:06-05' as created_at, date '2022-01-02' as updated_at
    """)
    contacts = {"table": ["raw", "people"], "columns": {"first_name": 'Given "name" %'}}
    result = warehouse.build({"contacts": contacts}, *STAGING)
    assert result.success, result.output
    [row] = warehouse.rows("select * from stg_dedupe__contacts")
    assert {column: value for column, value in row.items() if value is not None} == {
        "contact_key": 1,
        "contact_id": "7",
        "native_contact_id": "7",
        "first_name": "Ann",
        "phone": "8585550121",
        "birth_date": "1971-03-24",
        "address2": "4.5",
        "zip": "2139",
        "keep_priority": 1,
        "created_at": datetime(2021, 3, 5, 4, 5, 6),
        "updated_at": datetime(2022, 1, 2),
    }


def test_qualified_ids_are_ordered_by_bytes_and_find_their_further_values(warehouse):
    warehouse.load(
        "contacts",
        [
            {"source": "a", "contact_id": "007", "email": "own@corvane.com"},
            {"source": "B", "contact_id": "007"},
        ],
    )
    further = [
        ("a", "al@x.org"),
        ("a", "Zoe@x.org"),
        ("a", "al@x.org"),
        ("B", ""),
        ("c", "c@x.org"),
    ]
    warehouse.load("emails", [{"source": s, "contact_id": "007", "email": e} for s, e in further])
    result = warehouse.build({"qualify_ids_by": ["source"]}, *STAGING)
    assert result.success, result.output
    rows = warehouse.rows("""
        select contact_key, contact_id, native_contact_id, emails.position, emails.email
        from stg_dedupe__contacts join stg_dedupe__contact_values as emails using (contact_key)
        order by 1, 4
    """)
    assert [tuple(row.values()) for row in rows] == [
        (1, "B:007", "007", 0, None),
        (2, "a:007", "007", 0, "own@corvane.com"),
        (2, "a:007", "007", 1, "Zoe@x.org"),
        (2, "a:007", "007", 2, "al@x.org"),
    ]


def test_the_models_compile_before_their_input_exists(warehouse):
    result = warehouse.dbt("compile", *STAGING, settings={"contacts": CONTACTS})
    assert result.success, result.output
