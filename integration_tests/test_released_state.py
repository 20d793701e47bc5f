"""A workspace and a backup that the first release wrote still open, whole."""

import csv
import json
import re
import shutil
import zipfile
from collections import Counter
from contextlib import chdir

import duckdb
import pytest

from contact_dedupe.cli import main
from contact_dedupe.warehouse import workspace_warehouse
from contact_dedupe.workspace import Workspace
from support.crm import ENVIRONMENT, as_van_record
from support.files import read_export, write
from support.released import RELEASED, WORKSPACE, run_again, unpack
from support.review import Client, serving
from tools.fake_crms.everyaction import FakeEveryAction, FakePeople
from tools.warehouses.harness import read_csv
from tools.warehouses.parity import TABLES

BACKUP = RELEASED / "backup.zip"
STATE = list(json.loads(zipfile.Path(BACKUP, "backup.json").read_text())["tables"])
MEMORY = ["files.contacts", "files.known_files", "files.carried_columns"]
RESULTS = [
    *TABLES[: TABLES.index("remaining_duplicates")],
    *("data_quality", "duplicate_breakdowns", "review_precision", "scorer_comparison"),
]
EXPORTS = ("contact_clusters", "golden_contacts", "review_queue", "merge_queue")


def read_tables(workspace):
    """Straight from the file, so that no code of today's stands in between."""
    tables = {}
    with duckdb.connect(workspace / "warehouse.duckdb", read_only=True) as connection:
        for name in {*STATE, *MEMORY, *RESULTS}:
            table = connection.sql(f"from {name}")
            tables[name] = [dict(zip(table.columns, row, strict=True)) for row in table.fetchall()]
    return tables


def counted(rows, like, without=()):
    """In the columns that the rows `like` have, since a later release may add some."""
    columns = [name for name in like[0] if name not in without] if like else []
    return Counter(tuple(as_released(name, row[name]) for name in columns) for row in rows)


def as_released(column, value):
    """Fingerprints have grown at their end."""
    return value[:24] if value and column.startswith("fingerprint") else value


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    return unpack(tmp_path_factory.mktemp("released"))


@pytest.fixture(scope="module")
def written(original):
    return read_tables(original)


@pytest.fixture
def workspace(original, tmp_path):
    """As the release left it, where the commands look by default."""
    with chdir(tmp_path):
        yield shutil.copytree(original, tmp_path / WORKSPACE)


@pytest.fixture(scope="module")
def first_opened(original, tmp_path_factory):
    folder = shutil.copytree(original, tmp_path_factory.mktemp("upgraded") / WORKSPACE)
    assert main(["find", "--email=odile77@gmail.com", f"--workspace={folder}"]) == 0
    return folder


@pytest.fixture
def upgraded(first_opened, tmp_path):
    """After the one build that the first command to need it starts."""
    with chdir(tmp_path):
        yield shutil.copytree(first_opened, tmp_path / WORKSPACE)


@pytest.fixture(scope="module", params=["workspace", "upgrade", "backup"])
def rebuilt(request, shared, tmp_path_factory):
    if request.param == "upgrade":
        return request.getfixturevalue("first_opened")
    if request.param == "workspace":
        return run_again(shared)
    folder = tmp_path_factory.mktemp("restored") / WORKSPACE
    assert main(["restore", str(BACKUP), f"--workspace={folder}"]) == 0
    return folder


def test_the_release_stored_some_of_everything(written):
    decisions = {(row["decision"], row["is_settlement"]) for row in written["review_decisions"]}
    kinds = ("same", "different", "unclear", "withdrawn")
    assert decisions == {("same", True), *((kind, False) for kind in kinds)}
    assert [row["status"] for row in written["merge_log"]] == ["intent", "merged"]
    assert len(written["dedupe_builds"]) == 2
    # A page's claims last minutes.
    assert [name for name in STATE + MEMORY if not written[name]] == ["dedupe_review_claims"]


def test_every_stored_row_is_still_there(written, rebuilt):
    now = read_tables(rebuilt)
    for name in STATE + MEMORY:
        rows = written[name]
        assert not counted(rows, rows) - counted(now[name], rows), name
    assert max(row["build_id"] for row in now["dedupe_builds"]) > 2


def test_a_rebuild_gives_the_releases_results(original, written, rebuilt):
    now = read_tables(rebuilt)
    compared = {name: (written[name], now[name]) for name in RESULTS}
    for file in (f"{name}.csv" for name in EXPORTS):
        compared[file] = read_export(original / file), read_export(rebuilt / file)
    # Rules have been added, and a last name now comes from the contact that gives the first name.
    rules = {row["slice_value"] for row in written["review_precision"]}
    of_old_rules = [row for row in now["review_precision"] if row["slice_value"] in rules]
    compared["review_precision"] = written["review_precision"], of_old_rules
    changed = ["build_id", "last_name_from"]
    for name, (before, after) in compared.items():
        assert counted(after, before, changed) == counted(before, before, changed), name
    assert list(rebuilt.glob("edited_*")) == []


def test_decisions_get_the_fingerprints_of_their_records_before_new_files_are_read(
    original, workspace, first_opened
):
    header, *rows = csv.reader(original.with_name("crm.csv").read_text().splitlines())
    shifted = [header, *([rows[n - 1][0], *row[1:]] for n, row in enumerate(rows))]
    files = write(workspace.with_name("crm.csv"), shifted), original.with_name("signups.csv")
    assert main(["run", *map(str, files), "--accept-changes"]) == 0

    def taken_down(folder):
        with duckdb.connect(folder / "warehouse.duckdb", read_only=True) as connection:
            return set(connection.sql("from dedupe_late_fingerprints").fetchall())

    assert taken_down(workspace) >= taken_down(first_opened) != set()


