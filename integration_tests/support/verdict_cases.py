"""Records, what happens to them between two builds, and what the second should make of it."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta

from support.match_cases import (
    BORN,
    BORN_EARLIER,
    ELSEWHERE,
    EMAIL,
    HOME,
    JUNIOR,
    OTHER_EMAIL,
    OTHER_PHONE,
    PASSPORT,
    PHONE,
    both,
)

GONE = None


@dataclass
class Case:
    """Records go by their numbers, from 1. `questions` gives each open pair's status."""

    records: list
    words: list = field(default_factory=list)
    merges: list = field(default_factory=list)
    changes: dict = field(default_factory=dict)
    groups: list = field(default_factory=list)
    questions: dict = field(default_factory=dict)
    # Rows that are added on top, and so take the first numbers.
    on_top: list = field(default_factory=list)

    @property
    def later_records(self):
        records = dict(enumerate([*self.on_top, *self.records], 1))
        for number, change in self.changes.items():
            records[number] = GONE if change is GONE else (records.get(number) or {}) | change
        return [records.get(number) for number in range(1, max(records) + 1)]


def said(decision, a=1, b=2, *, by="first", settles=False, keeps=None, chooses=None):
    word = {"decision": decision, "a": a, "b": b, "by": by}
    return word | {"settles": settles, "keeps": keeps, "chooses": chooses or {}}


def merged(duplicate, survivor, status="merged", **logged):
    return duplicate, survivor, {"status": status, **logged}


INITIAL = {"first_name": "O"}
MEDIUM = both(PHONE, {}, INITIAL)
MEDIUM_TRIO = [*MEDIUM, PHONE | {"first_name": "Ottolnie"}]
# No two are spelt alike, so no high rule fires on any of their ten pairs.
FIVE_OF_ONE = [
    PHONE | BORN | HOME | {"last_name": name}
    for name in ("Vasko", "Vaskoe", "Vaskov", "Vaskow", "Vaskos")
]
HIGH = [EMAIL, EMAIL]
HIGH_TRIO = [EMAIL] * 3
CLASHING_TRIO = [EMAIL | BORN, EMAIL | BORN, EMAIL | BORN_EARLIER]
SAME, DIFFERENT, UNCLEAR = said("same"), said("different"), said("unclear")
DISPUTE = [SAME, said("different", by="second")]
ONE = [[1, 2]]

WORDS = {
    "unanswered": Case(MEDIUM, questions={(1, 2): "open"}),
    "same": Case(MEDIUM, [SAME], groups=ONE),
    "same_from_the_other_end": Case(MEDIUM, [said("same", 2, 1)], groups=ONE),
    "same_without_a_match": Case(
        [{}, {"first_name": "Casper", "last_name": "Abara"}], [SAME], groups=ONE
    ),
    "same_across_tenants": Case([EMAIL, EMAIL | {"tenant_id": "abroad"}], [SAME]),
    "different": Case(MEDIUM, [DIFFERENT]),
    "different_beats_a_rule": Case(HIGH, [DIFFERENT]),
    "unclear_beats_a_rule": Case(HIGH, [UNCLEAR], questions={(1, 2): "unclear"}),
    "latest_is_same": Case(MEDIUM, [DIFFERENT, UNCLEAR, said("same", 2, 1)], groups=ONE),
    "latest_is_different": Case(HIGH, [SAME, said("different", 2, 1)]),
    "same_withdrawn": Case(MEDIUM, [SAME, said("withdrawn")], questions={(1, 2): "open"}),
    "different_withdrawn": Case(HIGH, [DIFFERENT, said("withdrawn")], groups=ONE),
    "two_agree": Case(MEDIUM, [SAME, said("same", by="second")], groups=ONE),
    "two_disagree": Case(HIGH, DISPUTE, questions={(1, 2): "disputed"}),
    "no_majority_rule": Case(
        HIGH, [*DISPUTE, said("same", by="third")], questions={(1, 2): "disputed"}
    ),
    "unclear_outlasts_a_same": Case(
        MEDIUM, [UNCLEAR, said("same", by="second")], questions={(1, 2): "unclear"}
    ),
    "settled_as_same": Case(MEDIUM, [*DISPUTE, said("same", by="third", settles=True)], groups=ONE),
    "settled_as_different": Case(HIGH, [*DISPUTE, said("different", by="third", settles=True)]),
    "settlement_disputed": Case(
        MEDIUM,
        [said("same", settles=True), said("different", by="second")],
        questions={(1, 2): "disputed"},
    ),
    "settlement_withdrawn": Case(
        MEDIUM,
        [*DISPUTE, said("same", by="third", settles=True), said("withdrawn", by="third")],
        questions={(1, 2): "disputed"},
    ),
    "same_overrules_a_clash": Case(both(EMAIL, BORN, BORN_EARLIER), [SAME], groups=ONE),
    "same_overrules_one_clash_only": Case(
        CLASHING_TRIO,
        [SAME, said("same", 1, 3)],
        questions={(1, 2): "contradicted", (1, 3): "contradicted", (2, 3): "open"},
    ),
    # No one has said that the two who are called Chris are one.
    "sames_on_other_pairs_overrule_no_clash": Case(
        [
            EMAIL | {"first_name": "Christopher"},
            EMAIL | HOME | {"first_name": "Chris"},
            HOME | PHONE | {"first_name": "Chris"},
            PHONE | {"first_name": "Christina"},
        ],
        [SAME, said("same", 3, 4)],
        groups=[[1, 2], [3, 4]],
        questions={(2, 3): "open"},
    ),
    "every_clash_overruled": Case(
        CLASHING_TRIO, [said("same", 1, 3), said("same", 2, 3)], groups=[[1, 2, 3]]
    ),
}

