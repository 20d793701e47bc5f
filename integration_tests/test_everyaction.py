"""A consumer with EveryAction's synced tables on Postgres, its merges, and a trial beside it."""

import json
from contextlib import closing
from dataclasses import replace
from types import SimpleNamespace

import psycopg2
import pytest

from contact_dedupe.crm import CrmError
from contact_dedupe.merge.outcomes import Tally
from contact_dedupe.merge.run import MergeOptions, run_merges
from support.consumer import Consumer
from support.crm import client_of
from support.importer import postgres_warehouse
from tools.fake_crms.everyaction import FakeEveryAction, FakePeople
from tools.warehouses.harness import relation_of
from tools.web_server import Answer

GONE = {"datesuppressed": "2024-05-01"}
SYNCED = ("contacts", "emails", "phones", "addresses", "deduped")
SETTINGS = {
    "everyaction": {table: {"source": ["van", table]} for table in SYNCED},
    "donors": {"source": ["crm", "donors"]},
    "never_merge": {"source": ["crm", "never_merge"]},
    "opt_outs": {"source": ["crm", "opt_outs"]},
    "max_source_age_days": 30,
}
TRIAL = {
    "rules": {"same_name_and_phone": "medium", "nickname": "high"},
    "extra_filler_values": [{"field": "email", "value": "lind7@mailbox.org"}],
    "weights_version": 2,
}


def contact(vanid, lastname, **more):
    """The lower id is the older record."""
    created = f"{1900 + vanid}-01-01 00:00:00" if vanid < 120 else None
    row = {"firstname": "Robert", "lastname": lastname, "committeeid": 5, "datecreated": created}
    return {"vanid": vanid, **row, "datesuppressed": None, **more}


CONTACTS = [
    *(contact(1, "Abara"), contact(2, "Abara")),  # an old email
    *(contact(3, "Bloom"), contact(4, "Bloom")),  # a phone
    *(contact(5, "Cruz"), contact(6, "Cruz")),  # an old address
    *(contact(7, "Dahl"), contact(8, "Dahl")),  # suppressed values
    *(contact(9, "Eze"), contact(10, "Eze", **GONE)),
    *(contact(11, "Falk"), contact(12, "Falk", committeeid=6)),
    # 14 was merged into 13, and was born in another year than 15.
    *(contact(13, "Gill"), contact(14, "Gill", dob="1950-03-04", **GONE)),
    contact(15, "Gill", dob="1981-11-22"),
    # 18 was merged into 17 and that into 16, after a reviewer had told 18 from 19.
    *(contact(16, "Haas"), contact(17, "Haas"), contact(18, "Haas"), contact(19, "Haas")),
    *(contact(20, "Ito"), contact(21, "Ito")),  # 21 is a donor
    *(contact(22, "Joshi"), contact(23, "Joshi")),  # 22 absorbed 99, who had opted out
    *(contact(24, "Kerr"), contact(25, "Kerr", firstname="Bob")),
    *(contact(26, "Lind"), contact(27, "Lind")),
    *(contact(28, "Moss"), contact(29, "Moss")),  # 29 is never to be merged
    *(contact(30, "Nagy"), contact(31, "Nagy")),  # 30 has since moved to another flat
    *(contact(32, "Osei"), contact(33, "Osei")),  # an email, and an address each
    *(contact(34, "Park", deceased="1"), contact(35, "Quist", deceased="0")),
]
OLD, NEW = {"datecreated": "2020-01-01"}, {"datecreated": "2023-01-01"}
EMAILS = [
    {"vanid": row["vanid"], "email": f"{row['lastname'].lower()}7@mailbox.org", **OLD}
    | (GONE if row["lastname"] == "Dahl" else {})
    for row in CONTACTS
    if row["lastname"] not in ("Bloom", "Cruz", "Nagy")
] + [{"vanid": 1, "email": "zebra@mailbox.org", **NEW}]
PHONES = [
    *({"vanid": vanid, "phone": "3126647081"} for vanid in (3, 4)),
    *({"vanid": vanid, "phone": "7732814410", **GONE} for vanid in (7, 8)),
]
HOME = {"city": "Salem", "state": "MA", "zip5": "01970"}
ADDRESSES = [
    {"vanid": 5, "addressline1": "12 Elm St", **HOME, **OLD},
    {"vanid": 5, "addressline1": "900 Oak Ave", **HOME, **NEW},
    {"vanid": 6, "addressline1": "12 Elm Street", **HOME},
    *({"vanid": vanid, "addressline1": "4 Ash Rd", **HOME, **GONE} for vanid in (7, 8)),
    {"vanid": 30, "addressline1": "5 Fir St Apt 1", **HOME, **OLD},
    {"vanid": 30, "addressline1": "5 Fir St Apt 2", **HOME, **NEW},
    {"vanid": 31, "addressline1": "5 Fir St Apt 1", **HOME},
    {"vanid": 32, "addressline1": "61 Pine St", **HOME},
    {"vanid": 33, "addressline1": "7 Yew Rd", **HOME},
    *({"vanid": vanid, "addressline1": f"{vanid} Bay Rd", **HOME} for vanid in (34, 35)),
]
DEDUPED = [
    {"vanid": kept, "dupvanid": gone}
    for kept, gone in [(13, 14), (17, 18), (16, 17), (22, 99), (3, 3)]
]
MERGES = {
    ("2", "1"),
    ("4", "3"),
    ("6", "5"),
    ("20", "21"),
    ("27", "26"),
    ("31", "30"),
    ("33", "32"),
}


