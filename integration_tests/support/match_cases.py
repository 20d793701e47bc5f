"""Planned records and what should become of them. All are Ottoline Vasko unless they say not."""

from itertools import product

from support.self_check import examples

EMAIL = {"email": "kestrel@corvane.com"}
OTHER_EMAIL = {"email": "dunlin@tellwick.com"}
PHONE = {"phone": "312-740-2110"}
OTHER_PHONE = {"phone": "415-862-3391"}
BORN = {"birth_date": "1971-03-24"}
BORN_EARLIER = {"birth_date": "1944-10-09"}
HOME = {"address1": "418 Juniper Dr", "city": "Dayton", "zip": "45402"}
ELSEWHERE = {"address1": "77 Alder Ct", "city": "Salem", "zip": "97301"}
PASSPORT = {"national_id": "K48172635"}
JUNIOR = {"suffix": "Jr"}
NEW_YEAR = {"birth_date": "1980-01-01"}


def both(shared, a=None, b=None):
    return [shared | (a or {}), shared | (b or {})]


def differing(field, a, b, shared=EMAIL):
    return both(shared, {field: a}, {field: b})


def named(*names):
    """Records with one phone, each of a "first/last" or a full name."""
    return [
        PHONE | dict(zip(["first_name", "last_name"], name.split("/"), strict=True))
        if "/" in name
        else PHONE | {"first_name": None, "last_name": None, "full_name": name}
        for name in names
    ]


PAIRS = {
    kind: {
        name: (both(case.get("both", {}), *case.get("each", [])), case.get("reason"))
        for name, case in cases.items()
    }
    for kind, cases in examples("pairs").items()
}
# case: the two records, and the rules that fire, or why they are held
HIGH = PAIRS["high"] | {
    "further_phone": ([PHONE, OTHER_PHONE], "same_name_and_phone"),
    "further_address": ([HOME, ELSEWHERE], "same_name_and_address"),
}
MEDIUM, HELD = PAIRS["medium"], PAIRS["held"]
UNMATCHED = {name: records for name, (records, _) in PAIRS["unmatched"].items()}
FURTHER_PHONES = [{"contact_id": "further_phone-2", **PHONE}]
FURTHER_ADDRESSES = [{"contact_id": "further_address-2", **HOME}]

