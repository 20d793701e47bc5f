"""Find before create. The tests share one build per engine, until the last of them builds."""

import csv
import json
import signal
from collections import Counter, defaultdict
from contextlib import contextmanager
from dataclasses import replace
from itertools import count, product

import pytest

from contact_dedupe.cli import main
from contact_dedupe.crm import CrmError, CrmRefusedError, CrmUnavailableError
from contact_dedupe.errors import DedupeError
from contact_dedupe.find import (
    Address,
    ClaimTimeoutError,
    Contact,
    EveryActionPeople,
    Finder,
    SourcePausedError,
)
from contact_dedupe.warehouse import NotBuiltError
from support.crm import ENVIRONMENT, client_of
from support.find import PostgresSite, WorkspaceSite
from support.importer import PROCESSES, die_while_creating, import_people, postgres_warehouse
from support.match_cases import HOME, TOBIAS, WOMEN, juniors
from support.pooler import left_behind, pooler_before
from support.results import WITHOUT_SEEDS
from tools.fake_crms.everyaction import FakeEveryAction, FakePeople
from tools.fake_crms.server import web_page
from tools.generator import write_dataset

NOT_GIVEN = ("keep_priority", "created_at", "updated_at")
NEW_IDS = (f"new{number}" for number in count())


def person(name, **fields):
    first_name, last_name = name.split()
    return {"first_name": first_name, "last_name": last_name, **fields}


def contact(name, **fields):
    return Contact(**person(name, **fields))


BUILT = {
    "odile": person("Odile Varga", email="odile.v77@gmail.com", birth_date="1970-03-04"),
    "robert": person("Robert Quillon", phone="617-285-0141", address1="12 Alder St", zip="02139"),
    "junior": person("Piet Okafor", suffix="Jr", phone="617-284-0120"),
    "smith": person("John Smith", birth_date="1961-05-06"),
    "office": person("Tamsin Eze", email="info@ezeworks.org"),
    "elder": person("Ivo Haugen", phone="617-287-0001", birth_date="1940-02-03"),
    "younger": person("Ivo Haugen", phone="617-287-0001", birth_date="1975-08-09"),
    "kept": person("Yusuf Brandvold", email="yb15@yahoo.com", gender="m", keep_priority=9),
    "queued": person("Yusuf Brandvold", email="yb15@yahoo.com", phone="617-286-0150", source="b"),
    "initial": person(
        "Leopold Quaranta",
        middle_name="A",
        email="lq1@aol.com",
        phone="617-286-0160",
        keep_priority=9,
    ),
    "in_full": person(
        "Leopold Quaranta", middle_name="Alan", email="lq1@aol.com", address2="Apt 4", **HOME
    ),
    "stays": person("Anouk Zerbinati", email="az1@aol.com", keep_priority=9),
    "doubted": person("Anouk Zerbinati", email="az1@aol.com", phone="617-286-0151"),
    "first": person("Casimir Nwosu", email="cn1@aol.com"),
    "second": person("Casimir Nwosu", email="cn2@aol.com"),
    "third": person("Casimir Nwosu", email="cn3@aol.com", birth_date="1980-01-02"),
    "briton": person("Imelda Fairhurst", phone="+44 7700 900418", keep_priority=9),
    "two_phones": person("Imelda Fairhurst", phone="617-283-0177 / +44 7700 900418"),
    "desk": person("Winifred Ostrander", phone="617-283-0127 x214", birth_date="--02-14"),
    "husband": person("Christopher Maalouf", phone="617-288-0177"),
    "wife": person("Christina Maalouf", phone="617-288-0177"),
    "twin1": person("Wren Pokorny", phone="617-288-0002", email="w1@aol.com"),
    "twin2": person("Wren Pokorny", phone="617-288-0002", email="w2@aol.com"),
    **{
        f"heir{at}": {
            "tenant_id": "heirs",
            "last_name": "Vasko",
            "first_name": "Ottoline",
            **fields,
        }
        for at, fields in enumerate([HOME, HOME | TOBIAS, *juniors(3), *WOMEN])
    },
    **{
        f"crowd{at}": person(
            f"{first}ina {last}ovic", phone="617-289-0003", address1="9 Dorm Road", zip="02140"
        )
        for at, (first, last) in enumerate(product("BCDFGHKLMN", ["Bran", "Kost", "Mil"] * 4))
    },
}


