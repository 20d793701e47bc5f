"""Spark builds what DuckDB builds, over two runs with decisions and merges between them."""

from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from contact_dedupe.cli import main
from support import match_cases, normalization_cases, self_check, verdict_cases
from support.consumer import write_whole_project
from support.results import (
    WITHOUT_SEEDS,
    case_rows,
    load_shuffled,
    rows_added_by_publishing_again,
)
from support.self_check import HARD_CASES
from tools import REPOSITORY
from tools.warehouses.harness import SELF_CHECK, insert
from tools.warehouses.parity import PUBLIC_QUERIES, differing_rows

pytestmark = pytest.mark.spark

QUERIES = PUBLIC_QUERIES | {
    model: f"select * from analytics_internal.int_dedupe__{model}"
    for model in ("1a_people", "1b_emails", "1c_phones", "1d_addresses")
}
AS_TYPED = [
    {"contact_id": f"typed-{name}", "tenant_id": f"typed-{name}", **contact}
    for name, contact in normalization_cases.CONTACTS.items()
]
AWKWARD_TEXT = "it's \\n ${spark.master}"
SETTINGS = {
    "extra_filler_values": [{"field": "any", "value": AWKWARD_TEXT}],
    "opt_outs": {"table": ["raw", "opt_outs"]},
    "truth": {"table": ["raw", "truth"]},
}
PAIR = {"decision_id": "new", "contact_id_a": "a", "contact_id_b": "b", "reviewer": "first"}


def build(warehouse, *arguments):
    result = warehouse.build(SETTINGS, *arguments)
    assert result.success, result.output


def first_run(warehouse):
    cases = match_cases.CASES | {name: case.records for name, case in verdict_cases.CASES.items()}
    load_shuffled(warehouse, "contacts", HARD_CASES + AS_TYPED + case_rows(cases))
    warehouse.load("phones", match_cases.FURTHER_PHONES)
    warehouse.load("addresses", match_cases.FURTHER_ADDRESSES)
    warehouse.load("opt_outs", [{"contact_id": "hard-fold-1", "channel": name} for name in "ba"])
    warehouse.load(
        "truth", [{**row, "person_id": row["contact_id"].rpartition("-")[0]} for row in HARD_CASES]
    )
    build(warehouse)


def second_run(warehouse):
    fingerprints = dict(warehouse.tuples("select contact_id, fingerprint from contact_details"))
    insert(warehouse, "review_decisions", verdict_cases.decisions(fingerprints))
    insert(warehouse, "review_choices", verdict_cases.choices())
    insert(warehouse, "merge_log", verdict_cases.logged_merges(fingerprints))
    later = {name: case.later_records for name, case in verdict_cases.CASES.items()}
    load_shuffled(warehouse, "contacts", HARD_CASES + case_rows(match_cases.CASES | later))
    build(warehouse, "--full-refresh", *WITHOUT_SEEDS)


@pytest.fixture(scope="module")
def story(new_warehouse, tmp_path_factory):
    from tools.warehouses.spark import SparkWarehouse, running_spark

    folder = tmp_path_factory.mktemp("spark")
    with running_spark(folder) as session:
        duckdb, spark = new_warehouse("duckdb"), SparkWarehouse(folder, session)
        compared = {}
        for run in (first_run, second_run):
            run(duckdb)
            run(spark)
            compared[run] = {
                name: differing_rows(duckdb, spark, sql) for name, sql in QUERIES.items()
            }
        yield SimpleNamespace(spark=spark, compared=compared)


@pytest.mark.parametrize("run", [first_run, second_run])
@pytest.mark.parametrize("table", QUERIES)
def test_the_table_equals_duckdbs(story, run, table):
    _, differing = story.compared[run][table]

    assert differing[:3] == []


def test_no_table_was_equal_only_by_being_empty(story):
    filled = {table for run in story.compared.values() for table, (rows, _) in run.items() if rows}

    assert set(QUERIES) - filled == {"trial_changes"}


def test_the_self_check_passes_and_cleans_up(story):
    project = story.spark.folder / "project"
    write_whole_project(project, SETTINGS)

    self_check.assert_passed(story.spark.dbt(*SELF_CHECK, project=project))
    assert story.spark.rows("show schemas like 'dedupe_self_check*'") == []


def test_two_executors_did_the_work(story):
    assert story.spark.executors() == 2


def test_retrying_the_last_model_stores_nothing_twice(story):
    assert rows_added_by_publishing_again(story.spark, SETTINGS) == {}


def test_no_scratch_table_is_left(story):
    assert story.spark.rows("show tables like '*__round_*'") == []


def test_a_decision_without_a_time_is_given_the_present_in_utc(story):
    insert(story.spark, "review_decisions", [PAIR | {"decision_id": "now", "decision": "unclear"}])

    (row,) = story.spark.rows("select * from review_decisions where decision_id = 'now'")

    assert abs(row["decided_at"].replace(tzinfo=UTC) - datetime.now(UTC)) < timedelta(minutes=10)
    assert row["is_settlement"] is False


@pytest.mark.parametrize(
    ("change", "rule"),
    [
        ({"decision": "Same"}, "decision in ("),
        ({"decision": "same"}, "fingerprint_a is not null"),
        ({"reviewer": None}, "reviewer is not null"),
        ({"decision_id": "twice"}, "primary key (decision_id)"),
        ({"decision_id": None}, "primary key (decision_id)"),
    ],
)
def test_a_decision_that_other_engines_refuse_stops_the_build(story, change, rule):
    spark = story.spark
    spark.execute(
        "create table if not exists raw.sound_decisions as select * from review_decisions"
    )
    spark.execute("insert overwrite review_decisions select * from raw.sound_decisions")
    sound = PAIR | {"decision": "different"}
    insert(spark, "review_decisions", [sound | {"decision_id": "twice"}, sound | change])

    result = spark.build(SETTINGS, "--select", "review_decisions")

    assert not result.success
    assert "review_decisions has a row that breaks one of its rules" in result.output
    assert rule in result.output


def test_a_command_says_that_it_does_not_work_on_spark(story, capsys, monkeypatch):
    folder = story.spark.folder
    monkeypatch.setenv("DBT_TARGET_PATH", str(folder / "target"))
    monkeypatch.setenv("DBT_LOG_PATH", str(folder / "logs"))

    assert main(["merge", f"--project-dir={REPOSITORY}", f"--profiles-dir={folder}"]) == 1
    assert "works on DuckDB and Postgres, but the target is spark" in capsys.readouterr().err
