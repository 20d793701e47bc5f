models:
  - name: int_dedupe__merge_members
    description: >
      One row per contact in the published merge queue, survivors included, as it was matched.
      `decisions` counts the review decisions about it that existed at the build.

  - name: int_dedupe__merge_values
    description: >
      One row per normalised email, phone and street of a contact in the merge queue. `is_shared`
      says that another member of its group has the value too.

  - name: int_dedupe__merge_terms
    description: >
      One row, written last: proof for `contact-dedupe merge` that this run reached its end, what the
      run left out, the settings for merging, and the SQL that checks the CRM's records.
