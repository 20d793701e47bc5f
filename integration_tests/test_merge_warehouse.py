"""Merging, restoring and forgetting in the Postgres warehouse of a dbt project."""

import argparse
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from contact_dedupe.cli import main
from contact_dedupe.crm.fake_server import FakeEveryAction
from contact_dedupe.errors import DedupeError
from contact_dedupe.merge.build import UnfitBuildError, read_build
from contact_dedupe.merge.lock import AlreadyRunningError
from contact_dedupe.merge.outcomes import Outcome, Tally
from contact_dedupe.merge.run import MergeOptions, run_merges
from contact_dedupe.state.backup import write_backup
from contact_dedupe.state.forget import forget
from contact_dedupe.state.tables import dbt_options, package_tables
from contact_dedupe.warehouse import open_warehouse
from support import REPOSITORY
from support.crm import CONTACTS, SETTINGS, SOURCES, client_of, crm_people
from support.warehouse import PostgresWarehouse

DEDUPE = SETTINGS | {
    "contacts": {"table": ["raw", "contacts"]},
    "donors": {"table": ["raw", "donors"]},
    "production_target": "postgres",
}
NORTH = MergeOptions("execute", limit=100, sources=SOURCES, tenant="north")


@pytest.fixture(scope="module")
def built(new_warehouse):
    database = new_warehouse("postgres")
    database.load(
        "contacts",
        [
            each | {"tenant_id": "south" if each["source"] == "bulk" else "north"}
            for each in CONTACTS
        ],
    )
    database.load("donors", [{"contact_id": each} for each in (111, 120, 121)])
    result = database.build(DEDUPE)
    assert result.success, result.output
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DBT_TARGET_PATH", str(database.folder / "target"))
        patch.setenv("DBT_LOG_PATH", str(database.folder / "logs"))
        patch.setenv("DBT_PROFILE", "contact_dedupe")
        yield database


@pytest.fixture(scope="module")
def arguments(built):
    return argparse.Namespace(
        workspace=None,
        project_dir=str(REPOSITORY),
        profiles_dir=str(built.folder),
        target="postgres",
        vars=json.dumps({"dedupe": DEDUPE}),
    )


@pytest.fixture(scope="module")
def opened(arguments):
    return open_warehouse(arguments)


@pytest.fixture(scope="module")
def tables(opened, arguments):
    return package_tables(dbt_options(opened, arguments))


@pytest.fixture
def database(built: PostgresWarehouse):
    """The built database, put back as it was after the test."""
    connection = built.server.connect()
    cursor, name = connection.cursor(), built.database
    cursor.execute(f"create database {name}_kept template {name}")
    yield built
    cursor.execute(f"drop database {name} with (force)")
    cursor.execute(f"alter database {name}_kept rename to {name}")
    connection.close()


def merge(warehouse, fake, options=NORTH):
    tally = Tally(print)
    with client_of(fake) as client:
        run_merges(warehouse, client, options, tally)
    return tally.outcomes


def test_two_runs_at_once_merge_each_pair_of_the_tenant_once_and_no_donor(database, opened):
    fake, other_has_ended = FakeEveryAction(crm_people()), threading.Event()
    fake.interference = lambda request, carry_out: other_has_ended.wait(60) and carry_out()
    with ThreadPoolExecutor() as pool:
        runs = [pool.submit(merge, opened, fake) for _ in range(2)]
        for run in runs:
            run.add_done_callback(lambda run: other_has_ended.set())
    refused, finished = sorted(runs, key=lambda run: run.exception() is None)
    assert isinstance(refused.exception(), AlreadyRunningError)
    assert finished.result()["121", "120"] is Outcome.SET_ASIDE
    assert fake.people.merged_into == {110: 111, 131: 130, 151: 150, 152: 150}
    assert sum(request.method == "PUT" for request in fake.requests) == 4
    assert len(database.rows("select * from merge_log where status = 'merged'")) == 4


def test_only_the_production_target_and_one_tenant_may_merge(database, opened):
    fake = FakeEveryAction(crm_people())
    with pytest.raises(DedupeError, match="--tenant"):
        merge(opened, fake, replace(NORTH, tenant=None))
    with pytest.raises(UnfitBuildError, match='used "dev"'):
        merge(replace(opened, target_name="dev"), fake)
    database.execute("update dedupe_builds set target_name = 'ci'")
    with pytest.raises(UnfitBuildError, match='used "ci"'):
        merge(opened, fake)
    database.execute("update int_dedupe__merge_terms set production_target = null")
    with pytest.raises(UnfitBuildError, match="production_target"):
        merge(opened, fake)
    assert fake.requests == []


def test_a_build_that_left_out_models_or_tests_is_refused(database, opened):
    result = database.build(
        DEDUPE,
        *("--exclude-resource-type", "test"),
        *("--select", "dedupe_builds", "int_dedupe__merge_members+"),
    )
    assert result.success, result.output
    with pytest.raises(UnfitBuildError, match="left out"):
        merge(opened, FakeEveryAction())
    with opened.connect() as session:
        left_out = set(read_build(opened, session).left_out)
    assert "stg_dedupe__contacts" in left_out
    assert left_out & {path.stem for path in (REPOSITORY / "tests").rglob("*.sql")}
    assert "int_dedupe__merge_members" not in left_out


def test_restoring_keeps_later_facts_and_forgetting_reaches_every_table(
    database, opened, arguments, tables, tmp_path, monkeypatch
):
    def holders_of(value):
        names = database.rows("select tablename from pg_tables where schemaname = 'analytics'")
        return {
            name
            for (name,) in map(dict.values, names)
            if value in str(database.rows(f"select * from {name}")).lower()
        }

    fake = FakeEveryAction(crm_people())
    merge(opened, fake, replace(NORTH, sources=["mail", "homes"]))
    write_backup(opened, tables, tmp_path / "state.zip")
    merge(opened, fake, replace(NORTH, sources=["mixed"]))
    database.execute("create table trial_stg_dedupe__contacts as table stg_dedupe__contacts")
    assert {"merge_log", "golden_contacts", "dedupe_value_counts"} <= holders_of("brandvold")
    assert forget(opened, tables, ["111", "151"]).look_alikes == ["150"]
    forget(opened, tables, ["150"])
    for value in ("varga", "odile", "1970-03-04", "brandvold", "yusuf", "yb15", "2860150"):
        assert holders_of(value) == set()
    assert database.rows("select * from merge_queue") == []

    log, weights = (
        f"select * from {name} order by 1, 2, 3, 4, 5" for name in ("merge_log", "match_weights")
    )
    before = database.rows(log), database.rows(weights)
    database.execute("delete from merge_log where duplicate_contact_id = '131'")
    database.execute("drop table match_weights cascade")
    monkeypatch.chdir(tmp_path)
    assert main(["restore", "state.zip", *dbt_options(opened, arguments)]) == 0
    assert (database.rows(log), database.rows(weights)) == before
    assert len(list(tmp_path.glob("before_restore_*.zip"))) == 1
    assert database.rows("select max(build_id) as last from dedupe_builds") == [{"last": 5}]
    with pytest.raises(UnfitBuildError):
        merge(opened, fake)