# case: the records, the merge groups, and the held reason of some of the links
THIRD_RECORDS = {
    "between_birth_dates": (
        [PHONE | BORN, PHONE | BORN_EARLIER, PHONE],
        [],
        {(1, 3): "fits_two_people", (2, 3): "fits_two_people"},
    ),
    "between_middle_names": (
        [EMAIL | {"middle_name": name} for name in ("Maud", "Mabel", "M")],
        [],
        {(1, 3): "fits_two_people", (2, 3): "fits_two_people"},
    ),
    "between_birth_years": (
        [PHONE | {"birth_date": "1944"}, PHONE | {"birth_date": "1971"}, PHONE],
        [],
        {(1, 3): "fits_two_people", (2, 3): "fits_two_people"},
    ),
    "between_birthdays": (
        [PHONE | {"birth_date": "--02-14"}, PHONE | BORN, PHONE],
        [],
        {(1, 3): "fits_two_people", (2, 3): "fits_two_people"},
    ),
    "birthday_between_years": (
        [PHONE | {"birth_date": date} for date in ("1944-03-24", "1971-03-24", "--03-24")],
        [],
        {(1, 3): "fits_two_people", (2, 3): "fits_two_people"},
    ),
    "between_genders": (
        [PHONE | {"gender": "f"}, PHONE | {"gender": "m"}, PHONE],
        [],
        {(1, 3): "fits_two_people", (2, 3): "fits_two_people"},
    ),
    "between_units": (
        [HOME | {"address2": "Apt 4"}, HOME | {"address2": "Apt 9"}, HOME],
        [],
        {(1, 3): "one_sided_unit", (2, 3): "one_sided_unit"},
    ),
    "between_units_by_phone_and_email": (
        [HOME | PHONE | {"address2": "Apt 4"}, HOME | EMAIL | {"address2": "Apt 9"}, PHONE | EMAIL],
        [],
        {(1, 3): "fits_two_people", (2, 3): "fits_two_people"},
    ),
    "between_units_of_a_junior": (
        [
            HOME | PHONE | JUNIOR | PASSPORT | {"address2": "Apt 4"},
            HOME | EMAIL | BORN | {"address2": "Apt 9"},
            PHONE | PASSPORT | BORN,
        ],
        [],
        {(1, 3): "fits_two_people", (2, 3): "fits_two_people"},
    ),
    "junior_near_by_a_nickname": (
        [
            HOME | JUNIOR | {"first_name": "Tom"},
            *both(HOME | {"first_name": "Thomas"}, EMAIL, PHONE),
        ],
        [],
        {(2, 3): "namesake_with_suffix"},
    ),
    "between_units_with_a_stand_in_date": (
        [
            HOME | PHONE | NEW_YEAR | {"address2": "Apt 4"},
            HOME | EMAIL | NEW_YEAR | {"address2": "Apt 9"},
            PHONE | EMAIL,
        ],
        [],
        {(1, 3): "fits_two_people", (2, 3): "fits_two_people"},
    ),
    **{
        f"remark_in_one_{field}": (
            [EMAIL, EMAIL | PHONE, EMAIL | {field: remark}],
            [[1, 2]],
            {(1, 3): "different_opt_outs"},
        )
        for field, remark in {"last_name": "Vasko (deceased)", "address2": "DO NOT MAIL"}.items()
    },
    "each_side_merges": (
        [*both(PHONE | BORN, EMAIL), *both(PHONE | BORN_EARLIER, OTHER_EMAIL), PHONE],
        [[1, 2], [3, 4]],
        {(1, 5): "fits_two_people", (3, 5): "fits_two_people"},
    ),
    "copies_on_each_side": (
        [*both(PHONE | BORN), *both(PHONE | BORN_EARLIER), *both(PHONE)],
        [[1, 2], [3, 4]],
        {(5, 6): "fits_two_people"},
    ),
    # The first differs from the others only in what normalising drops, and so is no copy of them.
    "copies_beside_an_alias": (
        [{"email": f"ottoline{dot}vasko@gmail.com"} for dot in (".", "", "")],
        [[2, 3]],
        {(1, 2): "namesake_email"},
    ),
    "two_records_between": (
        [BORN | EMAIL, EMAIL | PHONE, PHONE | HOME, HOME | BORN_EARLIER],
        [],
        {(1, 2): "fits_two_people", (3, 4): "fits_two_people"},
    ),
    "junior_near": (
        [HOME | JUNIOR, HOME | EMAIL, HOME | PHONE],
        [],
        {(1, 2): "one_sided_suffix", (2, 3): "namesake_with_suffix"},
    ),
    "between_a_couples_names": (
        [
            HOME | {"first_name": name, "email": "chris.vasko@corvane.com"}
            for name in ("Christopher", "Christina", "Chris")
        ],
        [],
        {},
    ),
    # 2 is the son, by his birth date. 3 shares only what his father would share too.
    "junior_by_way_of_a_phone": (
        [JUNIOR | BORN | PHONE, BORN | PHONE, PHONE],
        [[1, 2]],
        {(1, 3): "one_sided_suffix"},
    ),
    "junior_by_way_of_an_inbox": (
        [JUNIOR | BORN | EMAIL, BORN | EMAIL, EMAIL],
        [[1, 2]],
        {(1, 3): "one_sided_suffix"},
    ),
}

