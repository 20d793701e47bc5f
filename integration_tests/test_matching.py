"""Rules, vetoes, blocks and groups, on three builds for each engine."""

from collections import defaultdict
from decimal import Decimal
from types import SimpleNamespace

import pytest

from contact_dedupe.review.reasons import HOLDS
from support import clean_list_cases, graphs
from support import match_cases as cases
from support.explanations import compared_pairs, explained
from support.results import (
    ENGINES,
    WITHOUT_SEEDS,
    Results,
    case_rows,
    load_shuffled,
    number_of,
)
from support.self_check import seed
from tools.warehouses.harness import insert

HARD_CASES = seed("hard_cases")
EXPECTED = seed("hard_cases_expected")
STRANGERS = ("blank-1", "dirty-1")
HARD_PAIRS = [*((row["contact_id_a"], row["contact_id_b"]) for row in EXPECTED), STRANGERS]
LARGE_GROUPS = [("copies-1",), ("copies-2", "copies-3"), ("chain-1", "chain-999")]
FIELD_CASES = [
    row | {"tenant_id": "field", "contact_id": f"field_{row['contact_id']}"}
    for row in seed("field_cases")
]

PLAIN_GRAPHS = {
    "chain": graphs.path(1000),
    "shuffled_chain": graphs.path(300, shuffled=True),
    "triangle": graphs.path(3, closed=True),
    "cycle": graphs.path(101, shuffled=True, closed=True),
    **{f"random{seed}": graphs.random_graph(seed, 80, 30 + 15 * seed) for seed in range(5)},
}
CLASHING_GRAPHS = {
    **{f"clashing{seed}": graphs.random_graph(seed, 10, 8, conflicts=2) for seed in range(40)},
    "clashing_chain": graphs.path(60)._replace(middle_names={1: "Maud", 9: "Thea"}),
}
GRAPHS = PLAIN_GRAPHS | CLASHING_GRAPHS

# The decisions would else train the weights again, on chains of a thousand namesakes.
FIRST_WEIGHTS = {"weights_version": 1}
CONFIGURED = FIRST_WEIGHTS | {
    "rules": {
        "first_initial": "off",
        "same_name_and_birth_date": "medium",
        "nickname": {"tier": "high", "shares": "email"},
        "same_voter": {"tier": "high", "last_name": "exact", "shares": "own_voter_id"},
        "same_passport": {"tier": "high", "last_name": "exact", "shares": "national_id"},
    },
    # Without these keys, only the address can bring the residents of the tower together.
    "blocking_keys": dict.fromkeys(["name", "last_name_and_area", "first_name_and_area"], False),
    "max_contacts_for_wide_keys": 1,
    "survivor": "oldest",
    "own_columns": clean_list_cases.OWN_COLUMNS,
    "identifiers": clean_list_cases.IDENTIFIERS,
    "best_values": {"organization": ["Shop's", "shop"]},
    "extra_words": [{"list": "opt_out", "word": "leiratkozás"}],
    "mailing_words": {"and": "y", "dear": "Queridos"},
}
CASES = cases.CASES | clean_list_cases.CASES
# Before the last build: a chain of two merges, whose first contact has left the input since.
MERGED = [("giver-4", "giver-2"), ("triangle-1", "giver-4")]


