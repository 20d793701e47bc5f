"""The package inside someone else's dbt project, over several builds on DuckDB."""

import hashlib
import json
import re
import shutil
import tomllib
from types import SimpleNamespace

import duckdb
import pytest
import yaml
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet

from contact_dedupe.review.reasons import RULES
from support.consumer import Consumer
from tools import REPOSITORY
from tools.settings_page import PAGE, setting_table, with_tables

MERGES = "select duplicate_contact_id, survivor_contact_id from merge_queue"
HELD = "select contact_id_a, contact_id_b, held_reason from medium_confidence_matches"
QUESTIONS = "select contact_id_a, contact_id_b, reason from review_queue"
WARNINGS = "select kind, blocks_merge from build_warnings"
TO_THE_QUEUE = [
    "--select",
    "+contact_dedupe.marts.core.merge_queue",
    "--exclude",
    "contact_dedupe.marts.reporting",
]


def family(name, *members):
    """Records of one name and email, each newer than the one before, unless they say otherwise."""
    return [
        {
            "id": f"{name}{number}",
            "given_name": "Marta",
            "family_name": name.title(),
            "email": f"{name}77@mailbox.org",
            "created_at": f"2024-01-0{number}",
            **member,
        }
        for number, member in enumerate(members, start=1)
    ]


def stranger(number):
    letters = (
        hashlib.md5(bytes([number]))
        .hexdigest()
        .translate(str.maketrans("0123456789", "iouklmnrst"))
    )
    return {"id": f"s{number}", "given_name": letters[:7], "family_name": letters[7:16]}


PHONE = {"phone": "312-664-7081"}
PEOPLE = [
    *family("plain", {}, {}),
    *family("giver", {}, {}),
    *family("guarded", {}, {}, {}),
    *family("silent", {}, {}),
    *family("agreed", {}, {}),
    *family("late", {}, {}),
    *family("channel", {}, {}),
    # 1 and 3 meet only through 2.
    *family("chain", {}, PHONE, {**PHONE, "email": None}),
    # 2 could be either of the others.
    *family(
        "torn",
        {"birth_date": "1950-03-04", "email": None, "phone": "773-281-4410"},
        {"phone": "773-281-4410"},
        {"birth_date": "1981-11-22"},
    ),
]
LISTS = {
    "donors": [{"contact_id": "giver1"}],
    "never_merge": [{"contact_id": "guarded1"}, {"contact_id": "torn1"}, {"contact_id": "gone"}],
    "opt_outs": [
        {"contact_id": "silent1", "channel": None},
        {"contact_id": "agreed1", "channel": "Email"},
        {"contact_id": "agreed2", "channel": "email "},
        {"contact_id": "channel1", "channel": "email"},
        {"contact_id": "channel2", "channel": "sms"},
        {"contact_id": "chain1", "channel": None},
    ],
}


def say_same(consumer, a, b, survivor=None):
    consumer.warehouse.execute(
        """
        insert into review_decisions (
            contact_id_a, contact_id_b, decision, reviewer, fingerprint_a, fingerprint_b,
            survivor_contact_id
        )
        select a.contact_id, b.contact_id, 'same', 'kim', a.fingerprint, b.fingerprint, %s
        from contact_details as a, contact_details as b
        where a.contact_id = %s and b.contact_id = %s
        """,
        [survivor, a, b],
    )


def snapshot(consumer, output):
    return SimpleNamespace(
        output=output,
        merges=consumer.tuples(MERGES),
        held=consumer.tuples(HELD),
        questions=consumer.tuples(QUESTIONS),
        warnings=consumer.tuples(WARNINGS),
        changes=consumer.tuples("select name, previous_value, value, difference from run_changes"),
    )


