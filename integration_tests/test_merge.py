"""Merging from a workspace, and its stored state. Each test has a copy of one built workspace."""

import argparse
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import threading
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from contact_dedupe.cli import main
from contact_dedupe.crm import CrmError
from contact_dedupe.errors import DedupeError
from contact_dedupe.merge.build import read_build
from contact_dedupe.merge.log import MergeLog
from contact_dedupe.merge.outcomes import Tally
from contact_dedupe.merge.run import MergeOptions, run_merges
from contact_dedupe.state.backup import write_backup
from contact_dedupe.state.restore import opened_backup, restore_workspace
from contact_dedupe.state.tables import dbt_options, package_tables
from contact_dedupe.warehouse import workspace_warehouse
from contact_dedupe.workspace import Workspace
from contact_dedupe.workspace.vetoes import store_vetoes
from support.crm import (
    COLUMNS,
    CONTACTS,
    ENVIRONMENT,
    SEEDS,
    SETTINGS,
    SOURCES,
    client_of,
    crm_people,
    merges_of,
)
from support.files import as_csv, as_parquet, read_export, write
from tools.fake_crms.everyaction import KEY, FakeEveryAction, error
from tools.web_server import Answer

COMMAND = str(Path(sys.executable).with_name("contact-dedupe"))
pytestmark = pytest.mark.usefixtures("records_examined_once")

ALL_SOURCES = [f"--source={source}" for source in SOURCES]


class Desk:
    """A workspace, a pretend CRM with the same people, and the command between them."""

    def __init__(self, folder, fake, url, capsys):
        self.folder, self.fake, self.url, self._capsys = folder, fake, url, capsys
        self.warehouse = workspace_warehouse(folder)
        self.output = ""

    def arguments(self, *options):
        return [
            "merge",
            f"--workspace={self.folder}",
            f"--base-url={self.url}",
            "--rate=1e6",
            *options,
        ]

    def run(self, *arguments):
        exit_code = main(arguments)
        self.output = "".join(self._capsys.readouterr())
        return exit_code

    def merge(self, *options):
        return self.run(*self.arguments(*options))

    def execute(self, source, *options):
        return self.merge("--execute", f"--source={source}", *options)

    def execute_with(self, crm, source):
        """Without the pauses of a real run."""
        options = MergeOptions("execute", limit=100, sources=[source])
        run_merges(self.warehouse, crm, options, Tally(print), sleep=lambda seconds: None)

    def sql(self, statement):
        with self.warehouse.connect() as session:
            return session.rows(statement)

    def log(self):
        return self.sql("select * from merge_log order by logged_at")

    def statuses(self):
        return [row["status"] for row in self.log()]

    def decide(self, a, b, decided_at="timezone('UTC', now())"):
        self.sql(
            "insert into review_decisions (contact_id_a, contact_id_b, decision, reviewer, "
            f"decided_at) values ('{a}', '{b}', 'different', 'ann', {decided_at})"
        )

    def edit_queue(self, without=(), change=lambda row: row):
        path = self.folder / "merge_queue.csv"
        rows = read_export(path)
        kept = [change(row).values() for row in rows if row["duplicate_contact_id"] not in without]
        return write(path, [list(rows[0]), *kept])

    def on_merge(self, interference):
        self.fake.interference = lambda request, carry_out: (
            interference(carry_out) if request.method == "PUT" else carry_out()
        )

    @property
    def merged(self):
        return self.fake.people.merged_into