REOPENED = {(1, 2): "reopened"}
ASKED = {(1, 2): "open"}
CHANGES = {
    "new_first_name": Case(
        MEDIUM, [SAME], changes={2: {"first_name": "Oscar"}}, questions=REOPENED
    ),
    "new_last_name": Case(MEDIUM, [SAME], changes={1: {"last_name": "Abara"}}, questions=REOPENED),
    "new_suffix": Case(MEDIUM, [SAME], changes={2: JUNIOR}, questions=REOPENED),
    "new_birth_date": Case(
        both(EMAIL | BORN), [SAME], changes={2: BORN_EARLIER}, questions=REOPENED
    ),
    "new_second_middle_name": Case(
        both(PHONE | {"middle_name": "Maud"}, {}, INITIAL),
        [SAME],
        changes={1: {"middle_name": "Maud Thea"}},
        questions=REOPENED,
    ),
    "now_a_couple": Case(
        MEDIUM, [SAME], changes={1: {"first_name": "Ottoline & Casper"}}, questions=REOPENED
    ),
    "new_passport": Case(MEDIUM, [SAME], changes={1: PASSPORT}, groups=ONE),
    "new_passports_that_clash": Case(
        MEDIUM, [SAME], changes={1: PASSPORT, 2: {"national_id": "Z90035518"}}, questions=ASKED
    ),
    "new_genders_that_clash": Case(
        MEDIUM, [SAME], changes={1: {"gender": "F"}, 2: {"gender": "M"}}, questions=ASKED
    ),
    "new_spelling": Case(MEDIUM, [SAME], changes={1: {"last_name": " VASKÓ"}}, groups=ONE),
    "new_phone": Case(both(PHONE, HOME, INITIAL), [SAME], changes={1: OTHER_PHONE}, groups=ONE),
    "new_home": Case(both(PHONE, HOME, INITIAL), [SAME], changes={1: ELSEWHERE}, groups=ONE),
    "bare_name_could_be_anyone": Case(
        [{}, PHONE | INITIAL], [SAME], changes={1: EMAIL}, questions=REOPENED
    ),
    "nothing_but_the_name_is_left": Case(
        MEDIUM, [SAME], changes={1: OTHER_PHONE}, questions=REOPENED
    ),
    "namesake_of_another_town": Case(
        [{"city": "Boston"}, PHONE], [SAME], changes={1: {"city": "Austin"}}, questions=REOPENED
    ),
    "different_holds_a_stranger_until_asked": Case(
        [EMAIL, PHONE], [DIFFERENT], changes={2: EMAIL | {"phone": None}}, questions=REOPENED
    ),
    "different_stays_when_a_copy_is_edited": Case(HIGH, [DIFFERENT], changes={1: PHONE}),
    "different_stays": Case(MEDIUM, [DIFFERENT], changes={2: {"first_name": "Ottoline"}}),
    "one_is_deleted": Case(MEDIUM, [SAME], changes={2: GONE}),
}