@pytest.fixture(scope="module")
def story(new_warehouse, tmp_path_factory):
    consumer = Consumer(new_warehouse("duckdb"), by_git=True)
    warehouse = consumer.warehouse
    warehouse.load("people", PEOPLE + [stranger(number) for number in range(78)])
    for name, rows in LISTS.items():
        warehouse.load(name, rows)
    first = snapshot(consumer, consumer.succeed("build"))
    target = warehouse.folder / "target"
    manifest = json.loads((target / "manifest.json").read_text())
    hooked = consumer.tuples("select model from raw.built")

    say_same(consumer, "giver1", "giver2", survivor="giver2")
    say_same(consumer, "guarded1", "guarded2")
    say_same(consumer, "silent1", "silent2")
    say_same(consumer, "late1", "late2")
    warehouse.load("opt_outs", [*LISTS["opt_outs"], {"contact_id": "late1", "channel": None}])
    warehouse.load("people", PEOPLE + [stranger(number) for number in range(38)])
    second = snapshot(consumer, consumer.succeed("run", "--full-refresh", *TO_THE_QUEUE))

    tail = ["contact_dedupe.state", "int_dedupe__9e_merge_draft", "audit_dedupe__run_facts+"]
    third = snapshot(consumer, consumer.succeed("run", "--select", *tail))
    saved = shutil.copy(warehouse.path, tmp_path_factory.mktemp("saved"))
    return SimpleNamespace(
        consumer=consumer,
        first=first,
        second=second,
        third=third,
        manifest=manifest,
        hooked=hooked,
        saved=saved,
        facts_sql=next(target.glob("compiled/**/audit_dedupe__run_facts.sql")).read_text(),
        warnings_sql=next(target.glob("compiled/**/build_warnings.sql")).read_text(),
    )


@pytest.fixture
def consumer(story):
    """As the story left it."""
    shutil.copy(story.saved, story.consumer.warehouse.path)
    return story.consumer


def test_the_first_build_finds_the_duplicates(story):
    assert story.first.merges == {
        ("plain1", "plain2"),
        ("giver2", "giver1"),
        ("guarded2", "guarded3"),
        ("agreed1", "agreed2"),
        ("late1", "late2"),
        ("chain2", "chain3"),
    }
    assert story.first.warnings == set()
    assert story.first.changes == set()


def test_no_demo_data_or_unit_test_is_installed(story):
    assert [name for name in story.manifest["nodes"] if "demo" in name] == []
    crm = re.compile("everyaction|salesforce|hubspot|civicrm")
    assert list(filter(crm.search, story.manifest["nodes"])) == []
    assert story.manifest["unit_tests"] == {}


def test_the_consumers_conventions_hold(story):
    ours = [
        node
        for node in story.manifest["nodes"].values()
        if node["package_name"] == "contact_dedupe" and node["resource_type"] == "model"
    ]
    assert {("_dedupe__" in node["name"], node["schema"]) for node in ours} == {
        (False, "crm_analytics"),
        (True, "crm_analytics_internal"),
    }
    assert {(node["name"].replace("stg_", "base_"),) for node in ours} <= story.hooked


def test_models_and_macros_of_the_same_name_stay_apart(story, consumer):
    legacy = {name for name in story.manifest["nodes"] if name.startswith("model.consumer.")}
    readers = {child for name in legacy for child in story.manifest["child_map"][name]}
    assert readers == {
        f"model.contact_dedupe.{name}"
        for name in ("stg_dedupe__contacts", "int_dedupe__2i_opt_outs", "golden_columns")
    }
    assert consumer.tuples("from legacy_analytics.merge_queue") == {("the consumer has its own",)}


def our_models(manifest):
    return {
        name: node
        for name, node in manifest["nodes"].items()
        if name.startswith("model.contact_dedupe.")
    }


def test_data_moves_down_the_stages_and_back_up_only_through_the_stored_state(story):
    models = our_models(story.manifest)
    views_of_state = ("service_dedupe__latest_decisions", "service_dedupe__merged_contacts")
    for node in (node for node in models.values() if node["fqn"][1] == "intermediate"):
        for parent in (models[name] for name in node["depends_on"]["nodes"] if name in models):
            if parent["fqn"][1] == "intermediate":
                assert parent["name"] < node["name"]
            elif parent["name"] not in views_of_state:
                assert parent["fqn"][1] in ("staging", "state"), (node["name"], parent["name"])


def test_selecting_the_merge_queue_selects_every_model(story):
    models = our_models(story.manifest)
    waiting = ["model.contact_dedupe.merge_queue"]
    while waiting:
        if node := models.pop(waiting.pop(), None):
            waiting += node["depends_on"]["nodes"]
    rest = {node["name"] for node in models.values() if node["fqn"][1] != "state"}
    assert rest == {"trial_changes"}


