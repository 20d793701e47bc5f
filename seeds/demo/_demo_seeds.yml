# The files come from scripts/build_demo_seeds.py.
# Every column is text, or dbt would load 007 as 7.
version: 2

seeds:
  - name: dedupe_demo_contacts
    description: One row per invented contact, as typed into a CRM.
    config:
      enabled: "{{ project_name == 'contact_dedupe' }}"
      column_types:
        contact_id: text
        first_name: text
        middle_name: text
        last_name: text
        suffix: text
        full_name: text
        email: text
        phone: text
        birth_date: text
        gender: text
        address1: text
        address2: text
        city: text
        state: text
        zip: text
        country: text
        organization: text
        nationality: text
        national_id: text
        source: text
        tenant_id: text
        keep_priority: text
        created_at: text
        updated_at: text

  - name: dedupe_demo_emails
    description: One row per further email of a demo contact.
    config:
      enabled: "{{ project_name == 'contact_dedupe' }}"
      column_types:
        contact_id: text
        email: text

  - name: dedupe_demo_phones
    description: One row per further phone number of a demo contact.
    config:
      enabled: "{{ project_name == 'contact_dedupe' }}"
      column_types:
        contact_id: text
        phone: text

  - name: dedupe_demo_addresses
    description: One row per further address of a demo contact.
    config:
      enabled: "{{ project_name == 'contact_dedupe' }}"
      column_types:
        contact_id: text
        address1: text
        address2: text
        city: text
        state: text
        zip: text
        country: text

  - name: dedupe_demo_truth
    description: One row per demo contact, with the person it really is.
    config:
      enabled: "{{ project_name == 'contact_dedupe' }}"
      column_types:
        contact_id: text
        person_id: text