NEWCOMER = {"first_name": "Abel", "last_name": "Abara"}
# Namesakes of one household, whom a rule would merge.
ELDER, YOUNGER = (HOME | {"email": f"{name}@corvane.com"} for name in ("wren", "tern"))
SHIFTED_IDS = {
    "same_is_not_about_a_namesake": Case(
        [EMAIL, PHONE],
        [SAME],
        on_top=[ELSEWHERE | OTHER_EMAIL],
        questions=dict.fromkeys([(1, 3), (2, 3)], "open"),
    ),
    "same_is_not_about_a_namesake_at_home": Case(
        [PHONE, ELDER], [SAME], changes={2: YOUNGER, 3: ELDER}, groups=[[2, 3]], questions=REOPENED
    ),
    "different_follows": Case([ELDER, YOUNGER], [DIFFERENT], on_top=[NEWCOMER]),
    "different_follows_copies": Case(HIGH, [DIFFERENT], on_top=[NEWCOMER], questions=REOPENED),
    "different_leaves_other_people_alone": Case(
        [ELDER, YOUNGER], [DIFFERENT], on_top=[NEWCOMER | EMAIL] * 2, groups=ONE
    ),
    "different_follows_an_edited_record": Case(
        [ELDER, YOUNGER],
        [DIFFERENT],
        changes={3: PHONE},
        on_top=[NEWCOMER],
        questions={(2, 3): "reopened"},
    ),
    **{
        f"different_follows_a_new_{name}": Case(
            [ELDER, before],
            [DIFFERENT],
            changes={3: change},
            on_top=[NEWCOMER],
            questions={(2, 3): "reopened"},
        )
        for name, before, change in [
            ("email", YOUNGER, OTHER_EMAIL),
            ("birth_date", YOUNGER, BORN),
            ("middle_name", HOME, {"middle_name": "M"}),
            ("home", ELSEWHERE, HOME),
        ]
    },
    "unclear_follows": Case(
        [ELDER, YOUNGER], [UNCLEAR], on_top=[NEWCOMER], questions={(2, 3): "unclear"}
    ),
    "withdrawn_does_not_follow": Case(
        [ELDER, YOUNGER], [DIFFERENT, said("withdrawn")], on_top=[NEWCOMER], groups=[[2, 3]]
    ),
    "overruled_does_not_follow": Case(
        [ELDER, YOUNGER],
        [DIFFERENT, said("same", by="second", settles=True)],
        on_top=[NEWCOMER],
        groups=[[2, 3]],
    ),
}

TRANSITIVITY = {
    "same_and_same": Case(MEDIUM_TRIO, [SAME, said("same", 2, 3)], groups=[[1, 2, 3]]),
    "same_and_different": Case(MEDIUM_TRIO, [SAME, said("different", 2, 3)], groups=ONE),
    "rule_and_different": Case([PHONE | EMAIL, *MEDIUM], [said("different", 2, 3)], groups=ONE),
    "different_twice": Case(
        MEDIUM_TRIO, [DIFFERENT, said("different", 2, 3)], questions={(1, 3): "open"}
    ),
    "contradiction": Case(
        MEDIUM_TRIO,
        [SAME, said("same", 2, 3), said("different", 1, 3)],
        questions={(1, 2): "contradicted", (2, 3): "contradicted"},
    ),
    "copy_of_both": Case(HIGH_TRIO, [DIFFERENT], questions={(1, 3): "open", (2, 3): "open"}),
    "reviewer_picks_a_side": Case(HIGH_TRIO, [DIFFERENT, said("same", 2, 3)], groups=[[2, 3]]),
    "unclear_through_a_third": Case(
        [EMAIL, PHONE, EMAIL | PHONE],
        [UNCLEAR],
        questions={(1, 2): "unclear", (1, 3): "open", (2, 3): "open"},
    ),
}

