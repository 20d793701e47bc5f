"""Planned records for golden records, own columns, households and the mailing list."""

from support.match_cases import (
    CROWD,
    ELSEWHERE,
    EMAIL,
    HOME,
    NEW,
    OLD,
    OTHER_EMAIL,
    PHONE,
    both,
    differing,
)

UNNAMED = {"first_name": None, "last_name": None}


def full(name, **more):
    return UNNAMED | {"full_name": name, **more}


def person(name, *details):
    first_name, last_name = name.rsplit(" ", 1)
    record = {"first_name": first_name, "last_name": last_name}
    for detail in details:
        record |= detail
    return record


def named(first, middle, last, suffix=None):
    return {"first_name": first, "middle_name": middle, "last_name": last, "suffix": suffix}


def placed(address1, city, state, zip, country=None):
    return {"address1": address1, "city": city, "state": state, "zip": zip, "country": country}


SURE = EMAIL | PHONE | HOME
# case: one person's records, and what their golden record holds
GOLDEN = {
    "initial": (both(SURE, NEW | {"first_name": "O"}, OLD), named("Ottoline", None, "Vasko")),
    "short_form": (
        [person("Bill Vasko", SURE, NEW), person("William Vasko", SURE, OLD)],
        named("William", None, "Vasko"),
    ),
    "middle_name": (
        both(SURE, NEW | {"middle_name": "M"}, OLD | {"middle_name": "Maud"}),
        named("Ottoline", "Maud", "Vasko"),
    ),
    "new_last_name": (
        [SURE | NEW, SURE | OLD | full("Ottoline Maud Lindqvist")],
        named("Ottoline", None, "Vasko") | {"full_name": None},
    ),
    "same_street": (
        [EMAIL | NEW | {"address1": HOME["address1"]}, EMAIL | OLD | HOME | {"address2": "Apt 9"}],
        {"address2": "Apt 9", "zip": HOME["zip"]},
    ),
    "whole_date": (
        both(SURE, NEW | {"birth_date": "1971"}, OLD | {"birth_date": "24 March 1971"}),
        {"birth_date": "24 March 1971"},
    ),
    **{
        f"full_name{number}": ([full(name)], named(*parts))
        for number, (name, parts) in enumerate(
            {
                "Dr. Renée E. O’Brien, Jr.": ("Renée", "E.", "O’Brien", "Jr."),
                "VAN DER BERG, Ludwig": ("Ludwig", None, "VAN DER BERG"),
                "Johnson,John": ("John", None, "Johnson"),
                "María de la Luz  Paz": ("María", "de la Luz", "Paz"),
                "Chen Wei Ling": ("Wei Ling", None, "Chen"),
                "Иванов Иван Сергеевич": ("Иван", "Сергеевич", "Иванов"),
                "山田太郎": ("太郎", None, "山田"),
                "Ana and Luis Ortega": (None, None, None),
            }.items()
        )
    },
    **{
        f"one_line{number}": ([{"address1": line}], placed(*parts))
        for number, (line, parts) in enumerate(
            {
                "12 Boston Rd, Apt 4, Boston, MA 02139-1187": (
                    *("12 Boston Rd, Apt 4", "Boston", "MA", "02139-1187"),
                ),
                "9 Elm St\nSaint Louis, Missouri 63101": (
                    *("9 Elm St", "Saint Louis", "Missouri", "63101"),
                ),
                "9 Elm St": ("9 Elm St", None, None, None),
            }.items()
        )
    },
}

OWN_COLUMNS = {
    "Paid": "sum",
    "first_gift": "min",
    "largest_gift": "max",
    "is_member": "any",
    "has_signed": "all",
    "tier": "newest",
    "notes": "ignore",
}
GIVER = [
    EMAIL
    | OLD
    | {"Paid": "20", "first_gift": "3/1/2019", "largest_gift": "$1,200", "diet": "Vegan"},
    EMAIL | NEW | {"Paid": "20", "first_gift": "12/5/2018", "largest_gift": "900", "tier": "Gold"},
    EMAIL | OLD | {"Paid": "$1,000.55", "is_member": "Y", "has_signed": "yes", "tier": "Silver"},
    EMAIL | OLD | {"Paid": "(5)", "is_member": "N", "has_signed": "no", "diet": "Vegan"},
    EMAIL
    | {"diet": "No nuts", "notes": "Met at the fair", "source": "shop", "organization": "Quay"},
    EMAIL | OLD | {"organization": "Harbor Fund"},
]