@pytest.fixture(scope="module")
def listed(tmp_path_factory):
    with write_dataset(tmp_path_factory.mktemp("list"), 1500)["contacts"].open() as file:
        invented = list(csv.DictReader(file))
    named = [{"contact_id": name, "source": "a", **fields} for name, fields in BUILT.items()]
    return invented + named


@pytest.fixture(scope="module")
def postgres(new_warehouse, listed):
    site = PostgresSite(new_warehouse("postgres"))
    site.build(listed, {"index_for_find": True})
    return site


@pytest.fixture(scope="module")
def workspace(tmp_path_factory, listed):
    site = WorkspaceSite(tmp_path_factory.mktemp("find"))
    site.build([row for row in listed if not row.get("tenant_id")], {})
    return site


@pytest.fixture(params=["workspace", "postgres"])
def site(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def finder(site):
    with Finder(site.warehouse) as finder:
        yield finder


@pytest.fixture
def fast_finder(postgres):
    """For what Python alone decides, and so needs one engine."""
    with Finder(postgres.warehouse) as finder:
        yield finder


def new_id(contact):
    return next(NEW_IDS)


def never(contact):
    raise AssertionError(f"{contact} was created")


def answers(finder, contacts, **options):
    matches = finder.find_many(contacts, **options)
    return [match and (match.contact_id, match.tier, match.reason) for match in matches]


def log_merge(site, duplicate, survivor, status="merged"):
    site.insert(
        "merge_log", duplicate_contact_id=duplicate, survivor_contact_id=survivor, status=status
    )


def test_a_match_comes_with_its_tier_and_reason(finder):
    email, phone = "same_name_and_email", "same_name_and_phone"
    home = Address(address1="12 ALDER STREET", zip="2139")
    cases = [
        (
            Contact(full_name="VARGA, Ódile", email=" Odilev77+news@googlemail.com"),
            ("odile", "high", email),
        ),
        (
            contact("Robert Quillon", phones=["none", "415-200-1000", "+1 (617) 285 0141"]),
            ("robert", "high", phone),
        ),
        (contact("Robert Quillon", addresses=[home]), ("robert", "high", "same_name_and_address")),
        (contact("Bob Quillon", phone="6172850141"), ("robert", "medium", "nickname")),
        (contact("Robert Quillon", phone="415-200-1000; 6172850141"), ("robert", "high", phone)),
        # The build has merged the two by the second phone in the cell.
        (contact("Imelda Fairhurst", phone="6172830177"), ("briton", "high", phone)),
        (contact("Imelda Quayle", phone="07700 900418"), ("briton", "medium", "changed_last_name")),
        (contact("Winifred Ostrander", phone="6172830127,,214#"), ("desk", "high", phone)),
        (contact("Winifred Ostrander", phone="6172830127 x215"), None),
        (
            contact("Winifred Ostrander", phone="6172830127", birth_date="1971-09-30"),
            ("desk", "medium", f"{phone} (held: different_birth_date)"),
        ),
        (contact("Greta Quillon", phone="6172850141"), None),
        (contact("Robert Quillon"), None),
        (contact("Piet Okafor", suffix="Sr", phone="6172840120"), None),
        (
            contact("Piet Okafor", phone="6172840120"),
            ("junior", "medium", f"{phone} (held: one_sided_suffix)"),
        ),
        (
            contact("Odile Varga", email="odilev77@gmail.com", birth_date="1999-01-05"),
            ("odile", "medium", f"{email} (held: different_birth_date)"),
        ),
        (
            contact("John Smith", birth_date="5/6/1961"),
            ("smith", "medium", "same_name_and_birth_date (held: common_name)"),
        ),
        (contact("Tamsin Eze", email="info@ezeworks.org", phone="415-200-1001"), None),
        (
            contact("Ivo Haugen", phone="6172870001"),
            ("elder", "medium", f"{phone} (held: fits_two_people)"),
        ),
        (
            contact("Ivo Haugen", phone="6172870001", birth_date="1975-08-09"),
            ("younger", "high", f"{phone}, same_name_and_birth_date"),
        ),
        (contact("Yusuf Brandvold", phone="6172860150"), ("kept", "high", phone)),
        (
            contact("Yusuf Brandvold", phone="6172860150", gender="f"),
            ("kept", "medium", f"{phone} (held: clash_in_group)"),
        ),
        (
            contact("Leopold Quaranta", phone="6172860160", middle_name="Andrew"),
            ("initial", "medium", f"{phone} (held: clash_in_group)"),
        ),
        (
            contact("Leopold Quaranta", phone="6172860160", address2="Apt 9", **HOME),
            ("initial", "medium", f"{phone} (held: clash_in_group)"),
        ),
        (contact("Leopold Quaranta", phone="6172860160"), ("initial", "high", phone)),
        (Contact(email="odilev77@gmail.com"), ("odile", "medium", "nothing_new")),
        (contact("Odile Varga", email="odilev77@gmail.com", contact_id="odile"), None),
        (contact("O'Hara%s?$1 {{x}}\\\0", email="a'); --@b.org", city="x" * 5000), None),
        (Contact(), None),
    ]
    assert answers(finder, [given for given, _ in cases]) == [expected for _, expected in cases]


def test_a_lookup_knows_that_its_list_has_fathers_and_sons(fast_finder):
    given = [contact(f"{name} Vasko", tenant_id="heirs", **HOME) for name in ("Ottoline", "Tobias")]
    assert answers(fast_finder, given) == [
        ("heir0", "high", "same_name_and_address"),
        ("heir1", "medium", "parent_or_child"),
    ]


def test_everyone_in_a_block_over_the_limit_is_reached_but_a_shared_value_proves_nothing(finder):
    crowd = {name: Contact(**fields) for name, fields in BUILT.items() if name.startswith("crowd")}
    for given, match in zip(crowd.values(), finder.find_many(crowd.values()), strict=True):
        assert crowd[match.contact_id] == given
        assert (match.tier, match.rules) == ("medium", ("same_name_and_building",))


def test_lookups_agree_with_the_build(site, finder, listed):
    queue = site.rows("select * from @merge_queue")
    survivor = {row["duplicate_contact_id"]: row["survivor_contact_id"] for row in queue}
    tiers = defaultdict(set)
    for tier in ("high", "medium"):
        for pair in site.rows(f"select * from @{tier}_confidence_matches"):
            for contact_id in {pair["contact_id_a"], pair["contact_id_b"]} - set(BUILT):
                tiers[contact_id].add(tier)
    built = {key: "high" if "high" in of else "medium" for key, of in tiers.items()}
    given = {
        row["contact_id"]: Contact(**{name: row[name] for name in row if name not in NOT_GIVEN})
        for number, row in enumerate(listed)
        if row["contact_id"] in built or number < 100
    }
    found = dict(zip(given, finder.find_many(given.values()), strict=True))
    ruled = {key: match for key, match in found.items() if match and match.reason != "nothing_new"}

    assert min(Counter(built.values())[tier] for tier in ("high", "medium")) >= 20
    assert {key: match.tier for key, match in ruled.items()} == built
    for key, match in ruled.items():
        if match.tier == "high":
            assert survivor.get(match.contact_id, match.contact_id) == survivor.get(key, key)


def test_the_answer_is_the_current_survivor(site, finder):
    given = [
        contact("Casimir Nwosu", email="cn1@aol.com"),
        contact("Casimir Nwosu", email="cn1@aol.com", birth_date="1955-06-07"),
        contact("Anouk Zerbinati", phone="617-286-0151"),
    ]
    log_merge(site, "first", "third", "refused")
    assert [answer[:2] for answer in answers(finder, given)] == [
        ("first", "high"),
        ("first", "high"),
        ("stays", "high"),
    ]
    log_merge(site, "first", "second")
    log_merge(site, "second", "third")
    for a, b in [("stays", "doubted"), ("twin1", "twin2")]:
        site.insert(
            "review_decisions", contact_id_a=a, contact_id_b=b, decision="different", reviewer="r"
        )
    assert [answer[:2] for answer in answers(finder, given)] == [
        ("third", "high"),
        ("third", "medium"),
        ("doubted", "high"),
    ]


def test_a_lookup_can_stay_within_its_source(finder):
    given = [contact("Yusuf Brandvold", email="yb15@yahoo.com", source=name) for name in "abc"]
    found = answers(finder, given, same_source=True)
    assert [answer and answer[0] for answer in found] == ["kept", "queued", None]


def test_a_contact_created_since_the_build_is_found(site, finder):
    given = contact("Delphine Oyelaran", email="do4@aol.com", phones=["415-200-1002"])
    created = finder.find_or_create(given, new_id)
    again = finder.find_or_create(contact("DELPHINE Oyelaran", phone="4152001002"), never)
    assert (created.outcome, again.outcome) == ("created", "found")
    assert again.contact_id == created.contact_id
    log_merge(site, created.contact_id, "elsewhere")
    assert finder.find(given).contact_id == "elsewhere"


@pytest.mark.parametrize(
    "pair",
    [
        [contact(f"{name} Lindqvist", email="home9@aol.com") for name in ("Greta", "Tobias")],
        [contact("Ansel Mbeki", suffix=suffix, phone="415-200-1003") for suffix in ("Jr", "Sr")],
    ],
    ids=["one inbox", "Jr and Sr"],
)
def test_two_people_who_share_a_key_get_two_contacts(fast_finder, pair):
    created = [fast_finder.find_or_create(one, new_id) for one in pair]
    assert [one.outcome for one in created] == ["created", "created"]
    assert [answer[:2] for answer in answers(fast_finder, pair)] == [
        (one.contact_id, "high") for one in created
    ]


def test_what_could_never_be_found_again_is_not_created_again(fast_finder):
    for given in (contact("Zoltan Abernathy"), Contact(email="only5@aol.com")):
        created = fast_finder.find_or_create(given, new_id)
        again = fast_finder.find_or_create(given, never)
        assert (again.outcome, again.refusal, again.contact_id) == ("refused", "repeat", None)
        assert again.match.contact_id == created.contact_id
    nameless = Contact(first_name="Zoltan", email="n/a", phone="07700 900555")
    assert fast_finder.find_or_create(nameless, never).refusal == "no_details"


def test_a_medium_match_is_reported_and_can_stop_creation(fast_finder):
    given = contact("Odlie Varga", birth_date="1970-03-04")
    assert fast_finder.find_or_create(given, never, create_if_unsure=False).refusal == "unsure"
    created = fast_finder.find_or_create(given, lambda contact: "slip")
    assert (created.contact_id, created.match.contact_id) == ("slip", "odile")


def test_a_paused_source_finds_but_does_not_create(fast_finder):
    finder = fast_finder
    new = contact("Imogen Tarkovsky", email="it6@aol.com", source="Web Form")
    known = Contact(**BUILT["robert"], source="Web Form")
    finder.pause("web form")
    with pytest.raises(SourcePausedError, match="Web Form"):
        finder.find_or_create(new, never)
    assert finder.find_or_create(known, never).contact_id == "robert"
    assert finder.resume("WEB FORM")
    assert finder.find_or_create(new, new_id).outcome == "created"


def test_a_create_that_fails_frees_its_keys(postgres):
    given = contact("Leopold Achterberg", email="la7@aol.com")
    with Finder(postgres.warehouse, wait_seconds=0) as finder:
        with pytest.raises(AssertionError):
            finder.find_or_create(given, never)
        with pytest.raises(DedupeError, match="must return the new contact's id"):
            finder.find_or_create(given, lambda contact: None)
        assert finder.find_or_create(given, new_id).outcome == "created"


def test_a_dead_claimant_blocks_only_until_its_lease_ends(postgres):
    given = contact("Marisol Featherstone", email="mf8@aol.com")
    process = PROCESSES.Process(target=die_while_creating, args=[postgres.address, given])
    process.start()
    process.join()
    assert process.exitcode == -signal.SIGKILL
    with Finder(postgres.warehouse, wait_seconds=0) as finder:
        with pytest.raises(ClaimTimeoutError):
            finder.find_or_create(given, never)
        assert postgres.rows(
            "update @dedupe_contact_claims set expires_at = expires_at - interval '3600 seconds' "
            "where contact_id = '' returning 1"
        )
        assert finder.find_or_create(given, new_id).outcome == "created"


def test_a_lost_connection_is_replaced(postgres, fast_finder):
    given = Contact(**BUILT["robert"])
    # The first lookup prepares its queries, and ends with a commit.
    _, before = fast_finder.find(given), fast_finder.find(given)
    assert postgres.rows(
        "select pg_terminate_backend(pid, 60000) from pg_stat_activity "
        "where datname = current_database() and query like '%execute dedupe_%' "
        "and pid <> pg_backend_pid()"
    )
    assert fast_finder.find(given) == before


def test_finders_take_turns_behind_a_pooler(request, postgres):
    given = contact("Thaddeus Okonjo", email="to9@aol.com")
    with pooler_before(postgres.database.server, request.config) as pooler:
        pooled = postgres_warehouse(postgres.address | {"host": pooler.host, "port": pooler.port})
        with Finder(pooled) as one, Finder(pooled) as other:
            created = one.find_or_create(given, new_id)
            assert {each.find(given).contact_id for each in (other, one)} == {created.contact_id}
        assert left_behind(pooler, postgres.database.database) == set()


def test_16_processes_importing_500_people_create_500(postgres):
    """Five in each household share its inbox or its phone."""
    syllables = [consonant + vowel for consonant in "bdklmnrstv" for vowel in "au"]
    homes = ["Zor" + "".join(parts) for parts in product(syllables, repeat=2)][:100]
    people = [
        person(f"{first_name} {home}", **details)
        for at, home in enumerate(homes)
        for first_name, details in [
            ("Greta", {"email": f"home{at}@example-mail.org"}),
            ("Tobias", {"email": f"home{at}@example-mail.org"}),
            ("Ansel", {"phone": f"503-270-{1000 + at}", "suffix": "Jr"}),
            ("Ansel", {"phone": f"503-270-{1000 + at}", "suffix": "Sr"}),
            ("Philippa", {"phone": f"503-270-{1000 + at}", "email": f"home{at}@example-mail.org"}),
        ]
    ]
    postgres.database.execute("create table raw.imported (id serial, person integer)")
    with PROCESSES.Manager() as manager, PROCESSES.Pool(16) as pool:
        start = manager.Barrier(16)
        jobs = [(postgres.address, people, number, start) for number in range(16)]
        importers = pool.starmap(import_people, jobs, chunksize=1)

    imported = postgres.rows("select person, 'i' || id as contact_id from raw.imported")
    assert sorted(row["person"] for row in imported) == list(range(500))
    for row in imported:
        assert Counter(importer[row["person"]] for importer in importers) == {
            ("created", row["contact_id"]): 1,
            ("found", row["contact_id"]): 15,
        }


@contextmanager
def everyaction(*records):
    fake = FakeEveryAction(FakePeople(records))
    with client_of(fake) as client:
        yield fake, EveryActionPeople(client)


def posts(fake):
    return [request.path.rpartition("/")[2] for request in fake.requests if request.body]


def van_record(van_id, first_name, last_name, **fields):
    return {"vanId": van_id, "firstName": first_name, "lastName": last_name, **fields}


def test_everyaction_is_asked_as_given_and_only_once(fast_finder):
    record = van_record(11, "Noor", "Vanterpool", emails=[{"email": "nv1@aol.com"}])
    given = contact("Noor Vanterpool", email="nv1@aol.com")
    with everyaction(record) as (fake, people):
        found = [fast_finder.find_or_create(given, people) for _ in range(2)]
    assert [(one.outcome, one.contact_id) for one in found] == [
        ("found_as_given", "11"),
        ("found", "11"),
    ]
    assert posts(fake) == ["find"]


def test_everyaction_is_then_asked_cleaned(fast_finder):
    home = {"addressLine1": "4 Birch Lane", "zipOrPostalCode": "97201"}
    given = Contact(
        first_name='Siobhan "Shiv" T.',
        last_name="O’Dwyer",
        phone="12",
        email="none",
        address1="4 Birch Lane",
        zip="97201",
    )
    with everyaction(van_record(12, "Siobhan", "O'Dwyer", addresses=[home])) as (fake, people):
        found = fast_finder.find_or_create(given, people)
    assert (found.outcome, found.contact_id) == ("found_cleaned", "12")
    assert fake.requests[0].body["firstName"] == given.first_name
    assert set(posts(fake)) == {"find"}


def test_everyactions_match_on_an_inbox_alone_is_not_taken_for_the_person(fast_finder):
    record = van_record(13, "Hector", "Ravndal", emails=[{"email": "the.ravndals@gmail.com"}])
    given = contact("Lucia Ravndal", email="Lucia <the.ravndals@gmail.com>", phone="12")
    with everyaction(record) as (fake, people):
        created = fast_finder.find_or_create(given, people)
    assert (created.outcome, posts(fake)) == ("created", ["find", "find", "create"])
    assert [request.body for request in fake.requests if request.body][-1] == {
        "firstName": "Lucia",
        "lastName": "Ravndal",
        "emails": [{"email": "the.ravndals@gmail.com", "subscriptionStatus": "N"}],
    }
    assert set(map(str, fake.people.records)) == {"13", created.contact_id}


def test_everyaction_is_sent_each_phone_once_and_no_birthday_without_its_year(fast_finder):
    phones = "415-200-1007 x1; 415-200-1007 x2; 415-200-1008; 07700 900556"
    given = contact("Cressida Oyelaran", phone=phones, birth_date="1604-05-12")
    with everyaction(van_record(400_000_000, "Someone", "Else")) as (fake, people):
        assert fast_finder.find_or_create(given, people).outcome == "created"
    assert [request.body for request in fake.requests if request.body][-1] == {
        "firstName": "Cressida",
        "lastName": "Oyelaran",
        "phones": [{"phoneNumber": "4152001007"}, {"phoneNumber": "4152001008"}],
    }


def test_everyaction_is_sent_codes_and_subscribes_no_one(finder):
    home = Address(address1="7 Quince St", state="Texas", country="United States")
    given = contact(
        "Perpetua Valdivieso",
        suffix="Junior",
        gender="Female",
        emails=["pv1@aol.com", "pv2@aol.com"],
        state="n.y.",
        addresses=[
            home,
            home,
            Address(city="Laval", state="Québec", country="Canada"),
            Address(city="Passau", state="Bavaria", country="Germany"),
            Address(city="Salem", state="N/A", country="unknown"),
        ],
    )
    other = contact("Sasha Wojtowicz", gender="Non-binary", email="sw1@aol.com")
    with everyaction(van_record(300_000_000, "Someone", "Else")) as (fake, people):
        first, second = (
            fake.people.records[int(finder.find_or_create(one, people).contact_id)]
            for one in (given, other)
        )
    assert (first["sex"], first["suffix"], second.get("sex")) == ("F", "Jr", None)
    assert [(each["stateOrProvince"], each["countryCode"]) for each in first["addresses"]] == [
        ("NY", None),
        ("TX", "US"),
        ("TX", "US"),
        ("QC", "CA"),
        (None, "DE"),
        (None, None),
    ]
    assert [each["subscriptionStatus"] for each in first["emails"] + second["emails"]] == ["N"] * 3
    assert [request.method for request in fake.requests].count("GET") == 1


def test_everyaction_finds_a_contact_whose_values_are_spelled_out(fast_finder):
    record = van_record(14, "Oona", "Lindgren", emails=[{"email": "ol1@aol.com"}])
    given = contact("Oona Lindgren", email="ol1@aol.com", gender="Female", country="Atlantis")
    with everyaction(record) as (_, people):
        assert fast_finder.find_or_create(given, people).outcome == "found_as_given"


def test_an_unknown_country_is_refused_and_not_taken_for_the_accounts_own(fast_finder):
    given = contact("Nerys Aldecott", email="na1@aol.com", city="Poseidonis", country="Atlantis")
    with everyaction() as (fake, people), pytest.raises(CrmRefusedError, match='"Atlantis"'):
        fast_finder.find_or_create(given, people)
    assert fake.people.records == {}


def test_an_account_that_subscribes_all_the_same_stops_the_import(fast_finder):
    given = contact("Ulrike Pemberton", email="up1@aol.com")
    with everyaction(van_record(400_000_000, "Someone", "Else")) as (fake, people):
        fake.people.has_targeted_email = False
        with pytest.raises(CrmError, match="created contact 400000001, but subscribed"):
            fast_finder.find_or_create(given, people)
        assert fast_finder.find_or_create(given, people).contact_id == "400000001"
    assert posts(fake).count("create") == 1


@pytest.mark.parametrize("is_carried_out", [True, False])
def test_a_create_without_an_answer_is_never_sent_again(fast_finder, is_carried_out):
    def lose_the_answer(request, carry_out):
        if not request.path.endswith("create"):
            return carry_out()
        if is_carried_out:
            carry_out()
        return web_page(502)

    given = contact("Bastian Oduya", email=f"{is_carried_out}22@aol.com")
    with everyaction(van_record(200_000_000, "Someone", "Else")) as (fake, people):
        fake.interference = lose_the_answer
        if is_carried_out:
            created = fast_finder.find_or_create(given, people)
            assert (created.outcome, created.contact_id) == ("created", "200000001")
        else:
            with pytest.raises(CrmUnavailableError, match="may or may not"):
                fast_finder.find_or_create(given, people)
    assert posts(fake).count("create") == 1


def test_the_command_finds_creates_and_pauses(workspace, tmp_path, capsys, monkeypatch):
    def run(*arguments):
        exit_code = main(["find", workspace.option, *arguments])
        return exit_code, [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    exit_code, (line,) = run("--full-name=Bob Quillon", "--phone=617 285 0141")
    assert (exit_code, line["match"]["contact_id"], line["match"]["reason"]) == (
        0,
        "robert",
        "nickname",
    )

    for name, value in ENVIRONMENT.items():
        monkeypatch.setenv(name, value)
    file = tmp_path / "contacts.json"
    file.write_text(json.dumps([person("Xiomara Plunkett")] * 2))
    fake = FakeEveryAction()
    with fake.serving() as url:
        create = [f"--json={file}", "--source=fair", "--create", f"--base-url={url}", "--rate=999"]
        assert run("--pause=fair")[0] == 0
        assert run(*create) == (4, [])
        assert run("--resume=fair")[0] == 0
        exit_code, lines = run(*create)
    assert (exit_code, [line["outcome"] for line in lines]) == (3, ["created", "refused"])
    assert len(fake.people.records) == 1
    assert {"source": "fair", "new_contacts": 1, "paused_at": None} in run("--sources")[1]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"emial": "a@b.org"}', "Did you mean email?"),
        ('{"email": "a@b.org"} {"phone": {}}', "Contact 2: phone must be text"),
        ('{"emails": "a@b.org"}', "emails must be a list"),
        ("[3]", "Expected fields"),
        ("name,email", "not JSON"),
        ('{"email": "a@b.org", "tenant_id": "x"}', "No built contact has a tenant_id"),
    ],
)
def test_the_command_names_what_is_wrong(workspace, tmp_path, capsys, content, message):
    (tmp_path / "given.json").write_text(content)
    assert main(["find", workspace.option, f"--json={tmp_path / 'given.json'}"]) == 1
    assert message in capsys.readouterr().err