@pytest.fixture(scope="module")
def reviewed(tmp_path_factory):
    """Built, reviewed two days ago, and built again from an unload with other parts."""
    folder = tmp_path_factory.mktemp("merge")
    rows = [list(contact.values()) for contact in CONTACTS]
    first_unload = write(folder / "van" / "0000_part_00", as_parquet([COLUMNS, *rows]))
    write(folder / "settings.yml", json.dumps(SETTINGS))
    run = ["run", str(folder / "van"), f"--workspace={folder / 'workspace'}"]
    assert main([*run, f"--settings={folder / 'settings.yml'}"]) == 0
    (question,) = read_export(folder / "workspace" / "review_queue.csv")
    assert (question["contact_id_a"], question["contact_id_b"]) == ("140", "141")
    answer = question | {"decision": "same"}
    sheet = write(folder / "answers.csv", [list(answer), list(answer.values())])
    assert main(["review-import", str(sheet), run[-1], "--reviewer=ann", "--no-refresh"]) == 0
    with workspace_warehouse(folder / "workspace").connect() as session:
        session.execute(
            """
            update review_decisions
            set decision_id = 'd1', decided_at = decided_at - interval 2 day;
            insert into review_choices values
                ('d1', 'first_name', '141', 'Bob'), ('d1', 'phone', '141', '617-285-0141')
            """
        )
    first_unload.unlink()
    for number in range(3):
        write(folder / "van" / f"data_{number}", as_parquet([COLUMNS, *rows[number::3]]))
    assert main(run) == 0
    (folder / "workspace").rename(folder / "built")
    return folder


@pytest.fixture
def closed_desk(reviewed, capsys, monkeypatch):
    # Where it was built, as dbt parses a moved workspace anew.
    folder = shutil.copytree(reviewed / "built", reviewed / "workspace")
    for name, value in ENVIRONMENT.items():
        monkeypatch.setenv(name, value)
    fake = FakeEveryAction(crm_people())
    with fake.serving() as url:
        yield Desk(folder, fake, url, capsys)
    shutil.rmtree(folder)


@pytest.fixture
def desk(closed_desk):
    """With the file held open, which makes each further connection cheap."""
    with closed_desk.warehouse.connect():
        yield closed_desk


def stored_text(desk):
    """Every row of every table but the seeds, and every result file."""
    with desk.warehouse.connect() as session:
        tables = session.rows("select schema_name, table_name from duckdb_tables()")
        texts = {
            name: str(session.rows(f"select * from {schema}.{name}")).lower()
            for schema, name in map(dict.values, tables)
            if name not in SEEDS
        }
        for path in desk.folder.rglob("*.parquet"):
            texts[path.name] = str(session.rows(f"from '{path}'")).lower()
    return texts | {path.name: path.read_text().lower() for path in desk.folder.glob("*.csv")}


def test_build_review_merge_and_rebuild_leave_empty_queues(closed_desk, reviewed):
    desk = closed_desk
    assert desk.merge("--execute", *ALL_SOURCES) == 0
    assert desk.merged == merges_of(*SOURCES)
    assert f"Merged: {len(desk.merged)}." in desk.output
    assert desk.fake.people.records[140]["firstName"] == "Bob"
    assert "lacks" not in desk.output
    assert KEY not in desk.output + str(desk.log())
    assert desk.statuses() == ["intent", "merged"] * len(desk.merged)
    intent, outcome = (row for row in desk.log() if row["duplicate_contact_id"] == "111")
    assert json.loads(intent["duplicate_record"])["record"] == crm_people().records[111]
    assert json.loads(intent["survivor_record"])["record"] == crm_people().records[110]
    assert intent["detail"] == "same_name_and_email"
    assert outcome["duplicate_birth_date"] == "1970-03-04"
    built = {
        row["contact_id"]: row["fingerprint"] for row in desk.sql("select * from contact_details")
    }
    assert outcome["duplicate_fingerprint"] == built["111"]
    assert outcome["survivor_fingerprint"] == built["110"]

    # The export still lists them all.
    assert desk.run("run", str(reviewed / "van"), f"--workspace={desk.folder}") == 0
    assert read_export(desk.folder / "merge_queue.csv") == []
    assert read_export(desk.folder / "review_queue.csv") == []
    living = {row["contact_id"] for row in read_export(desk.folder / "contact_clusters.csv")}
    assert living == set(map(str, desk.fake.people.records))
    assert desk.merge("--execute", *ALL_SOURCES) == 0
    assert "Nothing to merge." in desk.output