def test_only_the_last_model_is_rebuilt_while_the_results_stand(story):
    """Only the package's own materializations keep a relation, and with it the views on it."""
    models = our_models(story.manifest).values()
    others = [m["name"] for m in models if not m["config"]["materialized"].startswith("dedupe_")]
    assert others == ["merge_queue"]


def test_a_part_is_built_where_no_whole_build_stands_and_merge_refuses_it(consumer):
    consumer.warehouse.execute("drop table review_queue; drop view merge_queue")
    output = consumer.succeed("build", "--select", "+newsletter")
    assert "KEPT" not in output
    assert "dedupe_pairs_are_well_formed checks nothing" in output
    assert consumer.tuples("select count(*) from newsletter") != {(0,)}
    assert consumer.tuples("from publish_dedupe__queue") == set()
    assert not consumer.tuples(
        "from service_dedupe__build where build_id = (select max(build_id) from dedupe_builds)"
    )


def test_a_build_from_the_input_down_takes_a_number_of_its_own(consumer):
    selection = ["stg_dedupe__contacts", "contact_dedupe.marts.core.merge_queue"]
    consumer.succeed("run", "--select", *selection)
    assert consumer.tuples("select max(build_id) from dedupe_builds") == {(4,)}
    assert consumer.tuples(MERGES) == set()


def test_an_older_duckdb_is_refused_by_the_first_model(consumer):
    consumer.warehouse.execute("create macro main.version() as 'v1.5.5'")
    assert "needs DuckDB 2 or later" in consumer.fail("run", "--select", "dedupe_builds")


def test_only_versions_of_dbt_that_were_run_are_admitted():
    project = yaml.safe_load((REPOSITORY / "dbt_project.yml").read_text())
    admitted = SpecifierSet(",".join(project["require-dbt-version"]))
    versions = ["1.10.9", "1.11.16", "1.12.8", "1.13.0", "2.0.0"]
    assert list(admitted.filter(versions)) == ["1.11.16", "1.12.8"]
    needed = tomllib.loads((REPOSITORY / "pyproject.toml").read_text())["project"]["dependencies"]
    (for_pip,) = (each for each in map(Requirement, needed) if each.name == "dbt-core")
    assert list(for_pip.specifier.filter(versions)) == ["1.11.16", "1.12.8"]


def test_each_model_holds_its_grain(consumer):
    consumer.warehouse.execute("insert into int_dedupe__7b_links from int_dedupe__7b_links limit 1")
    # dbt would take the test of our merge_queue for one of the consumer's namesake.
    selection = ["--select=test_name:one_row_per", "--exclude=consumer.legacy"]
    result = consumer.dbt("test", *selection, dedupe_test_grains=True)
    outcomes = re.findall(r"of \d+ (PASS|FAIL|ERROR) (?:\d+ )?\w*one_row_per_(\w+)", result.output)
    ((outcome, planted),) = [each for each in outcomes if each[0] != "PASS"]
    assert (outcome, planted.startswith("int_dedupe__7b_links")) == ("FAIL", True)
    assert len(outcomes) > 60


def test_a_donor_survives_a_reviewers_choice(story):
    assert ("giver2", "giver1") in story.second.merges


def test_a_never_merge_contact_is_held_whatever_a_reviewer_says(story):
    for build in (story.first, story.second):
        assert ("guarded1", "guarded2", "never_merge") in build.held
        assert [pair for pair in build.merges | build.questions if "guarded1" in pair] == []


def test_a_held_contact_still_makes_a_record_ambiguous(story):
    assert ("torn2", "torn3", "fits_two_people") in story.first.held


def test_differing_opt_outs_go_to_review_until_a_reviewer_agrees(story):
    asked = {(a, b) for a, b, reason in story.first.questions if reason == "different_opt_outs"}
    assert asked == {("silent1", "silent2"), ("channel1", "channel2"), ("chain1", "chain2")}
    assert story.second.merges - story.first.merges == {("silent1", "silent2")}


def test_an_opt_out_that_no_reviewer_saw_is_asked_about(story, consumer):
    assert ("late1", "late2") not in story.second.merges
    asked = "select status, reason from review_queue where contact_id_a = 'late1'"
    assert consumer.tuples(asked) == {("reopened", "different_opt_outs")}


