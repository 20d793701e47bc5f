unit_tests:
  - name: the_stronger_link_wins_a_contact_that_two_opponents_claim
    model: int_dedupe__merge_groups
    config: &own_project_only
      enabled: "{{ project_name == 'contact_dedupe' }}"
    given:
      - input: ref('contact_dedupe', 'int_dedupe__components')
        rows: [{node: 1}, {node: 2}, {node: 3}, {node: 4}, {node: 5}]
      - input: ref('contact_dedupe', 'int_dedupe__merge_links')
        rows:
          - {key_a: 1, key_b: 2, strength: 20}
          - {key_a: 2, key_b: 3, strength: 30}
          - {key_a: 2, key_b: 4, strength: 20}
          - {key_a: 2, key_b: 5, strength: 30, held_reason: fits_two_people}
      - input: ref('contact_dedupe', 'int_dedupe__conflicts')
        rows: [{key_a: 1, key_b: 3}]
    expect:
      rows:
        - {contact_key: 1, group_key: 1}
        - {contact_key: 2, group_key: 2}
        - {contact_key: 3, group_key: 2}
        - {contact_key: 4, group_key: 2}
        - {contact_key: 5, group_key: 5}

  - name: a_contact_that_leaves_its_namesake_cluster_gets_a_new_id
    model: int_dedupe__cluster_ids
    config: *own_project_only
    given:
      - input: ref('contact_dedupe', 'int_dedupe__contacts')
        rows:
          - {contact_key: 1, contact_id: a}
          - {contact_key: 2, contact_id: b}
          - {contact_key: 3, contact_id: c}
          - {contact_key: 4, contact_id: d}
      - input: ref('contact_dedupe', 'int_dedupe__members')
        rows:
          - {contact_key: 2, cluster_key: 2}
          - {contact_key: 3, cluster_key: 2}
      - input: ref('contact_dedupe', 'dedupe_cluster_ids')
        rows:
          - {build_id: 1, contact_id: a, cluster_id: a}
          - {build_id: 1, contact_id: b, cluster_id: a}
          - {build_id: 1, contact_id: c, cluster_id: c}
          - {build_id: 2, contact_id: c, cluster_id: a}
    expect:
      rows:
        - {contact_id: a, cluster_id: a~8a8bb7cd, is_new: true}
        - {contact_id: b, cluster_id: a, is_new: false}
        - {contact_id: c, cluster_id: a, is_new: false}
        - {contact_id: d, cluster_id: d, is_new: true}
