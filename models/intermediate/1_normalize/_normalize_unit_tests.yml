unit_tests:
  - name: a_name_reads_the_same_in_any_columns
    model: int_dedupe__1a_people
    config: &own_project_only
      enabled: "{{ project_name == 'contact_dedupe' }}"
    overrides:
      macros:
        contact_dedupe.word_lists:
          {title: {dr: null}, suffix: {jr: null}, suffix_or_name: {junior: jr}, suffix_in_full: {junior: null}}
    given:
      - {input: "ref('contact_dedupe', 'dedupe_words')", rows: []}
      - input: ref('contact_dedupe', 'stg_dedupe__contacts')
        rows:
          - {contact_key: 1, first_name: Dr. René E., last_name: "O’Brien, Jr."}
          - {contact_key: 2, full_name: "OBRIEN Junior, Rene E"}
          - {contact_key: 3, first_name: Unknown, last_name: O Brien}
      - input: ref('contact_dedupe', 'dedupe_common_names')
        rows: []
      - input: ref('contact_dedupe', 'dedupe_nicknames')
        rows: []
      - input: ref('contact_dedupe', 'dedupe_filler_values')
        rows:
          - {field: any, value: unknown}
      - input: ref('contact_dedupe', 'dedupe_countries')
        rows: []
    expect:
      rows:
        - {contact_key: 1, first_name: rene, middle_name: e, last_name: obrien, suffix: jr}
        - {contact_key: 2, first_name: rene, middle_name: e, last_name: obrien, suffix: jr}
        - {contact_key: 3, first_name: null, middle_name: null, last_name: obrien, suffix: null}

  - name: a_contact_keeps_each_valid_inbox_once
    model: int_dedupe__1b_emails
    config: *own_project_only
    given:
      - input: ref('contact_dedupe', 'stg_dedupe__contact_values')
        rows:
          - {contact_key: 1, position: 0, email: none@corvane.com}
          - {contact_key: 1, position: 1, email: J.Green+news@gmial.com}
          - {contact_key: 1, position: 2, email: info@corvane.com}
          - {contact_key: 1, position: 3, email: jgreen@gmail.com}
      - input: ref('contact_dedupe', 'dedupe_email_domains')
        rows:
          - {domain: gmial.com, canonical_domain: gmail.com, ignores_dots: true, ignores_plus_tag: true}
      - input: ref('contact_dedupe', 'dedupe_role_inboxes')
        rows:
          - {username: info}
      - input: ref('contact_dedupe', 'dedupe_filler_values')
        rows:
          - {field: email_username, value: none}
    expect:
      rows:
        - {contact_key: 1, position: 0, email: jgreen@gmail.com, is_role_inbox: false}
        - {contact_key: 1, position: 1, email: info@corvane.com, is_role_inbox: true}

  - name: a_phone_is_read_in_its_contacts_country
    model: int_dedupe__1c_phones
    config: *own_project_only
    overrides:
      macros:
        contact_dedupe.word_lists:
          phone_extension: {x: null}
    given:
      - input: ref('contact_dedupe', 'stg_dedupe__contact_values')
        rows:
          - {contact_key: 1, position: 0, phone: 020 7946 0958}
          - {contact_key: 1, position: 1, phone: +1 (858) 555-0121 x4}
          - {contact_key: 1, position: 2, phone: 000-000-0000}
      - input: ref('contact_dedupe', 'stg_dedupe__contacts')
        rows:
          - {contact_key: 1, country: England}
      - input: ref('contact_dedupe', 'dedupe_countries')
        rows:
          - {country: england, calling_code: "44", iso_code: gb}
      - input: ref('contact_dedupe', 'dedupe_calling_codes')
        rows:
          - {calling_code: "1", international_prefix: "011", trunk_prefix: "1", shortest: 10, longest: 10}
          - {calling_code: "44", international_prefix: "00", trunk_prefix: "0", shortest: 9, longest: 10}
      - input: ref('contact_dedupe', 'dedupe_filler_values')
        rows: []
    expect:
      rows:
        - {contact_key: 1, position: 0, phone: "+442079460958", phone_extension: null}
        - {contact_key: 1, position: 1, phone: "+18585550121", phone_extension: "4"}

  - name: an_address_reads_the_same_on_one_line_or_several
    model: int_dedupe__1d_addresses
    config: *own_project_only
    overrides:
      macros:
        contact_dedupe.word_lists:
          unit_designator: {apt: null, "#": null}
          common_street_type: {st: null, street: null}
          state: {massachusetts: ma}
    given:
      - {input: "ref('contact_dedupe', 'dedupe_words')", rows: []}
      - input: ref('contact_dedupe', 'stg_dedupe__contact_values')
        rows:
          - {contact_key: 1, position: 0, address1: 9 Elm Street, address2: Apt 4B, zip: "02139"}
          - {contact_key: 2, position: 0, address1: "9 Elm St. #4b, Boston, MA 02139"}
      - input: ref('contact_dedupe', 'dedupe_address_abbreviations')
        rows:
          - {word: street, abbreviation: st, kind: street_type}
      - input: ref('contact_dedupe', 'dedupe_countries')
        rows: []
      - input: ref('contact_dedupe', 'dedupe_filler_values')
        rows: []
    expect:
      rows:
        - {contact_key: 1, street_number: "9", street: elmst, unit: 4b, zip: "02139"}
        - {contact_key: 2, street_number: "9", street: elmst, unit: 4b, zip: "02139"}