def tell_story(warehouse):
    load_shuffled(warehouse, "contacts", HARD_CASES)
    warehouse.load("emails", [], ["contact_id", "email"])
    warehouse.load("phones", [], ["contact_id", "phone"])
    warehouse.load("addresses", [], ["contact_id", "address1"])
    hard = Results(warehouse, warehouse.build(unit_tests=True))
    hard.explained = explained(warehouse, hard.manifest, [*HARD_PAIRS, ("chain-4",), ("junior-3",)])
    hard.compared = compared_pairs(warehouse, hard.manifest)

    graph_cases = {case: graphs.records(graph) for case, graph in GRAPHS.items()}
    emails = [row for case, graph in GRAPHS.items() for row in graphs.emails(case, graph)]
    load_shuffled(warehouse, "contacts", FIELD_CASES + case_rows(CASES | graph_cases))
    load_shuffled(warehouse, "emails", emails)
    warehouse.load("phones", cases.FURTHER_PHONES)
    warehouse.load("addresses", cases.FURTHER_ADDRESSES)
    verdict = {"decision": "different", "reviewer": "first"}
    decisions = [
        {"contact_id_a": f"{case}-{a}", "contact_id_b": f"{case}-{b}", **verdict}
        for case, graph in GRAPHS.items()
        for a, b in graph.called_different
    ]
    insert(warehouse, "review_decisions", decisions)
    default = Results(warehouse, warehouse.build(FIRST_WEIGHTS, *WITHOUT_SEEDS))
    default.explained = explained(warehouse, default.manifest, LARGE_GROUPS)

    load_shuffled(warehouse, "contacts", case_rows(CASES))
    merges = [
        {"duplicate_contact_id": a, "survivor_contact_id": b, "status": "merged"} for a, b in MERGED
    ]
    insert(warehouse, "merge_log", merges)
    warehouse.load("emails", [], ["contact_id", "email"])
    configured = Results(warehouse, warehouse.build(CONFIGURED, *WITHOUT_SEEDS))
    return SimpleNamespace(hard=hard, default=default, configured=configured)


def tiers(results, case):
    """The rules that fired on the case's pairs, in each of the two tiers."""
    return tuple(
        results.by_numbers(case, f"{tier}_confidence_matches", "rules")
        for tier in ("high", "medium")
    )


def held(results, case):
    return results.by_numbers(case, "medium_confidence_matches", "held_reason")


def each_expectation(file):
    rows = seed(f"{file}_expected")
    return pytest.mark.parametrize(
        "expected", rows, ids="{0[contact_id_a]}:{0[contact_id_b]}".format
    )


def has_outcome(results, expected, prefix=""):
    pair = prefix + expected["contact_id_a"], prefix + expected["contact_id_b"]
    merged, asked = results.merges(*pair), pair in results.questions
    return {
        "merge": merged,
        "review": asked and not merged,
        "found": merged or asked,
        "no_merge": not merged,
        "apart": not merged and not results.clusters(*pair),
    }[expected["expect"]]


@each_expectation("hard_cases")
def test_hard_case(story, expected):
    assert has_outcome(story.hard, expected), expected["why"]


@each_expectation("field_cases")
def test_field_case(story, expected):
    assert has_outcome(story.default, expected, "field_"), expected["why"]


def test_the_unit_tests_ran(story):
    manifest = story.hard.manifest
    assert [name for name in manifest.disabled if name.startswith("unit_test.")] == []
    assert story.hard.output.count("START unit_test") == len(manifest.unit_tests) > 0


def test_a_tiny_file_trains_weights_that_tell_relatives_from_duplicates(story):
    assert {row["weights_version"] for row in story.hard.tables["match_weights"]} == {1}
    for case in ("nickname", "typo"):
        assert story.hard.scores[f"{case}-1", f"{case}-2"]["match_probability"] > 0.5
    for case in ("spouses", "inbox", "role"):
        # A pair that is not plausible has no row.
        score = story.hard.scores.get((f"{case}-1", f"{case}-2"))
        assert score is None or score["match_probability"] < 0.5


@pytest.mark.parametrize("build", ["hard", "default", "configured"])
def test_engine_and_row_order_change_nothing(story_on, build):
    duckdb, postgres = (getattr(story_on(engine), build) for engine in ENGINES)
    assert duckdb.differences(postgres) == {}


@pytest.mark.parametrize("case", cases.HIGH)
def test_a_high_rule_merges(story, case):
    rules = cases.HIGH[case][1]
    assert tiers(story.default, case) == ({(1, 2): rules}, {})
    merges = story.default.of(case, "merge_queue")
    assert [(row["tier"], row["reason"]) for row in merges] == [("high", rules)]
    assert story.default.of(case, "review_queue") == []


@pytest.mark.parametrize("case", cases.MEDIUM)
def test_a_medium_rule_asks(story, case):
    rule = cases.MEDIUM[case][1]
    assert tiers(story.default, case) == ({}, {(1, 2): rule})
    assert story.default.by_numbers(case, "review_queue", "reason") == {(1, 2): rule}
    assert story.default.merge_groups(case) == []


