"""Decisions that were filled into review_queue.csv."""

import signal
from datetime import UTC, datetime

import pytest

from contact_dedupe.cli import main
from contact_dedupe.review.accounts import Reviewer
from contact_dedupe.review.decisions import withdraw_all
from contact_dedupe.review.messages import Withdrawal
from contact_dedupe.review.store import Store
from contact_dedupe.warehouse import workspace_warehouse
from support.files import as_csv, read_export, write, write_workbook
from support.review import (
    HELD,
    HOSTILE,
    LONG_IDS,
    NICKNAME,
    SOUTH,
    ServerProcess,
    copy_of_workspace,
)

ANSWERS = {
    NICKNAME: {"decision": " Same ", "survivor": "A"},
    HOSTILE: {"decision": "yes"},
    LONG_IDS: {"decision": "n"},
    HELD: {"decision": "?", "reviewer": "Zoë"},
}
EXPECTED = [
    (*NICKNAME, "same", "ann", "007"),
    (*LONG_IDS, "different", "ann", None),
    (*HOSTILE, "same", "ann", None),
    (*HELD, "unclear", "Zoë", None),
]


@pytest.fixture
def workspace(shared, tmp_path):
    return copy_of_workspace(shared, tmp_path)


@pytest.fixture
def run_import(workspace, tmp_path, capsys):
    def run(content, *options):
        path = write(tmp_path / "filled.csv", content)
        arguments = [str(path), f"--workspace={workspace}", "--reviewer=ann", "--no-refresh"]
        return main(["review-import", *arguments, *options]), "".join(capsys.readouterr())

    return run


def filled(workspace, answers):
    rows = [
        row
        | {"decision": "", "survivor": "", "reviewer": ""}
        | answers.get((row["contact_id_a"].removeprefix("'"), row["contact_id_b"]), {})
        for row in read_export(workspace / "review_queue.csv")
    ]
    return [list(rows[0]), *(list(row.values()) for row in rows)]


def standing(workspace):
    with Store(workspace_warehouse(workspace)).open() as tables:
        rows = tables.rows(
            "select contact_id_a, contact_id_b, decision, reviewer, survivor_contact_id "
            "from {service_dedupe__latest_decisions} where is_standing order by all"
        )
    return [tuple(row.values()) for row in rows]


def as_excel_saves_it(rows):
    def cell(text):
        if not text.isdecimal():
            return text
        return f"{int(text):.5E}".replace(".", ",") if len(text) > 11 else str(int(text))

    return as_csv([[*map(cell, row)] for row in rows], delimiter=";").encode("cp1252")


def test_a_file_gives_the_same_decisions_however_it_was_saved(workspace, run_import, tmp_path):
    rows = filled(workspace, ANSWERS)
    numbers = [[float(text) if text.isdecimal() else text for text in row] for row in rows]
    assert run_import(as_excel_saves_it(rows))[0] == 0
    assert standing(workspace) == EXPECTED
    for content in (
        rows,
        as_csv([["My review"], rows[0], *reversed(rows[1:])], delimiter="\t").encode("utf-16"),
        write_workbook(tmp_path / "filled.xlsx", queue=numbers).read_bytes(),
    ):
        code, output = run_import(content)
        assert code == 0
        assert output.splitlines() == [
            "Stored 0 decisions.",
            "4 rows had been stored before.",
            "Finish on the review page applies the decisions on 4 pairs.",
        ]


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ({"decision": "probably"}, '"probably" is not same, different or unclear'),
        ({"decision": "same", "survivor": "m1"}, 'the survivor "m1" is not'),
        ({"decision": "same", "fingerprint_a": "0123456789abcdef"}, "has changed since the export"),
        ({"decision": "same", "fingerprint_a": ""}, "needs the fingerprints"),
        ({"decision": "same", "contact_id_b": "m1"}, "has no such pair"),
    ],
)
def test_a_faulty_row_stops_the_import_unless_it_is_skipped(workspace, run_import, fault, message):
    rows = filled(workspace, {**ANSWERS, SOUTH: fault})
    code, output = run_import(rows)
    assert (code, standing(workspace)) == (1, [])
    assert message in output
    code, output = run_import(rows, "--skip-invalid")
    assert (code, standing(workspace)) == (0, EXPECTED)
    assert message in output


def test_two_rows_may_not_disagree(workspace, run_import):
    rows = filled(workspace, {SOUTH: {"decision": "s"}})
    code, output = run_import(rows + filled(workspace, {SOUTH: {"decision": "d"}})[1:])
    assert (code, standing(workspace)) == (1, [])
    assert "decides this pair otherwise" in output


def test_a_file_without_decisions_says_so(workspace, run_import):
    assert "column `decision` of" in run_import(filled(workspace, {}))[1]
    bare = [["contact_id_a", "contact_id_b", "decision"], [*SOUTH, "same"]]
    assert "no column `fingerprint_a`" in run_import(bare)[1]


