models:
  - name: int_dedupe__lookup_profiles
    description: >
      One row per contact and slot, as a lookup compares it, with the contact that it was or will be
      merged into. `group_` columns fill its gaps from those that will be merged into it, and
      `parted_from` lists whom reviewers set apart from it.

  - name: int_dedupe__lookup_keys
    description: One row per profile and tight blocking key.

  - name: int_dedupe__lookup_facts
    description: >
      One row per thing that the build knows of a value: a nickname of it, how many contacts have
      that name or tenant, or that many people share it.

  - name: int_dedupe__lookup_terms
    description: One row, with the SQL that `contact-dedupe find` runs, under this build's settings.
