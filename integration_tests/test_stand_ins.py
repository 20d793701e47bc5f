"""On their stand-ins, BigQuery and Snowflake build what DuckDB builds, with every feature on."""

import re
from datetime import datetime
from types import SimpleNamespace

import pytest

from support import clean_list_cases, self_check, synced_tables, verdict_cases
from support.consumer import write_whole_project
from support.results import WITHOUT_SEEDS, case_rows, load_shuffled
from support.self_check import HARD_CASES
from tools.warehouses.harness import SELF_CHECK, insert
from tools.warehouses.parity import PUBLIC_QUERIES, differing_rows

pytestmark = [pytest.mark.stand_in, pytest.mark.filterwarnings("ignore:Arrow output")]

# These engines alone have the warning, until they pass the self-check.
QUERIES = PUBLIC_QUERIES | {
    "build_warnings": "select * from build_warnings where kind <> 'engine_unchecked'",
    "run_history": PUBLIC_QUERIES["run_history"] + " and name <> 'engine_unchecked'",
    **{name: f"select * from {name}" for name in ("audit_queue", "audit_slices")},
}
CLEANED = {
    model: f"select * from analytics_internal.int_dedupe__{model}"
    for model in ("1a_people", "1b_emails", "1c_phones", "1d_addresses")
}
PARSED = CLEANED | {"staged": "select * from analytics_internal.stg_dedupe__contacts"}
# Google's evaluator takes a tenth of a second for each contact, so these are few.
VERDICTS = {
    name: verdict_cases.CASES[name]
    for name in (
        *("same", "different", "settlement_disputed", "inherits_through_two_merges"),
        *("chosen_values", "giver_leaves", "different_follows_a_new_home", "contradiction"),
    )
}
CASES = {name: planned[0] for name, planned in clean_list_cases.WITH_OWN_IDS.items()}
CASES["giver"] = clean_list_cases.GIVER
LISTS = {
    "emails": [{"contact_id": "giver-1", "email": "o.vasko@mailbox.org"}],
    "phones": [{"contact_id": "giver-1", "phone": "+44 20 7946 0958 x12"}],
    "addresses": [{"contact_id": "giver-2", "address1": "Flat 3, 45 Quay Rd", "city": "Hull"}],
    "opt_outs": [{"contact_id": "hard-fold-1", "channel": name} for name in "ba"],
    "donors": [{"contact_id": "hard-born-2"}],
    "never_merge": [{"contact_id": "new_number-1"}],
    "predictions": [{"contact_id_a": "giver-1", "contact_id_b": "giver-2", "match_probability": 1}],
    "truth": [row | {"person_id": row["contact_id"].rpartition("-")[0]} for row in HARD_CASES],
}
SETTINGS = {
    **{name: {"table": ["raw", name]} for name in LISTS},
    "extra_filler_values": [{"field": "any", "value": "it's \\n\n"}],
    "extra_nicknames": [{"name": "Ottoline", "nickname": "Tilly", "confidence": 0.5}],
    "own_columns": clean_list_cases.OWN_COLUMNS,
    "identifiers": clean_list_cases.IDENTIFIERS,
    "best_values": {"organization": ["shop"]},
    "rules": {"weighted_score": "medium", "email_name_score": "medium"},
    "audit_error_rate": 0.5,
    "merge_threshold": 0.9999,
    "max_source_age_days": 30,
    "max_block_size": 4,
}


def succeed(result):
    assert result.success, result.output[-8000:]


def first_run(warehouse):
    records = {name: case.records for name, case in VERDICTS.items()}
    load_shuffled(warehouse, "contacts", HARD_CASES + case_rows(CASES | records))
    for name, rows in LISTS.items():
        warehouse.load(name, rows)
    succeed(warehouse.build(SETTINGS))


def second_run(warehouse):
    fingerprints = dict(warehouse.tuples("select contact_id, fingerprint from contact_details"))
    insert(warehouse, "review_decisions", verdict_cases.decisions(fingerprints, VERDICTS))
    insert(warehouse, "review_choices", verdict_cases.choices(VERDICTS))
    insert(warehouse, "merge_log", verdict_cases.logged_merges(fingerprints, VERDICTS))
    pair = "contact_id_a, contact_id_b, fingerprint_a, fingerprint_b"
    answer = {"decision": "same", "reviewer": "auditor", "decided_at": datetime(2024, 5, 7)}
    audited = warehouse.tuples(f"select {pair} from audit_queue")
    answers = [dict(zip(pair.split(", "), row, strict=True)) | answer for row in audited]
    insert(
        warehouse,
        "review_decisions",
        [it | {"decision_id": it["contact_id_a"] + it["contact_id_b"]} for it in answers],
    )
    later = {name: case.later_records for name, case in VERDICTS.items()}
    load_shuffled(warehouse, "contacts", HARD_CASES + case_rows(CASES | later))
    succeed(warehouse.build(SETTINGS, "--full-refresh", *WITHOUT_SEEDS))


