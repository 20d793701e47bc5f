models:
  - name: dedupe_pair_evidence
    description: >
      Stored state, append-only. One row per pair that was reviewed or could merge without review,
      as the first such build saw it. A merged pair leaves later builds, so without this table
      review_precision would count only the pairs that a rule got wrong.
    columns:
      - {name: build_id, data_type: integer}
      - {name: contact_id_a, data_type: text, description: The first of the two in byte order.}
      - {name: contact_id_b, data_type: text}
      - {name: rules, data_type: text, description: "The high rules that fired, or else the medium ones."}
      - {name: veto, data_type: text}
      - {name: match_probability, data_type: double precision}

  - name: duplicate_rate_history
    description: >
      Stored state, append-only. The rows of duplicate_rates from every finished build, without
      those by month.
    config:
      access: public
    columns:
      - {name: build_id, data_type: integer, description: "The build, as in dedupe_builds."}
      - {name: built_at, data_type: timestamp, description: "When it started, in UTC."}
      - {name: slice_type, data_type: text, description: "`overall`, `tier`, `source` or `tenant`."}
      - {name: slice_value, data_type: text, description: As in duplicate_rates.}
      - {name: contacts, data_type: bigint, description: Likewise.}
      - {name: duplicates, data_type: bigint, description: Likewise.}
      - {name: duplicate_rate, data_type: double precision, description: Likewise.}
