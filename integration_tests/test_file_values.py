"""Columns whose headers do not tell are read by their values, or asked about."""

import re
from datetime import date

import pytest

from contact_dedupe.errors import DedupeError
from support.files import Loader, write

YEAR = date.today().year
FIRST = ["Mary", "James", "Ottoline", "Robert", "Linda"]
LAST = ["Quillfeather", "Vantongeren", "Ashgrove", "Pellworth", "Danforth"]
NAMES = [f"{first} {last}" for first, last in zip(FIRST, LAST, strict=True)]
EMAILS = [f"{name.replace(' ', '.').lower()}@example.org" for name in NAMES]
OTHER_EMAILS = [f"box{n}@example.com" for n in range(5)]
PHONES = [f"(617) 555-01{n}0" for n in range(5)]
BARE_PHONES = [f"{area}5550101" for area in (617, 512, 208, 775, 919)]
ZIPS = ["02134", "73301", "83702", "89509", "27701"]
NUMBERS = ["1040", "1007", "1311", "1012", "1523"]


def dates(*ages):
    return [f"{YEAR - age}-03-2{n}" for n, age in enumerate(ages)]


@pytest.fixture
def loader(tmp_path):
    return Loader(tmp_path / "workspace")


@pytest.fixture
def load(loader, tmp_path):
    """From columns by header, to the field that each header is read as."""

    def load(table, **options):
        rows = [list(table), *zip(*table.values(), strict=True)]
        loader.load(write(tmp_path / "crm.csv", rows), **options)
        return dict(re.findall(r'"(.*)" +as (\w+)', loader.output))

    return load


@pytest.mark.parametrize(
    ("header", "values", "field"),
    [
        ("Where can we write?", OTHER_EMAILS, "email"),
        ("Reach", PHONES, "phone"),
        ("Reach", [*PHONES[:3], *OTHER_EMAILS[:2]], "phone"),
        ("Best phone to call", BARE_PHONES, "phone"),
        ("Area", ZIPS, "zip"),
        ("Area", ["SW1A 1AA", "M1 1AE", "B33 8TH", "CR2 6XH", "DN55 1PT"], "zip"),
        ("Where", [f"{n}2 Oak Street" for n in range(1, 6)], "address1"),
        ("When", dates(19, 34, 47, 61, 80), "birth_date"),
        ("When were you born?", dates(7, 8, 9, 10, 11), "birth_date"),
        ("Form", ["Ms", "Mr", "Dr", "Mr.", "Mrs"], "gender"),
        ("Form", ["F", "M", "F", "M", "F"], "gender"),
        ("Status", ["M", "W", "M", "M", "W"], None),
        ("Hired", dates(19, 34, 47, 61, 80), None),
        ("Size", ["M", "M", "M", "M", "L"], None),
        ("Gen", ["Jr.", "", "Sr", "", "III"], "suffix"),
        ("More", ["Apt 3", "", "Unit B", "", ""], "address2"),
        ("Donor No", NUMBERS, "contact_id"),
        ("Vol #", ["1", "2", "3", "4", "5"], "contact_id"),
        ("Ref", NUMBERS, "contact_id"),
        ("#", ["1", "2", "3", "4", "5"], None),
        ("Donor No", ["1", "1", "2", "3", "4"], None),
        ("Order No", BARE_PHONES, None),
        ("Tax ID", [f"123-45-678{n}" for n in range(5)], None),
        ("Fax", PHONES, None),
        ("Emergency contact", PHONES, None),
        ("Salary", ["52000", "61000", "48000", "75000", "39000"], None),
        ("When", dates(0, 1, 2, 3, 4), None),
        ("Member since", dates(19, 34, 47, 56, 60), None),
    ],
)
def test_a_column_is_read_by_its_values(loader, load, header, values, field):
    assert load({header: values, "Name": NAMES}).get(header) == field
    assert ("judging by its values" in loader.output) == bool(field)
    assert "Warning" not in loader.output


@pytest.mark.parametrize(
    ("columns", "fields"),
    [
        ({"Volunteer": NAMES, "Your email": EMAILS}, "full_name email"),
        ({"Who": NAMES, "Team lead": NAMES[::-1], "Post": EMAILS}, "full_name - email"),
        ({"A": LAST, "B": FIRST, "C": EMAILS}, "last_name first_name email"),
        ({"Office": [f"{last} Supply Inc" for last in LAST], "Email": EMAILS}, "- email"),
        ({"Surname": LAST, "Known as": FIRST}, "last_name first_name"),
        ({"Kto": [f"Zbysław {last}" for last in LAST], "Email": EMAILS}, "full_name email"),
    ],
)
def test_names_are_found(load, columns, fields):
    read = load(columns)
    assert [read.get(header, "-") for header in columns] == fields.split()


