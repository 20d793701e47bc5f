models:
  - name: int_dedupe__nicknames
    description: One row per ordered pair of first names that one person may go by.

  - name: int_dedupe__copies
    description: >
      One row per contact that is identical to an earlier one, which stands for it in blocking.

  - name: int_dedupe__whole_blocks
    description: >
      One row per profile and block that it shares with another, and whether that block is compared.

  - name: int_dedupe__block_members
    description: The same, once each block that is too large has been split by its narrower key.

  - name: int_dedupe__candidates
    description: >
      One row per pair to compare: from blocks, copies, verdicts and outside predictions.

  - name: int_dedupe__comparisons
    description: One row per candidate pair, with the level at which each field agrees.
