"""A workspace rebuilds only what decisions affect, and gets what a whole build would."""

import re
import shutil

import pytest
import yaml

from contact_dedupe.merge.outcomes import Tally
from contact_dedupe.merge.run import MergeOptions, run_merges
from contact_dedupe.warehouse import workspace_warehouse
from contact_dedupe.workspace import Workspace
from contact_dedupe.workspace.inputs import SCHEMA
from support.review import AUTOMATIC, GROUPED, NICKNAME, copy_of_workspace
from tools.warehouses.parity import TABLES

DECISIONS = {NICKNAME: "same", AUTOMATIC: "different", GROUPED: "unclear", ("007", "m1"): "same"}
UPSTREAM = "int_dedupe__1a_people"
COMPARISONS = "int_dedupe__5a_comparisons"


class BuildStartedError(Exception):
    pass


def execute(workspace, sql, parameters=()):
    with workspace.connect() as connection:
        return connection.execute(sql, parameters).fetchall()


def rebuild(workspace):
    """Returns the models that were built."""
    log = workspace.project / "logs" / "dbt.log"
    log.write_text("")
    workspace.rebuild()
    return re.findall(r"OK created sql \w+ model main\.(\w+)", log.read_text())


@pytest.fixture(scope="module")
def decided(shared, tmp_path_factory):
    workspace = Workspace.open(copy_of_workspace(shared, tmp_path_factory.mktemp("decided")))
    for pair, decision in DECISIONS.items():
        execute(
            workspace,
            """
            insert into review_decisions
                (contact_id_a, contact_id_b, fingerprint_a, fingerprint_b, decision, reviewer)
            select a.contact_id, b.contact_id, a.fingerprint, b.fingerprint, ?, 'ann'
            from contact_details as a, contact_details as b
            where a.contact_id = ? and b.contact_id = ?
            """,
            [decision, *pair],
        )
    return workspace


@pytest.fixture
def workspace(decided, tmp_path):
    return Workspace.open(shutil.copytree(decided.folder, tmp_path / "workspace"))


def test_the_results_are_those_of_a_whole_build_and_may_be_merged(decided, workspace, tmp_path):
    whole = Workspace.open(shutil.copytree(decided.folder, tmp_path / "whole"))
    with whole.connect() as connection:
        whole.withdraw_merge_queue(connection)
    assert UPSTREAM in rebuild(whole)
    # As a withdrawn decision leaves it: a pair that is compared no longer.
    stale = f"select * replace (key_b as key_a, key_a as key_b) from {COMPARISONS} limit 1"
    execute(workspace, f"insert into {COMPARISONS} {stale}")
    built = rebuild(workspace)
    assert "golden_contacts" in built
    assert UPSTREAM not in built

    for table in (*TABLES, "run_history", COMPARISONS):
        everything = f"from {table} order by all"
        assert execute(workspace, everything) == execute(whole, everything), table
    assert ("reviewed",) in execute(workspace, "select tier from merge_queue")
    tally = Tally(report=print)
    options = MergeOptions("preview", limit=10, sources=["gala", "events"], tenant="north")
    run_merges(workspace_warehouse(workspace.folder), None, options, tally)
    assert tally.outcomes


def test_files_outdate_a_parse_only_by_filling_another_relation(workspace, tmp_path, monkeypatch):
    def settings_parsed_in(parsed):
        with parsed.connect() as connection:
            parsed.parse_early(connection, workspace.settings())
        return yaml.safe_load((parsed.project / "dbt_project.yml").read_bytes())["vars"]["dedupe"]

    monkeypatch.setattr("contact_dedupe.workspace.EarlyParse", lambda project, inputs: None)
    before_files = settings_parsed_in(Workspace.create(tmp_path / "empty"))
    assert settings_parsed_in(workspace) == before_files | {"emails": {"table": [SCHEMA, "emails"]}}


def fail_a_build(workspace):
    with pytest.raises(BuildStartedError):
        workspace.rebuild()


CHANGES = {
    "nothing": lambda workspace: None,
    "a logged merge": lambda workspace: execute(
        workspace,
        "insert into merge_log (duplicate_contact_id, survivor_contact_id, status) "
        "values ('m1', 'm2', 'merged')",
    ),
    "a setting": lambda workspace: workspace.settings_file.write_text("survivor: oldest"),
    "another build": lambda workspace: execute(
        workspace, "insert into dedupe_builds (build_id) values (9)"
    ),
    "a failed build": fail_a_build,
}


@pytest.mark.parametrize("change", CHANGES)
def test_any_other_change_builds_everything(workspace, monkeypatch, change):
    def run_build(project, report, manifest, only_decisions):
        raise BuildStartedError(only_decisions)

    monkeypatch.setattr("contact_dedupe.workspace.run_build", run_build)
    CHANGES[change](workspace)
    with pytest.raises(BuildStartedError) as started:
        workspace.rebuild()
    assert started.value.args == (change == "nothing",)