@pytest.mark.parametrize("is_carried_out", [False, True])
def test_a_second_run_is_refused_and_a_killed_one_is_resumed(closed_desk, is_carried_out):
    desk, arrived, released = closed_desk, threading.Event(), threading.Event()

    def hang(carry_out):
        if is_carried_out:
            carry_out()
        arrived.set()
        released.wait(60)

    desk.on_merge(hang)
    arguments = desk.arguments("--execute", "--source=mail")
    with subprocess.Popen([COMMAND, *arguments], env=os.environ | ENVIRONMENT) as first:
        try:
            assert arrived.wait(60)
            assert desk.execute("mail") == 6
        finally:
            first.kill()
            released.set()
    assert desk.statuses() == ["intent"]
    desk.fake.interference = None
    assert desk.execute("mail") == 0
    assert desk.merged == {111: 110}
    assert desk.statuses() == ["intent"] * (1 if is_carried_out else 2) + ["merged"]


@pytest.mark.parametrize(
    ("source", "gone", "kept", "status", "detail"),
    [
        ("mail", 111, 110, "merged", "the survivor has its values"),
        ("mail", 111, 160, "failed", "not into this survivor"),
        ("dated", 121, 160, "merged", "no value of its own to show where"),
    ],
)
def test_the_log_says_what_is_known_after_a_lost_reply(desk, source, gone, kept, status, detail):
    desk.on_merge(lambda carry_out: desk.fake.people.merge(str(gone), kept) and None)
    with client_of(desk.fake) as client:
        desk.execute_with(client, source)
    assert desk.statuses() == ["intent", status]
    assert detail in desk.log()[-1]["detail"]


def test_a_preview_only_reads(desk, monkeypatch):
    desk.fake.people.records[221]["lastName"] = "Other"
    assert desk.merge("--source=bulk") == 3
    assert "Would merge: 6, skipped: 1" in desk.output
    assert {request.method for request in desk.fake.requests} == {"GET"}
    desk.fake.requests.clear()
    monkeypatch.delenv("VAN_API_KEY")
    assert desk.merge("--source=bulk") == 0
    assert "Would merge: 7" in desk.output
    assert desk.execute("bulk") == 1
    assert "VAN_API_KEY" in desk.output
    assert desk.fake.requests == desk.log() == []


def test_a_rehearsal_touches_neither_the_crm_nor_the_state(desk):
    assert desk.merge("--rehearse", "--source=reviewed", "--source=homes") == 0
    assert "Merged: 2" in desk.output
    assert "lacks" not in desk.output
    assert desk.fake.requests == desk.log() == []
    assert "Note:" not in desk.output


def at(street, second_line=None):
    address = {"addressLine1": street, "addressLine2": second_line, "zipOrPostalCode": "02139"}
    return {"addresses": [address]}