# As the merge command logs it: with the fingerprints of the records of these numbers.
AS_BUILT = {"duplicate_fingerprint": 2, "survivor_fingerprint": 1}
FULLER = [PHONE | BORN, *MEDIUM]
SAME_WITH_THIRD = said("same", 2, 3)
OSCAR = {"first_name": "Oscar"}
HEIR_ASKED = {(1, 3): "reopened"}
INHERITANCE = {
    "inherits_different": Case(HIGH_TRIO, [said("different", 2, 3)], [merged(2, 1)], {2: GONE}),
    "inherits_through_two_merges": Case(
        [EMAIL] * 4, [said("different", 3, 4)], [merged(3, 2), merged(2, 1)], {2: GONE, 3: GONE}
    ),
    "both_ends_inherit": Case([EMAIL] * 4, [said("different", 3, 4)], [merged(3, 1), merged(4, 2)]),
    "inherits_same": Case(
        [PHONE, *MEDIUM], [said("same", 2, 3)], [merged(2, 1)], {2: GONE}, groups=[[1, 3]]
    ),
    "inherits_same_by_the_log": Case(
        FULLER, [SAME_WITH_THIRD], [merged(2, 1, **AS_BUILT)], {2: GONE}, groups=[[1, 3]]
    ),
    "inherits_same_by_a_lingering_row": Case(
        FULLER, [SAME_WITH_THIRD], [merged(2, 1)], groups=[[1, 3]]
    ),
    "absorbed_without_a_trace": Case(
        FULLER, [SAME_WITH_THIRD], [merged(2, 1)], {2: GONE}, questions=HEIR_ASKED
    ),
    "renamed_then_absorbed": Case(
        [PHONE | OSCAR, *MEDIUM],
        [SAME_WITH_THIRD],
        [merged(2, 1)],
        {2: OSCAR},
        questions=HEIR_ASKED,
    ),
    "renamed_then_absorbed_and_logged": Case(
        [PHONE | OSCAR, *MEDIUM],
        [SAME_WITH_THIRD],
        [merged(2, 1, duplicate_fingerprint=1, survivor_fingerprint=1)],
        {2: GONE},
        questions=HEIR_ASKED,
    ),
    "heir_is_renamed": Case(
        FULLER,
        [SAME_WITH_THIRD],
        [merged(2, 1, **AS_BUILT)],
        {1: OSCAR, 2: GONE},
        questions=HEIR_ASKED,
    ),
    "heir_of_a_lingering_row_is_renamed": Case(
        FULLER, [SAME_WITH_THIRD], [merged(2, 1)], {1: OSCAR}, questions=HEIR_ASKED
    ),
    "same_overrules_no_inherited_clash": Case(
        [PHONE, PHONE | INITIAL | BORN, PHONE | BORN_EARLIER],
        [SAME],
        [merged(3, 1)],
        questions=ASKED,
    ),
    "inherits_a_dispute": Case(
        HIGH_TRIO,
        [said("different", 2, 3), said("same", 1, 3)],
        [merged(2, 1)],
        questions={(1, 3): "disputed"},
    ),
    "inherits_unclear": Case(
        [PHONE | EMAIL, EMAIL, EMAIL],
        [said("unclear", 2, 3)],
        [merged(2, 1)],
        {2: GONE},
        questions={(1, 3): "unclear"},
    ),
    "inherits_both_sides_of_a_dispute": Case(
        [PHONE | EMAIL | BORN, EMAIL, EMAIL],
        [said("same", 2, 3), said("different", 2, 3, by="second")],
        [merged(2, 1)],
        {2: GONE},
        questions={(1, 3): "disputed"},
    ),
    "inherits_a_logged_suffix": Case(
        [HOME, HOME | JUNIOR],
        merges=[merged(2, 1, duplicate_suffix="jr")],
        changes={2: GONE, 3: HOME},
        questions={(1, 3): "open"},
    ),
    "inherits_a_logged_birth_date": Case(
        [EMAIL, EMAIL | BORN],
        merges=[merged(2, 1, duplicate_birth_date=BORN["birth_date"])],
        changes={2: GONE, 3: EMAIL | BORN_EARLIER},
        questions={(1, 3): "open"},
    ),
    "inherits_from_a_lingering_row": Case(
        [EMAIL, EMAIL | BORN],
        merges=[merged(2, 1)],
        changes={3: EMAIL | BORN_EARLIER},
        questions={(1, 3): "open"},
    ),
    "inherited_same_overrules_no_clash": Case(
        [PHONE | BORN, PHONE, PHONE | INITIAL | BORN_EARLIER],
        [said("same", 2, 3)],
        [merged(2, 1)],
        questions={(1, 3): "open"},
    ),
    "inheriting_reopens_nothing": Case([*MEDIUM, PHONE | BORN], [SAME], [merged(3, 1)], groups=ONE),
    "unfinished_merges": Case(
        HIGH,
        merges=[merged(2, 1, status) for status in ("intent", "failed", "refused")],
        groups=ONE,
    ),
}

PRIORITY = [PHONE | {"keep_priority": 5}, PHONE | INITIAL]
# case: what happens, and who survives
SURVIVORS = {
    "no_choice": (Case(PRIORITY, [SAME]), 1),
    "choice": (Case(PRIORITY, [said("same", keeps=2)]), 2),
    "later_choice": (
        Case(PRIORITY, [said("same", keeps=1), said("same", by="second", keeps=2)]),
        2,
    ),
    "choice_taken_back": (Case(PRIORITY, [said("same", keeps=2), SAME]), 1),
    "chain_of_choices": (
        Case(MEDIUM_TRIO, [said("same", 2, 3, keeps=3), said("same", keeps=2)]),
        3,
    ),
}

