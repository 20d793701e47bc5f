models:
  - name: int_dedupe__patterns
    description: >
      One row per scope, pattern of levels, chance of strangers and verdict, with its number of
      pairs. Training reads these in place of the pairs.

  - name: int_dedupe__pattern_levels
    description: One row per scope, pattern and field that has evidence in it.

  - name: int_dedupe__chance_rates
    description: One row per field and level, with how often strangers show it.

  - name: int_dedupe__training
    description: >
      One row per scope, field and level. Each round is a step of expectation-maximisation. Empty
      once weights of the configured version are stored.

  - name: int_dedupe__weights
    description: >
      One row per scope, field and level: the weights in force, stored or newly trained.

  - name: int_dedupe__scores
    description: >
      One row per pair that is plausible, reviewed, predicted or could fire a rule, with its
      probability.

  - name: int_dedupe__transparent_scores
    description: One row per scored pair, with `weighted_score` and `email_name_score`.