def contents(consumer):
    """Every row of every table and view that is not a trial's."""
    names = consumer.tuples(
        """
        select table_name from information_schema.tables
        where starts_with(table_schema, 'crm_analytics') and not starts_with(table_name, 'trial_')
        """
    )
    return {
        name: sorted(map(str, consumer.warehouse.rows(f"select * from {name}")))
        for (name,) in names
    }


@pytest.fixture(scope="module")
def live(new_warehouse):
    consumer = Consumer(new_warehouse("postgres"))
    warehouse = consumer.warehouse
    for table, rows in zip(SYNCED, [CONTACTS, EMAILS, PHONES, ADDRESSES, DEDUPED], strict=True):
        name = f"tsm_tmc_contacts{table.removeprefix('contacts')}_sm"
        warehouse.load(name, rows)
        warehouse.execute(f"alter table raw.{name} alter vanid type integer using vanid::integer")
    warehouse.load("people", [{"id": "1"}])
    for name, vanid in {"donors": 21, "opt_outs": 99, "never_merge": 29}.items():
        warehouse.load(name, [{"vanid": vanid}])

    consumer.succeed("run", "--select", "contact_dedupe.state.review_decisions", dedupe=SETTINGS)
    warehouse.execute(
        """
        insert into review_decisions (contact_id_a, contact_id_b, decision, reviewer)
        values ('18', '19', 'different', 'kim')
        """
    )
    consumer.succeed("build", dedupe=SETTINGS)
    return consumer


def test_every_live_value_is_matched_and_the_oldest_or_a_donor_survives(live):
    assert (
        live.tuples("select duplicate_contact_id, survivor_contact_id from merge_queue") == MERGES
    )


def test_suppressed_and_merged_away_contacts_are_left_out(live):
    kept = {int(vanid) for (vanid,) in live.tuples("select contact_id from contact_clusters")}
    assert {row["vanid"] for row in CONTACTS} - kept == {10, 14, 17, 18}


def test_vetoes_verdicts_and_opt_outs_follow_the_merges_made_in_the_crm(live):
    assert live.tuples(
        """
        select contact_id_a, contact_id_b, held_reason from medium_confidence_matches
        where held_reason is not null
        """
    ) == {
        ("13", "15", "different_birth_date"),
        ("16", "19", "reviewed_as_different"),
        ("22", "23", "different_opt_outs"),
        ("28", "29", "never_merge"),
    }