def test_verdicts_that_new_ids_leave_behind_are_counted(story, consumer):
    consumer.warehouse.execute("""
        insert into review_decisions (contact_id_a, contact_id_b, decision, reviewer)
        values ('torn1', 'torn3', 'different', 'kim'), ('torn1', 'plain1', 'unclear', 'kim');
        insert into int_dedupe__2a_past_merges (contact_id, survivor_contact_id)
        values ('plain1', 'plain2')
    """)
    facts = f"select name, amount from ({story.facts_sql}) where name like '%_ids'"
    assert consumer.tuples(facts) == {("remembered_ids", 3), ("orphaned_ids", 0)}
    consumer.warehouse.execute("update base_dedupe__contacts set contact_id = 'web:' || contact_id")
    assert consumer.tuples(facts) == {("remembered_ids", 3), ("orphaned_ids", 3)}


def test_a_list_that_names_no_contact_stops_the_build(consumer):
    consumer.warehouse.load("never_merge", [{"contact_id": "7.0"}])
    message = consumer.fail("run", "--select", "int_dedupe__2b_flags")
    assert "no id in the never_merge input" in message
    assert "'7.0'" in message


def test_runs_are_recorded_through_a_full_refresh(story, consumer):
    facts = consumer.tuples("select build_id, kind, name, value from run_history")
    assert {(1, "count", "contacts", "99"), (2, "count", "contacts", "59")} <= facts
    assert (3, "setting", "cluster_threshold", "0.95") in facts
    assert len({value for _, _, name, value in facts if name == "normalization"}) == 1
    assert {("contacts", "99", "59", -40), ("opt_outs", "6", "7", 1)} <= story.second.changes
    assert story.third.changes == set()


def test_a_shrunk_source_stays_flagged(story):
    for build in (story.second, story.third):
        assert ("source_shrunk", True) in build.warnings
        assert "contact_dedupe: the contacts input has 59 of the 99 contacts" in build.output


def counts(table, **amounts):
    return "".join(
        f"update {table} set amount = {amount} where kind = 'count' and name = '{name}';"
        for name, amount in amounts.items()
    )


def as_when_flagged(kind, name, amount):
    """The build before had the same count, and was warned of it."""
    return (
        counts(NOW, **{name: amount})
        + f"update run_history set amount = {amount} where name = '{name}' and build_id = 2;"
        + f"insert into run_history values (2, 'warning', '{kind}', '', null);"
    )


NOW, BEFORE = "audit_dedupe__run_facts", "run_history"
STEADY = (
    "delete from run_history where kind = 'warning';"
    + counts(BEFORE, contacts=1000, merge_queue=10)
    + counts(NOW, contacts=1000, remembered_ids=8)
)
LONG_AGO = "update dedupe_builds set started_at = started_at - interval 15 days where build_id = 1;"
WARNING_CASES = {
    "steady": ("", None),
    "slightly smaller": (counts(NOW, contacts=800), None),
    "much smaller": (counts(NOW, contacts=799), ("source_shrunk", True, "799 of the 1000")),
    "smaller by merging": (counts(NOW, contacts=500, merged_away=500), None),
    "old merges excuse nothing": (
        counts(BEFORE, merged_away=5000) + counts(NOW, contacts=500, merged_away=5000),
        ("source_shrunk", True, "500 of the 1000"),
    ),
    "a list is emptied": (counts(NOW, never_merge=0), ("source_shrunk", True, "never_merge")),
    "merges elsewhere excuse no list": (
        counts(BEFORE, never_merge=400) + counts(NOW, never_merge=1, merged_away=500),
        ("source_shrunk", True, "1 of the 400"),
    ),
    "donors are merged": (
        counts(BEFORE, donors=400)
        + counts(NOW, donors=100, merged_away=300)
        + "insert into int_dedupe__2a_past_merges by name "
        "select 'old' || range as contact_id, 'giver1' as survivor_contact_id from range(300);",
        None,
    ),
    "new ids": (counts(NOW, orphaned_ids=8), ("ids_changed", True, "8 of the 8")),
    "new ids, built again": (
        as_when_flagged("ids_changed", "orphaned_ids", 8),
        ("ids_changed", True, "8 of the 8"),
    ),
    "a reviewed contact is deleted": (counts(NOW, orphaned_ids=1), None),
    "reviewed contacts were deleted long ago": (
        counts(BEFORE, orphaned_ids=900) + counts(NOW, remembered_ids=1000, orphaned_ids=901),
        None,
    ),
    "a short list loses one": (counts(NOW, never_merge=1), None),
    "a huge queue": (
        counts(BEFORE, merge_queue=400) + counts(NOW, merge_queue=400),
        ("merge_share", True, "400 of 1000"),
    ),
    "a sudden queue": (counts(NOW, merge_queue=200), ("merge_share", True, "1% to 20%")),
    "a sudden queue, built again": (
        as_when_flagged("merge_share", "merge_queue", 200),
        ("merge_share", True, "1% to 20%"),
    ),
    "a tiny list": (counts(BEFORE, contacts=12) + counts(NOW, contacts=12), None),
    "unchanged for weeks": (LONG_AGO, ("source_stale", True, "2024-01-03")),
    "changed since": (
        LONG_AGO + f"update {NOW} set value = '2024-02-01' where name = 'newest_change';",
        None,
    ),
    "many times the rows": (
        "update int_dedupe__2e_tenants set contacts = 4 * trained_contacts;",
        ("weights_outgrown", False, "Raise `weights_version`"),
    ),
    "a new column": (
        "update int_dedupe__6c_weights set training_pairs = 0 where field = 'phone';",
        ("weights_outgrown", False, "compare phone"),
    ),
    "a tangled group": (
        "update int_dedupe__8b_clashing_values set is_too_tangled = true;",
        ("too_many_clashes", False, "1 linked group"),
    ),
    "a large block": (
        "insert into skipped_blocks by name select 'too_large' as reason, 77 as block_size;",
        ("blocks_too_large", False, "up to 77"),
    ),
}


