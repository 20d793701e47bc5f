"""One contract for all four CRMs, from pull to merge, and then what differs in each."""

import json
import re
import shutil
from collections import Counter
from contextlib import suppress

import pytest

from contact_dedupe.cli import main
from contact_dedupe.crm import CrmError
from contact_dedupe.crm.pull import pull
from contact_dedupe.crm.salesforce_fields import Fields
from contact_dedupe.crm.values import distinct
from contact_dedupe.find import Contact, CrmPeople, Finder
from contact_dedupe.find.claims import Claim
from contact_dedupe.merge.log import MergeLog
from contact_dedupe.merge.outcomes import Tally
from contact_dedupe.merge.run import MergeOptions, run_merges
from contact_dedupe.warehouse import workspace_warehouse
from support.crm import SETTINGS, client_of
from support.crm_people import FAKES, LEAD, RIGHT, filled, people_of
from support.files import read_export, write
from support.merge_faults import FAULTS, Killed, Saboteur
from tools.web_server import Answer

pytestmark = pytest.mark.usefixtures("records_examined_once")
CARRYING = ["salesforce", "hubspot", "civicrm"]


def only(*names):
    return pytest.mark.parametrize("name", names)


every_crm = only(*FAKES)


class Office:
    """A workspace, and one of the CRMs whose people it holds."""

    def __init__(self, folder, fake, url, capsys):
        self.folder, self.fake, self.url, self._capsys = folder, fake, url, capsys
        self.warehouse = workspace_warehouse(folder)
        self.id = fake.id_of
        self.output = ""

    def command(self, *words):
        crm = [f"--crm={self.fake.name}", f"--base-url={self.url}", "--rate=1e6"]
        exit_code = main([*words, *crm, f"--workspace={self.folder}"])
        self.output = "".join(self._capsys.readouterr())
        return exit_code

    def merge(self, *options):
        return self.command("merge", f"--source={self.fake.name}", *options)

    def execute_with(self, client):
        """Without the pauses of a real run."""
        options = MergeOptions("execute", limit=100, sources=[self.fake.name])
        run_merges(self.warehouse, client, options, Tally(print), sleep=lambda seconds: None)

    def sql(self, statement):
        with self.warehouse.connect() as session:
            return session.rows(statement)

    def log(self, number=None):
        rows = self.sql("select * from merge_log order by logged_at")
        return [it for it in rows if number is None or it["duplicate_crm_id"] == self.id(number)]

    def merged(self):
        holder = self.fake.holder
        return {
            gone for gone, kept in RIGHT.items() if holder(self.id(gone)) == holder(self.id(kept))
        }

    def survivor(self, number):
        interference, self.fake.interference = self.fake.interference, None
        with client_of(self.fake) as client:
            contact = client.fetch(self.fake.holder(self.id(number)))
        self.fake.interference = interference
        return contact

    def on(self, kind, interference):
        self.fake.interference = lambda request, carry_out: (
            interference(carry_out) if self.fake.kind_of(request) == kind else carry_out()
        )

    def said_of(self, number):
        """The pair's line, and those under it."""
        return re.search(rf'.*:{self.id(number)}" into.*(\n {{21}}.*)*', self.output)[0]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """Three are pulled and one is exported. Each has a pair that was reviewed two days ago."""
    folder = tmp_path_factory.mktemp("crms")
    for name in CARRYING:
        with client_of(filled(name)) as client:
            pull(client, folder / f"{name}.jsonl", client.account, print)
    exported = [{"contact_id": it, **values} for it, values in people_of("everyaction").items()]
    write(folder / "everyaction.jsonl", "\n".join(map(json.dumps, exported)))
    settings = write(folder / "settings.yml", json.dumps(SETTINGS))
    workspace = f"--workspace={folder / 'workspace'}"
    run = ["run", *(str(folder / f"{name}.jsonl") for name in FAKES), workspace]
    assert main([*run, f"--settings={settings}"]) == 0
    answers = [
        it | {"decision": "same"}
        for it in read_export(folder / "workspace/review_queue.csv")
        if it["source_a"] == it["source_b"] and it["first_name_b"] == "Bob"
    ]
    assert len(answers) == len(FAKES)
    sheet = write(folder / "answers.csv", [list(answers[0]), *(it.values() for it in answers)])
    assert main(["review-import", str(sheet), workspace, "--reviewer=ann", "--no-refresh"]) == 0
    with workspace_warehouse(folder / "workspace").connect() as session:
        session.execute(
            """
            update review_decisions set decided_at = decided_at - interval 2 day;
            insert into review_choices
            select decision_id, unnest(['first_name', 'email']), contact_id,
                unnest([first_name, email])
            from review_decisions join contact_details on contact_id = contact_id_b
            """
        )
    assert main(run) == 0
    return (folder / "workspace").rename(folder / "built")