STREET = {"address1": HOME["address1"]}
FLAT = {"address2": "Apt 4"}
NO_MAIL = {"DoNotMail": "Y"}
HARBOR = {"organization": "Harbor Fund"}
STRANGERS = [person(name, HOME) for name in ("Ana Ortega", "Tom Hale", "Eva Lind")]
# case: the records, their households, and the addressee and greeting of each letter
HOUSEHOLDS = {
    "couple_at_home": (
        [
            person("LUIS ORTEGA", HOME),
            person("ana b. ortega", HOME, EMAIL),
            full("Ana Ortega") | EMAIL,
        ],
        [[1, 2, 3]],
        [("Ana and Luis Ortega", "Dear Ana and Luis")],
    ),
    "family_of_three": (
        [person(f"{name} O'BRIEN-HALL", HOME) for name in ("Sean", "Niamh", "Aoife")],
        [[1, 2, 3]],
        [("Aoife, Niamh and Sean O'Brien-Hall", "Dear Aoife, Niamh and Sean")],
    ),
    "greek_capitals": (
        [person("ΝΙΚΟΣ ΠΑΠΑΣ", HOME)],
        [[1]],
        [("Νικος Παπας", "Dear Νικος")],
    ),
    "flatmates": (STRANGERS[:2], [[1, 2]], [("Tom Hale and Ana Ortega", "Dear Tom and Ana")]),
    "couples_record": (
        [person("Ana & Luis Ortega", HOME), person("Luis Ortega", HOME)],
        [[1, 2]],
        [("Ana & Luis Ortega", "Dear Ana & Luis")],
    ),
    "no_name": ([UNNAMED | HOME], [[1]], [("Current Resident", "Dear friend")]),
    "no_street": ([person("Ana Ortega", PHONE), person("Luis Ortega", PHONE)], [[1], [2]], []),
    "unit_left_off": (
        [person("Ana Ortega", HOME, FLAT), person("Luis Ortega", HOME)],
        [[1, 2]],
        None,
    ),
    "two_flats": (
        [person("Ana Ortega", HOME, FLAT), person("Luis Ortega", HOME, {"address2": "Apt 9"})],
        [[1], [2]],
        None,
    ),
    "street_slip": (
        [person("Ana Ortega", HOME), person("Luis Ortega", HOME, {"address1": "418 Junipr Dr"})],
        [[1, 2]],
        None,
    ),
    "flatmates_slip": (
        [
            STRANGERS[1] | {"address1": "418 Juinper Dr"},
            STRANGERS[0],
            STRANGERS[2] | {"address1": "420 Juniper Dr"},
        ],
        [[1, 2], [3]],
        None,
    ),
    **{
        f"like_streets{number}": (
            [record | {"address1": line} for record, line in zip(STRANGERS, lines, strict=False)],
            [[at + 1] for at in range(len(lines))],
            None,
        )
        for number, lines in enumerate(
            [
                ("418 Juniper St", "418 Juniper Ct"),
                ("418 NE Juniper Dr", "418 NW Juniper Dr"),
                ("418 Juniper Dr N", "418 Juniper Dr S"),
                ("418 Juniper Dr NE", "418 Juniper Dr SE"),
                ("418 Avenue A", "418 Avenue B"),
                ("418 114th St", "418 115th St"),
                ("418 Hill Rd", "418 Mill Rd"),
            ]
        )
    },
    **{
        f"namesakes_streets{number}": (
            [
                person("Ana Ortega", HOME, {"address1": one}),
                person("Luis Ortega", HOME, {"address1": other}),
            ],
            [[1], [2]],
            None,
        )
        for number, (one, other) in enumerate(
            [("12 Main St", "12 Maple Ave"), ("12 W 14th St", "12 W 110th St")]
        )
    },
    "two_known_streets": (
        [
            person("Ana Ortega", HOME, {"address1": "418 Carter Dr"}),
            person("Tom Hale", HOME, {"address1": "418 Carver Dr"}),
            person("Eva Lind", HOME, {"address1": "7 Carter Dr"}),
            person("Ivo Pike", HOME, {"address1": "9 Carver Dr"}),
        ],
        [[1], [2], [3], [4]],
        None,
    ),
    "zip_left_off": ([STRANGERS[1] | {"zip": None}, STRANGERS[0]], [[1, 2]], None),
    "place_left_off": (
        [person("Luis Ortega", STREET, FLAT), STRANGERS[0], person("Tom Hale", STREET)],
        [[1, 2], [3]],
        [("Ana and Luis Ortega", "Dear Ana and Luis")],
    ),
    "street_of_two_towns": (
        [
            person("Luis Ortega", STREET),
            STRANGERS[0] | {"first_name": "Eva"},
            person("Eva Ortega", ELSEWHERE, STREET),
        ],
        [[1], [2], [3]],
        [("Eva Ortega", "Dear Eva")] * 2,
    ),
    "building": ([*STRANGERS, person("Luis Ortega", HOME)], [[1, 4], [2], [3]], None),
    "one_landline": (
        [STRANGERS[0] | PHONE, STRANGERS[1] | PHONE, STRANGERS[2]],
        [[1, 2], [3]],
        None,
    ),
    "office": ([record | HARBOR | PHONE for record in STRANGERS[:2]], [[1], [2]], None),
    "shelter": (
        [HOME | name for name in CROWD[:11]] + [person("Tom Hale", HOME), person("Eva Hale", HOME)],
        [[number] for number in range(1, 14)],
        None,
    ),
    "moved_out": (
        [
            person("Ana Ortega", EMAIL, HOME, OLD),
            person("Ana Ortega", EMAIL, ELSEWHERE, NEW),
            STRANGERS[1],
        ],
        [[1, 2], [3]],
        None,
    ),
    "lived_there_before": ([STRANGERS[0] | OLD, STRANGERS[1] | NEW], [[1], [2]], None),
    "one_opted_out": (
        [
            person("Ana Ortega", HOME, EMAIL, {"DoNotMail": "N"}),
            person("Ana Ortega", EMAIL, NO_MAIL),
            person("Luis Ortega", HOME, {"DoNotMail": "no"}),
            person("Ana & Luis Ortega", HOME, OTHER_EMAIL),
        ],
        [[1, 2, 3, 4]],
        [("Luis Ortega", "Dear Luis")],
    ),
    "no_consent": ([HOME | {"opt_in": "false"}], [[1]], []),
    "unsubscribed": ([HOME | {"status": "Unsubscribed"}], [[1]], []),
    "withdrawn": ([HOME | {"opt_in": "Withdrawn"}], [[1]], []),
    "died_in_2021": ([HOME | {"status": "Deceased 2021"}], [[1]], []),
    "no_opt_out": (
        [HOME | {"DoNotMail": "N/A", "Spouse Deceased": "Yes", "opt_in": "2024-05-01"}],
        [[1]],
        [("Ottoline Vasko", "Dear Ottoline")],
    ),
    "widow": (
        [HOME, HOME | full("Estate of Casper Vasko")],
        [[1, 2]],
        [("Ottoline Vasko", "Dear Ottoline")],
    ),
    **{
        f"status{number}": ([HOME | {"status": status}], [[1]], [])
        for number, status in enumerate(
            [
                *("Opted-out", "Don't mail", "Deceased 3 Mar 2023", "Deceased - per son"),
                *("Lapsed; DNC", "Donor, Unsubscribed", "Do not mail, per son", "Décédée"),
            ]
        )
    },
    "no_status": ([HOME | {"status": "Dead Sea tour"}], [[1]], None),
    "no_appeals": ([HOME | {"Do not mail for appeals": "Y"}], [[1]], []),
    "remark_for_a_street": (
        [EMAIL | HOME | OLD, EMAIL | HOME | NEW | {"address1": "Deceased"}],
        [[1, 2]],
        [],
    ),
    "own_estate": (
        [HOME, person("Casper Vasko", HOME), HOME | full("Estate of Casper Vasko")],
        [[1, 2, 3]],
        [("Ottoline Vasko", "Dear Ottoline")],
    ),
    **{
        f"estate_spelt_otherwise{number}": (
            [HOME | full(name), HOME | full(f"Estate of {spelt}")],
            [[1, 2]],
            [],
        )
        for number, (name, spelt) in enumerate(
            [
                ("Jose Garcia", "José García"),
                ("Ji Ho Kim", "Ji Ho Kim"),
                ("Jean Luc Roy", "Jean-Luc Roy"),
                ("Dr. Walter Crane", "Walter Crane"),
                ("Sean O’Brien", "Sean O'Brien"),
            ]
        )
    },
    "widower_of_a_like_name": (
        [person("Eric Crane", HOME), HOME | full("Estate of Erica Crane")],
        [[1, 2]],
        [("Eric Crane", "Dear Eric")],
    ),
    "family_opted_out_in_its_name": (
        [person("Ana Ortega", HOME), HOME | full("Ortega Family (do not mail)")],
        [[1, 2]],
        [],
    ),
    "couple_opted_out_in_a_building": (
        [*STRANGERS, HOME | full("Ana Ortega & Tom Hale") | NO_MAIL],
        [[1, 4], [2], [3]],
        [("Eva Lind", "Dear Eva")],
    ),
    "couple_opted_out_by_email": (
        [person("Luis Ortega", HOME, EMAIL), full("Ana and Luis Ortega") | EMAIL | NO_MAIL],
        [[1], [2]],
        [],
    ),
    "one_of_a_couple_opted_out_by_email": (
        [full("Ana & Luis Ortega") | HOME | EMAIL, person("Luis Ortega", EMAIL, NO_MAIL)],
        [[1], [2]],
        [],
    ),
    "opt_out_is_no_copy": (
        [HOME | EMAIL, UNNAMED | EMAIL, UNNAMED | EMAIL | NO_MAIL],
        [[1], [2], [3]],
        [],
    ),
    "question_on_an_opt_out_waits": (
        [UNNAMED | EMAIL | PHONE, UNNAMED | EMAIL | NO_MAIL, HOME | EMAIL],
        [[1], [2], [3]],
        [],
    ),
    "couple_opted_out": (
        [
            person("Ana Ortega", HOME, EMAIL),
            person("Luis Ortega", HOME),
            full("Ana and Luis Ortega") | HOME | EMAIL | NO_MAIL,
        ],
        [[1, 2, 3]],
        [],
    ),
    "may_have_opted_out": ([HOME | EMAIL, UNNAMED | EMAIL | NO_MAIL], [[1], [2]], []),
    "spouse_opted_out": (
        [HOME | EMAIL | PHONE, person("Casper Vasko", HOME, EMAIL, PHONE, NO_MAIL)],
        [[1, 2]],
        [("Ottoline Vasko", "Dear Ottoline")],
    ),
    "asides": (
        [HOME | {"first_name": 'Dr. Robert "Bob"', "last_name": "PIKE III (DONOR)"}],
        [[1]],
        [("Robert Pike III", "Dear Robert")],
    ),
    "firm": ([HOME | full("ACME LLC")], [[1]], [("Acme LLC", "Dear friend")]),
    "no_town": ([{"address1": "418 Juniper Dr"}], [[1]], []),
    "died_in_a_remark": ([HOME | {"last_name": "Vasko (died 2021)"}], [[1]], []),
    "died": ([HOME | {"last_name": "Vasko (deceased)"}], [[1]], []),
}

