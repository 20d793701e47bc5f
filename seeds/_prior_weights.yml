seeds:
  - name: dedupe_prior_weights
    description: >
      One row per field and level: how often each kind of pair shows it before any training.
      A list of fifty rows is scored almost by these alone.
    config:
      column_types:
        field: text
        level: text
        same_person: double precision
        housemate: double precision
        stranger: double precision
        fixed_for: text
        description: text
    columns:
      - name: fixed_for
        description: >
          The classes whose rate training leaves alone. Left free, the housemate class swallows
          the true matches of a list that has no households.
      - name: description
        description: The level in words, for reviewers.