@pytest.mark.parametrize(
    ("ids", "changes", "problems"),
    [
        ((110, 111), {111: {"firstName": "Olga"}}, ["changed_first_name"]),
        ((110, 111), {110: {"lastName": "O'Hara %s ?"}}, ["changed_last_name"]),
        ((110, 111), {111: {"emails": [{"email": "olga7@gmail.com"}]}}, ["changed_email"]),
        ((110, 111), {111: {"phones": []}}, ["changed_phone"]),
        ((110, 111), {111: {"dateOfBirth": "1999-01-02"}}, ["changed_birth_date"]),
        ((120, 121), {121: {"dateOfBirth": None}}, ["changed_birth_date"]),
        ((130, 131), {131: at("14 Alder St")}, ["changed_address"]),
        ((110, 111), {110: {"dateOfBirth": "1999-01-02"}}, ["new_different_birth_date"]),
        ((110, 111), {110: {"suffix": "Sr"}, 111: {"suffix": "Jr"}}, ["new_different_suffix"]),
        ((130, 131), {131: {"suffix": "Jr."}}, ["new_one_sided_suffix"]),
        (
            (120, 121),
            {120: {"middleName": "A"}, 121: {"middleName": "B"}},
            ["new_different_middle_name"],
        ),
        (
            (130, 131),
            {130: at("12 Alder St #1"), 131: at("12 Alder St", "Apt 2")},
            ["new_different_unit"],
        ),
        ((130, 131), {130: at("12 ALDER ST.", "Apt 2"), 131: {"firstName": " Íngrid "}}, []),
        (
            (110, 111),
            {110: {"middleName": "M"}, 111: {"middleName": "Marie", "dateOfBirth": None}},
            [],
        ),
    ],
)
def test_records_that_changed_or_newly_clash_are_skipped(desk, ids, changes, problems):
    for van_id, change in changes.items():
        desk.fake.people.records[van_id] |= change
    (source,) = {each["source"] for each in CONTACTS if each["contact_id"] in ids}
    assert desk.execute(source) == (3 if problems else 0)
    assert desk.merged == ({} if problems else {ids[1]: ids[0]})
    skips = [row["detail"] for row in desk.log() if row["status"] == "skipped"]
    assert [detail.partition(": ")[2] for detail in skips] == problems


@pytest.mark.parametrize(
    ("as_built", "change", "problem"),
    [
        ("merge_members set suffix = 'jr'", {"suffix": "Junior"}, "new_one_sided_suffix"),
        (
            "merge_values set zip = null, city = 'boston'",
            {"addresses": [{"addressLine1": "12 Alder St", "city": "Austin"}]},
            "changed_address",
        ),
    ],
)
def test_a_suffix_or_a_city_that_the_build_saw_must_still_be_there(desk, as_built, change, problem):
    desk.sql(f"update service_dedupe__{as_built}")
    desk.fake.people.records[130] |= change
    assert desk.execute("homes") == 3
    assert desk.merged == {}
    assert desk.log()[-1]["detail"].endswith(problem)


def test_ids_that_are_other_people_in_the_crm_are_not_merged_or_saved(desk):
    records = desk.fake.people.records
    for ours, theirs in ((110, 220), (111, 221)):
        records[ours] = records[theirs] | {"vanId": ours}
    for _ in range(2):
        assert desk.execute("mail") == 3
    assert desk.merged == {}
    assert desk.statuses() == ["skipped"]
    assert "nwosu" not in str(desk.log()).lower()


def test_a_clash_between_two_duplicates_stops_their_whole_group(desk):
    desk.fake.people.records[211]["suffix"] = "Jr"
    desk.fake.people.records[241]["dateOfBirth"] = "1950-02-03"
    desk.fake.people.records[243]["dateOfBirth"] = "1980-04-05"
    assert desk.execute("bulk") == 3
    assert desk.merged == {221: 220, 231: 230}


def test_only_the_declared_source_is_merged_with_a_survivor_of_its_own(desk):
    assert desk.merge("--execute") == 1
    assert "Say with --source" in desk.output
    assert desk.execute("mixd") == 1
    assert desk.fake.requests == []
    assert desk.execute("mixed") == 0
    assert desk.merged == {152: 151}
    assert not any("150" in request.path for request in desk.fake.requests)


@pytest.mark.parametrize("when", ["timezone('UTC', now())", "timestamp '2001-01-01'"])
def test_a_decision_since_the_build_holds_the_whole_group(desk, when):
    desk.decide("243", "160", when)
    desk.decide("160", "150", when)
    assert desk.execute("bulk", "--source=mixed") == 0
    assert set(desk.merged.values()) == {210, 220, 230}
    assert "held: 4" in desk.output