@pytest.fixture
def office(built, name, capsys, monkeypatch):
    folder = shutil.copytree(
        built, built.with_name("workspace"), ignore=shutil.ignore_patterns("dbt")
    )
    fake = filled(name)
    for variable, value in fake.environment.items():
        monkeypatch.setenv(variable, value)
    # With the file held open, each further connection is cheap.
    with fake.serving() as url, workspace_warehouse(folder).connect():
        yield Office(folder, fake, url, capsys)
    shutil.rmtree(folder)


@every_crm
def test_the_queue_is_merged_and_logged_and_nothing_is_lost(office, name):
    people = people_of(name)
    assert office.merge("--execute") == 0
    assert office.merged() == set(RIGHT)
    assert len(office.fake.merges) == len(RIGHT)
    for number, values in people.items():
        kept = office.survivor(number)
        assert "email" not in values or values["email"] in kept.emails
        assert "birth_date" not in values or kept.person["birth_date"] == values["birth_date"]
        assert "zip" not in values or kept.addresses[0]["zip"] == values["zip"]
    assert [row["status"] for row in office.log()] == ["intent", "merged"] * len(RIGHT)
    intent, merged = office.log(11)
    assert json.loads(intent["duplicate_record"])["emails"] == [people[11]["email"]]
    assert json.loads(intent["survivor_record"])["emails"] == [people[10]["email"]]
    assert merged["survivor_crm_id"] == office.fake.holder(office.id(10))
    secrets = [*office.fake.environment.values(), "pretend!first", "key-of-", "hash-of-"]
    assert not [it for it in secrets if it in office.output + str(office.log())]
    assert "lacks" not in office.output
    assert office.merge("--execute") == 0
    assert len(office.fake.merges) == len(RIGHT)


@every_crm
def test_a_reviewers_choices_are_written(office, name):
    office.merge("--execute")
    kept, people = office.survivor(40), people_of(name)
    assert kept.person["first_name"] == "Bob"
    assert kept.emails == [people[41]["email"], people[40]["email"]]


@only(*CARRYING)
def test_what_was_edited_since_the_build_is_not_overwritten(office, name):
    with client_of(office.fake) as client:
        client.update(client.fetch(office.id(40)), {"email": "moved@aol.com"})
    assert office.merge("--execute") == 0
    kept = office.survivor(40)
    assert (kept.emails[0], len(kept.emails)) == ("moved@aol.com", 3)
    assert "email: edited since the build, and left as it is" in office.said_of(41)


@only("civicrm")
def test_a_title_that_stood_for_a_gender_is_no_edit(office):
    assert office.merge("--execute") == 0
    assert office.survivor(20).person["gender"] == "Male"
    assert "edited" not in office.said_of(21)


@every_crm
def test_an_edit_just_after_the_merge_is_not_overwritten(office):
    def edit_after(carry_out):
        answer = carry_out()
        if 41 in office.merged():
            office.fake.put(office.fake.holder(office.id(40)), {"first_name": "Bertie"})
        return answer

    office.on("merge", edit_after)
    office.merge("--execute")
    assert office.survivor(40).person["first_name"] == "Bertie"


@every_crm
def test_the_dry_run_shows_each_change_and_makes_none(office, name):
    people = people_of(name)
    assert office.merge() == 0
    assert f'birth_date: blank becomes "{people[11]["birth_date"]}"' in office.said_of(11)
    assert f'email: adds "{people[11]["email"]}"' in office.said_of(11)
    assert f'address: blank becomes "{people[21]["address1"]}, 02139"' in office.said_of(21)
    assert 'first_name: "Robert" becomes "Bob"' in office.said_of(41)
    assert people[31]["email"] not in office.said_of(32)
    assert {office.fake.kind_of(request) for request in office.fake.requests} == {"read"}
    assert office.log() == []


@every_crm
def test_a_rehearsal_needs_no_credentials(office, monkeypatch):
    for variable in office.fake.environment:
        monkeypatch.delenv(variable)
    assert office.merge("--rehearse") == 0
    assert f"Merged: {len(RIGHT)}," in office.output
    assert "Note:" not in office.output
    assert office.fake.requests == office.log() == []