@pytest.mark.parametrize("case", cases.HELD)
def test_a_veto_holds_a_high_match_for_review(story, case):
    reason = {(1, 2): cases.HELD[case][1]}
    assert held(story.default, case) == reason
    assert story.default.by_numbers(case, "review_queue", "reason") == reason
    assert story.default.merge_groups(case) == []


@pytest.mark.parametrize("case", cases.UNMATCHED)
def test_no_rule_matches(story, case):
    assert tiers(story.default, case) == ({}, {})
    assert story.default.merge_groups(case) == []


def test_every_veto_has_its_words_for_the_reviewer(story):
    reasons = {row["held_reason"] for row in story.default.medium.values()}
    vetoes = {reason for reason in reasons - {None} if not reason.startswith("reviewed_as_")}
    assert {reason for _, reason in cases.HELD.values()} <= vetoes
    # No default rule gives this last one anything to hold.
    assert vetoes | {"different_unit"} <= set(HOLDS)


@pytest.mark.parametrize("case", cases.NAMESAKES)
def test_where_sons_take_their_fathers_names_a_household_proves_too_little(story, case):
    merges = cases.NAMESAKES[case][1]
    assert story.default.merge_groups(case) == ([[1, 2]] if merges else [])
    asked = story.default.by_numbers(case, "review_queue", "reason")
    assert asked.get((1, 2)) == (None if merges else "parent_or_child")


def test_a_nickname_that_merges_joins_no_couple(story):
    assert story.configured.merge_groups("between_a_couples_names") == []


def test_two_juniors_say_nothing_of_a_list(story):
    assert story.default.merge_groups("too_few_juniors") == [[1, 2]]


def test_a_name_that_may_be_inherited_lowers_the_score(story):
    man, woman = (
        story.default.scores[f"{case}-1", f"{case}-2"]
        for case in ("man_at_home", "woman_by_her_name")
    )
    assert man["inherited_name_weight"] < 0 < woman["inherited_name_weight"]


def test_father_and_son_show_only_in_the_scores(story):
    pair = "father_and_son-1", "father_and_son-2"
    assert story.default.scores[pair]["suffix_level"] == "different"
    assert pair not in story.default.questions
    assert not story.default.clusters(*pair)


@pytest.mark.parametrize("field", ["birth_dates", "birth_years", "middle_names", "genders"])
def test_a_third_record_joins_no_cluster_across_a_clash(story, field):
    assert not story.default.clusters(f"between_{field}-1", f"between_{field}-2")


def test_two_bare_years_are_no_slip_of_each_other(story):
    score = story.default.scores["between_birth_years-1", "between_birth_years-2"]
    assert score["birth_date_level"] == "different"


def test_an_extension_of_a_shared_switchboard_is_one_persons(story):
    assert story.default.merge_groups("desks") == [[1, 2]]


def test_a_golden_record_takes_the_birth_date_that_has_a_year(story):
    (golden,) = story.default.of("year_in_a_gap", "golden_contacts")
    assert golden["survivor_contact_id"] == "year_in_a_gap-1"
    assert golden["birth_date"] == "1971-03-24"


def test_high_and_medium_never_overlap(story):
    for results in vars(story).values():
        assert results.high
        assert results.medium
        assert results.high.keys().isdisjoint(results.medium)


def test_tenants_are_never_compared(story):
    results = story.default
    tenants = {row["contact_id"]: row["tenant_id"] for row in results.tables["contact_details"]}
    assert [(a, b) for a, b in results.scores if tenants[a] != tenants[b]] == []
    assert len({results.cluster_ids[f"tenants-{n}"] for n in (1, 2, 3)}) == 3


def test_a_rule_is_turned_off(story):
    assert tiers(story.configured, "first_initial_email") == ({}, {})


def test_a_rule_is_moved_down(story):
    assert tiers(story.configured, "birth_date") == ({}, {(1, 2): "same_name_and_birth_date"})
    assert story.configured.merge_groups("birth_date") == []


def test_a_rule_is_moved_up_with_a_narrower_condition(story):
    assert tiers(story.configured, "nickname_email") == ({(1, 2): "nickname"}, {})
    assert story.configured.merge_groups("nickname_email") == [[1, 2]]
    assert tiers(story.configured, "nickname_phone") == ({}, {})


