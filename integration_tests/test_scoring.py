"""Scores and weights: the demo data, a retraining, and a return to the first weights."""

from collections import Counter
from itertools import pairwise
from types import SimpleNamespace

import pytest

from support.match_cases import BORN, EMAIL, HOME, PASSPORT, PHONE, both, differing
from support.results import (
    ENGINES,
    WITHOUT_SEEDS,
    Results,
    case_rows,
    load_shuffled,
    pair_of,
)
from tools import REPOSITORY
from tools.warehouses.harness import insert, read_csv

DEMO = read_csv(REPOSITORY / "seeds/demo/dedupe_demo_contacts.csv")
MERGE_THRESHOLD = 0.99
AT_HOME = HOME | EMAIL

# case: the two records, and their weighted_score
WEIGHTED = {
    "equal": (both(AT_HOME), 100),
    **{
        f"{edits}_edits": (both(AT_HOME, {"first_name": "x" * edits + "Ottoline"}), score)
        for edits, score in {1: 97.5, 2: 92.5, 3: 88.75, 4: 85, 5: 77.5, 6: 75}.items()
    },
    "two_fields": (both(AT_HOME, {"last_name": "Vasco", "city": "Daytona"}), 95.5),
    "blank_on_one_side": (both(AT_HOME, {"address2": "Apt 4"}), 90),
    "blank_on_both_sides": (both(EMAIL), 100),
    "abbreviated": (both(AT_HOME, {"address1": "418 Juniper Drive"}), 100),
    "sure_nickname": (differing("first_name", "Charles", "Chuck", AT_HOME), 100),
    "less_sure_nickname": (differing("first_name", "William", "Liam", AT_HOME), 97.5),
}
# case: the two records, and their email_name_score. The email has 19 characters, the name 14.
EMAIL_NAME = {
    "alike": (both(EMAIL), 1),
    "email_slip": (both(EMAIL, {"email": "kestrol@corvane.com"}), 1 - 1 / 19 / 2),
    "name_slip": (both(EMAIL, {"last_name": "Vasco"}), 1 - 1 / 14 / 2),
    "one_organization": (both(EMAIL, {"organization": "Harbor"}), 1 - 7 / 21 / 2),
    "no_email": (both(HOME), 0.5),
}
AT_WORK = {"email": "ottoline.vasko@corvane.com"}
MISTYPED = {"email": "ottoline.masco@corvane.com"}
# case: the two records, and the level of their emails
NEAR_EMAILS = {
    "mistyped_at_work": ([AT_WORK, MISTYPED], "typo"),
    "colleagues": ([AT_WORK, MISTYPED | {"last_name": "Masco"}], "typo_from_name"),
}
ALWAYS_SCORED = {
    case: planned[0] for case, planned in (WEIGHTED | EMAIL_NAME | NEAR_EMAILS).items()
}


def guests(tenant, count):
    """Guests who booked twice: at `steady` under one phone, and elsewhere under two."""
    exchanges = ["312-740", "312-740" if tenant == "steady" else "415-862"]
    names = sorted({(row["first_name"], row["last_name"]) for row in DEMO if row["email"]}, key=str)
    return [
        {
            "contact_id": f"{tenant}{n}-{stay}",
            "tenant_id": tenant,
            "first_name": first_name,
            "last_name": last_name,
            "email": f"kestrel{n}@corvane.com",
            "phone": f"{exchange}-{2000 + 7 * n}",
        }
        for n, (first_name, last_name) in enumerate(names[::7][:count])
        for stay, exchange in enumerate(exchanges, 1)
    ]


HOTELS = [*guests("steady", 150), *guests("restless", 150), *guests("inn", 10)]
# Twins, of whom half show it by their genders. No one has a second record.
SCHOOL = [
    {
        "contact_id": f"school{n}-{twin}",
        "tenant_id": "school",
        "first_name": first_name,
        "last_name": guest["last_name"],
        "birth_date": f"{2005 + n % 9}-{n % 12 + 1:02}-{n % 16 + 13}",
        "gender": "FM"[twin % 2] if n % 2 else None,
        "address1": f"{100 + n} Alder Ct",
        "zip": "97301",
    }
    for n, guest in enumerate(guests("school", 120)[::2])
    for twin, first_name in enumerate([guest["first_name"], "Xiomara"], 1)
]
VETOED = case_rows({"vetoed": differing("middle_name", "M", "T", AT_HOME | PHONE | BORN)})


