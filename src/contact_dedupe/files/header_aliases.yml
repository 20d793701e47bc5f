# How a file's headers map to the input fields. Case, accents, spaces and punctuation are ignored.
# A header is:  [a word for the person] [a kind] alias [a number]
# Kinds and numbers apply to emails, phones and addresses only. Nothing else is recognised, so
# "Spouse Email" and "Employer City" are never taken for the contact's own.

person_words: [attendee, constituent, contact, customer, donor, guest, member, participant, supporter]

# A contact's main email, phone or address is one of these kinds, or of none.
main_kinds: [preferred, primary, main]
other_kinds: [
  alt, alternate, alternative, billing, business, cell, day, evening, home, mailing, mobile,
  office, other, personal, secondary, shipping, voting, work,
]

# Besides these, each field is its own alias.
fields:
  contact_id: [
    id, vanid, voter file vanid, my campaign id, uuid, record id, person id, "attendee #",
    attendee number, attendee no, lineitem id, member number, customer number,
  ]
  first_name: [first, fname, given name, forename, vorname, prenom]
  middle_name: [middle, mid, middle initial]
  last_name: [last, lname, surname, family name, nachname, apellido, apellidos]
  suffix: [name suffix]
  full_name: []
  email: [email address]
  phone: [
    phone number, phone no, telephone, telephone number, tel, mobile, mobile number, cell,
    cell number, can2 phone,
  ]
  birth_date: [dob, date of birth, birthday]
  gender: [sex]
  address1: [address, address line 1, addr1, street, street 1, street address, can2 user address]
  address2: [address line 2, addr2, street 2, street address 2, apt, apartment]
  city: [town, can2 user city]
  state: [province, state/province, state/region, state or province, can2 state abbreviated]
  zip: [zip5, zip code, postal code, postcode, zip/postal code, zip or postal code]
  country: [country code, country/region]
  organization: [organisation, organization name, organisation name, company, company name]
  nationality: [citizenship]
  national_id: [passport, passport number, passport no, ssn, social security number]
  source: []
  tenant_id: [tenant, committee id]
  keep_priority: []
  created_at: [created, created date, create date, date created, created on]
  updated_at: [updated, date modified, last modified, last modified date, last changed, modified date]

# These give way to any alias above. As ids, they count only where each row has its own.
fallbacks:
  contact_id: [receipt id]
  full_name: [name]
  middle_name: [mi, middle init, middle names, middle name/initial]
  suffix: [generational suffix]
  # Mr John Lee is not Mrs John Lee.
  gender: [prefix, name prefix, honorific]
  birth_date: [birth year, year of birth, yob]
  address2: [
    "apt #", apt no, apt number, "apartment #", apartment no, apartment number, apt/unit,
    "apt/unit #", unit/apt, apt/suite, suite/apt, apt/suite/unit, apartment/unit, apartment/suite,
    unit, "unit #", unit no, unit number, suite, flat, flat no, flat number, "room #", room number,
  ]
  organization: [employer, employer name]