@every_crm
@pytest.mark.parametrize("number", [10, 11])
def test_an_opt_out_on_either_record_survives(office, name, number):
    office.fake.opt_out(office.id(number))
    office.merge("--execute")
    assert (11 in office.merged()) == (name in CARRYING)
    assert not any(office.fake.emails(office.fake.holder(office.id(number))).values())


@only(*CARRYING)
def test_a_death_survives_but_takes_a_reviewers_word(office):
    office.fake.put(office.id(40), {"is_deceased": False})
    for number in (11, 41):
        office.fake.put(office.id(number), {"is_deceased": True})
    assert office.merge("--execute") == 3
    assert "marked deceased, and another record is not" in office.said_of(11)
    assert office.merged() == set(RIGHT) - {11}
    assert office.survivor(40).is_deceased


@every_crm
def test_a_record_that_is_someone_else_by_now_is_not_merged(office):
    office.fake.put(office.id(11), {"first_name": "Hector"})
    assert office.merge("--execute") == 3
    assert office.merged() == set(RIGHT) - {11}


@every_crm
def test_lost_replies_are_proved_and_never_asked_for_again(office):
    def lose_a_yes(carry_out):
        before, answer = len(office.fake.merges), carry_out()
        return answer if len(office.fake.merges) == before else None

    office.on("merge", lose_a_yes)
    with client_of(office.fake) as client:
        office.execute_with(client)
    assert len(office.fake.merges) == len(RIGHT)
    assert sum(row["status"] == "merged" for row in office.log()) == len(RIGHT)
    assert office.survivor(40).person["first_name"] == "Bob"


@every_crm
def test_a_run_killed_after_the_merge_is_finished_by_the_next(office):
    with client_of(office.fake) as client:
        update = client.update

        def die(contact, changes):
            if "first_name" in changes:
                raise Killed
            update(contact, changes)

        client.update = die
        with pytest.raises(Killed):
            office.execute_with(client)
    assert office.merge() == 0
    assert office.survivor(40).person["first_name"] == "Robert"
    assert office.merge("--execute") == 0
    assert office.survivor(40).person["first_name"] == "Bob"
    assert [row["status"] for row in office.log(41)] == ["intent", "merged"]


@every_crm
def test_a_write_that_does_not_take_is_named_and_the_merge_is_still_logged(office):
    def pretend(carry_out):
        answer = carry_out()
        office.fake.put(office.fake.holder(office.id(40)), {"first_name": "Robert"})
        return answer

    office.on("write", pretend)
    office.merge("--execute")
    assert 'the survivor lacks first_name "Bob"' in office.said_of(41)
    assert office.log(41)[-1]["detail"] == "the survivor lacks: first_name"


@only(*CARRYING)
def test_a_survivor_that_could_not_be_written_to_is_completed_by_the_next_run(office, name):
    office.fake.opt_out(office.id(10))
    office.on("write", lambda carry_out: Answer(403))
    assert office.merge("--execute") == 5
    assert "the next run completes the survivor" in office.output
    assert "aol.com" not in office.output
    office.fake.interference = None
    assert office.merge("--execute") == 0
    assert list(office.fake.emails(office.fake.holder(office.id(10))).values()) == [False, False]
    assert office.survivor(40).person["first_name"] == "Bob"
    assert len(office.fake.merges) == len(RIGHT)


@every_crm
def test_wrong_or_missing_credentials_stop_the_run(office, monkeypatch):
    secret = list(office.fake.environment)[-1]
    monkeypatch.setenv(secret, "wrong-secret")
    assert office.merge("--execute") == 5
    assert secret in office.output
    assert "wrong-secret" not in office.output
    monkeypatch.delenv(secret)
    assert office.merge("--execute") == 1
    assert secret in office.output
    assert office.log() == []


