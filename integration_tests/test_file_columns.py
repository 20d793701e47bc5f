"""Which column of a file fills which field."""

import pytest

from contact_dedupe.errors import DedupeError
from contact_dedupe.files.headers import recognise
from support.files import Loader, write

NAMES = "first_name last_name"
SYSTEMS = {
    "EveryAction": (
        "Voter File VANID,FirstName,MiddleName,LastName,Suffix,Address,City,State,Zip5,"
        "PreferredEmail,Preferred Phone,DOB,Sex",
        "contact_id first_name middle_name last_name suffix address1 city state zip email phone "
        "birth_date gender",
    ),
    "ActBlue": (
        "Receipt ID,Donor First Name,Donor Last Name,Donor Addr1,Donor Addr2,Donor City,"
        "Donor State,Donor ZIP,Donor Email,Donor Phone,Reserved,Reserved",
        f"contact_id {NAMES} address1 address2 city state zip email phone carried_0 carried_1",
    ),
    "Action Network": (
        "uuid,first_name,last_name,email,zip_code,can2_user_address,can2_user_city,"
        "can2_state_abbreviated,can2_phone",
        f"contact_id {NAMES} email zip address1 city state phone",
    ),
    "Salesforce": (
        "Id,FirstName,LastName,Email,Phone,MailingStreet,MailingCity,MailingState,"
        "MailingPostalCode,Birthdate,CreatedDate",
        f"contact_id {NAMES} email phone address1 city state zip birth_date created_at",
    ),
    "HubSpot": (
        "Record ID,First Name,Last Name,Email,Phone Number,City,Create Date",
        f"contact_id {NAMES} email phone city created_at",
    ),
    "Mailchimp": ("Email Address,First Name,Last Name,Phone Number", f"email {NAMES} phone"),
    "Eventbrite": (
        "Attendee #,First Name,Surname,Email,Cell Phone,Home Address 1,Home City,Home State,"
        "Home Zip",
        f"contact_id {NAMES} email phone address1 city state zip",
    ),
    "what tells namesakes apart": (
        "First Name,M.I.,Last Name,Street Address,Apt/Unit,Birth Year",
        "first_name middle_name last_name address1 address2 birth_date",
    ),
    "a unit and a year beside better columns": (
        "Name,Address,Address 2,Unit,DOB,Birth Year",
        "full_name address1 address2 carried_0 birth_date carried_1",
    ),
    "a flat in Spanish": ("Nombre,Dirección,Apto", "full_name address1 address2"),
    "a flat in German": ("Name,Straße,Zusatz", "full_name address1 address2"),
    "a flat in Flemish": ("Naam,Straat,Bus", "full_name address1 address2"),
    "the year of a date in parts": ("Name,DOB Month,DOB Year", "full_name carried_0 birth_date"),
    "an address named in part": (
        "Name,Mailing Address,City,Zip",
        "full_name address1 city zip",
    ),
}


@pytest.fixture
def loader(tmp_path):
    return Loader(tmp_path / "workspace")


@pytest.mark.parametrize("system", SYSTEMS)
def test_usual_headers_are_recognised(loader, tmp_path, system):
    headers, fields = SYSTEMS[system]
    row = [f"the {field}" for field in fields.split()]
    (contact,) = loader.load(write(tmp_path / "crm.csv", [headers.split(","), row]))
    assert [contact[field] for field in fields.split()] == row


@pytest.mark.parametrize(
    "header",
    [
        "Spouse Email",
        "Buyer First Name",
        "Emergency Contact Phone",
        "Employer City",
        "Email Opt Out",
        "Phone Type",
        "Account ID",
        "Order #",
        "Event Name",
        "Address 3",
        "Home Street 3",
        "Last Contact",
        "Lead Source",
        "Username",
        "Number of emails",
        "Business Name",
        "Preferred Name",
        "Shipping First Name",
        "Home-Phone-Fax",
        "E-mail Display Name",
        "Postal Code Suffix",
        "CnSpSpBio_First_Name",
        "Telefon Assistent",
        "Nom du conjoint",
        "Type de messagerie",
    ],
)
def test_other_peoples_details_are_not_recognised(header):
    assert recognise(header) is None


@pytest.mark.parametrize(
    ("text", "gender"),
    [("Prefix,Name\nMrs.,John Lee\n", "Mrs."), ("Prefix,Name,Sex\nMrs.,John Lee,F\n", "F")],
)
def test_titles_stand_in_for_a_missing_gender_and_are_carried(loader, tmp_path, text, gender):
    (contact,) = loader.load(write(tmp_path / "crm.csv", text))
    assert (contact["gender"], contact["carried_0"]) == (gender, "Mrs.")