def test_a_decision_or_a_build_during_the_run_stops_what_is_left(desk):
    def meddle(carry_out):
        if not desk.merged:
            desk.decide("212", "210")
        else:
            desk.sql("insert into dedupe_builds (build_id) values (99)")
        return carry_out()

    desk.on_merge(meddle)
    assert desk.execute("bulk") == 4
    assert desk.merged == {211: 210, 221: 220}
    assert desk.statuses() == ["intent", "merged"] * 2


def test_a_same_cools_off_and_an_outside_merge_holds(desk):
    desk.sql("update review_decisions set decided_at = decided_at + interval 25 hour")
    desk.sql(
        "insert into merge_log (duplicate_contact_id, survivor_contact_id, status) "
        "values ('160', '110', 'merged')"
    )
    assert desk.execute("reviewed", "--source=mail") == 0
    assert "cooling off until" in desk.output
    assert "merged with an outsider" in desk.output
    assert desk.merged == {}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("insert into dedupe_builds (build_id, invocation_id) values (9, 'x')", "failed"),
        ("drop view merge_queue", "failed"),
        ("drop table service_dedupe__build", "No build has finished"),
        ("update dedupe_builds set command = 'run'", "runs no tests"),
        ("update service_dedupe__merge_values set invocation_id = 'x'", "run again by itself"),
        ("update dedupe_builds set started_at = started_at - interval 25 hour", "hours old"),
        ("insert into build_warnings values (2, 'source_shrunk', 'it shrank', true)", "it shrank"),
    ],
)
def test_an_unfit_build_is_refused(desk, change, message):
    desk.sql(change)
    assert desk.execute("mail") == 4
    assert message in desk.output
    assert desk.fake.requests == desk.log() == []


def test_the_command_that_a_stale_build_asks_for_runs_from_any_folder(desk, reviewed, monkeypatch):
    desk.sql("update dedupe_builds set started_at = started_at - interval 25 hour")
    monkeypatch.chdir(desk.folder)
    assert desk.execute("mail") == 4
    shell = f'contact-dedupe() {{ realpath "$2" "$4"; }}; {desk.output.rpartition("exports: ")[2]}'
    named = subprocess.check_output(["bash", "-c", shell], text=True).splitlines()
    assert named == [str(reviewed / "van"), str(desk.folder)]


@pytest.mark.parametrize("mode", ["--execute", "--rehearse", "--retry"])
def test_a_row_deleted_from_the_queues_file_holds_its_group(desk, mode):
    desk.edit_queue(without=["211"])
    assert desk.merge(mode, "--source=bulk") == 0
    assert 'held        "212" into "210": the row of "211" was deleted' in desk.output
    assert ": 5, held: 2," in desk.output
    assert "mark it different in `contact-dedupe review --workspace " in desk.output
    assert not {210, 211, 212} & {*desk.merged, *desk.merged.values()}
    assert len(desk.sql("select * from review_decisions")) == 1


def test_a_deleted_row_holds_where_another_member_would_survive(desk):
    desk.edit_queue(without=["151"])
    assert desk.execute("mixed") == 0
    assert desk.merged == {}


def test_a_row_deleted_during_the_run_is_not_merged_and_a_merged_one_stops_nothing(desk):
    def meddle(carry_out):
        desk.edit_queue(without=["211", "231"])
        return carry_out()

    desk.on_merge(meddle)
    assert desk.execute("bulk", "--limit=1") == 0
    assert desk.execute("bulk") == 0
    assert set(merges_of("bulk")) - set(desk.merged) == {231}


def test_the_queues_file_saved_by_a_spreadsheet_merges_as_before(desk):
    rows = read_export(desk.folder / "merge_queue.csv")
    table = [[*rows[0], "Notes"], *([*row.values(), "geprüft"] for row in reversed(rows))]
    write(desk.folder / "merge_queue.csv", as_csv(table, delimiter=";").encode("cp1252"))
    assert desk.execute("bulk") == 0
    assert desk.merged == merges_of("bulk")


