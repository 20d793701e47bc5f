# Beside the public tables, the Python commands read only these. They are internal, and their
# contracts keep the two sides in step.
models:
  - name: service_dedupe__latest_decisions
    description: >
      One row per pair and reviewer, with that reviewer's latest decision on the stored ids. It is a
      view of the stored state, so it is current between builds, and the build reads it too.
    config: &contracted
      contract: {enforced: "{{ (target.type in ('duckdb', 'postgres')) | as_bool }}"}
    data_tests: [{contact_dedupe.one_row_per: {arguments: {columns: [contact_id_a, contact_id_b, reviewer]}}}]
    columns:
      - {name: decision_id, data_type: text}
      - {name: contact_id_a, data_type: text}
      - {name: contact_id_b, data_type: text}
      - {name: fingerprint_a, data_type: text}
      - {name: fingerprint_b, data_type: text}
      - {name: decision, data_type: text}
      - {name: reviewer, data_type: text}
      - {name: decided_at, data_type: timestamp}
      - {name: is_settlement, data_type: boolean}
      - {name: survivor_contact_id, data_type: text}
      - {name: settled_at, data_type: timestamp, description: "When this reviewer last settled the pair, unless that was withdrawn."}
      - {name: is_standing, data_type: boolean, description: "Neither withdrawn nor superseded by a settlement."}
      - {name: verdict, data_type: text, description: "What the standing decisions on the pair add up to."}

  - name: service_dedupe__merged_contacts
    description: >
      One row per contact that was merged away, with the contact that it is now. Likewise a view of
      the stored state.
    config: *contracted
    data_tests: [{contact_dedupe.one_row_per: {arguments: {columns: [contact_id]}}}]
    columns:
      - {name: contact_id, data_type: text}
      - {name: survivor_contact_id, data_type: text}
      - {name: is_circular, data_type: boolean, description: "Its merges lead to no survivor, which stops a build."}

  - name: service_dedupe__contacts
    description: >
      One row per input row: whose it is, and its name as typed.
    config: *contracted
    data_tests: [{contact_dedupe.one_row_per: {arguments: {columns: [contact_id]}}}]
    columns:
      - {name: contact_id, data_type: text}
      - {name: tenant_id, data_type: text}
      - {name: source, data_type: text}
      - {name: first_name, data_type: text}
      - {name: middle_name, data_type: text}
      - {name: last_name, data_type: text}
      - {name: suffix, data_type: text}
      - {name: full_name, data_type: text}

  - name: service_dedupe__records
    description: >
      One row per input row and position, as the review page shows it. Position 0 has the contact's
      own email, phone and address, and later ones the further values. Keys hold within one build
      only.
    config: *contracted
    data_tests: [{contact_dedupe.one_row_per: {arguments: {columns: [contact_id, position]}}}]
    columns:
      - {name: contact_id, data_type: text}
      - {name: position, data_type: integer}
      - {name: native_contact_id, data_type: text}
      - {name: tenant_id, data_type: text}
      - {name: source, data_type: text}
      - {name: first_name, data_type: text}
      - {name: middle_name, data_type: text}
      - {name: last_name, data_type: text}
      - {name: suffix, data_type: text}
      - {name: full_name, data_type: text}
      - {name: email, data_type: text}
      - {name: phone, data_type: text}
      - {name: birth_date, data_type: text}
      - {name: gender, data_type: text}
      - {name: address1, data_type: text}
      - {name: address2, data_type: text}
      - {name: city, data_type: text}
      - {name: state, data_type: text}
      - {name: zip, data_type: text}
      - {name: country, data_type: text}
      - {name: organization, data_type: text}
      - {name: nationality, data_type: text}
      - {name: national_id, data_type: text}
      - {name: keep_priority, data_type: double precision}
      - {name: created_at, data_type: timestamp}
      - {name: updated_at, data_type: timestamp}
      - {name: normalized_first_name, data_type: text}
      - {name: normalized_middle_name, data_type: text}
      - {name: normalized_last_name, data_type: text}
      - {name: normalized_suffix, data_type: text}
      - {name: normalized_birth_date, data_type: text}
      - {name: normalized_gender, data_type: text}
      - {name: normalized_national_id, data_type: text}
      - {name: own_ids, data_type: text}
      - {name: is_donor, data_type: boolean}
      - {name: is_never_merged, data_type: boolean}
      - {name: opt_outs, data_type: text}
      - {name: group_key, data_type: integer}
      - {name: cluster_key, data_type: integer}
      - {name: survivor_rank, data_type: bigint}

  - name: service_dedupe__pairs
    description: >
      One row per match of any tier or none, for a pair that is opened after it has left the review
      queue.
    config: *contracted
    data_tests: [{contact_dedupe.one_row_per: {arguments: {columns: [contact_id_a, contact_id_b]}}}]
    columns:
      - {name: contact_id_a, data_type: text}
      - {name: contact_id_b, data_type: text}
      - {name: tenant_id, data_type: text}
      - {name: rules, data_type: text}
      - {name: held_reason, data_type: text}
      - {name: match_probability, data_type: double precision}

  - name: service_dedupe__decisions
    description: >
      One row per standing decision and pair that it bears on, with what the latest build made of it.
      A decision that the build counted has the ids that its records have today.
    config: *contracted
    data_tests: [{contact_dedupe.one_row_per: {arguments: {columns: [decision_id, contact_id_a, contact_id_b]}}}]
    columns:
      - {name: decision_id, data_type: text}
      - {name: contact_id_a, data_type: text}
      - {name: contact_id_b, data_type: text}
      - {name: decision, data_type: text}
      - {name: reviewer, data_type: text}
      - {name: decided_at, data_type: timestamp}
      - {name: survivor_contact_id, data_type: text}
      - {name: is_lapsed, data_type: boolean, description: "A record is no longer the one that was judged."}
      - {name: is_inherited, data_type: boolean, description: "It was made under other ids, as before a merge."}
      - {name: verdict, data_type: text, description: "What the pair's own decisions add up to, or else its inherited ones."}
      - {name: tenant_id, data_type: text, description: "Null unless the build counted it."}
      - {name: obstacle, data_type: text, description: "Why the build did not apply it: `contradicted`, `disputed`, `unclear` or `reopened`."}
      - {name: held_reason, data_type: text}

  - name: service_dedupe__blockers
    description: >
      One row per contradicted pair and conflict that stands in its way: a verdict that keeps two
      contacts apart, or a clash between them. Of several, those nearest to the pair.
    config: *contracted
    data_tests: [{contact_dedupe.one_row_per: {arguments: {columns: [contact_id_a, contact_id_b, blocking_id_a, blocking_id_b]}}}]
    columns:
      - {name: contact_id_a, data_type: text}
      - {name: contact_id_b, data_type: text}
      - {name: blocking_id_a, data_type: text}
      - {name: blocking_id_b, data_type: text}
      - {name: reason, data_type: text}
      - {name: is_verdict, data_type: boolean}

  - name: service_dedupe__merge_members
    description: >
      One row per contact in the published merge queue, survivors included, as it was matched.
    config: *contracted
    data_tests: [{contact_dedupe.one_row_per: {arguments: {columns: [contact_id]}}}]
    columns:
      - {name: contact_key, data_type: integer}
      - {name: contact_id, data_type: text}
      - {name: native_contact_id, data_type: text}
      - {name: source, data_type: text}
      - {name: tenant_id, data_type: text}
      - {name: is_donor, data_type: boolean}
      - {name: survivor_contact_id, data_type: text}
      - {name: reason, data_type: text, description: "Null for the survivor."}
      - {name: survivor_rank, data_type: bigint}
      - {name: first_name, data_type: text}
      - {name: last_name, data_type: text}
      - {name: suffix, data_type: text}
      - {name: birth_date, data_type: text}
      - {name: national_id, data_type: text}
      - {name: middle_name, data_type: text}
      - {name: second_middle_name, data_type: text}
      - {name: gender, data_type: text}
      - {name: is_joint_name, data_type: boolean}
      - {name: fingerprint, data_type: text}
      - {name: has_shared_birth_date, data_type: boolean}
      - {name: former_ids, data_type: "text[]", description: "The contacts that it has absorbed."}
      - {name: decisions, data_type: bigint, description: "How many decisions named it or one of those at the build."}
      - {name: same_decision_ids, data_type: "text[]", description: "The `same` decisions within its group, oldest first."}
      - {name: audit_ids, data_type: "integer[]", description: "The audits whose links its group holds."}
      - {name: invocation_id, data_type: text}

  - name: service_dedupe__merge_values
    description: >
      One row per normalised email, phone and address of a contact in the merge queue.
    config: *contracted
    columns:
      - {name: contact_id, data_type: text}
      - {name: field, data_type: text}
      - {name: value, data_type: text}
      - {name: unit, data_type: text}
      - {name: zip, data_type: text}
      - {name: city, data_type: text}
      - {name: links_members, data_type: boolean, description: "Another member of its group has the value too."}
      - {name: invocation_id, data_type: text}

  - name: service_dedupe__build
    description: >
      One row, written last: proof that this run reached its end, the settings that the commands need,
      and the queries of analyses/stored_queries as this build compiled them.
    config: *contracted
    data_tests: [{contact_dedupe.one_row_per: {arguments: {columns: [build_id]}}}]
    columns:
      - {name: describe_query, data_type: text}
      - {name: check_query, data_type: text}
      - {name: match_query, data_type: text}
      - {name: retire_query, data_type: text}
      - {name: score_query, data_type: text}
      - {name: explain_pair_query, data_type: text}
      - {name: explain_group_query, data_type: text}
      - {name: invocation_id, data_type: text}
      - {name: left_out, data_type: text, description: "The models and tests above this one that the run did not select."}
      - {name: production_target, data_type: text}
      - {name: fetched_fields, data_type: text}
      - {name: inherited_fields, data_type: text}
      - {name: id_qualifiers, data_type: text}
      - {name: cooling_off_hours, data_type: double precision}
      - {name: max_build_age_hours, data_type: double precision}
      - {name: build_id, data_type: integer}
      - {name: is_indexed, data_type: boolean}
      - {name: named_tenants, data_type: bigint}
      - {name: unnamed_tenants, data_type: bigint}

  - name: service_dedupe__audit_questions
    description: >
      One row per unanswered pair in the sample of an open slice. It is current between builds, and is
      built only if `audit_error_rate` is set.
    config: *contracted
    data_tests: [{contact_dedupe.one_row_per: {arguments: {columns: [contact_id_a, contact_id_b]}}}]
    columns:
      - {name: contact_id_a, data_type: text}
      - {name: contact_id_b, data_type: text}
      - {name: tenant_id, data_type: text}
      - {name: audit_id, data_type: integer}
      - {name: rules, data_type: text}
      - {name: match_probability, data_type: double precision}
      - {name: sheet_rank, data_type: integer, description: "The order of audit_queue."}
      - {name: need_rank, data_type: integer, description: "The page's order. Null unless a slice needs the answer now."}

  - name: service_dedupe__merged_audits
    description: >
      One row per audit that the latest build merges by, with what has become of it since. Likewise.
    config: *contracted
    data_tests: [{contact_dedupe.one_row_per: {arguments: {columns: [audit_id]}}}]
    columns:
      - {name: audit_id, data_type: integer}
      - {name: is_withdrawn, data_type: boolean}
      - {name: is_in_doubt, data_type: boolean, description: "It no longer passes, or another answer is wrong."}
      - {name: passed_at, data_type: timestamp, description: "Of the last answer that passing took."}
