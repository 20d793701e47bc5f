version: 2

seeds:
  - name: dedupe_address_abbreviations
    description: >
      One row per word of an address, with its standard short form (mostly USPS Publication 28).
      Extend it with the setting `extra_address_abbreviations`.
    config:
      column_types: {word: text, abbreviation: text, kind: text}
    columns:
      - name: word
      - name: abbreviation
      - name: kind
        description: "`street_type`, `direction` or `other`. A street's name leaves out its type."

  - name: dedupe_common_names
    description: >
      One row per name that so many people bear that it says little. Extend it with the setting
      `extra_common_names`.
    config:
      column_types: {kind: text, name: text}
    columns:
      - name: kind
        description: "`first` or `last`, or `male` for a name that after Mrs is her husband's."
      - name: name

  - name: dedupe_countries
    description: One row per folded spelling or code of a country.
    config:
      column_types: {country: text, calling_code: text, iso_code: text}
    columns:
      - name: country
      - name: calling_code
        description: The telephone code, without a plus.
      - name: iso_code
        description: ISO 3166-1 alpha-2, in lower case.

  - name: dedupe_email_domains
    description: >
      One row per domain of a public email provider, or alias or misspelling of one. Extend it with
      the setting `extra_email_domains`.
    config:
      column_types:
        domain: text
        canonical_domain: text
        ignores_dots: boolean
        ignores_plus_tag: boolean
    columns:
      - name: domain
      - name: canonical_domain
        description: The domain that was meant.
      - name: ignores_dots
        description: Whether j.doe and jdoe are one inbox.
      - name: ignores_plus_tag
        description: Whether jdoe+news and jdoe are one inbox.

  - name: dedupe_filler_values
    description: >
      One row per value that people type in place of an answer. Extend it with the setting
      `extra_filler_values`.
    config:
      column_types: {field: text, value: text}
    columns:
      - name: field
        description: Where the value is filler. docs/normalization.md lists the fields.
      - name: value
        description: As it stands after normalisation.

  - name: dedupe_nicknames
    description: >
      One row per given name and nickname of it. Pairs are never chained. Extend it with the setting
      `extra_nicknames`.
    config:
      column_types: {name: text, nickname: text, confidence: double precision}
    columns:
      - name: name
      - name: nickname
      - name: confidence
        description: From 0 to 1, how surely the nickname stands for this name.

  - name: dedupe_role_inboxes
    description: >
      One row per username that belongs to a job and not to a person. Extend it with the setting
      `extra_role_inboxes`.
    config:
      column_types: {username: text}
    columns:
      - name: username
