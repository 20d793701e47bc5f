"""What vendors export is read with no option. The contacts are invented."""

from collections import Counter

import pytest

from contact_dedupe.workspace.inputs import FIELDS
from support.files import Loader, read_export, write
from tools import REPOSITORY

EXPORTS = sorted((REPOSITORY / "integration_tests" / "data" / "exports").iterdir())
# Each header with its value, and then what the contact's fields must be.
LAYOUTS = {
    "old Google": (
        "Name=Ann Lee|Given Name=Ann|Additional Name=May|Family Name=Lee|Yomi Name=An|"
        "E-mail 1 - Type=* Home|E-mail 1 - Value=a@x.org ::: b@x.org|Phone 1 - Type=Home Fax|"
        "Phone 1 - Value=617-555-0100|Phone 2 - Type=Mobile|Phone 2 - Value=617-555-0101|"
        "Address 1 - Formatted=1 Oak St Salem|Address 1 - Street=1 Oak St ::: 2 Elm St|"
        "Address 1 - City=Salem ::: Reno|Organization 1 - Name=Corvane|Relation 1 - Value=Bob Lee",
        "full_name=Ann Lee|first_name=Ann|middle_name=May|last_name=Lee|email=a@x.org|"
        "phone=617-555-0101|address1=1 Oak St|city=Salem|organization=Corvane|"
        "emails=a@x.org,b@x.org|phones=617-555-0101|addresses=2 Elm St Reno",
    ),
    "CiviCRM": (
        "Contact ID=7|Contact Type=Individual|Sort Name=Lee, Ann|Display Name=Ms. Ann Lee|"
        "Individual Prefix=Ms.|First Name=Ann|Last Name=Lee|Current Employer=Corvane|"
        "Home-Street Address=1 Oak St|Home-Street Number=1|Home-Supplemental Address 1=Apt 2|"
        "Home-Postal Code=02134|Home-Postal Code Suffix=1234|Home-Phone-Mobile=617-555-0101|"
        "Home-Phone-Fax=617-555-0100|Home-Email=a@x.org|Work-Email=b@x.org",
        "contact_id=7|gender=Ms.|first_name=Ann|last_name=Lee|organization=Corvane|"
        "address1=1 Oak St|address2=Apt 2|zip=02134|phone=617-555-0101|email=a@x.org|"
        "emails=b@x.org",
    ),
    "Shopify customers": (
        "Customer ID='7001|First Name=Ann|Last Name=Lee|Email=a@x.org|Accepts Email Marketing=yes|"
        "Default Address Company=Corvane|Default Address Address1=1 Oak St|"
        "Default Address Address2=Apt 2|Default Address Province Code=MA|"
        "Default Address Country Code=US|Default Address Zip='02134|"
        "Default Address Phone='+16175550101|Phone=|Total Orders=3",
        "contact_id='7001|first_name=Ann|last_name=Lee|email=a@x.org|organization=Corvane|"
        "address1=1 Oak St|address2=Apt 2|state=MA|country=US|zip=02134|phone=+16175550101",
    ),
    "Shopify orders": (
        "Name=#1001|Email=a@x.org|Lineitem name=Mug|Billing Name=Ann Lee|"
        "Billing Street=1 Oak St, Apt 2|Billing Address1=1 Oak St|Billing Address2=Apt 2|"
        "Shipping Name=Bob Ray|Shipping Address1=2 Elm St",
        "full_name=Ann Lee|email=a@x.org|address1=1 Oak St|address2=Apt 2|addresses=2 Elm St",
    ),
    "WooCommerce": (
        "Order Number=12|First Name (Billing)=Ann|Last Name (Billing)=Lee|"
        "Address 1&2 (Billing)=1 Oak St|State Code (Billing)=MA|Email (Billing)=a@x.org|"
        "First Name (Shipping)=Bob|Last Name (Shipping)=Ray",
        "first_name=Ann|last_name=Lee|address1=1 Oak St|state=MA|email=a@x.org",
    ),
    "Raiser's Edge": (
        "CnBio_Title_1=Mrs.|CnBio_First_Name=Ann|CnBio_Last_Name=Lee|CnSpSpBio_Title_1=Mr.|"
        "CnAdrAll_1_01_Addrline1=1 Oak St|CnAdrAll_1_02_Addrline1=2 Elm St|"
        "CnPh_1_01_Phone_number=b@x.org|CnPh_1_01_Phone_type=Spouse Email|"
        "CnPh_1_02_Phone_number=a@x.org|CnPh_1_02_Phone_type=Email",
        "gender=Mrs.|first_name=Ann|last_name=Lee|address1=1 Oak St|email=a@x.org|"
        "emails=a@x.org|addresses=2 Elm St",
    ),
    "Outlook": (
        "Title=Mr.|First Name=Bob|Last Name=Ray|Job Title=Doctor|Gender=Unspecified",
        "gender=Mr.|first_name=Bob|last_name=Ray",
    ),
    "a job that sounds like a title": ("Name=Bob Ray|Title=General Manager", "full_name=Bob Ray"),
    "German Outlook": (
        "Anrede=Frau|Vorname=Ute|Nachname=Weiß|Straße geschäftlich=Ring 1|Straße privat=Weg 2|"
        "Straße privat 2=Hinterhaus|Ort privat=Ulm|Land/Region privat=DE|Weitere Straße=Tal 3|"
        "Fax privat=0731 555010|Mobiltelefon=0171 555010|E-Mail-Adresse=a@x.org|"
        "E-Mail 2: Adresse=b@x.org|Partner=Jan Weiß",
        "gender=Frau|first_name=Ute|last_name=Weiß|address1=Weg 2|address2=Hinterhaus|city=Ulm|"
        "country=DE|phone=0171 555010|email=a@x.org|emails=b@x.org|addresses=Ring 1,Tal 3",
    ),
    "a German club": (
        "Mitgliedsnummer=M-7|Name=Weiß|Vorname=Ute|Straße=Weg|Nr.=2a|Land=DE|Handy=0171 555010",
        "contact_id=M-7|first_name=Ute|last_name=Weiß|address1=Weg 2a|country=DE|phone=0171 555010",
    ),
    "French Outlook": (
        "Titre=Mme|Prénom=Zoé|Nom=Roux|Titre=Chef|Rue (domicile)=1 rue Haute|Ville (domicile)=Pau|"
        "Code postal (domicile)=64000|Tél. mobile=06 39 98 00 01|Adresse de messagerie=a@x.org|"
        "Nom complet de l'adresse de messagerie=Zoé (a@x.org)|Téléphone 2 (bureau)=01 99 00 00 01",
        "gender=Mme|first_name=Zoé|last_name=Roux|address1=1 rue Haute|city=Pau|zip=64000|"
        "phone=06 39 98 00 01|email=a@x.org|phones=01 99 00 00 01",
    ),
    "Spanish": (
        "Nº de socio=7|Nombre=Ana|Primer apellido=Gil|Segundo apellido=Paz|Dirección=Calle Sol 1|"
        "C.P.=28001|Particular=910 000 001|Dirección de correo electrónico=a@x.org|"
        "Calle del trabajo=Calle Mar 2|Fecha de nacimiento=23/11/1975|Aniversario=23/06/2001",
        "contact_id=7|first_name=Ana|last_name=Gil Paz|address1=Calle Sol 1|zip=28001|"
        "phone=910 000 001|email=a@x.org|birth_date=23/11/1975|addresses=Calle Mar 2",
    ),
    "Portuguese": (
        "Nome=Rui Sá|Endereço=Rua Alta|Número=12|Complemento=Ap 3|CEP=01001-000|UF=SP|"
        "Telefone residencial=(11) 5555-0101|Endereço de email=a@x.org|Nome da mãe=Ana Sá",
        "full_name=Rui Sá|address1=Rua Alta 12|address2=Ap 3|zip=01001-000|state=SP|"
        "phone=(11) 5555-0101|email=a@x.org",
    ),
    "Italian Outlook": (
        "Nome=Ugo|Cognome=Re|Via (ab.)=Via Po 1|CAP (ab.)=10100|Altra via=Via Adda 2|"
        "Abitazione=011 555 0101|Fax (ab.)=011 555 0100|Indirizzo posta elettronica=a@x.org",
        "first_name=Ugo|last_name=Re|address1=Via Po 1|zip=10100|phone=011 555 0101|email=a@x.org|"
        "addresses=Via Adda 2",
    ),
    "Dutch": (
        "Lidnummer=7|Voorletters=J.|Voornaam=Jan|Achternaam=Berg|Tussenvoegsel=van den|"
        "Straat=Dijk|Huisnummer=3|Toevoeging=B|Woonplaats=Ede|Werkadres, straat=Kade 1|"
        "Telefoon op werk=020 555 0101|E-mailadres=a@x.org",
        "contact_id=7|first_name=Jan|last_name=van den Berg|address1=Dijk 3 B|city=Ede|"
        "phone=020 555 0101|email=a@x.org|addresses=Kade 1",
    ),
    "English words that are aliases elsewhere": (
        "Name=Ann Lee|Via=Web|Cap=M|Genre=Jazz|Region=East|Mobile=t|BSN=2019|Emails=3",
        "full_name=Ann Lee",
    ),
    "a date in three columns": (
        "Name=Ann Lee|Birth Year=1980|Birth Month=3|Birth Day=4",
        "full_name=Ann Lee|birth_date=1980",
    ),
    "the second email first": (
        "Name=Ann Lee|Email 2=b@x.org|Email 1=a@x.org|Other Street=2 Elm St|Home Street=1 Oak St",
        "full_name=Ann Lee|email=a@x.org|address1=1 Oak St|emails=b@x.org|addresses=2 Elm St",
    ),
    "labels and values": (
        "Name=Ann Lee|Channel 1 Type=Email|Channel 1 Value=a@x.org|Channel 2 Type=Cell|"
        "Channel 2 Value=6175550101",
        "full_name=Ann Lee|email=a@x.org|phone=6175550101",
    ),
    "someone else beside the contact": (
        "Name=Ann Lee|Email=a@x.org|Volunteer Name=Bob Ray|Volunteer Zip=02134-1234|Zip=73301",
        "full_name=Ann Lee|email=a@x.org|zip=73301",
    ),
}