def test_a_contact_shows_its_newest_values(live):
    assert live.tuples(
        "select coalesce(email, address1) from contact_details where contact_id in ('1', '5')"
    ) == {("zebra@mailbox.org",), ("900 Oak Ave",)}


def test_the_dead_get_no_letter(live):
    letters = live.tuples("select addressee from mailing_list where address1 ~ 'Bay'")
    assert letters == {("Robert Quist",)}


def test_a_source_older_than_allowed_is_flagged(live):
    assert live.tuples("select kind, blocks_merge from build_warnings") == {("source_stale", True)}


def at(street, kind="Home"):
    return {"addressLine1": street, "zipOrPostalCode": HOME["zip5"], "type": kind}


def in_the_crm(vanid):
    """With the newest values first."""

    def own(rows):
        return [row for row in reversed(rows) if row["vanid"] == vanid]

    return {
        "vanId": vanid,
        "firstName": "Robert",
        "lastName": own(CONTACTS)[0]["lastname"],
        "emails": [{"email": row["email"]} for row in own(EMAILS)],
        "phones": [{"phoneNumber": row["phone"]} for row in own(PHONES)],
        "addresses": [at(row["addressline1"]) for row in own(ADDRESSES)],
    }


@pytest.fixture
def merge(live):
    """Merges the queue in a CRM that holds one pair, logs to a copy, and returns what it said."""
    database, server = live.warehouse, live.warehouse.server
    address = {"host": server.host, "port": server.port, "user": server.user}
    warehouse = replace(
        postgres_warehouse(address | {"dbname": database.database}),
        relation=lambda model: relation_of(model, "crm_analytics"),
    )

    def run(duplicate, survivor, changes, on_merge=lambda people, carry_out: carry_out()):
        people = FakePeople(in_the_crm(id) | changes.get(id, {}) for id in (duplicate, survivor))
        fake, lines = FakeEveryAction(people), []
        fake.interference = lambda request, carry_out: (
            on_merge(people, carry_out) if request.method == "PUT" else carry_out()
        )
        with client_of(fake) as client:
            options = MergeOptions("rehearse", limit=100, tenant="5")
            run_merges(warehouse, client, options, Tally(lines.append), sleep=lambda seconds: None)
        (line,) = (line for line in lines if f'"{duplicate}" into "{survivor}"' in line)
        assert (people.merged_into.get(duplicate) == survivor) == (line.split()[1] == "merged")
        return line

    database.execute("update build_warnings set blocks_merge = false")
    yield run
    database.execute("update build_warnings set blocks_merge = true")


WORK = at("12 Elm St", "Work")


@pytest.mark.parametrize(
    ("pair", "addresses", "said"),
    [
        ((6, 5), {}, "merged"),
        ((6, 5), {5: [at("900 Oak Ave"), WORK], 6: [WORK]}, "merged"),
        ((31, 30), {}, "merged"),
        ((33, 32), {33: [at("8 Birch Ln"), at("7 Yew Rd")]}, "merged"),
        ((6, 5), {6: [at("14 Elm St")]}, "changed_address"),
        ((31, 30), {31: [at("5 Fir St Apt 3")]}, "changed_address"),
    ],
    ids=["older", "work", "older flat", "moved, same email", "corrected", "corrected flat"],
)
def test_a_hidden_address_is_not_a_changed_one(merge, pair, addresses, said):
    assert said in merge(*pair, {vanid: {"addresses": own} for vanid, own in addresses.items()})