def test_only_indexed_lookups_go_on_during_a_build(site, finder):
    site.insert("dedupe_builds", build_id=50, invocation_id="has only begun", format_version=1)
    if isinstance(site, PostgresSite):
        assert finder.find(Contact(**BUILT["robert"])).contact_id == "robert"
    else:
        with pytest.raises(NotBuiltError, match="index_for_find"):
            finder.find(Contact(**BUILT["robert"]))
    site.rows("delete from @dedupe_builds where build_id = 50 returning 1")


def test_a_kept_finder_follows_the_next_build(postgres, fast_finder, listed):
    """That build has tenants, other rules, an own identifier, and no index."""
    site, finder = postgres, fast_finder
    arrives = person("Ottoline Baptiste", email="ob3@aol.com")
    lags = contact("Percival Adeyemi", email="pa4@aol.com")
    for contact_id, given in {"arrives": Contact(**arrives), "lags": lags}.items():
        finder.find_or_create(given, lambda contact, contact_id=contact_id: contact_id)
    finder.find_or_create(contact("Quentin Sorabji", email="qs5@aol.com"), lambda contact: "lost")
    site.rows(
        "update @dedupe_contact_claims set claimed_at = claimed_at - interval '15 days' "
        "where contact_id = 'lost' returning 1"
    )
    log_merge(site, "queued", "kept")
    site.insert(
        "review_decisions",
        contact_id_a="twin1",
        contact_id_b="twin2",
        decision="different",
        reviewer="s",
    )

    voter = person("Lorcan Adebayo", phone="617-288-0178")
    added = [
        {"contact_id": "arrives", **arrives},
        {"contact_id": "abroad", "tenant_id": "other", **BUILT["robert"]},
        *({"contact_id": f"voter{it}", "voter_id": f"4417{it}", **voter} for it in (1, 2)),
    ]
    rules = {"nickname": "high", "weighted_score": "medium"}
    settings = {"rules": rules, "identifiers": {"voter_id": "against"}}
    site.build(listed + added, settings, *WITHOUT_SEEDS)

    bob = contact("Bob Quillon", phone="6172850141")
    cases = [
        (bob, ("robert", "high")),
        (replace(bob, tenant_id="other"), ("abroad", "high")),
        (replace(bob, tenant_id="unheard of"), None),
        (replace(bob, first_name="Greta"), None),
        (contact("Chris Maalouf", phone="6172880177"), ("husband", "medium")),
        (contact("Tina Maalouf", phone="6172880177"), ("wife", "high")),
        (Contact(**voter), ("voter1", "medium")),
        (contact("Yusuf Brandvold", phone="6172860150"), ("kept", "high")),
        (contact("Wren Pokorny", phone="6172880002"), ("twin1", "medium")),
        (contact("Wren Pokorny", phone="6172880002", email="w2@aol.com"), ("twin2", "high")),
        (lags, ("lags", "high")),
        (replace(lags, tenant_id="other"), None),
    ]
    found = answers(finder, [given for given, _ in cases])
    assert [answer and answer[:2] for answer in found] == [expected for _, expected in cases]
    assert finder.find_or_create(Contact(**arrives), never).contact_id == "arrives"
    claimed = {
        row["contact_id"] for row in site.rows("select contact_id from @dedupe_contact_claims")
    }
    assert claimed & {"arrives", "lags", "lost"} == {"lags"}