def pairs(text):
    return [each.split("=") for each in text.split("|")]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_layout_fills_these_fields_and_no_others(tmp_path, layout):
    columns, expected = map(pairs, LAYOUTS[layout])
    loader = Loader(tmp_path / "workspace")
    (contact,) = loader.load(write(tmp_path / "crm.csv", list(zip(*columns, strict=True))))
    read = {name: value for name, value in contact.items() if name in FIELDS and name != "source"}
    if "no id column" in loader.output:
        del read["contact_id"]
    for name in loader.settings_for_dbt().keys() & {"emails", "phones", "addresses"}:
        rows = loader.query(f"select * exclude (contact_id) from files.{name}")
        if values := sorted(" ".join(filter(None, row.values())) for row in rows):
            read[name] = ",".join(values)
    assert read == dict(expected)
    assert "Warning" not in loader.output


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """One build of all the exports. Each is a tenant, as they draw on the same invented people."""
    loader = Loader(tmp_path_factory.mktemp("vendors"))
    loader.load(*EXPORTS)
    loader.query("alter table files.contacts add tenant_id text")
    loader.query("update files.contacts set tenant_id = source")
    loader.workspace.rebuild()
    return loader


@pytest.mark.parametrize("export", [path.stem for path in EXPORTS])
def test_an_export_has_ten_contacts_and_three_pairs(built, export):
    def count(*names):
        rows = (row for name in names for row in read_export(built.workspace.folder / name))
        return Counter(row["tenant_id"] for row in rows)[export]

    assert count("contact_clusters.csv") == 10
    assert count("merge_queue.csv", "review_queue.csv") == 3


def test_no_export_needs_a_warning(built):
    assert len(EXPORTS) == 12
    assert "Warning" not in built.output