def another_survivor(row):
    return row | {"survivor_contact_id": "212"} if row["duplicate_contact_id"] == "211" else row


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda desk: desk.edit_queue().unlink(), "merge_queue.csv is missing"),
        (lambda desk: desk.edit_queue().write_bytes(b"PK\3\4\xff"), "not a CSV with the columns"),
        (lambda desk: desk.edit_queue(change=another_survivor), 'has "211" into "212", which'),
        (lambda desk: write(desk.folder / "merge_queue.xlsx", b"PK"), "save it as merge_queue.csv"),
    ],
)
def test_a_queues_file_that_cannot_be_followed_stops_the_merge(desk, edit, message):
    edit(desk)
    assert desk.execute("bulk") == 4
    assert message in desk.output
    assert desk.fake.requests == desk.log() == []


def test_a_rebuild_refuses_an_unclear_edit_and_warns_of_a_missing_file(desk, reviewed):
    path = desk.edit_queue(without=["111"], change=another_survivor)
    edited = path.read_bytes()
    for command in (["run", str(reviewed / "van")], ["forget", "160"]):
        assert desk.run(*command, f"--workspace={desk.folder}") == 1
        assert "Cannot tell which rows were deleted" in desk.output
    assert path.read_bytes() == edited
    assert desk.sql("select * from contact_details where contact_id = '160'")
    path.unlink()
    notes, workspace = [], Workspace.open(desk.folder)
    with workspace.connect() as connection:
        workspace.withdraw_merge_queue(connection, notes.append)
    assert "The new queue will have every row" in notes[0]


@pytest.mark.parametrize("is_of_a_release", [False, True])
def test_a_veto_is_stored_once_against_each_living_member(desk, is_of_a_release):
    desk.execute("bulk", "--limit=5")
    if is_of_a_release:
        desk.sql("drop table workspace_written_queue")
    desk.edit_queue(without=["221", "242"])
    for _ in range(2):
        with desk.warehouse.connect() as session:
            store_vetoes(session, desk.folder, print)
    stored = desk.sql("from review_decisions where reviewer = 'merge_queue.csv' order by 2, 3")
    assert [(row["contact_id_a"], row["contact_id_b"], row["decision"]) for row in stored] == [
        ("240", "242", "unclear"),
        ("242", "243", "unclear"),
    ]
    assert all(row["fingerprint_a"] and row["fingerprint_b"] for row in stored)


def test_a_rebuild_sends_deleted_rows_to_review(closed_desk):
    desk, notes = closed_desk, []
    # One of a larger group, a whole group, and one that a reviewer had called the same.
    deleted = {"241", "211", "212", "141"}
    desk.edit_queue(without=deleted)
    Workspace.open(desk.folder).rebuild(report=notes.append)
    assert "4 rows" in notes[0]
    assert "stored as unclear" in notes[0]
    questions = read_export(desk.folder / "review_queue.csv")
    assert {row["status"] for row in questions} == {"unclear"}
    assert deleted <= {row[f"contact_id_{side}"] for row in questions for side in "ab"}
    assert desk.merge("--execute", *ALL_SOURCES) == 0
    everyone = merges_of(*SOURCES)
    assert desk.merged == {gone: everyone[gone] for gone in everyone if str(gone) not in deleted}


def test_ctrl_c_during_a_request_names_the_pair_in_doubt(desk):
    stopped = threading.Event()

    def interrupt_the_second(carry_out):
        answer = carry_out()
        if len(desk.merged) == 2:
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
            stopped.wait(60)
        return answer

    desk.on_merge(interrupt_the_second)
    # A test run in the background starts with the signal ignored.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        assert desk.execute("bulk") == 130
    finally:
        signal.signal(signal.SIGINT, handler)
        stopped.set()
    assert 'in doubt    "212" into "210": the CRM may have merged it' in desk.output
    assert "Stopped. Merged: 1, in doubt: 1," in desk.output
    assert desk.execute("bulk") == 0
    assert desk.statuses() == ["intent", "merged"] * 7


