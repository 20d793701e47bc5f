models:
  - name: int_dedupe__absorptions
    description: One row per contact that merge_log shows as merged away, with its final survivor.

  - name: int_dedupe__contacts
    description: >
      One row per living contact, normalised, with the vetoes that it inherited from the records it
      absorbed, and its fingerprint.

  - name: int_dedupe__absorbed_identities
    description: >
      One row per absorbed contact, with the digest of who it was at the merge. That is null unless
      it is known, and the survivor is still the person that it was merged into.

  - name: int_dedupe__decision_counts
    description: >
      One row per id that a review decision names. It is built before the decisions are read, so
      that one saved during the build, under whatever date, changes the count and holds the merge.

  - name: int_dedupe__latest_words
    description: One row per pair and reviewer, with that reviewer's latest word on the stored ids.

  - name: int_dedupe__decisions
    description: >
      One row per decision that still stands, moved onto the living contacts: each reviewer's latest
      word, unless it was withdrawn or a settlement superseded it.

  - name: int_dedupe__verdicts
    description: >
      One row per reviewed pair: `same`, `different`, `unclear`, `disputed` or `reopened`.

  - name: int_dedupe__predictions
    description: One row per pair of the optional `predictions` input that reaches its threshold.