def test_a_rule_is_added_and_the_others_stay(story):
    assert tiers(story.configured, "national_id") == ({(1, 2): "same_passport"}, {})
    assert story.configured.merge_groups("national_id") == [[1, 2]]
    assert story.configured.merge_groups("email") == [[1, 2]]


@pytest.mark.parametrize(
    ("field", "of_ten", "of_eleven"),
    [
        ("email", ({(1, 2): "same_name_and_email"}, {}), ({}, {})),
        ("phone", ({(1, 2): "same_name_and_phone"}, {}), ({}, {})),
        (
            "address",
            ({(1, 2): "same_name_and_address"}, {}),
            ({}, {(1, 2): "same_name_and_building"}),
        ),
        (
            "national_id",
            ({}, {(1, 2): "same_name_and_national_id"}),
            ({}, {(1, 2): "same_name_and_nothing_else"}),
        ),
    ],
)
def test_a_value_that_over_ten_names_hold_identifies_no_one(story, field, of_ten, of_eleven):
    for case, expected in ((f"ten_{field}", of_ten), (f"eleven_{field}", of_eleven)):
        of_ottoline = tuple(
            {pair: rules for pair, rules in tier.items() if pair == (1, 2)}
            for tier in tiers(story.default, case)
        )
        assert of_ottoline == expected


@pytest.mark.parametrize(
    "case", ["default_birth_date", "crowd_without_its_zip", "crowd_half_without_its_zip"]
)
def test_what_a_crowd_has_in_common_merges_no_namesakes(story, case):
    assert story.default.merge_groups(case) == []
    assert (f"{case}-1", f"{case}-2") in story.default.questions


def test_a_crowded_flat_is_still_another_flat(story):
    assert story.default.merge_groups("flats_of_a_crowded_house") == []


def test_a_birth_date_as_frequent_as_its_neighbours_is_no_default(story):
    assert story.default.merge_groups("newborns") == [[1, 2]]


def test_a_default_birth_date_still_clashes(story):
    assert story.default.merge_groups("no_copy_by_a_default_date") == []


def test_identical_copies_make_one_group_from_one_pair_each(story):
    assert story.default.merge_groups("copies") == [list(range(1, 301))]
    assert len(story.default.of("copies", "match_scores")) == 299
    assert story.default.of("copies", "skipped_blocks") == []


def test_an_oversized_block_is_narrowed(story):
    assert story.configured.merge_groups("tower") == [[1, 2]]
    assert story.configured.of("tower", "skipped_blocks") == []


def test_a_block_that_stays_oversized_is_listed_and_meets_its_first_member(story):
    blocks = story.configured.of("switchboard", "skipped_blocks")
    listed = [(row["blocking_key"], row["block_size"], row["reason"]) for row in blocks]
    assert listed == [("phone", 60, "too_large")]
    assert len(story.configured.of("switchboard", "match_scores")) == 59
    assert story.configured.merge_groups("switchboard") == [list(range(1, 61))]
    assert story.configured.warnings("blocks_too_large")


@pytest.mark.parametrize("case", cases.THIRD_RECORDS)
def test_a_third_record_joins_no_two_people(story, case):
    _, groups, reasons = cases.THIRD_RECORDS[case]
    assert story.default.merge_groups(case) == groups
    assert held(story.default, case).items() >= reasons.items()


@pytest.mark.parametrize("case", PLAIN_GRAPHS)
def test_groups_equal_a_union_find(story, case):
    assert story.default.merge_groups(case) == PLAIN_GRAPHS[case].components()


def test_no_group_holds_a_conflict(story):
    for case, graph in CLASHING_GRAPHS.items():
        for a, b in graph.conflicts:
            assert not story.default.merges(f"{case}-{a}", f"{case}-{b}")
        for a, b in graph.called_different:
            assert not story.default.clusters(f"{case}-{a}", f"{case}-{b}")


def test_only_a_conflict_breaks_a_component_up(story):
    whole = broken = 0
    for case, graph in CLASHING_GRAPHS.items():
        groups, components = story.default.merge_groups(case), graph.components()
        for group in groups:
            assert any(set(group) <= set(component) for component in components), case
        for component in components:
            if any(set(conflict) <= set(component) for conflict in graph.conflicts):
                broken += 1
            else:
                whole += 1
                assert component in groups, case
    assert min(whole, broken) >= 10


