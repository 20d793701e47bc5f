unit_tests:
  - name: the_stronger_link_wins_a_contact_that_two_opponents_claim
    model: int_dedupe__8g_merge_groups
    config: &own_project_only
      enabled: "{{ project_name == 'contact_dedupe' }}"
    given:
      - input: ref('contact_dedupe', 'int_dedupe__8a_components')
        rows: [{node: 1}, {node: 2}, {node: 3}, {node: 4}, {node: 5}]
      - input: ref('contact_dedupe', 'int_dedupe__8f_merge_links')
        rows:
          - {key_a: 1, key_b: 2, strength: 20}
          - {key_a: 2, key_b: 3, strength: 30}
          - {key_a: 2, key_b: 4, strength: 20}
          - {key_a: 2, key_b: 5, strength: 30, held_reason: fits_two_people}
      - input: ref('contact_dedupe', 'int_dedupe__8c_conflicts')
        rows: [{key_a: 1, key_b: 3}]
    expect:
      rows:
        - {contact_key: 1, group_key: 1}
        - {contact_key: 2, group_key: 2}
        - {contact_key: 3, group_key: 2}
        - {contact_key: 4, group_key: 2}
        - {contact_key: 5, group_key: 5}

  - name: only_a_large_clash_parts_a_cluster
    model: int_dedupe__8c_conflicts
    config: *own_project_only
    given:
      - input: ref('contact_dedupe', 'int_dedupe__8b_clashing_values')
        rows:
          - {component: 1, contact_key: 1, field: birth_date, value: "1950-03-24", is_too_tangled: false}
          - {component: 1, contact_key: 2, field: birth_date, value: "1981-11-07", is_too_tangled: false}
          - {component: 3, contact_key: 3, field: birth_date, value: "1950-03-24", is_too_tangled: false}
          - {component: 3, contact_key: 4, field: birth_date, value: "1950-03-25", is_too_tangled: false}
          - {component: 5, contact_key: 5, field: middle_name, value: "m", is_too_tangled: false}
          - {component: 5, contact_key: 6, field: middle_name, value: "maud", is_too_tangled: false}
      - input: ref('contact_dedupe', 'int_dedupe__8a_components')
        rows:
          - {node: 1, component: 1}
          - {node: 2, component: 1}
          - {node: 3, component: 3}
          - {node: 4, component: 3}
          - {node: 5, component: 5}
          - {node: 6, component: 5}
      - {input: "ref('contact_dedupe', 'int_dedupe__7a_matches')", rows: []}
      - {input: "ref('contact_dedupe', 'int_dedupe__3d_verdicts')", rows: []}
      - {input: "ref('contact_dedupe', 'int_dedupe__1e_nicknames')", rows: []}
      - {input: "ref('contact_dedupe', 'int_dedupe__2e_tenants')", rows: []}
      - {input: "ref('contact_dedupe', 'int_dedupe__2g_profiles')", rows: []}
      - {input: "ref('contact_dedupe', 'int_dedupe__5a_comparisons')", rows: []}
      - {input: "ref('contact_dedupe', 'int_dedupe__5c_pattern_levels')", rows: []}
      - {input: "ref('contact_dedupe', 'int_dedupe__6c_weights')", rows: []}
    expect:
      rows:
        - {key_a: 1, key_b: 2, reason: different_birth_date, blocks_clusters: true}
        - {key_a: 3, key_b: 4, reason: different_birth_date, blocks_clusters: false}

  - name: a_link_is_held_where_a_junior_is_near
    model: int_dedupe__8f_merge_links
    config: *own_project_only
    given:
      - input: ref('contact_dedupe', 'int_dedupe__7b_links')
        rows:
          - {key_a: 1, key_b: 2, merge_tier: high, tells_generations_apart: false}
          - {key_a: 1, key_b: 3, merge_tier: high, tells_generations_apart: true}
          - {key_a: 1, key_b: 4, merge_tier: reviewed, tells_generations_apart: false}
      - input: ref('contact_dedupe', 'int_dedupe__8a_components')
        rows:
          - {node: 1, component: 1}
          - {node: 2, component: 1}
          - {node: 3, component: 1}
          - {node: 4, component: 1}
          - {node: 5, component: 1}
      - input: ref('contact_dedupe', 'int_dedupe__2c_contacts')
        rows:
          - {contact_key: 5, suffix: jr}
      - {input: "ref('contact_dedupe', 'int_dedupe__8d_contested_links')", rows: []}
      - {input: "ref('contact_dedupe', 'int_dedupe__8e_subgroups')", rows: []}
      - {input: "ref('contact_dedupe', 'int_dedupe__8c_conflicts')", rows: []}
      - {input: "ref('contact_dedupe', 'int_dedupe__8b_clashing_values')", rows: []}
    expect:
      rows:
        - {key_b: 2, held_reason: namesake_with_suffix}
        - {key_b: 3, held_reason: null}
        - {key_b: 4, held_reason: null}
