models:
  - name: int_dedupe__2a_past_merges
    description: >
      One row per contact that was merged away before this build, with its final survivor.
    data_tests: [{contact_dedupe.one_row_per: {arguments: {columns: [contact_id]}}}]

  - name: int_dedupe__2b_flags
    description: >
      One row per contact that `donors`, `never_merge` or `opt_outs` names. Built only if one of them
      is set.
    data_tests: [{contact_dedupe.one_row_per: {arguments: {columns: [contact_key]}}}]
    columns:
      - {name: opt_outs, description: "The channels in order, `all` where none is named, or null."}

  - name: int_dedupe__2c_contacts
    description: >
      One row per living contact, which is one that was not merged away: normalised, with its flags,
      its fingerprint, and the values that it inherited from the records that it absorbed.
    data_tests: [{contact_dedupe.one_row_per: {arguments: {columns: [contact_key]}}}]

  - name: int_dedupe__2d_value_counts
    description: >
      One row per tenant, field and value that three or more contacts hold, counted at training and
      now. A null value counts the whole field, or for `repeats` and `generations` is a rate per hundred.
    data_tests: [{contact_dedupe.one_row_per: {arguments: {columns: [tenant_id, field, value]}}}]

  - name: int_dedupe__2e_tenants
    description: >
      One row per tenant, with its size.
    data_tests: [{contact_dedupe.one_row_per: {arguments: {columns: [tenant_key]}}}]
    columns:
      - {name: scope_key, description: "Whose weights it uses: its own key, or 0 for those pooled over all tenants."}
      - {name: passes_names_on, description: Whether its suffixes show many fathers and sons of one name.}

  - name: int_dedupe__2f_shared_values
    description: >
      One row per tenant and value that too many people share for it to identify anyone.
    data_tests: [{contact_dedupe.one_row_per: {arguments: {columns: [tenant_key, field, value]}}}]

  - name: int_dedupe__2g_profiles
    description: >
      One row per contact and slot, with all that a comparison reads.
    data_tests: [{contact_dedupe.one_row_per: {arguments: {columns: [contact_key, slot]}}}]
    columns:
      - {name: slot, description: "Slot n holds the contact's nth email, phone and address. Most contacts have slot 0 alone."}

  - name: int_dedupe__2h_weights_version
    description: >
      One row: the version of the weights that this build scores with, and whether it must train them.
    data_tests: [{contact_dedupe.one_row_per: {arguments: {columns: [weights_version]}}}]

  - name: int_dedupe__2i_opt_outs
    description: >
      One row per record that says not to write: an opt-out, a lack of consent or a death.
    data_tests: [{contact_dedupe.one_row_per: {arguments: {columns: [contact_key]}}}]
    columns:
      - {name: is_dead, description: 'Whether its name or address says so, as "Estate of" does.'}