def test_every_link_that_does_not_merge_says_why(story):
    for case, graph in CLASHING_GRAPHS.items():
        reasons = held(story.default, case)
        for a, b in map(sorted, graph.edges):
            assert story.default.merges(f"{case}-{a}", f"{case}-{b}") or reasons[a, b], case


def test_a_chain_whose_ends_clash_merges_between_them(story):
    assert story.default.merge_groups("clashing_chain") == [[*range(2, 9), *range(10, 61)]]


@pytest.mark.parametrize("case", cases.SURVIVORS)
def test_who_survives(story, case):
    records, newest, oldest = cases.SURVIVORS[case]
    for results, survivor in ((story.default, newest), (story.configured, oldest)):
        survivors = [row["survivor_contact_id"] for row in results.of(case, "merge_queue")]
        assert survivors == [f"{case}-{survivor}"] * (len(records) - 1)


def test_a_golden_record_fills_the_survivors_gaps(story):
    [golden] = story.default.of("gaps", "golden_contacts")
    expected = {
        "first_name": ("OTTOLINE", "gaps-1"),
        "phone": ("312-740-2110", "gaps-2"),
        "birth_date": ("1971-03-24", "gaps-2"),
        "address1": ("418 Juniper Dr", "gaps-2"),
        "zip": ("45402", "gaps-2"),
        "organization": ("Harbor Fund", "gaps-3"),
        "gender": (None, None),
    }
    assert {field: (golden[field], golden[f"{field}_from"]) for field in expected} == expected


def test_duplicate_rates_count_all_but_one_of_each_cluster(story):
    rates = {
        (row["slice_type"], row["slice_value"]): (row["contacts"], row["duplicates"])
        for row in story.default.tables["duplicate_rates"]
    }
    ids = story.default.cluster_ids
    assert rates["overall", "all"] == (len(ids), len(ids) - len(set(ids.values())))
    assert rates["tenant", "copies"] == (300, 299)
    assert rates["tier", "high"] == (len(ids), len(story.default.survivors))


@pytest.mark.parametrize("case", cases.TWO_PEOPLE)
def test_two_people_share_no_cluster(story, case):
    assert not story.default.clusters(f"{case}-1", f"{case}-2")


@pytest.mark.parametrize("case", cases.LEVELS)
def test_a_field_has_its_level(story, case):
    _, field, level = cases.LEVELS[case]
    assert story.default.scores[f"{case}-1", f"{case}-2"][f"{field}_level"] == level


def test_misspellings_of_one_name_do_not_make_a_phone_a_shared_one(story):
    assert story.default.merge_groups("misspellings") == [[1, 2]]


@pytest.mark.parametrize("pair", HARD_PAIRS, ids=":".join)
def test_explain_agrees_with_the_tables(story, pair):
    tables, told = story.hard, story.hard.explained[pair]
    merges, clusters = tables.merges(*pair), tables.clusters(*pair)
    standing = "One person" if merges else "Likely one person" if clusters else "Not joined"
    assert told.outcome.startswith(standing)
    if merges:
        assert f"{tables.survivors.get(pair[0], pair[0])} survives" in told.outcome
    assert (told.rows("Were they compared?")[0][0][:3] == "Yes") == (pair in story.hard.compared)
    question = tables.questions.get(pair)
    assert (f"has {pair[0]} and {pair[1]} at" in told.outcome) == bool(question)
    assert not question or f"rank {question['review_rank']} ({question['status']})" in told.outcome

    match = tables.high.get(pair) or tables.medium.get(pair) or {}
    fitting = [told.after("Rules that merge: "), told.after("Rules that ask for a review: ")]
    if pair in tables.high:
        assert (fitting[0], told.after("No veto")) == (match["rules"], ".")
    elif pair in story.hard.compared and "suffixes differ" not in told.text:
        assert ", ".join(filter(None, fitting)) == match.get("rules", "")
    if match.get("held_reason"):
        assert HOLDS[match["held_reason"]] in told.outcome

    rows = [row for row in told.rows("The score") if len(row) == 3]
    weights = {label.replace(" ", "_"): float(bits) for label, bits, _ in rows}
    total, probability = weights.pop("total"), float(rows[-1][2].split()[-1])
    assert total == pytest.approx(sum(weights.values()), abs=0.005 * len(rows))
    if score := tables.scores.get(pair):
        fields = [name[:-6] for name, level in score.items() if name.endswith("_level") and level]
        stored = {field: score[f"{field}_weight"] for field in [*fields, "prior"]}
        assert weights == pytest.approx(stored, abs=0.00501)
        assert probability == pytest.approx(score["match_probability"], abs=1e-9)
    elif pair in story.hard.compared:
        assert probability < 0.05

    path = [row[0].split(" and ") for row in told.rows("What joins them")]
    assert bool(path) == clusters
    if path:
        assert [pair[0], *(to for _, to in path)] == [*(start for start, _ in path), pair[1]]
        assert all(
            tuple(sorted(link)) in (tables.high if merges else tables.scores) for link in path
        )