def test_another_reviewer_is_overruled_only_on_request(workspace, run_import):
    run_import(filled(workspace, {SOUTH: {"decision": "unclear", "reviewer": "ben"}}))
    rows = filled(workspace, {SOUTH: {"decision": "same"}})
    assert "1 row went against another reviewer" in run_import(rows)[1]
    assert len(standing(workspace)) == 2
    run_import(rows, "--settle")
    assert standing(workspace) == [(*SOUTH, "same", "ann", None)]


def sql(workspace, statement, *parameters):
    with Store(workspace_warehouse(workspace)).open() as tables:
        return tables.rows(statement, parameters)


def withdraw(workspace, since=None):
    request = Withdrawal(reviewer="ann", since=since, is_confirmed=True)
    with Store(workspace_warehouse(workspace)).open() as tables:
        withdraw_all(tables, Reviewer("ann"), request)


@pytest.mark.parametrize(
    ("options", "again"),
    [([], []), (["--settle"], []), ([], ["--settle"]), ([], ["--reviewer=ben"])],
)
def test_a_sheet_that_is_imported_again_undoes_nothing(workspace, run_import, options, again):
    first = filled(workspace, {SOUTH: {"decision": "same"}, NICKNAME: {"decision": "same"}})
    run_import(first, *options)
    withdraw(workspace)
    run_import(filled(workspace, {SOUTH: {"decision": "different"}}))
    code, output = run_import(first, *options, *again)
    assert (code, standing(workspace)) == (0, [(*SOUTH, "different", "ann", None)])
    assert "the sheet says same, and it stays different" in output
    assert "the sheet says same, and it stays withdrawn" in output


def test_a_later_export_may_say_again_what_was_withdrawn(workspace, run_import):
    run_import(filled(workspace, {SOUTH: {"decision": "same"}}))
    withdraw(workspace)
    sql(
        workspace,
        "insert into dedupe_builds (build_id, started_at) values (2, ?)",
        datetime.now(UTC).replace(tzinfo=None),
    )
    run_import(filled(workspace, {SOUTH: {"decision": "same", "build_id": "2"}}))
    assert standing(workspace) == [(*SOUTH, "same", "ann", None)]


def test_pairs_that_have_left_the_queue_are_still_found(workspace, run_import):
    """As after a colleague's Finish. The withdrawal leaves a latest row without fingerprints."""
    sheet = as_excel_saves_it(filled(workspace, ANSWERS))
    run_import(filled(workspace, {NICKNAME: {"decision": "unclear"}}))
    withdraw(workspace)
    sql(workspace, "delete from review_queue")
    assert run_import(sheet)[0] == 0
    assert standing(workspace) == EXPECTED


def test_a_decision_is_stored_with_what_its_reviewer_saw(workspace, run_import):
    run_import(filled(workspace, {SOUTH: {"decision": "different", "fingerprint_a": "other"}}))
    assert sql(workspace, "select fingerprint_a as a from review_decisions") == [{"a": "other"}]


def test_withdrawing_since_a_time_leaves_what_was_said_before_it(workspace, run_import):
    def say(decision):
        run_import(filled(workspace, {SOUTH: {"decision": decision}}))
        return datetime.now(UTC)

    after_different, after_same = say("different"), say("same")
    withdraw(workspace, after_different)
    assert standing(workspace) == [(*SOUTH, "different", "ann", None)]
    withdraw(workspace, after_same)
    assert standing(workspace) == [(*SOUTH, "different", "ann", None)]


def test_a_refused_run_leaves_no_queue_for_an_import_or_a_report(workspace, run_import, capsys):
    sheet = write(workspace.with_name("sheet.csv"), filled(workspace, ANSWERS))
    broken = write(workspace.with_name("broken.csv"), "id,name\n1,Ann,too many\n")
    for command in (
        ["run", str(broken)],
        ["review-import", str(sheet), "--reviewer=ann"],
        ["report"],
    ):
        assert main([*command, f"--workspace={workspace}"]) == 1
    assert "stopped before it had read its files" in capsys.readouterr().err
    assert standing(workspace) == EXPECTED
    assert not (workspace / "merge_queue.csv").exists()


def test_stopping_the_server_carries_waiting_decisions_into_the_exports(workspace, run_import):
    run_import(filled(workspace, ANSWERS))
    output = ServerProcess(workspace).stop(signal.SIGINT)
    assert "Carrying the decisions on 4 pairs" in output
    merges = read_export(workspace / "merge_queue.csv")
    reviewed = {row["duplicate_contact_id"] for row in merges if row["tier"] == "reviewed"}
    assert reviewed == {"008", "'=1+1"}