@every_crm
def test_seeded_faults_give_no_wrong_doubled_or_unlogged_merge_and_lose_nothing(
    office, name, request, monkeypatch
):
    faults, append, wanted = Counter(), MergeLog.append, request.config.getoption("--faults")
    seed, merges = 0, Counter()
    while faults.total() < wanted or len(+faults) <= len(FAULTS):
        seed += 1
        office.sql("delete from merge_log")
        saboteur = Saboteur(name, seed)
        office.fake = fake = saboteur.fake
        monkeypatch.setattr(MergeLog, "append", saboteur.mortal(append))
        with client_of(fake) as client:
            client.send = saboteur.mortal(client.send)
            for _ in range(4):
                with suppress(Killed, CrmError):
                    office.execute_with(client)
            saboteur.calm_down()
            office.sql("update merge_log set logged_at = logged_at - interval 1 hour")
            office.execute_with(client)

        log = office.log()
        logged = {row["duplicate_crm_id"]: row for row in log if row["status"] == "merged"}
        assert len(logged) == sum(row["status"] == "merged" for row in log), f"{seed}: logged twice"
        assert len(dict(fake.merges)) == len(fake.merges), f"{seed}: doubled"
        for gone, kept in fake.merges:
            number = saboteur.first_ids[gone]
            (first, *_) = own = [row for row in log if row["duplicate_crm_id"] == gone]
            assert first["survivor_contact_id"] == f"{name}:{fake.id_of(RIGHT[number])}", seed
            assert fake.holder(kept) == fake.holder(fake.id_of(RIGHT[number])), f"{seed}: wrong"
            assert any(row["duplicate_record"] for row in own), f"{seed}: no intent"
            # EveryAction leaves no trace of a merge whose survivor someone merged on.
            is_past_knowing = name == "everyaction" and "both records are gone" in str(own)
            assert gone in logged or is_past_knowing, f"{seed}: unlogged"
            merges["logged" if gone in logged else "past knowing"] += 1
        for gone, row in logged.items():
            is_so = fake.holder(gone) == fake.holder(row["survivor_crm_id"])
            assert is_so or gone in dict(fake.merges), f"{seed}: logged, but not so"
        undisturbed = {it for it in RIGHT if it // 10 not in saboteur.disturbed_people}
        assert set(map(fake.id_of, undisturbed)) <= logged.keys(), f"{seed}: unfinished"
        assert saboteur.losses() == [], seed
        faults += saboteur.faults
    # `pytest -rP` shows it.
    print(f"Totals for {name}: {seed} seeds, {faults.total()} faults, {faults}, merges: {merges}")


def newcomer(name, **details):
    return Contact(first_name="Wendell", last_name="O'Neil", source=name, **details)


@every_crm
def test_find_creates_a_contact_once_and_finds_one_that_the_build_lacks(office, name):
    known = {"first_name": "Noor", "last_name": "Vanterpool", "email": "nv1@aol.com"}
    office.fake.put(office.id(77), known)
    new = {"first_name": "Wendell", "last_name": "O'Neil", "email": "wo@aol.com"}
    new |= {"phone": "415-200-1007", "address1": "7 Quince St", "state": "Texas"}
    contacts = write(office.folder / "new.json", json.dumps([known, new, new]))
    assert office.command("find", "--create", f"--source={name}", f"--json={contacts}") == 0
    found, created, again = map(json.loads, office.output.splitlines())
    assert (found["outcome"], found["native_contact_id"]) == ("found_as_given", office.id(77))
    assert (created["outcome"], again["outcome"]) == ("created", "found")
    with client_of(office.fake) as client:
        stored = client.fetch(created["native_contact_id"])
    assert (stored.person["last_name"], stored.emails) == ("O'Neil", ["wo@aol.com"])
    assert (stored.phones, stored.addresses[0]["address1"]) == (["4152001007"], "7 Quince St")


@pytest.mark.parametrize(
    ("name", "details"),
    [
        ("everyaction", {"email": "wo@aol.com"}),
        ("everyaction", {}),
        ("hubspot", {}),
        ("salesforce", {}),
        ("civicrm", {"organization": "Corvane"}),
    ],
)
def test_a_crash_before_a_new_contact_is_recorded_does_not_create_it_twice(
    office, name, details, monkeypatch
):
    def die(*arguments):
        raise Killed

    before, given = len(office.fake.living_ids()), newcomer(name, **details)
    with client_of(office.fake) as client, Finder(office.warehouse) as finder:
        with monkeypatch.context() as patch, pytest.raises(Killed):  # noqa: PT012
            patch.setattr(Claim, "record", die)
            finder.find_or_create(given, CrmPeople(client))
        at_once = finder.find_or_create(given, CrmPeople(client))
        getattr(office.fake, "unindexed", set()).clear()
        office.sql("update dedupe_contact_claims set claimed_at = claimed_at - interval 1 hour")
        later = finder.find_or_create(given, CrmPeople(client))
    assert len(office.fake.living_ids()) == before + 1
    # CiviCRM is sent no organisation, so its record is not known for the same.
    is_unfindable = name == "civicrm" or (name == "everyaction" and not details)
    assert (at_once.refusal == "in_doubt") == (is_unfindable or name == "hubspot")
    assert (later.refusal == "in_doubt") == is_unfindable


@every_crm
def test_a_create_that_never_arrived_is_made_once_that_is_sure(office, name):
    given = newcomer(name, email="wo@aol.com")
    with client_of(office.fake) as client, Finder(office.warehouse, lease_seconds=0.1) as finder:
        office.on("create", lambda carry_out: Answer(502))
        with pytest.raises(CrmError, match="may or may not"):
            finder.find_or_create(given, CrmPeople(client))
        office.fake.interference = None
        assert finder.find_or_create(given, CrmPeople(client)).refusal == "in_doubt"
        office.sql("update dedupe_contact_claims set claimed_at = claimed_at - interval 1 hour")
        assert finder.find_or_create(given, CrmPeople(client)).outcome == "created"
    assert office.sql("from dedupe_contact_claims where contact_id = '?'") == []


@only(*CARRYING)
def test_a_pull_goes_on_after_an_interruption_without_gap_or_repeat(name, tmp_path):
    fake, path, lines = filled(name), tmp_path / "pulled.jsonl", []
    fake.batch_size = 100
    for number in range(1000, 1600):
        fake.put(fake.id_of(number), {"last_name": f"Name {number}"})
    fake.merge_by_hand(fake.id_of(11), fake.id_of(10))
    with client_of(fake) as client:
        page = client.page
        client.page = lambda after: page(after) if after is None else client.fetch(1 / 0)
        with pytest.raises(ZeroDivisionError):
            pull(client, path, client.account, lines.append)
        assert not path.exists()
        with path.with_suffix(".part").open("a") as part:
            part.write('{"contact_id": "half a li')
        asked = []
        client.page = lambda after: asked.append(after) or page(after)
        pull(client, path, client.account, lines.append)
    assert None not in asked
    assert lines[0].startswith("Going on after ")
    pulled = [json.loads(line)["contact_id"] for line in path.read_text().splitlines()]
    assert sorted(pulled) == sorted(fake.living_ids())


@only("everyaction")
def test_everyaction_cannot_be_pulled(office):
    assert office.command("pull") == 1
    assert "Export a file there" in office.output


@only("salesforce")
def test_salesforce_sets_a_lead_aside_in_every_mode(office):
    for mode in ([], ["--rehearse"], ["--execute"]):
        assert office.merge(*mode) == 0
        assert re.search(
            f'set aside .*{LEAD}" into .*: a Lead cannot merge into a Contact', office.output
        )
    assert LEAD in office.fake.living_ids()


@only("salesforce")
def test_salesforce_is_sent_all_that_its_master_lacks(office, name):
    records, text = office.fake.records, "<b>Tom & Co</b>\r\n'{x}'"
    records[office.id(10)] |= {"Title": "Chair", "Description": "Likes jazz"}
    records[office.id(11)] |= {
        "Title": "Member", "Member_Number__c": "007", "DoNotCall": True, "Is_Volunteer__c": True,
        "Description": text, "MobilePhone": "415-200-1007", "HomePhone": "415-200-1008",
        "ReportsToId": office.id(10), "Joined_At__c": "2020-01-02T03:04:05.000+0000",
    }  # fmt: skip
    for number, place in [(30, "Mailing"), (30, "Other"), (31, "Mailing"), (32, "Other")]:
        records[office.id(number)] |= {
            f"{place}Street": f"{number} {place} Rd",
            f"{place}State": "MA",
        }
    office.merge()
    assert 'Title: keeps "Chair", and drops "Member"' in office.said_of(11)
    assert 'Member_Number__c: blank becomes "007"' in office.said_of(11)
    assert "sets DoNotCall" in office.said_of(11)
    assert office.merge("--execute") == 0
    assert records[office.id(10)].items() >= {
        "Title": "Chair", "Member_Number__c": "007", "DoNotCall": True, "Is_Volunteer__c": True,
        "Joined_At__c": "2020-01-02T03:04:05.000Z",
        "MobilePhone": "415-200-1007", "HomePhone": "415-200-1008", "ReportsToId": None,
        "Description": f"Likes jazz\n{text}\nOther email: {people_of(name)[11]['email']}",
    }.items()  # fmt: skip
    assert records[office.id(30)]["Description"].count("Other address: ") == 2
    assert [it["state"] for it in office.survivor(30).addresses] == ["MA"] * 4
    assert "lacks" not in office.output


@only("salesforce")
def test_salesforce_overwrites_no_edit_made_during_the_checks(office, name, monkeypatch):
    append = MergeLog.append

    def edit_once(log, session, row):
        if row["duplicate_crm_id"] == office.id(21) and not office.fake.emails(office.id(20)):
            office.fake.put(office.id(20), {"email": "new@aol.com"})
        append(log, session, row)

    monkeypatch.setattr(MergeLog, "append", edit_once)
    assert office.merge("--execute") == 0
    assert office.survivor(20).emails == ["new@aol.com", people_of(name)[21]["email"]]


def pulled(fake, folder):
    with client_of(fake) as client:
        pull(client, folder / "all.jsonl", client.account, print)
    rows = map(json.loads, (folder / "all.jsonl").read_text().splitlines())
    return {row["contact_id"]: row for row in rows}


@only(*CARRYING)
def test_the_dead_are_pulled_as_opted_out(name, tmp_path):
    fake = filled(name)
    fake.put(fake.id_of(10), {"is_deceased": True})
    rows = pulled(fake, tmp_path)
    assert [rows[fake.id_of(number)]["opted_out"] for number in (10, 11)] == ["yes", "no"]


def test_a_pulled_contact_outranks_a_lead(tmp_path):
    rows = pulled(fake := filled("salesforce"), tmp_path)
    assert (rows[fake.id_of(10)]["keep_priority"], rows[LEAD].get("keep_priority")) == (1, None)


def test_hubspots_salutation_is_pulled_for_a_missing_gender(tmp_path):
    fake = filled("hubspot")
    fake.records["10"] |= {"salutation": "Mrs."}
    fake.records["11"] |= {"salutation": "Dr.", "gender": "F"}
    rows = pulled(fake, tmp_path)
    assert (rows["10"]["gender"], rows["11"]["gender"]) == ("Mrs.", "F")


def test_civicrms_prefix_is_pulled_for_a_missing_gender(tmp_path):
    fake = filled("civicrm")
    fake.tables["Contact"][10] |= {"prefix_id": 1, "gender_id": None}
    fake.tables["Contact"][11] |= {"prefix_id": 1, "gender_id": 2}
    rows = pulled(fake, tmp_path)
    assert (rows["10"]["gender"], rows["11"]["gender"]) == ("Mrs.", "Male")


@pytest.mark.parametrize(("ours", "theirs"), [("jr", "Jr."), ("iii", "III"), ("vii", "VII")])
def test_civicrm_is_sent_a_suffix_in_its_own_spelling(ours, theirs):
    with client_of(filled("civicrm")) as client:
        client.update(client.fetch("10"), {"suffix": ours})
        assert client.fetch("10").person["suffix"] == theirs


def test_civicrm_is_pulled_with_every_address_line_and_a_date_of_death(tmp_path):
    fake = filled("civicrm")
    fake.tables["Contact"][21]["deceased_date"] = "2020-03-04"
    address = next(row for row in fake.tables["Address"].values() if row["contact_id"] == 21)
    address |= {"supplemental_address_1": "Oak House", "supplemental_address_3": "Apt 9"}
    row = pulled(fake, tmp_path)["21"]
    assert (row["address2"], row["opted_out"]) == ("Oak House, Apt 9", "yes")


@pytest.mark.parametrize(
    ("box", "opts_out", "is_a_death"),
    [
        ("npsp__Deceased__c", True, True),
        ("Passed_Away__c", True, True),
        ("Suppress_Mail__c", True, False),
        ("Spouse_Deceased__c", False, False),
    ],
)
def test_salesforces_boxes_are_read_by_their_names(box, opts_out, is_a_death):
    fields = Fields([{"name": box, "updateable": True, "type": "boolean"}])
    contact = fields.as_contact({"Id": "1", box: True})
    assert (bool(contact.flags), contact.is_deceased) == (opts_out, is_a_death)


@pytest.mark.parametrize(
    ("field", "one", "other", "are_one"),
    [
        ("phone", "212-555-0142", "+1 (212) 555-0142", True),
        ("phone", "06 12 34 56 78", "+33 (0)6 12 34 56 78", True),
        ("phone", "212-555-0142", "312-555-0142", False),
        ("address", {"address1": "1/23 High St."}, {"address1": "1-23 high st"}, True),
        ("address", {"address1": "1/23 High St"}, {"address1": "12/3 High St"}, False),
    ],
)
def test_a_merge_drops_a_value_only_for_another_spelling_of_it(field, one, other, are_one):
    assert distinct(field, [one, None, other]) == ([one] if are_one else [one, other])


def test_salesforce_is_pulled_without_access_to_leads(tmp_path):
    fake = filled("salesforce")
    fake.has_leads = False
    assert len(pulled(fake, tmp_path)) == len(fake.living_ids()) - 1


@only("salesforce")
def test_salesforce_leaves_a_reserve_and_stops_at_its_daily_limit(office):
    office.fake.used, office.fake.allowed = 798, 1000
    assert office.merge("--execute") == 5
    assert "left for its other programs" in office.output
    assert [row["status"] for row in office.log()] == ["intent", "merged"]

    def use_up(carry_out):
        office.fake.used = 1000
        return carry_out()

    office.fake.used = 0
    office.on("merge", use_up)
    assert office.merge("--execute") == 5
    assert "used up its requests" in office.output
    assert office.log()[-1]["status"] == "failed"
    assert office.merge("--execute") == 5
    assert "used up its requests" in office.output


@only("salesforce")
@pytest.mark.parametrize("kind", ["merge", "write"])
def test_salesforce_signs_in_again_when_its_session_ends(office, kind):
    def end_session(carry_out):
        office.fake.token = "00Dpretend!second"
        return carry_out()

    office.on(kind, end_session)
    assert office.merge("--execute") == 0
    assert (office.merged(), office.survivor(40).person["first_name"]) == (set(RIGHT), "Bob")


@only("salesforce")
def test_salesforce_refuses_person_accounts_and_shared_npsp_households(office, name):
    fake, records = office.fake, office.fake.records
    fake.has_npsp = True
    fake.put(office.id(90), {"last_name": "Spouse"})
    records[office.id(21)]["IsPersonAccount"] = True
    records[office.id(32)]["DoNotMerge__c"] = True
    for number, household in {10: "a", 11: "b", 40: "c", 41: "d", 90: "d"}.items():
        records[office.id(number)]["AccountId"] = household
    assert office.merge("--execute") == 3
    assert office.merged() == {11}
    assert "person accounts merge as Accounts" in office.said_of(21)
    assert "use NPSP's Contact Merge" in office.said_of(41)
    assert records[office.id(10)]["npe01__AlternateEmail__c"] == people_of(name)[11]["email"]


@only("hubspot")
@pytest.mark.parametrize("keeps_the_id", [False, True])
def test_hubspots_new_id_is_followed_through_a_group_across_runs(office, keeps_the_id):
    office.fake.keeps_the_primarys_id = keeps_the_id
    for _ in RIGHT:
        assert office.merge("--execute", "--limit=1") == 0
    assert office.merged() == set(RIGHT)
    assert (office.fake.holder("30") == "30") == keeps_the_id
    assert office.log(32)[-1]["survivor_crm_id"] == office.fake.holder("30")


@only("hubspot")
def test_hubspot_carries_an_opt_out_of_one_type_and_names_what_it_has_no_room_for(office, name):
    people = people_of(name)
    office.fake.unsubscribed[people[11]["email"]].add(7)
    office.fake.records["10"]["mobilephone"] = "415-200-1007"
    office.fake.records["11"]["mobilephone"] = "415-200-1008"
    office.fake.records["21"]["hs_merged_object_ids"] = ";".join(map(str, range(500, 750)))
    office.merge()
    assert re.findall("no room for (.*)", office.said_of(11)) == ['"415-200-1008"']
    assert office.merge("--execute") == 3
    assert office.fake.unsubscribed[people[10]["email"]] == {7}
    assert 'the survivor lacks phone "415-200-1008"' in office.said_of(11)
    assert "250 merges" in office.said_of(21)


@only("hubspot")
def test_hubspots_daily_limit_stops_the_run(office):
    office.fake.interference = lambda request, carry_out: office.fake.rate_limited("DAILY")
    assert office.merge("--execute") == 5
    assert len(office.fake.requests) == 1


@only("civicrm")
def test_civicrm_counts_no_skipped_merge_and_no_failure_as_a_merge(office):
    office.fake.skips_all = True
    assert office.merge("--execute", "--limit=1") == 3
    office.fake.skips_all = False
    office.on("merge", lambda carry_out: Answer(500, {"error_code": "1", "error_message": "Sorry"}))
    assert office.merge("--execute", "--limit=1") == 3
    assert "HTTP 500: Sorry" in office.output
    assert [row["status"] for row in office.log()] == ["intent", "refused"] * 2
    assert office.merged() == set()
    assert len(office.fake.emails("10")) == 1


@only("civicrm")
def test_civicrm_leaves_a_merge_in_doubt_while_all_that_it_says_is_a_500(office):
    def fail_once_merged(request, carry_out):
        answer = carry_out()
        return Answer(500, {"error_message": "Sorry"}) if office.fake.merges else answer

    office.fake.interference = fail_once_merged
    with client_of(office.fake) as client, pytest.raises(CrmError):
        office.execute_with(client)
    assert [row["status"] for row in office.log()] == ["intent"]
    office.fake.interference = None
    assert office.merge("--execute") == 0
    assert office.log(11)[-1]["status"] == "merged"


@only("civicrm")
def test_civicrm_puts_no_one_back_on_a_mailing_list(office):
    rows = [
        (10, 1, "Removed"),
        (11, 1, "Added"),
        (10, 2, "Added"),
        (11, 2, "Removed"),
        (11, 3, "Added"),
    ]
    memberships = office.fake.tables["GroupContact"]
    for at, row in enumerate(rows, 1):
        memberships[at] = dict(
            zip(("id", "contact_id", "group_id", "status"), (at, *row), strict=True)
        )
    assert office.merge("--execute") == 0
    kept = {it["group_id"]: it["status"] for it in memberships.values() if it["contact_id"] == 10}
    assert kept == {1: "Removed", 2: "Removed", 3: "Added"}


@only("civicrm")
def test_civicrm_keeps_a_hold_and_a_do_not_call_and_refuses_a_custom_conflict(office):
    contacts, emails = office.fake.tables["Contact"], office.fake.tables["Email"].values()
    contacts[11] |= {"do_not_phone": True, "Membership.Number": "7"}
    next(row for row in emails if row["contact_id"] == 11)["on_hold"] = 2
    contacts[20]["Membership.Number"], contacts[21]["Membership.Number"] = "1", "2"
    assert office.merge("--execute") == 3
    assert (contacts[10]["do_not_phone"], contacts[10]["Membership.Number"]) == (True, "7")
    assert list(office.fake.emails("10").values()) == [True, False]
    assert "the two differ in Membership.Number" in office.said_of(21)


def test_pull_review_and_merge_take_hubspot_to_a_clean_list(tmp_path, capsys, monkeypatch):
    fake = filled("hubspot")
    # A namesake of 10, whom a reviewer tells apart.
    fake.put("15", people_of("hubspot")[10] | {"first_name": "O", "email": "other@aol.com"})
    monkeypatch.setenv(*next(iter(fake.environment.items())))
    folder, settings = (
        tmp_path / "workspace",
        write(tmp_path / "settings.yml", json.dumps(SETTINGS)),
    )
    with fake.serving() as url:
        options = ["--crm=hubspot", f"--base-url={url}", "--rate=1e6", f"--workspace={folder}"]
        assert main(["pull", *options, f"--settings={settings}"]) == 0
        assert "Pulled 10 contacts from HubSpot" in capsys.readouterr().out
        questions = read_export(folder / "review_queue.csv")
        answer = next(it for it in questions if it["contact_id_b"] == "15") | {
            "decision": "different"
        }
        sheet = write(tmp_path / "answers.csv", [list(answer), answer.values()])
        assert main(["review-import", str(sheet), options[-1], "--reviewer=ann"]) == 0
        assert main(["merge", "--execute", *options]) == 0
        assert "contact-dedupe pull --crm hubspot" in capsys.readouterr().out

        # Before the input has the new ids, no one is missing from the clean list.
        assert main(["run", str(folder / "crm_pull/hubspot.jsonl"), options[-1]]) == 0
        living = {it["contact_id"] for it in read_export(folder / "contact_clusters.csv")}
        assert living == {"10", "15", "20", "30", "40", "41"}
        assert main(["pull", *options]) == 0
    id_map = read_export(folder / "contact_id_map.csv")
    everyone = {*fake.successors, *fake.records}
    assert {it["contact_id"]: it["survivor_contact_id"] for it in id_map} == {
        crm_id: fake.holder(crm_id) for crm_id in everyone
    }
    asked = {
        it[f"contact_id_{side}"] for it in read_export(folder / "review_queue.csv") for side in "ab"
    }
    assert (asked, read_export(folder / "merge_queue.csv")) == ({"40", "41"}, [])
    with workspace_warehouse(folder).connect() as session:
        assert session.rows("from build_warnings where blocks_merge") == []
