unit_tests:
  - name: any_doubt_outweighs_a_same
    model: int_dedupe__verdicts
    config: &own_project_only
      enabled: "{{ project_name == 'contact_dedupe' }}"
    given:
      - input: ref('contact_dedupe', 'int_dedupe__decisions')
        rows:
          - {key_a: 1, key_b: 2, decision: same, is_as_seen: true}
          - {key_a: 1, key_b: 2, decision: different, is_as_seen: true}
          - {key_a: 3, key_b: 4, decision: same, is_as_seen: true}
          - {key_a: 3, key_b: 4, decision: unclear, is_as_seen: true}
          - {key_a: 5, key_b: 6, decision: same, is_as_seen: true}
          - {key_a: 5, key_b: 6, decision: reopened, is_as_seen: true}
          - {key_a: 7, key_b: 8, decision: same, is_as_seen: false}
          - {key_a: 9, key_b: 10, decision: reopened, is_as_seen: true}
          - {key_a: 9, key_b: 10, decision: different, is_as_seen: true}
    expect:
      rows:
        - {key_a: 1, verdict: disputed, overrules_clashes: true}
        - {key_a: 3, verdict: unclear, overrules_clashes: true}
        - {key_a: 5, verdict: same, overrules_clashes: true}
        - {key_a: 7, verdict: same, overrules_clashes: false}
        - {key_a: 9, verdict: disputed, overrules_clashes: false}

  - name: a_round_follows_each_merge_one_step_further
    model: int_dedupe__absorptions
    config: *own_project_only
    given:
      - input: ref('contact_dedupe', 'merge_log')
        rows:
          - {duplicate_contact_id: a, survivor_contact_id: b, status: merged}
          - {duplicate_contact_id: b, survivor_contact_id: c, status: merged}
          - {duplicate_contact_id: c, survivor_contact_id: d, status: refused}
    expect:
      rows:
        - {contact_id: a, survivor_contact_id: c, is_settled: false}
        - {contact_id: b, survivor_contact_id: c, is_settled: true}