def strangers_called_same(fingerprints):
    """Labels that no training could find by itself: pairs whose birth dates are far apart."""
    born = sorted((row["birth_date"], row["contact_id"]) for row in DEMO if row["birth_date"])
    return [
        {
            "contact_id_a": a,
            "contact_id_b": b,
            "fingerprint_a": fingerprints[a],
            "fingerprint_b": fingerprints[b],
            "decision": "same",
            "reviewer": "first",
        }
        for (_, a), (_, b) in zip(born[:60], born[-60:], strict=True)
    ]


def tell_story(warehouse):
    demo = Results(warehouse, warehouse.build())

    inputs = {
        name: {"table": [warehouse.schema, f"dedupe_demo_{name}"]}
        for name in ("emails", "phones", "addresses")
    }
    load_shuffled(warehouse, "contacts", [*DEMO, *HOTELS, *SCHOOL, *VETOED])
    insert(warehouse, "review_decisions", strangers_called_same(demo.fingerprints))
    # The decisions alone are enough to train a second version.
    settings = {
        "min_tenant_contacts": 200,
        "merge_threshold": MERGE_THRESHOLD,
    }
    retrained = Results(warehouse, warehouse.build(inputs | settings, *WITHOUT_SEEDS))

    # Some of the demo's contacts go and others come, one pair with a column that is new.
    newcomers = case_rows({"passports": both(EMAIL | PASSPORT), **ALWAYS_SCORED})
    load_shuffled(warehouse, "contacts", [*DEMO[100:], *newcomers])
    rules = {"weighted_score": "medium", "email_name_score": "medium"}
    settings = {"rules": rules, "weights_version": 1}
    # A reviewed pair is scored, however unlikely it is.
    unclear = {"decision": "unclear", "reviewer": "first"}
    insert(
        warehouse,
        "review_decisions",
        [{"contact_id_a": f"{c}-1", "contact_id_b": f"{c}-2", **unclear} for c in ALWAYS_SCORED],
    )
    rolled_back = Results(warehouse, warehouse.build(inputs | settings, *WITHOUT_SEEDS))
    return SimpleNamespace(demo=demo, retrained=retrained, rolled_back=rolled_back)


def weights(results, version, tenant=None):
    return {
        (row["field"], row["level"]): row
        for row in results.of(tenant, "match_weights")
        if row["weights_version"] == version
    }


def field_weights(score):
    """The level and weight of each field, by its name."""
    fields = [column.removesuffix("_level") for column in score if column.endswith("_level")]
    return {field: (score[f"{field}_level"], score[f"{field}_weight"]) for field in fields}


@pytest.mark.parametrize("build", ["demo", "retrained", "rolled_back"])
def test_engine_and_row_order_change_nothing(story_on, build):
    duckdb, postgres = (getattr(story_on(engine), build) for engine in ENGINES)
    assert duckdb.differences(postgres) == {}


def test_the_parts_add_up_to_the_score(story):
    for results in vars(story).values():
        assert len(results.scores) > 100
        for score in results.scores.values():
            parts = field_weights(score).values()
            total = score["prior_weight"] + sum(weight for _, weight in parts)
            assert total == pytest.approx(score["match_weight"], abs=1e-4)
            assert 1 / (1 + 2**-total) == pytest.approx(score["match_probability"], abs=1e-4)
            assert all(weight == 0 for level, weight in parts if level is None)


def test_a_common_name_weighs_less_than_a_rare_one(story):
    names = {row["contact_id"]: row["last_name"] for row in DEMO}
    holders = Counter(names.values())
    by_holders = sorted(
        (holders[names[a]], score["last_name_weight"])
        for (a, _), score in story.demo.scores.items()
        if (score["last_name_level"], score["rival"]) == ("exact", "stranger")
    )
    assert by_holders[-1][1] < by_holders[0][1] - 2


def test_review_starts_with_the_likeliest(story):
    results = story.demo
    alone = results.cluster_ids.keys() - results.survivors.keys() - {*results.survivors.values()}
    queue = sorted(results.tables["review_queue"], key=lambda row: row["review_rank"])
    # A question about a merge group is ranked by the group's best pair.
    chances = [row["match_probability"] for row in queue if alone.issuperset(pair_of(row))]
    assert len(chances) > 20
    assert all(earlier >= later for earlier, later in pairwise(chances))
    assert "plausible_score" in {row["reason"] for row in queue}


def test_retraining_adds_a_version_and_keeps_the_first(story):
    first = weights(story.demo, 1)
    assert first == weights(story.retrained, 1)
    assert first.keys() == weights(story.retrained, 2).keys()
    assert {row["build_id"] for row in weights(story.retrained, 2).values()} == {2}