def normalization(warehouse):
    """A tenth of the examples. On Snowflake the self-check has them all."""
    entries = [it for table in self_check.examples("normalization").values() for it in table]
    examples = [typed for entry in entries for typed in entry["typed"]]
    rows = [typed | {"contact_id": number} for number, typed in enumerate(examples[::10])]
    warehouse.load("contacts", rows)
    models = [f"+int_dedupe__{model}" for model in CLEANED]
    settings = {"contacts": {"table": ["raw", "contacts"]}}
    succeed(warehouse.dbt("run", "--select", *models, settings=settings))


def crm_staging(warehouse):
    for table, records in synced_tables.TABLES.items():
        rows = [row for it in records for row in synced_tables.by_fivetran(table, dict(it))]
        warehouse.load(table, rows)
    folders = [f"contact_dedupe.staging.{crm}" for crm in synced_tables.SETTINGS]
    succeed(warehouse.dbt("run", "--select", *folders, settings=synced_tables.SETTINGS))


STAGED = {
    name: f"select * from analytics_internal.stg_dedupe__{name}"
    for name in (
        *(f"{crm}_{part}" for crm in synced_tables.SETTINGS for part in ("contacts", "values")),
        *("salesforce_merges", "hubspot_merges"),
    )
}
STEPS = {first_run: QUERIES, second_run: QUERIES, normalization: PARSED, crm_staging: STAGED}


class Parity:
    @pytest.fixture(scope="class")
    @classmethod
    def story(cls, new_warehouse, tmp_path_factory):
        with cls.running(tmp_path_factory.mktemp("stand_in")) as other:
            duckdb, compared = new_warehouse("duckdb"), {}
            for step, queries in STEPS.items():
                step(duckdb)
                step(other)
                for name, sql in queries.items():
                    compared[step, name] = differing_rows(duckdb, other, sql)
            yield SimpleNamespace(warehouse=other, compared=compared)

    @pytest.mark.parametrize(("step", "table"), [(s, name) for s in STEPS for name in STEPS[s]])
    def test_the_table_equals_duckdbs(self, story, step, table):
        assert story.compared[step, table][1][:3] == []

    def test_no_table_was_equal_only_by_being_empty(self, story):
        filled = {table for (_, table), (rows, _) in story.compared.items() if rows}

        assert {*QUERIES, *PARSED, *STAGED} - filled == {"trial_changes"}

    def test_the_merge_is_blocked_until_the_self_check_has_passed(self, story):
        blocking = story.warehouse.tuples("select kind from build_warnings where blocks_merge")

        assert ("engine_unchecked",) in blocking

    def test_no_statement_does_what_only_the_stand_in_allows(self, story):
        from support.dialect_limits import breaches

        warehouse = story.warehouse
        found = {
            (re.search(r'"node_id": "(.*?)"', sql)[1], breach)
            for sql in {sql for sql in warehouse.queries if '"node_id"' in sql}
            for breach in breaches(sql, warehouse.engine)
        }

        assert found == set()

    def test_each_engine_macro_gives_the_known_value(self, story):
        warehouse, model = story.warehouse, "dedupe_self_check_engine"
        succeed(warehouse.dbt("compile", "--select", model, *SELF_CHECK[-2:]))
        [compiled] = (warehouse.folder / "target/compiled").rglob(f"{model}.sql")

        checks = warehouse.tuples(compiled.read_text())

        assert len(checks) > 60
        assert [check for check in checks if not check[-1]] == []


class TestBigQuery(Parity):
    @staticmethod
    def running(folder):
        from tools.warehouses.bigquery import running_bigquery

        return running_bigquery(folder)


class TestSnowflake(Parity):
    @staticmethod
    def running(folder):
        from tools.warehouses.snowflake import running_snowflake

        return running_snowflake(folder)

    def test_the_self_check_passes(self, story):
        project = story.warehouse.folder / "project"
        write_whole_project(project, SETTINGS)

        self_check.assert_passed(story.warehouse.dbt(*SELF_CHECK, project=project))


@pytest.mark.parametrize(
    ("engine", "sql", "breach"),
    [
        ("snowflake", "select nfc_normalize(a) from t", "the function nfc_normalize"),
        ("snowflake", "select sum(a) over w from t where b window w as ()", "a named window"),
        ("snowflake", "with t as (with t as (select 1) select 1) select 1", "a CTE within"),
        ("bigquery", "select 1 from t left join u on t.a < u.a", "an outer join"),
        ("bigquery", "select 1 from t join u on t.a in (select 1)", "a subquery in"),
        ("bigquery", "select (select max(u.a) from u where u.b = t.b) from t", "a correlated"),
        ("bigquery", "select 1 from (with recursive t as (select 1) select 1)", "a recursive"),
    ],
)
def test_each_limit_is_noticed(engine, sql, breach):
    from support.dialect_limits import breaches

    [found] = breaches(sql, engine)

    assert found.startswith(breach)
