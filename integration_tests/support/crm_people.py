"""The same kinds of duplicates in each of the four pretend CRMs, under names of its own."""

from tools.fake_crms.civicrm import FakeCiviCrm
from tools.fake_crms.everyaction import FakeEveryAction
from tools.fake_crms.hubspot import FakeHubSpot
from tools.fake_crms.salesforce import FakeSalesforce

FAKES = {fake.name: fake for fake in (FakeEveryAction, FakeSalesforce, FakeHubSpot, FakeCiviCrm)}
LAST_NAMES = {
    "everyaction": ("Varga", "Okafor", "Zerbinati", "Quillon"),
    "salesforce": ("Salcedo", "Brandvold", "Nwosu", "O'Hara"),
    "hubspot": ("Haugen", "Pokorny", "Ravndal", "Oyelaran"),
    "civicrm": ("Lindgren", "Aldecott", "Wojtowicz", "Marrow"),
}
# A number's tens are the person, and its last digit is the order of survival.
RIGHT = {11: 10, 21: 20, 31: 30, 32: 30, 41: 40}
LEAD = FakeSalesforce.id_of(12, "00Q")


def people_of(name):
    plain, moved, triple, reviewed = LAST_NAMES[name]
    area = 2 + list(FAKES).index(name)

    def person(number, first_name, last_name, **more):
        phone = f"617-{area}8{area}-{area}7{number // 10}{number // 10 + 3}"
        return number, {"first_name": first_name, "last_name": last_name, "phone": phone, **more}

    def mail(number):
        return f"q{number}z{area}@aol.com"

    return dict(
        [
            person(10, "Odile", plain, email=mail(10)),
            person(11, "Odile", plain, email=mail(11), birth_date=f"197{area}-03-04"),
            person(20, "Piet", moved),
            person(21, "Piet", moved, email=mail(21), address1=f"{area}2 Alder St", zip="02139"),
            *(person(number, "Anouk", triple, email=mail(number)) for number in (30, 31, 32)),
            person(40, "Robert", reviewed, email=mail(40)),
            person(41, "Bob", reviewed, email=mail(41)),
        ]
    )


def filled(name, interference=None):
    fake = FAKES[name](interference=interference)
    for number, values in people_of(name).items():
        fake.put(fake.id_of(number), values)
    if name == "salesforce":
        fake.put(LEAD, people_of(name)[10])
    if name == "civicrm":
        fake.tables["Contact"][20]["prefix_id"] = 4  # Dr.
        fake.tables["Contact"][21]["gender_id"] = 2
    return fake