OTHER = OTHER_EMAIL | {"first_name": "Casper", "last_name": "Abara"}
OTTOLINE = EMAIL | {"first_name": "Ottoline", "last_name": "Vasko"}
# case: what happens, and the number of the record that gives each record's cluster its id
CLUSTER_IDS = {
    "unchanged": (Case([*HIGH, OTHER]), {1: 1, 2: 1, 3: 3}),
    "lower_id_joins": (Case([GONE, *HIGH], changes={1: EMAIL}), {1: 2, 2: 2, 3: 2}),
    "lower_id_joins_one": (Case([GONE, EMAIL], changes={1: EMAIL}), {1: 2, 2: 2}),
    "giver_is_deleted": (Case(HIGH_TRIO, changes={1: GONE}), {2: 1, 3: 1}),
    "giver_is_merged_away": (Case(HIGH, merges=[merged(1, 2)]), {2: 1}),
    "larger_keeps_it_on_a_join": (
        Case([OTHER, OTHER, *HIGH_TRIO], changes={1: OTTOLINE, 2: OTTOLINE}),
        dict.fromkeys(range(1, 6), 3),
    ),
    "member_leaves": (Case(HIGH_TRIO, changes={2: OTHER}), {1: 1, 2: 2, 3: 1}),
    "even_split": (Case([EMAIL] * 4, changes={1: OTHER, 4: OTHER}), {1: 1, 2: 2, 3: 2, 4: 1}),
    "split_by_a_reviewer": (Case(HIGH, [DIFFERENT]), {1: 1, 2: 2}),
}

# What matching cannot use, beside what it can.
AS_TYPED = {
    "gender": "Non-binary", "organization": "Retired", "phone": "736-2291", "suffix": "PhD",
    "email": "none@none.com",
}  # fmt: skip
USABLE = PHONE | EMAIL | JUNIOR | {"gender": "M", "organization": "Corvane", "keep_priority": 5}

OUTCOMES = WORDS | CHANGES | SHIFTED_IDS | TRANSITIVITY | INHERITANCE
CASES = {
    **OUTCOMES,
    **{case: planned[0] for case, planned in (SURVIVORS | CLUSTER_IDS).items()},
    "giver_leaves": Case(HIGH_TRIO, changes={1: OTHER}),
    # The digests of the first two begin with the same byte.
    "passports": Case([{"national_id": n} for n in ("481726359", "481726560", "481726360")]),
    "chosen_values": Case([USABLE, AS_TYPED], [said("same", chooses=dict.fromkeys(AS_TYPED, 2))]),
    "one_question": Case(MEDIUM_TRIO, [SAME]),
    "five_of_one": Case(FIVE_OF_ONE),
    "first_of_five_is_another": Case(FIVE_OF_ONE, [said("different", 1, n) for n in range(2, 6)]),
    "one_cluster": Case(both(EMAIL | PHONE | BORN | HOME, {}, INITIAL)),
}


def decisions(fingerprints, cases=CASES):
    return [
        {
            "decision_id": f"{name}/{minute}",
            "contact_id_a": f"{name}-{word['a']}",
            "contact_id_b": f"{name}-{word['b']}",
            "fingerprint_a": fingerprints[f"{name}-{word['a']}"],
            "fingerprint_b": fingerprints[f"{name}-{word['b']}"],
            "decision": word["decision"],
            "reviewer": word["by"],
            "decided_at": datetime(2024, 5, 6) + timedelta(minutes=minute),
            "is_settlement": word["settles"],
            "survivor_contact_id": word["keeps"] and f"{name}-{word['keeps']}",
        }
        for name, case in cases.items()
        # Stored latest first, so that only their times can order them.
        for minute, word in reversed(list(enumerate(case.words)))
    ]


def choices(cases=CASES):
    return [
        {"decision_id": f"{name}/{minute}", "field": field, "contact_id": f"{name}-{number}"}
        for name, case in cases.items()
        for minute, word in enumerate(case.words)
        for field, number in word["chooses"].items()
    ]


def logged_merge(name, duplicate, survivor, logged):
    return {
        "duplicate_contact_id": f"{name}-{duplicate}",
        "survivor_contact_id": f"{name}-{survivor}",
        **logged,
    }


def logged_merges(fingerprints, cases=CASES):
    return [
        logged_merge(name, duplicate, survivor, logged)
        | {column: fingerprints[f"{name}-{logged[column]}"] for column in AS_BUILT.keys() & logged}
        for name, case in cases.items()
        for duplicate, survivor, logged in case.merges
    ]
