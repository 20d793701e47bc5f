unit_tests:
  - name: two_groups_get_one_question_and_none_once_they_are_told_apart
    model: int_dedupe__questions
    config:
      enabled: "{{ project_name == 'contact_dedupe' }}"
    given:
      - input: ref('contact_dedupe', 'int_dedupe__outcomes')
        format: csv
        rows: |
          key_a,key_b,group_a,group_b,is_in_one_group,tier,verdict,match_weight
          1,2,1,1,true,medium,,9
          1,3,1,3,false,medium,,2
          2,3,1,3,false,medium,,5
          1,4,1,4,false,medium,,8
          2,4,1,4,false,medium,different,1
          1,5,1,5,false,medium,,8
          2,5,1,5,false,medium,unclear,1
      - {input: "ref('contact_dedupe', 'int_dedupe__conflicts')", rows: []}
      - {input: "ref('contact_dedupe', 'int_dedupe__components')", rows: []}
      - {input: "ref('contact_dedupe', 'int_dedupe__merge_groups')", rows: []}
    expect:
      rows:
        - {key_a: 2, key_b: 3, status: open}
        - {key_a: 2, key_b: 5, status: unclear}