def test_ctrl_c_just_after_the_log_counts_the_merge(desk, monkeypatch):
    append = MergeLog.append

    def append_and_stop(log, session, row):
        append(log, session, row)
        if row["status"] == "merged":
            raise KeyboardInterrupt

    monkeypatch.setattr(MergeLog, "append", append_and_stop)
    assert desk.execute("bulk") == 130
    assert "Stopped. Merged: 1, in other" in desk.output


def test_a_refusal_is_logged_and_not_tried_again(desk):
    desk.fake.people.donors.add(211)
    assert desk.execute("bulk", "--limit=3") == 3
    assert desk.merged == {212: 210, 221: 220}
    assert "Merged: 2, refused: 1, beyond the limit: 4" in desk.output
    desk.fake.people.donors.clear()
    assert desk.execute("bulk") == 0
    assert set(merges_of("bulk")) - set(desk.merged) == {211}
    assert desk.execute("bulk", "--retry") == 0
    assert desk.merged == merges_of("bulk")


def test_skipped_pairs_do_not_use_up_the_limit_of_later_runs(desk):
    del desk.fake.people.records[111]
    assert desk.execute("mail", "--source=dated", "--limit=1") == 3
    assert desk.execute("mail", "--source=dated", "--limit=1") == 0
    assert desk.merged == {121: 120}


def test_a_key_that_is_wrong_or_may_not_merge_stops_the_run(desk, monkeypatch):
    desk.fake.may_merge = False
    assert desk.execute("bulk") == 5
    assert desk.statuses() == ["intent", "failed"]
    desk.fake.requests.clear()
    monkeypatch.setenv("VAN_API_KEY", "wrong-key")
    assert desk.execute("bulk") == 5
    assert len(desk.fake.requests) == 1
    assert "wrong-key" not in desk.output


def test_an_outage_stops_the_run_and_a_pair_that_always_fails_is_given_up(desk):
    desk.on_merge(lambda carry_out: Answer(502))
    with client_of(desk.fake) as client:
        with pytest.raises(CrmError, match="3 times running"):
            desk.execute_with(client, "bulk")
        desk.sql("delete from merge_log")
        desk.on_merge(lambda carry_out: error(500, "Unknown"))
        for _ in range(4):
            desk.fake.requests.clear()
            desk.execute_with(client, "mail")
            desk.sql("update merge_log set logged_at = logged_at - interval 7 day")
            desk.sql("update merge_log set build_id = build_id - 1")
    assert "PUT" not in {request.method for request in desk.fake.requests}
    assert desk.statuses().count("failed") == 3


def test_another_crm_may_keep_the_other_record(desk):
    class KeepsTheDuplicate:
        def __init__(self, inner):
            self.fetch = inner.fetch
            self.merge = lambda duplicate_id, survivor_id: inner.merge(survivor_id, duplicate_id)

    with client_of(desk.fake) as client:
        desk.execute_with(KeepsTheDuplicate(client), "mail")
    (merged,) = (row for row in desk.log() if row["status"] == "merged")
    assert (merged["duplicate_contact_id"], merged["survivor_contact_id"]) == ("110", "111")
    assert merged["duplicate_birth_date"] is None


def test_a_crm_of_the_users_own_lists_the_choices_that_it_did_not_keep(desk, capsys):
    with client_of(desk.fake) as client:
        desk.execute_with(SimpleNamespace(fetch=client.fetch, merge=client.merge), "reviewed")
    assert desk.merged == {141: 140}
    assert re.findall("the survivor lacks (.*)", capsys.readouterr().out) == ['first_name "Bob"']