@pytest.mark.parametrize("header", ["Title", "Prefix", "Anrede"])
def test_titles_fill_the_gaps_of_a_gender(loader, tmp_path, header):
    # The title, the salutation, the gender, and what is read.
    rows = [
        ("Mrs.", "", "", "Mrs."),
        ("Dr.", "Mr", "", "Mr"),
        ("Dr.", "", "", None),
        ("Mr.", "", "F", "F"),
        ("Ms", "", "Non-binary", "Non-binary"),
        ("", "", "U", "U"),
        *(("Mr", "", gap, "Mr") for gap in ("U", "Not specified", "N/A", "-", "unbekannt")),
    ]
    table = [["Id", "Name", header, "Salutation", "Gender"]]
    table += [[100 + at, "Jo Lee", *row[:3]] for at, row in enumerate(rows)]
    contacts = loader.load(write(tmp_path / "crm.csv", table))
    assert [it.get("gender") for it in contacts] == [row[3] for row in rows]
    assert [it.get("carried_0", "") for it in contacts] == [row[0] for row in rows]


@pytest.mark.parametrize(
    ("header", "flags"),
    [("Title 2", []), ("Spouse Title", []), ("Title", ["Title=ignore"])],
)
def test_no_gap_is_filled_by_anothers_title_or_an_ignored_one(loader, tmp_path, header, flags):
    text = f"Id,Name,Gender,{header}\n1,Jo Lee,,Mrs.\n2,Al Ray,M,Mr.\n"
    contacts = loader.load(write(tmp_path / "crm.csv", text), columns=flags)
    assert [it.get("gender") for it in contacts] == [None, "M"]


def test_the_first_of_a_couples_titles_is_the_contacts(loader, tmp_path):
    text = "Id,Name,Title 1,Title 2\n1,Jo Lee,Mr.,Mrs.\n2,Al Ray,Dr.,Mr.\n"
    contacts = loader.load(write(tmp_path / "crm.csv", text))
    assert [contact["gender"] for contact in contacts] == ["Mr.", "Dr."]


def test_a_display_name_gives_its_own_missing_suffix_and_nothing_else(loader, tmp_path):
    # The first name, the suffix, the display name, and the suffix that is read.
    rows = [
        ("Tom", "", "Tom Hale Jr", "Jr"),
        ("Tom", "", "Mr. Tom Hale, III, Esq.", "III"),
        ("Tom", "", "Hale Sr., Tom", "Sr"),
        ("Tom", "II", "Tom Hale Jr", "II"),
        ("Tom", "", "Tom & Ann Hale (Acme)", None),
        ("Mary", "", "Mary & Tom Hale Jr", None),
        ("Mary", "", "Mrs. Tom Hale Jr.", None),
        ("", "", "Tom Hale Jr", None),
    ]
    table = [["Id", "Last Name", "Patient Name", "First Name", "Suffix", "Display Name"]]
    table += [[100 + at, "Hale", "Tom Hale IV", *row[:3]] for at, row in enumerate(rows)]
    contacts = loader.load(write(tmp_path / "crm.csv", table))
    assert [it.get("suffix") for it in contacts] == [row[3] for row in rows]
    assert not any("full_name" in contact for contact in contacts)
    assert '"Display Name"  for a missing suffix' in loader.output
    assert 'kept in the results: "Patient Name"\n' in loader.output + "\n"


def test_titles_replace_a_gender_if_the_user_says_so(loader, tmp_path):
    path = write(tmp_path / "crm.csv", "Id,Title,Name,Gender\n1,Mrs.,Jo Lee,\n2,Mr.,Jo Lee,M\n")
    by_titles = loader.load(path, columns=["Title=gender"])
    assert [contact["gender"] for contact in by_titles] == ["Mrs.", "Mr."]


def test_several_emails_phones_and_addresses(loader, tmp_path):
    path = write(
        tmp_path / "crm.csv",
        "Id,Name,Work Email,Email,Email 2,Phone,MobilePhone,Work Street,Work Zip,Home Street\n"
        "1,Ann,w@x.org,m@x.org; n@x.org,2@x.org,,555,1 Mill Rd,02134,2 Oak St\n"
        "2,Bob,,,,777,,,,\n",
    )
    ann, _ = loader.load(path)
    assert (ann["email"], ann["phone"], ann["address1"]) == ("m@x.org", "555", "2 Oak St")
    assert "zip" not in ann
    emails = loader.query("select email from files.emails where contact_id = '1'")
    assert {row["email"] for row in emails} == {"w@x.org", "m@x.org", "n@x.org", "2@x.org"}
    assert loader.query("from files.phones") == [{"contact_id": "1", "phone": "555"}]
    assert loader.query("select contact_id, address1, zip from files.addresses") == [
        {"contact_id": "1", "address1": "1 Mill Rd", "zip": "02134"}
    ]
    assert list(loader.settings_for_dbt()) == ["contacts", "emails", "phones", "addresses"]

    loader.load(write(path, "Id,Name\n1,Ann\n"))
    assert list(loader.settings_for_dbt()) == ["contacts"]


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize(
    ("field", "main", "further"),
    [
        ("phone", "Phone", "Mobile"),
        ("phone", "Telefon", "Handynummer"),
        ("phone", "Home Phone", "Cell Phone"),
        ("phone", "Home Phone", "Home Phone 2"),
        ("email", "Personal Email", "Alternate Email"),
        ("email", "Primary Email", "Email"),
        ("address1", "Mailing Street", "Billing Street"),
        ("address1", "Billing Street", "Shipping Street"),
    ],
)
def test_the_main_value_is_the_same_in_any_order(loader, tmp_path, field, main, further, step):
    rows = [["Name", main, further][::step], ["Ann Lee", "main", "further"][::step]]
    (contact,) = loader.load(write(tmp_path / "crm.csv", rows))
    assert contact[field] == "main"


