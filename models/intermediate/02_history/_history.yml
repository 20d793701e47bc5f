models:
  - name: int_dedupe__absorptions
    description: One row per contact that merge_log shows as merged away, with its final survivor.

  - name: int_dedupe__contacts
    description: >
      One row per living contact, normalised, with the vetoes that it inherited from the records it
      absorbed.

  - name: int_dedupe__decisions
    description: >
      One row per decision that still stands, moved onto the living contacts: each reviewer's latest
      word, unless it was withdrawn or a settlement superseded it.

  - name: int_dedupe__verdicts
    description: >
      One row per reviewed pair: `same`, `different`, `unclear`, `disputed` or `reopened`.

  - name: int_dedupe__predictions
    description: One row per pair of the optional `predictions` input that reaches its threshold.