IDENTIFIERS = {"Member No": "for", "voter_id": "both"}
# case: the records, their merge groups, and why the first two are only asked about
WITH_OWN_IDS = {
    "one_number": (differing("member_no", "00417", "417.0", {}), [[1, 2]], None),
    "new_number": (differing("member_no", "417", "418"), [[1, 2]], None),
    "number_and_typo": (
        both({"member_no": "M-17"}, {"first_name": "Ottolnie"}),
        [],
        "first_name_typo",
    ),
    "number_and_one_unit": (
        both(HOME | {"member_no": "417"}, {"address2": "Apt 4"}),
        [[1, 2]],
        None,
    ),
    "number_and_namesake_email": (
        differing(
            "email", "ottoline.vasko@gmail.com", "ottolinevasko@gmail.com", {"member_no": "417"}
        ),
        [[1, 2]],
        None,
    ),
    "number_and_one_suffix": (both({"member_no": "417"}, {"suffix": "Jr"}), [], "one_sided_suffix"),
    "family_number": (both({"member_no": "417"}, {"first_name": "Casper"}), [], None),
    "own_rule": (both({"voter_id": "9001"}, {"first_name": "Casper"}), [[1, 2]], None),
    "no_number": (both({"member_no": "Pending 2024", "zip": "45402"}, PHONE), [], None),
    "stand_in": ([PHONE | {"member_no": "99999"}, EMAIL | {"member_no": "99999"}], [], None),
    "next_voter": (differing("voter_id", "9001", "9002"), [], "different_own_voter_id"),
    "one_voter_many_times": (
        [
            *differing("voter_id", "9002", "9001", EMAIL | PHONE),
            *[EMAIL | {"voter_id": "9001"}] * 10,
        ],
        [list(range(2, 13))],
        "different_own_voter_id",
    ),
    "number_of_many_names": (
        [name | {"member_no": "417"} for name in (PHONE, EMAIL, *CROWD[:10])],
        [],
        None,
    ),
    # No blocking key pairs the first with the last.
    "between_names_never_compared": (
        [
            EMAIL | {"first_name": "Christopher"},
            EMAIL | {"first_name": "Chris", "voter_id": "9001"},
            {"first_name": "Christina", "voter_id": "9001"},
        ],
        [],
        "fits_two_people",
    ),
    "between_voters": (
        [*differing("voter_id", "9001", "9002"), EMAIL],
        [],
        "different_own_voter_id",
    ),
}

CASES = {
    **{
        case: planned[0]
        for table in (GOLDEN, HOUSEHOLDS, WITH_OWN_IDS)
        for case, planned in table.items()
    },
    "giver": GIVER,
    "hungarian_opt_out": [HOME | {"status": "Leiratkozás"}],
    "lone_giver": [{"Paid": "7.25"}],
}