MARY = {"first_name": "Mary", "last_name": "Jones"}
# case: records of which the first two are two people, though much alike
TWO_PEOPLE = {
    "namesakes_of_two_cities": differing("city", "Boston", "Reno", MARY),
    "half_a_name": named("Wei/Chen", "Wei Ling/Chen"),
    "longer_syllable": named("Ji Ho/Park", "Ji Hoon/Park"),
    "other_syllable": named("Chen Wei Ling", "Chen Wei Ming"),
    "spouses_in_two_scripts": named("Иван/Петров", "Olga/Petrova"),
    "capitals_that_are_names": named("Mendez Ruiz, YARITZA", "Mendez Ruiz, XIMENA"),
    "initials_after_a_comma": named("Garcia Lopez, J.M.", "Garcia Lopez, A.R."),
    "an_estate": named("Nachlass Erna Vogel", "Erna/Vogel"),
    "twins": differing("first_name", "Tobias", "Henrik", HOME | BORN),
    "twins_named_alike": differing("first_name", "Camilla", "Camillo", HOME | BORN),
    "bridged_by_an_initial": [
        HOME | PHONE | EMAIL | BORN | {"first_name": "John"},
        HOME | PHONE | {"first_name": "Jane"},
        HOME | PHONE | EMAIL | {"first_name": "J"},
    ],
    "bridged_by_a_nickname": [
        HOME | PHONE | {"first_name": name} for name in ("Christopher", "Christina", "Chris")
    ],
}
# case: the two records, and a field with its level
LEVELS = {
    "invalid_date": (differing("birth_date", "1958-04-56", "1958-04-26"), "birth_date", "typo"),
    "invalid_day_first": (differing("birth_date", "2/31/1958", "1958-02-21"), "birth_date", "typo"),
    "letter_in_a_date": (differing("birth_date", "19q8-04-26", "1958-04-26"), "birth_date", "typo"),
    "equal_invalid_dates": (both(EMAIL | {"birth_date": "1958-02-31"}), "birth_date", "typo"),
    "filler_dates": (both(EMAIL | {"birth_date": "9999-99-99"}), "birth_date", None),
    "same_birthday": (differing("birth_date", "24.03.", "1971-03-24"), "birth_date", "partial"),
    "two_birthdays": (differing("birth_date", "--02-14", "--09-30"), "birth_date", "different"),
    "birthday_or_year": (differing("birth_date", "--03-24", "1971"), "birth_date", None),
    "other_extension": (
        differing("phone", "312-740-2110 x214", "312-740-2110 x215"),
        "phone",
        "different",
    ),
    "foreign_phone": (both(EMAIL | {"phone": "08 2135 0397"}), "phone", "unverified"),
    "local_phone": (differing("phone", "740-2110", "312-740-2110"), "phone", "unverified"),
    "foreign_phone_typo": (differing("phone", "03 5558 3194", "03 5568 3194"), "phone", "typo"),
    "letter_in_a_phone": (differing("phone", "312-740-21l0", "312-740-2110"), "phone", "typo"),
    "filler_phones": (both(EMAIL | {"phone": "111-1111"}), "phone", None),
    "digit_in_a_name": (differing("first_name", "Ott0line", "Ottoline"), "first_name", "typo"),
    "garbled_name": (
        differing("last_name", "Vasko", "Wasgo", EMAIL | PHONE),
        "last_name_spelling",
        "half_alike",
    ),
    "initial_with_a_username": (
        [PHONE | {"first_name": "O", "email": "ottoline.v@aol.com"}, PHONE],
        "name_in_username",
        "present",
    ),
    "year_in_a_username": (
        [PHONE | {"email": "wren71@aol.com"}, PHONE | BORN],
        "birth_year",
        "same",
    ),
}


def juniors(homes):
    """So many homes where a man's name occurs with and without its suffix."""
    return [
        HOME | {"first_name": "Casper", "address1": f"{number} Mill St", "suffix": suffix}
        for number in range(1, homes + 1)
        for suffix in ("Jr", None)
    ]


TOBIAS = {"first_name": "Tobias"}
# Three women show that Ottoline is a woman's name.
WOMEN = [{"last_name": name, "gender": "f"} for name in ("Lindqvist", "Eckhardt", "Souza")]
# case: two records, and whether they merge in a list where sons take their fathers' names
NAMESAKES = {
    "man_at_home": (both(TOBIAS | HOME), False),
    "man_with_a_stand_in_date": (both(TOBIAS | HOME | NEW_YEAR), False),
    "man_with_a_phone": (both(TOBIAS | HOME | PHONE), False),
    "man_with_a_family_inbox": (both(TOBIAS | {"email": "thevaskos@aol.com"}), False),
    "man_with_a_womans_name": (both(HOME, {"gender": "m"}), False),
    "man_with_an_email": (both(TOBIAS | HOME | EMAIL), True),
    "man_with_his_initial": (both(TOBIAS | {"email": "tvasko@aol.com"}), True),
    "man_with_a_birth_date": (both(TOBIAS | HOME | BORN), True),
    "man_with_a_passport": (both(TOBIAS | HOME | PASSPORT), True),
    "man_with_a_suffix": (both(TOBIAS | HOME | JUNIOR), True),
    "woman_by_her_name": (both(HOME), True),
    "woman_by_her_gender": (both(HOME | {"first_name": "Tamsin"}, {"gender": "f"}), True),
}