def test_the_reading_is_printed(loader, tmp_path):
    loader.load(write(tmp_path / "crm.csv", "Surname,Diet,,\nLee,vegan,x,\n"))
    lines = [" ".join(line.split()) for line in loader.output.splitlines()]
    assert '"Surname" as last_name' in lines
    assert 'Ignored in matching, and kept in the results: "Diet", "Column 3"' in lines


def test_rival_columns_stop_the_run_until_one_is_chosen(loader, tmp_path):
    path = write(tmp_path / "crm.csv", "Id,Last Name,Surname\n1,Lee,Ray\n")
    with pytest.raises(DedupeError, match=r'ambiguous.*last_name.*"Last Name".*"Surname".*#3='):
        loader.load(path)
    assert loader.load(path, columns=["crm.csv:#3=ignore"])[0]["last_name"] == "Lee"
    assert loader.load(path, columns=["SURNAME=last_name"])[0]["last_name"] == "Ray"


@pytest.mark.parametrize("row", ["1,Lee,Lee", "1,,Lee"])
def test_an_equal_or_empty_rival_is_no_ambiguity(loader, tmp_path, row):
    path = write(tmp_path / "crm.csv", f"Id,Last Name,Surname\n{row}\n")
    assert loader.load(path)[0]["last_name"] == "Lee"


def test_a_repeated_receipt_is_no_id(loader, tmp_path):
    contacts = loader.load(write(tmp_path / "gifts.csv", "Receipt ID,Name\nAB1,Ann\nAB1,Ann\n"))
    assert len({contact["contact_id"] for contact in contacts}) == 2
    assert [contact["carried_0"] for contact in contacts] == ["AB1", "AB1"]


def test_options_apply_to_all_files_or_to_one(loader, tmp_path):
    one = write(tmp_path / "one.csv", "Nr,Wer,Wo,Source\n1,Ann,Ulm,web\n2,Cy,Ulm,\n")
    two = write(tmp_path / "two.csv", "Nr,Wer,Wo,Source\n1,Bob,Hof,web\n")
    ann, cy, bob = loader.load(
        one,
        two,
        columns=["two.csv:Wer=last_name", "Wer=first_name", "Nr=contact_id", "one:Wo=home.city"],
        sources=["two.csv:O'Neil's {{ gala }}"],
    )
    assert (ann["first_name"], ann["city"], ann["source"]) == ("Ann", "Ulm", "web")
    assert cy["source"] == "one"
    assert (bob["last_name"], bob.get("city")) == ("Bob", None)
    assert bob["source"] == "O'Neil's {{ gala }}"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"columns": ["Name=frist_name"]}, "Did you mean first_name"),
        ({"columns": ["Nmae=first_name"]}, 'no column "Nmae"'),
        ({"columns": ["other.csv:Name=first_name"]}, 'no column "other.csv:Name"'),
        ({"columns": ["Name"]}, "write it like"),
        ({"columns": ["Name=work.last_name"]}, "only one last_name"),
        ({"date_orders": ["dmy"]}, "day-first or month-first"),
        ({"settings": {"qualify_ids_by": "source"}}, "qualify_ids_by must be"),
        ({"settings": {"qualify_ids_by": ["tenant_id"]}}, "no such column"),
    ],
)
def test_wrong_options_are_named(loader, tmp_path, options, cause):
    with pytest.raises(DedupeError, match=cause):
        loader.load(write(tmp_path / "crm.csv", "Id,Name\n1,Ann\n"), **options)


def test_a_parents_name_beside_a_students_is_asked_about(loader, tmp_path):
    text = "Student First Name,Student Last Name,Contact Name\nAmy,Hale,Jo Hale\nBen,Hale,Jo Hale"
    path = write(tmp_path / "crm.csv", text)
    with pytest.raises(DedupeError, match=r"name different people.*Contact Name=ignore"):
        loader.load(path)
    students = loader.load(path, columns=["Contact Name=ignore"])
    assert sorted(row["first_name"] for row in students) == ["Amy", "Ben"]


@pytest.mark.parametrize(
    "header", ["Nombre,Dirección,Piso,Puerta", "Nominativo,Indirizzo,Interno,Scala"]
)
def test_a_unit_in_two_columns_is_joined(loader, tmp_path, header):
    (contact,) = loader.load(write(tmp_path / "crm.csv", f"{header}\nAna Ruiz,Roma 4,3,B"))
    assert contact["address2"] == "3 B"