@pytest.mark.parametrize(
    ("changes", "kept", "said"),
    [
        ({}, 32, "only an address that the CRM hides would show where"),
        ({33: {"phones": [{"phoneNumber": "3126647000"}]}}, 32, "the survivor has its values"),
        ({32: {"addresses": [WORK]}}, 32, "the survivor has its values"),
        ({33: {"phones": [{"phoneNumber": "3126647000"}]}}, 90, "not into this survivor"),
        ({32: {"addresses": [WORK]}}, 90, "not into this survivor"),
    ],
)
def test_a_lost_reply_is_judged_by_what_the_crm_can_show(merge, changes, kept, said):
    def lose_the_reply(people, carry_out):
        people.add({"vanId": 90})
        people.merge("33", kept)

    assert said in merge(33, 32, changes, lose_the_reply)


def emails(**statuses):
    return {
        "emails": [
            {"email": f"{name}@mailbox.org", "subscriptionStatus": status}
            for name, status in statuses.items()
        ]
    }


def phone(**flags):
    return {"phones": [{"phoneNumber": "3126647081", **flags}]}


NOT_ON_SURVIVOR = "opt-out is not on the survivor"
OUTWEIGHED = "it opted out, and another record's email has not"


@pytest.mark.parametrize(
    ("survivor", "duplicate", "said"),
    [
        (emails(ann="S"), emails(ann="U"), f"email {NOT_ON_SURVIVOR}"),
        (emails(ann="N"), emails(ann="U"), f"email {NOT_ON_SURVIVOR}"),
        ({}, emails(ann="U"), f"email {NOT_ON_SURVIVOR}"),
        ({}, {"emails": [{"email": "a@b.org", "isSubscribed": False}]}, f"email {NOT_ON_SURVIVOR}"),
        (emails(ann="U", lee="S"), emails(lee="U"), f"email {NOT_ON_SURVIVOR}"),
        ({}, phone(smsOptInStatus="Opt-Out"), f"phone {NOT_ON_SURVIVOR}"),
        (emails(ann="U"), emails(ann="S"), OUTWEIGHED),
        (emails(ann="U"), emails(lee="S"), OUTWEIGHED),
        ({}, {"isDeceased": True}, "marked deceased"),
        ({"isDeceased": True}, {"isDeceased": False}, "marked deceased"),
        ({"isDeceased": True}, {"isDeceased": True}, "merged"),
        (emails(ann="U"), {}, "merged"),
        (emails(ann="U", lee="S"), emails(ANN="U", lee="S"), "merged"),
        (emails(ann="S"), emails(lee="N"), "merged"),
    ],
)
def test_no_merge_undoes_an_opt_out_or_a_death(merge, survivor, duplicate, said):
    assert said in merge(4, 3, {3: survivor, 4: duplicate})


def test_a_very_long_wait_stops_the_merge(merge):
    with pytest.raises(CrmError, match="a wait of at least 60 minutes"):
        merge(4, 3, {}, lambda people, carry_out: Answer(429, retry_after="3600"))


def test_the_other_family_of_tables_reads_alike(live, new_warehouse):
    consumer = Consumer(new_warehouse("duckdb"))
    addresses = [
        {key.replace("addressline1", "address").upper(): value for key, value in row.items()}
        for row in ADDRESSES
    ]
    tables = {
        "contacts": ("contacts", CONTACTS),
        "emails": ("emaildelta", [{**row, "vanid": float(row["vanid"])} for row in EMAILS]),
        "phones": ("phonesdelta", [{"datesuppressed": "", **row} for row in PHONES]),
        "addresses": ("addressdelta", addresses),
        "deduped": ("contactsdeduped", DEDUPED),
    }
    for name, rows in tables.values():
        consumer.warehouse.load(name, rows)
    everyaction = {table: {"table": ["raw", name]} for table, (name, _) in tables.items()}
    selection = ["--select", "dedupe_builds", "contact_dedupe.staging"]
    consumer.succeed("run", *selection, dedupe={"everyaction": everyaction})

    for table in ("contacts", "contact_values", "everyaction_deduped"):
        staged = f"select * from base_dedupe__{table}"
        assert consumer.tuples(staged) == live.tuples(staged) != set()