def test_the_report_needs_no_rebuild(workspace):
    (workspace / "report.html").unlink()
    assert main(["report", "--output=report.html"]) == 0
    page = (workspace.parent / "report.html").read_text("utf-8")
    assert "Build 2," in page
    assert "5 in 18 contacts" in " ".join(re.sub(r"<[^>]+>", "", page).split())


@pytest.mark.parametrize(
    "command",
    [
        "review --port=0",
        "review-import decided.csv",
        "find --email=odile77@gmail.com",
        "merge --source=crm",
        "merge --source=crm --rehearse",
    ],
)
def test_a_command_that_reads_service_tables_builds_them_first(workspace, monkeypatch, command):
    def rebuild(self, report, as_of):
        raise NotImplementedError

    monkeypatch.setattr(Workspace, "rebuild", rebuild)
    row = read_export(workspace / "review_queue.csv")[0] | {"decision": "same"}
    write(workspace.parent / "decided.csv", [list(row), list(row.values())])
    with pytest.raises(NotImplementedError):
        main(command.split())


def test_an_upgrade_does_not_make_an_old_build_fresh(written, first_opened):
    before, after = written["dedupe_builds"], read_tables(first_opened)["dedupe_builds"]
    assert len(after) == len(before) + 1
    assert max(row["started_at"] for row in after) == max(row["started_at"] for row in before)


def test_a_run_that_had_failed_is_not_finished_unasked(workspace, capsys):
    with duckdb.connect(workspace / "warehouse.duckdb") as connection:
        connection.execute("drop view merge_queue")
    assert main(["merge", "--source=crm"]) == 4
    assert "No build has finished" in capsys.readouterr().err


def test_forget_follows_every_logged_merge_and_needs_no_build(workspace, monkeypatch, capsys):
    monkeypatch.setattr("contact_dedupe.state.scrub.scrub", lambda workspace, report: None)
    with duckdb.connect(workspace / "warehouse.duckdb") as connection:
        connection.execute("""
            insert into merge_log (duplicate_contact_id, survivor_contact_id, status)
            values ('150', '151', 'merged'), ('150', '160', 'merged'), ('160', '150', 'merged')
        """)
    assert main(["forget", "160"]) == 0
    assert 'Erased the values of "150", "151", "160".' in capsys.readouterr().out
    left = {row["contact_id"] for row in read_tables(workspace)["contact_details"]}
    assert {"150", "151", "160", "161"} & left == {"161"}


def test_forget_refuses_tables_that_the_package_does_not_know(workspace, first_opened, capsys):
    shutil.rmtree(workspace / "dbt")
    shutil.copytree(first_opened / "dbt", workspace / "dbt")
    assert main(["forget", "160"]) == 1
    assert "an earlier release built them" in capsys.readouterr().err


def test_the_releases_internal_tables_are_gone(original, rebuilt):
    def internal_tables(workspace):
        with duckdb.connect(workspace / "warehouse.duckdb", read_only=True) as connection:
            return {
                name for (name,) in connection.execute("show tables").fetchall() if "__" in name
            }

    assert len(internal_tables(original)) > 50
    kept = {f"int_dedupe__lookup_{name}" for name in ("facts", "keys", "profiles")}
    assert internal_tables(original) & internal_tables(rebuilt) == {"stg_dedupe__contacts", *kept}


def test_review_goes_on(upgraded, capsys):
    assert main(["review-accounts", "list"]) == 0
    assert capsys.readouterr().out.startswith("cleo\t")
    with serving(workspace_warehouse(upgraded)) as url:
        ann = Client(url, "ann")
        assert ann.all_pairs() == [("180", "181")]
        assert ann.unsettled() == {("150", "151"): "unclear", ("160", "161"): "disputed"}
        (word,) = ann.call("pair", pair=("130", "131"))["words"]
        assert (word["survivor"], word["choices"]) == ("131", {"first_name": "130"})
        ann.decide(("180", "181"), "different")
        assert ann.all_pairs() == []


@pytest.mark.parametrize(
    ("given", "found"),
    [
        (["--full-name=Odile Varga", "--email=odile77@gmail.com"], "110"),
        (["--full-name=Robert Quillon", "--email=rq41@yahoo.com"], "131"),
        (["--full-name=Noor Vanterpool", "--email=nv1@aol.com"], "100000001"),
    ],
    ids=["merged", "queued", "created"],
)
def test_find_goes_on(upgraded, capsys, given, found):
    assert main(["find", *given]) == 0
    match = json.loads(capsys.readouterr().out)["match"]
    assert (match["contact_id"], match["tier"]) == (found, "high")


def test_the_merge_goes_on(original, upgraded, capsys, monkeypatch):
    for name, value in ENVIRONMENT.items():
        monkeypatch.setenv(name, value)
    rows = read_csv(original.with_name("crm.csv"))
    fake = FakeEveryAction(FakePeople(as_van_record(row | {"address1": None}) for row in rows))
    with fake.serving() as url:
        assert main(["merge", "--source=crm", f"--base-url={url}", "--rate=1e6"]) == 0
    # Only this pair rests on no decision, whose cooling off would depend on the clock.
    assert re.search(r'would merge +"121" into "120"', capsys.readouterr().out)
    assert {request.method for request in fake.requests} == {"GET"}


def test_a_backup_needs_no_rebuild(workspace):
    assert main(["backup", "new.zip"]) == 0
    with zipfile.ZipFile(BACKUP) as before, zipfile.ZipFile("new.zip") as after:
        assert set(before.namelist()) <= set(after.namelist())
        for name in (f"{table}.csv" for table in STATE):
            assert sorted(after.read(name).splitlines()) == sorted(before.read(name).splitlines())
