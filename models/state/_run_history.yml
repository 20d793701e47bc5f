models:
  - name: run_history
    description: >
      Stored state, append-only. One row per finished build and fact about it: each setting, each
      version, each count, and each kind of warning.
    config:
      access: public
      meta:
        constraints: ["primary key (build_id, kind, name)"]
    columns:
      - {name: build_id, data_type: integer, description: "The build, as in dedupe_builds."}
      - {name: kind, data_type: text, description: "`setting`, `version`, `count`, `source` or `warning`."}
      - {name: name, data_type: text, description: Which fact of that kind.}
      - {name: value, data_type: text, description: The fact as text. A setting is JSON.}
      - {name: amount, data_type: bigint, description: "A count as a number, and null for other kinds."}
