models:
  - name: int_dedupe__run_facts
    description: One row per setting, version and count of this build, as run_history will store it.