def test_explain_shows_values_keys_and_what_would_change(story):
    told = story.hard.explained["dirty-1", "dirty-2"]
    assert ["phone", "760-555-0199a", "+17605550199"] in told.rows("dirty-1, John Green")
    assert told.after("Yes, ") == "as one is an exact copy of the other."
    told = story.hard.explained["filler-1", "filler-2"]
    assert ["birth date", "1900-01-01", "(not used)"] in told.rows("filler-1, Ann Bell")
    told = story.hard.explained["bridge-1", "bridge-3"]
    assert told.rows("Who must stay apart") == [
        ["bridge-1 and bridge-2", HOLDS["different_birth_date"]]
    ]
    told = story.hard.explained["spouses-1", "spouses-2"]
    keys = set(told.after("Yes, by the blocking keys ").rstrip(".").split(", "))
    assert keys & {"email", "phone", "address", "name"} == {"phone", "address"}
    assert (
        told.after("The rule same_name_and_phone ")
        == "would fit if their first name compared as exact."
    )
    assert told.after("The rule same_name_and_email ") is None
    told = story.hard.explained[STRANGERS]
    assert "never compared" in told.outcome
    assert told.after("No. ") == "They agree on no blocking key that is in use."


def test_explain_shows_one_persons_group(story):
    group = story.hard.explained["chain-4",].rows("The group")
    assert {row[0]: row[1] for row in group} == {
        one: f"merges into {story.hard.survivors[one]}" if one in story.hard.survivors else "stays"
        for one in ("chain-1", "chain-2", "chain-3", "chain-4")
    }
    alone = story.hard.explained["junior-3",]
    assert alone.outcome == "No other contact is taken for this person."
    outside = [row[0] for row in alone.rows("Alike, but outside the group")]
    assert outside == ["junior-1 and junior-3", "junior-2 and junior-3"]


def test_explain_stays_short_on_large_groups_and_names_copies(story):
    assert story.default.explained["copies-1",].rows("The group")[-1] == ["and 250 more"]
    told = story.default.explained["copies-2", "copies-3"]
    assert told.after("copies-2 is an exact copy of copies-1")
    assert len(told.rows("What joins them")) == 2
    told = story.default.explained["chain-1", "chain-999"]
    assert told.rows("What joins them") == [["A chain of more than 50 links."]]


@pytest.mark.parametrize("case", clean_list_cases.GOLDEN)
def test_a_golden_record_has_the_best_values(story, case):
    expected = clean_list_cases.GOLDEN[case][1]
    [golden] = story.default.of(case, "golden_contacts")
    assert {field: golden[field] for field in expected} == expected


def test_a_trusted_source_gives_its_value(story):
    chosen = [
        build.of("giver", "golden_contacts")[0] for build in (story.default, story.configured)
    ]
    assert [golden["organization"] for golden in chosen] == ["Harbor Fund", "Quay"]


def own_columns(results, contact_id):
    cluster_id = results.cluster_ids[contact_id]
    [row] = [row for row in results.tables["golden_columns"] if row["cluster_id"] == cluster_id]
    return {column: value for column, value in row.items() if value is not None}


