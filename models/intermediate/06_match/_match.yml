models:
  - name: int_dedupe__matches
    description: >
      One row per pair worth keeping, with the rules that fired and its veto, before any grouping.