@pytest.mark.parametrize("case", WARNING_CASES)
def test_what_is_warned_of(story, consumer, case):
    change, expected = WARNING_CASES[case]
    with duckdb.connect(consumer.warehouse.path) as connection:
        connection.execute("set search_path = 'crm_analytics,crm_analytics_internal'")
        connection.execute(f"{STEADY} {change}")
        warnings = connection.execute(story.warnings_sql).fetchall()
    if expected is None:
        assert warnings == []
    else:
        ((_, kind, message, blocks_merge),) = warnings
        assert (kind, blocks_merge) == expected[:2]
        assert expected[2] in message


def test_state_of_a_newer_format_is_left_alone(consumer):
    consumer.warehouse.execute("update dedupe_builds set format_version = 2 where build_id = 3")
    assert "Upgrade the package" in consumer.fail("run", "--select", "dedupe_builds+")
    assert consumer.tuples("select max(build_id) from dedupe_builds") == {(3,)}


def setting_names():
    return [name for rows in setting_table().values() for name in rows]


def test_wrong_settings_leave_no_queue_and_spare_the_consumers_models(consumer):
    assert consumer.tuples(MERGES)
    consumer.warehouse.execute("drop table base_contacts")
    wrong = {name: [[None]] for name in setting_names()}
    selection = ["--select", "dedupe_builds+", "stg_contacts"]
    message = consumer.fail("build", *selection, dedupe={**wrong, "clustr_treshold": 0.9})
    assert "Did you mean `cluster_threshold`?" in message
    assert [name for name in wrong if f"`{name}` must be" not in message] == []
    assert consumer.tuples(MERGES) == set()
    assert consumer.tuples("select count(*) from base_contacts") == {(59,)}


def test_a_top_level_materialization_is_refused(consumer):
    path = consumer.project / "dbt_project.yml"
    original = path.read_text()
    project = yaml.safe_load(original)
    project["models"]["+materialized"] = "table"
    path.write_text(yaml.safe_dump(project))
    state = consumer.fail("run", "--select", "contact_dedupe.state.review_decisions")
    rounds = consumer.fail("run", "--select", "int_dedupe__8a_components")
    queue = consumer.fail("run", "--select", "contact_dedupe.marts.core.merge_queue")
    path.write_text(original)

    assert "reaches review_decisions, and would erase its stored state" in state
    assert "reaches int_dedupe__8a_components, and would stop it after one" in rounds
    assert "reaches merge_queue" in queue
    assert consumer.tuples("select count(*) from review_decisions") == {(4,)}