def test_a_backup_restores_the_state_and_the_memory_of_ids(closed_desk, tmp_path, monkeypatch):
    monkeypatch.setenv("DBT_PROFILE", "the_users_own")
    desk, file = closed_desk, tmp_path / "state.zip"
    desk.execute("mail")
    tables = package_tables(dbt_options(desk.warehouse, argparse.Namespace()))
    options = write(desk.folder / "file_options.yml", "crm.csv: {source: web}\n")
    counts = write_backup(desk.warehouse, tables, file)
    state = {path.stem for path in desk.folder.glob("dbt/dbt_packages/*/models/state/*.sql")}
    assert set(counts) >= state > {"merge_log", "review_decisions"}
    with pytest.raises(DedupeError, match="never overwrites"):
        write_backup(desk.warehouse, tables, file)
    assert desk.run("restore", str(file), f"--workspace={desk.folder}") == 1
    assert "Name a new folder" in desk.output

    with opened_backup(file) as backup:
        restore_workspace(tmp_path / "new", backup)
    restored = workspace_warehouse(tmp_path / "new")
    assert restored.settings == SETTINGS
    assert (tmp_path / "new" / options.name).read_text() == options.read_text()
    with restored.connect() as session:
        assert session.value("select max_by(command, build_id) from dedupe_builds") == "restore"
        session.execute("delete from dedupe_builds where command = 'restore'")
        for name in (*counts, "files.contacts", "files.known_files", "files.absent_contacts"):
            rows = f"select * from {name} order by all"
            assert session.rows(rows) == desk.sql(rows)

    write(tmp_path / "cut.zip", file.read_bytes()[:-200])
    with zipfile.ZipFile(tmp_path / "newer.zip", "w") as archive:
        archive.writestr("backup.json", '{"format_version": 2}')
    for name, message in (("cut.zip", "damaged"), ("newer.zip", "newer one")):
        assert desk.run("restore", str(tmp_path / name), f"--workspace={tmp_path / 'no'}") == 1
        assert message in desk.output
    assert not (tmp_path / "no").exists()


def test_forget_erases_every_copy_and_keeps_the_verdicts(closed_desk):
    desk, values = closed_desk, ("quillon", "rq41", "0141'", "'bob'", "zerbinati", "k21x")
    desk.sql("insert into dedupe_value_counts values (1, null, 'womans_name', 'anouk', 3)")
    values += ("anouk",)
    desk.execute("reviewed", "--source=bulk")
    (fingerprint,) = desk.sql("select fingerprint_a from review_decisions")[0].values()
    before, statuses = stored_text(desk), desk.statuses()
    assert "zerbinati" in before["dedupe_value_counts"]
    assert all(value in str(list(before.values())) for value in values)
    assert desk.run("forget", "141", "999", f"--workspace={desk.folder}") == 1
    assert stored_text(desk) == before

    desk.edit_queue(without=["111"])
    assert desk.run("forget", "141", "210", f"--workspace={desk.folder}") == 0
    assert '"140", "141", "210", "211", "212"' in desk.output
    assert "the source and the CRM" in desk.output
    (edited,) = desk.folder.glob("edited_*")
    assert edited.name in desk.output.partition("cannot reach")[2]
    edited.unlink()
    after = stored_text(desk)
    left = [
        (name, value) for name in after for value in (*values, fingerprint) if value in after[name]
    ]
    assert left == []
    assert b"zerbinati" not in (desk.folder / "warehouse.duckdb").read_bytes().lower()
    assert "pokorny" in after["merge_log"]
    assert "pokorny" in after["dedupe_value_counts"]
    assert "varga" in after["golden_contacts.csv"]
    assert "zerbinati" in before["golden_contacts.parquet"]
    assert "pokorny" in after["merge_log.parquet"]
    assert desk.statuses() == statuses
    decisions = desk.sql("select decision from review_decisions order by decided_at")
    assert decisions == [{"decision": "same"}, {"decision": "unclear"}]
    with desk.warehouse.connect() as session:
        assert read_build(desk.warehouse, session).left_out == []