def test_without_a_rule_an_own_column_loses_nothing_and_the_build_says_so(story):
    found = own_columns(story.default, "giver-1")
    assert found["Paid"] == "$1,000.55 | (5) | 20 | 20"
    assert found["diet"] == "No nuts | Vegan"
    assert own_columns(story.default, "one_opted_out-1")["DoNotMail"] == "Y"
    [said] = [line for line in story.default.output.splitlines() if "show every value" in line]
    assert "paid" in said
    assert "do not mail" not in said


def test_each_own_column_follows_its_rule(story):
    assert own_columns(story.configured, "giver-1") == {
        "cluster_id": story.configured.cluster_ids["giver-1"],
        "is_opted_out": False,
        "Paid": Decimal("1035.55"),
        "first_gift": "12/5/2018",
        "largest_gift": "$1,200",
        "is_member": "Y",
        "has_signed": "no",
        "tier": "Gold",
        "diet": "No nuts | Vegan",
    }


def test_a_summed_column_keeps_its_total_though_a_row_was_merged_away(story):
    assert "giver-4" not in story.configured.cluster_ids
    paid = [row["Paid"] for row in story.configured.tables["golden_columns"]]
    assert sum(filter(None, paid)) == 20 + 20 + Decimal("1000.55") - 5 + Decimal("7.25")


def test_every_id_ever_seen_leads_to_its_survivor_and_cluster(story):
    id_map = {
        row.pop("contact_id"): row for row in map(dict, story.configured.tables["contact_id_map"])
    }
    assert id_map.keys() == story.hard.cluster_ids.keys() | story.default.cluster_ids.keys()
    giver = {
        "survivor_contact_id": "giver-2",
        "cluster_id": story.configured.cluster_ids["giver-2"],
    }
    assert id_map["giver-2"] == giver | {"status": "current"}
    assert id_map["giver-4"] == id_map["triangle-1"] == giver | {"status": "merged"}
    assert id_map["cycle-7"] == {
        "survivor_contact_id": None,
        "cluster_id": story.default.cluster_ids["cycle-7"],
        "status": "gone",
    }


def household_ids(results, case):
    return {
        row["contact_id"]: row["household_id"] for row in results.of(case, "contact_households")
    }


def letters(results, case):
    return [(row["addressee"], row["greeting"]) for row in results.of(case, "mailing_list")]


@pytest.mark.parametrize("case", clean_list_cases.HOUSEHOLDS)
def test_a_household_is_the_people_at_one_current_home(story, case):
    _, expected, addressed = clean_list_cases.HOUSEHOLDS[case]
    households = defaultdict(list)
    for contact_id, household_id in household_ids(story.default, case).items():
        households[household_id].append(number_of(contact_id))
    assert sorted(map(sorted, households.values())) == expected
    if addressed is None:
        assert len(letters(story.default, case)) == len(expected)
    else:
        assert letters(story.default, case) == addressed
    assert household_ids(story.configured, case) == household_ids(story.default, case)


@pytest.mark.parametrize("case", ["flatmates_slip", "place_left_off", "zip_left_off"])
def test_a_letter_goes_to_the_soundest_address_of_its_household(story, case):
    letter = next(row for row in story.default.of(case, "mailing_list") if "Ana" in row["greeting"])
    assert {field: letter[field] for field in cases.HOME} == cases.HOME


def test_a_trusted_source_that_no_contact_has_is_told(story):
    [warning] = story.configured.warnings("source_unknown")
    assert '"Shop\'s", which no contact has' in warning["message"]
    assert '"shop"' in warning["message"]
    assert story.default.warnings("source_unknown") == []


def test_a_word_of_the_users_language_opts_out(story):
    assert len(story.default.of("hungarian_opt_out", "mailing_list")) == 1
    assert story.configured.of("hungarian_opt_out", "mailing_list") == []


def test_the_mailing_list_speaks_the_users_language(story):
    assert letters(story.configured, "couple_at_home") == [
        ("Ana y Luis Ortega", "Queridos Ana y Luis")
    ]


@pytest.mark.parametrize("case", clean_list_cases.WITH_OWN_IDS)
def test_own_identifiers_count_for_and_against(story, case):
    _, groups, reason = clean_list_cases.WITH_OWN_IDS[case]
    assert story.configured.merge_groups(case) == groups
    medium = story.configured.medium.get((f"{case}-1", f"{case}-2"), {})
    assert (medium.get("held_reason") or medium.get("rules")) == reason