def test_a_gate_that_is_disabled_or_only_warns_counts_as_left_out(consumer):
    path = consumer.project / "dbt_project.yml"
    original = path.read_text()
    gates = {
        "dedupe_scores_add_up": {"+enabled": False},
        "dedupe_merges_hold_no_conflict": {"+severity": "warn"},
    }
    path.write_text(original + yaml.safe_dump({"data_tests": {"contact_dedupe": gates}}))
    result = consumer.dbt("build", "--select", "service_dedupe__build", "test_type:singular")
    path.write_text(original)

    assert result.success, result.output
    ((left_out,),) = consumer.tuples("select left_out from service_dedupe__build")
    named = {name for name in left_out.split() if name.startswith(("dedupe_merges", "dedupe_sc"))}
    assert named == {"dedupe_scores_add_up", "dedupe_merges_hold_no_conflict(severity:warn)"}


@pytest.fixture(scope="module")
def docs(story):
    """Generated with no settings at all, which must not break the consumer's commands."""
    shutil.copy(story.saved, story.consumer.warehouse.path)
    story.consumer.succeed("docs", "generate", dedupe=None)
    target = story.consumer.warehouse.folder / "target"
    return [json.loads((target / f"{name}.json").read_text()) for name in ("manifest", "catalog")]


def test_docs_describe_every_public_model_and_column(docs):
    manifest, catalog = docs
    undescribed = []
    for name, node in manifest["nodes"].items():
        if name.startswith("model.contact_dedupe.") and "dedupe_" not in node["name"]:
            assert node["access"] == "public", name
        if node.get("access") == "public":
            described = {key for key, column in node["columns"].items() if column["description"]}
            undescribed += [
                (name, key) for key in catalog["nodes"][name]["columns"].keys() - described
            ]
            undescribed += [] if node["description"] else [name]
    assert undescribed == []


def test_the_settings_page_is_written_from_the_table_that_builds_use(consumer):
    page = PAGE.read_text()
    assert with_tables(page) == page
    recorded = consumer.tuples("select name from run_history where kind = 'setting'")
    assert recorded == {(name,) for name in re.findall(r"(?m)^\| `(\w+)` \|.*\|.*\|$", page)}


def test_docs_describe_the_public_macros(docs):
    shown = {
        macro["name"]: macro["description"]
        for macro in docs[0]["macros"].values()
        if macro["package_name"] == "contact_dedupe" and macro["patch_path"]
    }
    assert {"setting", "normalize_people"} <= shown.keys()
    assert all(shown.values())


def test_building_without_settings_says_what_to_add(docs, consumer):
    assert "no input is named" in consumer.fail("run", "--select", "dedupe_builds+", dedupe=None)


