models:
  - name: int_dedupe__outcomes
    description: One row per match, with its tier after grouping and why it was held, if it was.

  - name: int_dedupe__questions
    description: One row per two merge groups that a reviewer should compare, with the pair to show.

  - name: int_dedupe__filled_values
    description: >
      One row per survivor that has more than its own row to draw on, with the best value of each
      field and its origin.

  - name: int_dedupe__merge_draft
    description: One row per contact to merge away, before the tests have passed.

  - name: int_dedupe__published_merges
    description: >
      The draft, copied once every mart is built and every test has passed. Its pre-hook stores
      what the build learnt.