CROWD = [
    {"first_name": first, "last_name": start + end}
    for (start, end), first in zip(
        product(
            ["Quil", "Vant", "Brosk", "Hadd", "Zemm", "Orlu", "Pask", "Tulv", "Wend", "Yarr"],
            ["feather", "ongeren", "awick", "imore", "uzzi", "enbach"],
        ),
        ["Alaric", "Beatrix", "Cosimo", "Delphine", "Evander"] * 12,
        strict=True,
    )
]
SHAREABLE = {"email": EMAIL, "phone": PHONE, "address": HOME, "national_id": PASSPORT}


def sharing(value, names):
    """Ottoline twice, and enough others that so many names hold the value."""
    return [*both(value, {"nationality": "HU"}), *(value | other for other in CROWD[: names - 1])]


CROWDS = {
    **{f"ten_{name}": sharing(value, 10) for name, value in SHAREABLE.items()},
    **{f"eleven_{name}": sharing(value, 11) for name, value in SHAREABLE.items()},
    "default_birth_date": sharing(BORN, 11),
    "newborns": [
        *sharing(BORN, 11),
        *({"birth_date": "1971-03-25"} | other for other in CROWD[11:24]),
    ],
    "crowd_without_its_zip": [
        *both(HOME | {"zip": None}, {"nationality": "HU"}),
        *(HOME | other for other in CROWD[:11]),
    ],
    "crowd_half_without_its_zip": [
        *both(HOME, {"nationality": "HU"}),
        *(HOME | other | ({"zip": None} if at % 2 else {}) for at, other in enumerate(CROWD[:12])),
    ],
    "flats_of_a_crowded_house": [
        HOME | PHONE | {"address2": "Apt 4"},
        HOME | EMAIL | {"address2": "Apt 9"},
        PHONE | EMAIL,
        *(HOME | other | {"address2": "Apt 4"} for other in CROWD[:11]),
    ],
    "no_copy_by_a_default_date": [
        HOME | BORN,
        HOME,
        HOME | BORN_EARLIER,
        *(BORN | other for other in CROWD[:11]),
    ],
    "misspellings": [
        *both(PHONE, {"nationality": "HU"}),
        *(PHONE | {"first_name": f"Ottolin{letter}"} for letter in "bcdfghjklmnp"),
    ],
    "desks": [
        *both({"phone": "312-740-2110 x100"}, {"nationality": "HU"}),
        PHONE,
        *({"phone": f"312-740-2110 x{n}"} | other for n, other in enumerate(CROWD[:12], 1)),
    ],
    "copies": [EMAIL | PHONE] * 300,
    "tower": [
        *both(HOME | {"address2": "Apt 100"}, EMAIL),
        *(HOME | other | {"address2": f"Apt {n}"} for n, other in enumerate(CROWD, 1)),
    ],
    "switchboard": [PHONE | {"email": f"desk{n}@branch{n}.org"} for n in range(60)],
}

OLD = {"created_at": "2015-01-01", "updated_at": "2016-01-01"}
NEW = {"created_at": "2020-01-01", "updated_at": "2021-01-01"}
# case: the records, and the survivor under `newest` and under `oldest`
SURVIVORS = {
    "by_date": ([OLD, NEW, {}], 2, 1),
    "by_update": ([NEW, OLD | {"updated_at": "2023-01-01"}], 2, 2),
    "by_priority": ([OLD, NEW | {"keep_priority": 9}, {"keep_priority": 10}], 3, 3),
    "by_id": ([{}, {}, {}], 1, 1),
}

GAPS = [
    EMAIL | NEW | {"first_name": "OTTOLINE", "phone": "000-000-0000", "zip": "97301"},
    EMAIL | OLD | PHONE | BORN | {"address1": "418 Juniper Dr", "zip": "45402"},
    EMAIL | OTHER_PHONE | {"organization": "Harbor Fund"},
]

CASES = {
    **{
        case: planned[0]
        for table in (HIGH, MEDIUM, HELD, THIRD_RECORDS, LEVELS)
        for case, planned in table.items()
    },
    **UNMATCHED,
    **TWO_PEOPLE,
    **CROWDS,
    **{case: [*pair, *juniors(3), *WOMEN] for case, (pair, _) in NAMESAKES.items()},
    "too_few_juniors": [*both(TOBIAS | HOME), *juniors(2)],
    **{case: [EMAIL | row for row in planned[0]] for case, planned in SURVIVORS.items()},
    "gaps": GAPS,
    "year_in_a_gap": [EMAIL | NEW | {"birth_date": "1604-03-24"}, EMAIL | OLD | BORN],
    "tenants": [EMAIL | PHONE | {"tenant_id": tenant} for tenant in ("north", "North", None)],
}
