sources:
  - name: crm
    schema: raw
    tables:
      - name: people
      - name: donors
      - name: never_merge
      - name: opt_outs
  - name: van
    schema: raw
    tables:
      - {name: contacts, identifier: tsm_tmc_contacts_sm}
      - {name: emails, identifier: tsm_tmc_contactsemails_sm}
      - {name: phones, identifier: tsm_tmc_contactsphones_sm}
      - {name: addresses, identifier: tsm_tmc_contactsaddresses_sm}
      - {name: deduped, identifier: tsm_tmc_contactsdeduped_sm}