@pytest.fixture(scope="module")
def trial(live):
    before = contents(live)
    variables = {"dedupe": SETTINGS, "dedupe_trial": TRIAL}
    refusal = live.fail("run", "--select", "dedupe_builds+", **variables)
    live.succeed("build", "--select", "package:contact_dedupe", **variables)
    manifest = json.loads((live.warehouse.folder / "target" / "manifest.json").read_text())
    return SimpleNamespace(before=before, refusal=refusal, nodes=manifest["nodes"])


def test_a_trial_shows_what_enters_and_leaves_each_queue(live, trial):
    changes = live.tuples("select queue, change, contact_id_a, contact_id_b from trial_changes")
    assert {change[1:] for change in changes if change[0] == "merge_queue"} == {
        ("leaves", "4", "3"),
        ("leaves", "27", "26"),
        ("enters", "25", "24"),
    }
    assert ("review_queue", "enters", "3", "4") in changes
    assert ("review_queue", "leaves", "24", "25") in changes
    assert ("contact_clusters", "leaves", "27", "26") in changes
    names = "select concat(first_name, ' ', last_name) from contact_details where contact_id = '25'"
    assert live.tuples("select name_a from trial_changes where contact_id_a = '25'") == live.tuples(
        names
    )


def test_a_trial_touches_neither_state_nor_live_tables(live, trial):
    assert {"match_weights", "run_history", "merge_queue", "newsletter"} <= trial.before.keys()
    assert contents(live) == trial.before
    assert live.tuples("select count(*) from seeds_analytics.trial_dedupe_nicknames") != {(0,)}


def test_a_trial_reads_the_stored_state_and_says_what_it_changed(live, trial):
    assert ("reviewed_as_different",) in live.tuples(
        "select held_reason from trial_medium_confidence_matches"
    )
    changed = live.tuples("select name from trial_run_changes where kind in ('setting', 'version')")
    assert changed == {(name,) for name in [*TRIAL, "normalization"]}
    assert ("trial", True) in live.tuples("select kind, blocks_merge from trial_build_warnings")


def test_a_trial_neither_renames_nor_feeds_the_consumers_models(trial):
    assert trial.nodes["model.consumer.stg_contacts"]["alias"] == "base_contacts"
    assert "would rebuild your model newsletter" in trial.refusal


def test_a_trials_tables_can_be_dropped(live, trial):
    trials = (
        "select table_name from information_schema.tables where starts_with(table_name, 'trial_')"
    )
    assert len(live.tuples(trials)) > 50
    live.succeed("run-operation", "drop_trial", dedupe=SETTINGS, dedupe_trial=TRIAL)
    assert live.tuples(trials) == {("trial_changes",)}
    assert contents(live) == trial.before


def test_a_role_without_fuzzystrmatch_is_told_what_to_ask_for(live, trial):
    # The same variables as the command before, so that dbt need not parse again.
    variables = {"dedupe": SETTINGS, "dedupe_trial": TRIAL}
    install = live.succeed("run-operation", "--quiet", "print_install_edit_distance", **variables)
    warehouse = live.warehouse
    role = f"analyst_{warehouse.database}"
    warehouse.execute(f"create role {role} login; create schema tools")
    warehouse.execute(f"grant usage on schema tools to {role}")

    def install_as_analyst():
        with closing(replace(warehouse.server, user=role).connect(warehouse.database)) as analyst:
            analyst.cursor().execute(install)

    for obstacle in (
        "drop extension fuzzystrmatch",
        "alter extension fuzzystrmatch set schema tools",
    ):
        warehouse.execute(obstacle)
        with pytest.raises(psycopg2.Error, match="Ask your administrator to run") as refusal:
            install_as_analyst()
        with closing(warehouse.server.connect(warehouse.database)) as administrator:
            administrator.cursor().execute(refusal.value.diag.message_primary.rpartition(": ")[2])
        install_as_analyst()