def test_retraining_learns_from_the_reviewers(story):
    before, after = (weights(story.retrained, n)["birth_date", "different"] for n in (1, 2))
    assert before["same_person"] < 0.05
    assert after["same_person"] > 0.2


def test_a_large_tenant_gets_weights_of_its_own(story):
    tenants = {row["tenant_id"] for row in story.retrained.tables["match_weights"]}
    assert tenants == {None, "steady", "restless", "school"}
    steady, pooled, restless = (
        weights(story.retrained, 2, tenant)["phone", "different"]["same_person"]
        for tenant in ("steady", None, "restless")
    )
    assert steady < pooled < restless


@pytest.mark.parametrize(("tenant", "weights_of"), [("restless", "restless"), ("inn", None)])
def test_a_tenant_is_scored_with_its_own_weights_or_the_pools(story, tenant, weights_of):
    stored = weights(story.retrained, 2, weights_of)["phone", "different"]
    score = story.retrained.scores[f"{tenant}5-1", f"{tenant}5-2"]
    expected = stored[f"weight_against_{score['rival']}"]
    assert score["phone_weight"] == pytest.approx(expected, abs=0.006)


def test_a_list_of_twins_teaches_that_housemates_share_birth_dates(story):
    learnt = weights(story.retrained, 2, "school")["birth_date", "exact"]["housemate"]
    assert learnt > 10 * weights(story.demo, 1)["birth_date", "exact"]["housemate"]
    assert {row["cluster_size"] for row in story.retrained.of("school", "contact_clusters")} == {1}


def test_going_back_trains_nothing(story):
    assert "match_weights" not in story.rolled_back.differences(story.retrained)


def test_stored_weights_give_the_same_scores_as_the_list_changes(story):
    first, second, third = (
        {pair: score["match_weight"] for pair, score in results.scores.items()}
        for results in vars(story).values()
    )
    pairs = first.keys() & second.keys() & third.keys()
    assert len(pairs) > 100
    assert [pair for pair in pairs if first[pair] != third[pair]] == []
    assert sum(first[pair] != second[pair] for pair in pairs) > 100


def test_a_new_column_outgrows_the_weights(story):
    assert story.demo.warnings("weights_outgrown") == []
    assert story.retrained.warnings("weights_outgrown") == []
    [warning] = story.rolled_back.warnings("weights_outgrown")
    assert "national_id" in warning["message"]
    assert warning["message"] in story.rolled_back.output
    assert not warning["blocks_merge"]


def test_scores_link_clusters_and_merge_nothing_by_default(story):
    assert "scored" in {row["link_tier"] for row in story.demo.tables["contact_clusters"]}
    assert {row["tier"] for row in story.demo.tables["merge_queue"]} == {"high"}


def test_scores_merge_from_the_threshold(story):
    scored = [row for row in story.retrained.tables["merge_queue"] if row["tier"] == "scored"]
    assert len(scored) > 10
    assert min(row["match_probability"] for row in scored) >= MERGE_THRESHOLD


def test_vetoes_hold_above_the_threshold(story):
    pair = "vetoed-1", "vetoed-2"
    assert story.retrained.scores[pair]["match_probability"] >= MERGE_THRESHOLD
    assert not story.retrained.merges(*pair)


@pytest.mark.parametrize("case", NEAR_EMAILS)
def test_emails_that_differ_as_the_names_do_show_no_typo(story, case):
    score = story.rolled_back.scores[f"{case}-1", f"{case}-2"]
    assert score["email_level"] == NEAR_EMAILS[case][1]


def rules_fired(results, case):
    return (results.medium.get((f"{case}-1", f"{case}-2"), {}).get("rules") or "").split(", ")


@pytest.mark.parametrize("case", WEIGHTED)
def test_weighted_score(story, case):
    expected = WEIGHTED[case][1]
    assert story.rolled_back.scores[f"{case}-1", f"{case}-2"]["weighted_score"] == expected
    assert ("weighted_score" in rules_fired(story.rolled_back, case)) == (expected > 75)


@pytest.mark.parametrize("case", EMAIL_NAME)
def test_email_name_score(story, case):
    expected = EMAIL_NAME[case][1]
    score = story.rolled_back.scores[f"{case}-1", f"{case}-2"]
    assert score["email_name_score"] == pytest.approx(expected, abs=1e-6)
    assert ("email_name_score" in rules_fired(story.rolled_back, case)) == (expected >= 0.9)