@pytest.mark.parametrize(
    ("columns", "header", "field"),
    [
        ({"Name": NAMES, "Reach": BARE_PHONES}, "Reach", "phone"),
        ({"Name": NAMES, "When": dates(18, 21, 22, 25, 30)}, "When", "birth_date"),
        ({"Email": OTHER_EMAILS, "Kto": [f"Zbysław {it}" for it in LAST]}, "Kto", "full_name"),
        ({"Kto": LAST, "Email": EMAILS}, "Kto", "first_name"),
        ({"Name": NAMES, "A": EMAILS, "B": OTHER_EMAILS}, "A", "email"),
        ({"Email": OTHER_EMAILS, "A": NAMES, "B": NAMES[::-1]}, "B", "full_name"),
    ],
)
def test_doubt_stops_the_run_with_a_flag_that_ends_it(load, columns, header, field):
    flag = f"crm.csv:{header}={field}"
    with pytest.raises(DedupeError, match=f'may be the {field}. If it is, add --column "{flag}"'):
        load(columns)
    assert load(columns, columns=[flag])[header] == field


@pytest.mark.parametrize(
    ("header", "values"),
    [
        ("Backup", OTHER_EMAILS),
        ("Volunteer", OTHER_EMAILS),
        ("Spouse Email", OTHER_EMAILS),
        ("Remarks", [f"Write to {email} first" for email in OTHER_EMAILS]),
    ],
)
def test_unread_emails_are_named_until_they_are_ignored(loader, load, header, values):
    columns = {"Name": NAMES, "Email": EMAILS, "Login": EMAILS, header: values}
    assert list(load(columns)) == ["Name", "Email"]
    (warning,) = re.findall("Warning.*", loader.output)
    assert f'--column "crm.csv:{header}=email"' in warning
    load(columns, columns=[f"{header}=ignore"])
    assert "Warning" not in loader.output


@pytest.mark.parametrize(
    ("header", "values"), [("Parent email", OTHER_EMAILS), ("User email", OTHER_EMAILS[:1] * 5)]
)
def test_a_parents_or_a_clerks_email_is_not_read_even_as_the_only_one(loader, load, header, values):
    assert load({"Name": NAMES, header: values}) == {"Name": "full_name"}
    assert f'"{header}", with values like "box0@example.com", holds emails' in loader.output


def test_a_missing_name_is_told(loader, load):
    load({"Email": EMAILS, "Seat": NUMBERS})
    assert "Warning: no column is read as a name" in loader.output
    load({"Email": EMAILS, "First Name": FIRST})
    assert "Warning: no column is read as the last_name" in loader.output


def test_a_file_without_a_header_loses_no_row(loader, tmp_path):
    contacts = loader.load(write(tmp_path / "crm.csv", list(zip(NAMES, EMAILS, strict=True))))
    assert sorted(contact["full_name"] for contact in contacts) == sorted(NAMES)
    assert "It has no header" in loader.output


@pytest.mark.parametrize("more", [[], ["(208) 555-0151", "Mobile"]])
def test_a_donor_from_idaho_is_not_the_header(loader, tmp_path, more):
    states = ["MA", "TX", "ID", "NV", "NC"]
    rows = [[name, state, *more] for name, state in zip(NAMES, states, strict=True)]
    header = ["Who", "St", "Reach", "How"][: len(rows[0])]
    assert len(loader.load(write(tmp_path / "crm.csv", [["Spring list"], header, *rows]))) == 5


SALESFORCE = [
    ["All Contacts"],
    ["Copyright (c) 2000-2026 salesforce.com, inc. All rights reserved."],
    ["Generated By:  Robin Tansley  9/14/2026 10:05 AM"],
    ["Harbor Fund"],
]


@pytest.mark.parametrize(
    "footer",
    [
        [],
        [[], [], *SALESFORCE],
        [["Grand Totals (3 records)"], *SALESFORCE],
        [["Total", "", "3"]],
        [["", "Run on:", "Monday"], ["Page 1 of 1"]],
        [["3 records"]],
        [[*line, "", "x"] for line in SALESFORCE],
    ],
)
def test_a_footer_is_left_out_and_a_bare_name_above_it_is_not(loader, tmp_path, footer):
    rows = [["Name", "Email", "Gifts"], ["Ann Lee", "a@x.org", "1"], ["Total", "t@x.org", "2"]]
    contacts = loader.load(write(tmp_path / "crm.csv", [*rows, ["Bob Page", "", ""], *footer]))
    assert {contact["full_name"] for contact in contacts} == {"Ann Lee", "Total", "Bob Page"}
    assert loader.output.count("Left out") == len(list(filter(None, footer)))
    assert "fewer cells" not in loader.output