TABLE = {"table": ["raw", "people"]}
SETTINGS_CASES = [
    ({"survivor": "oldest", "merge_threshold": 0.999, "max_unchanged_days": None}, ""),
    ({"rules": {"nickname": False, "weighted_score": "medium"}}, ""),
    ({"rules": {"mine": {"tier": "high", "email": "exact", "first_name": ["missing"]}}}, ""),
    ({"blocking_keys": {"phone": False, "mine": ["last_name", "left(zip, 3)"]}}, ""),
    (
        {"everyaction": {"contacts": {**TABLE, "columns": {"committeeid": None}}}, "emails": TABLE},
        "",
    ),
    ({"threshold_review": 0.1}, "Did you mean `review_threshold`?"),
    ({"Survivor": "oldest"}, "Did you mean `survivor`?"),
    ({"survivor": "first"}, 'must be newest or oldest, but it is "first"'),
    ({"cluster_threshold": 95}, "a number from 0 to 1, but it is 95"),
    ({"cluster_threshold": "0.9"}, 'but it is "0.9"'),
    ({"merge_threshold": True}, "from 0.5 to 1, but it is true"),
    ({"max_block_size": 2.5}, "a whole number of 2 or more"),
    ({"loose_pairs_per_contact": -1}, "a number of 0 or more"),
    ({"day_first": "yes"}, "true or false"),
    ({"default_country": False}, "in quotes"),
    ({"qualify_ids_by": "source"}, "[source], [tenant_id]"),
    ({"weighted_score_weights": {"zip": 5}}, "Choose from: last_name"),
    ({"weighted_score_losses": [0.1, 2]}, "numbers from 0 to 1"),
    ({"contacts": "{{ ref('people') }}"}, "one of {model: name}"),
    ({"contacts": {"model": "ref('people')"}}, "the bare name"),
    ({"contacts": {"modle": "people"}}, "Choose from: model, source, table, columns"),
    ({"contacts": {"model": "people", **TABLE}}, "one of {model: name}"),
    ({"donors": {"source": "crm.donors"}}, "`donors.source` must be two names"),
    ({"contacts": {**TABLE, "columns": ["id"]}}, "`contacts.columns` must be a dict"),
    ({"everyaction": {"emails": TABLE}}, "`everyaction.contacts` must be"),
    ({"everyaction": {"contacts": TABLE, "email": TABLE}}, "`email` is not a table"),
    ({"everyaction": {"contacts": TABLE}, "contacts": TABLE}, "Remove one"),
    ({"everyaction": {"contacts": TABLE}, "qualify_ids_by": ["source"]}, "Remove it"),
    ({"salesforce": {"contacts": TABLE, "lead": TABLE}}, "Choose from: contacts, leads"),
    ({"salesforce": {"contacts": TABLE}, "emails": TABLE}, "Remove one"),
    ({"hubspot": "contact"}, "`hubspot` must be a dict of tables"),
    ({"hubspot": {"contacts": TABLE}, "addresses": TABLE}, ""),
    ({"hubspot": {"contacts": TABLE}, "civicrm": {"contacts": TABLE}}, "cannot be used together"),
    ({"rules": {"nicknames": "high"}}, "Did you mean `nickname`?"),
    ({"rules": {"nickname": "hgih"}}, "high, medium or off"),
    ({"rules": {"nickname": True}}, "high, medium or off"),
    ({"rules": {"mine": {"email": "exact"}}}, "needs a tier"),
    ({"rules": {"mine": {"tier": "high", "email": None}}}, "would match every pair"),
    ({"rules": {"weighted_score": {"flagged_by": None}}}, "would match every pair"),
    ({"rules": {"a, b": {"tier": "high", "email": "exact"}}}, "letters, digits"),
    ({"rules": {"nickname": {"lastname": "exact"}}}, "Did you mean `last_name`?"),
    ({"rules": {"nickname": {"first_name": ["exact", "nicknme"]}}}, "Did you mean `nickname`?"),
    ({"rules": {"nickname": {"shares": "zip"}}}, "Choose from: email, phone"),
    ({"rules": {"nickname": {"shares": []}}}, "one or more of email"),
    ({"rules": {"nickname": {"is_bare": "no"}}}, "true or false"),
    ({"rules": {"nickname": {"flagged_by": "score"}}}, "weighted_score or email_name_score"),
    ({"blocking_keys": {"emial": False}}, "Did you mean `email`?"),
    ({"blocking_keys": {"mine": "zip"}}, "a list such as"),
    ({"blocking_keys": {"mine": ["zipcode"]}}, "Did you mean `zip`?"),
    ({"extra_nicknames": [["robert", "bob"]]}, "a list of dicts of name, nickname"),
    ({"extra_nicknames": [{"name": "a", "nickname": "b", "confidence": 2}]}, "from 0 to 1"),
    ({"extra_filler_values": [{"field": "name", "value": False}]}, "in quotes"),
    ({"extra_filler_values": [{"field": "emails", "value": "x"}]}, "Did you mean `email`?"),
    ({"extra_role_inboxes": [{"user": "info"}]}, "Choose from: username"),
    ({"extra_words": [{"list": "title", "word": " "}]}, "`extra_words.word` must be a word"),
    ({"extra_words": [{"list": "floor", "word": "em", "means": "\\1"}]}, "`extra_words.means`"),
]


@pytest.fixture(scope="module")
def printed(story, docs):
    """With the variables of `docs`, so that dbt need not parse again."""
    cases = json.dumps({"cases": [settings for settings, _ in SETTINGS_CASES]})
    operation = ["run-operation", "print_problems_and_rules", "--args", cases]
    return story.consumer.succeed(*operation, dedupe=None)


def test_every_default_rule_has_its_words_for_the_reviewer(printed):
    (rules,) = re.findall(r"^rules: (.*)$", printed, re.MULTILINE)
    assert set(rules.split()) == set(RULES)


def test_each_wrong_setting_says_how_to_mend_it(printed):
    said = re.findall(r"^problems: ?(.*)$", printed, re.MULTILINE)
    assert [
        (settings, message)
        for (settings, phrase), message in zip(SETTINGS_CASES, said, strict=True)
        if phrase not in message or bool(message) != bool(phrase)
    ] == []
