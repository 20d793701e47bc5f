models:
  - name: int_dedupe__flags
    description: One row per contact that `donors`, `never_merge` or `opt_outs` names.
    columns:
      - {name: opt_outs, description: "The channels in order, `all` where none is named, or null."}
